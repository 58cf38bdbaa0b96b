add_library(ff_support)
ff_add_folders(ff_support support)
target_link_libraries(ff_support PUBLIC ff_settings fmt::fmt PRIVATE PkgConfig::Utf8proc)

add_library(ff_game)
ff_add_folders(ff_game game)
target_link_libraries(ff_game PUBLIC ff_save ff_support PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_terminal)
ff_add_folders(ff_terminal terminal)
target_link_libraries(ff_terminal PUBLIC ff_game PRIVATE PkgConfig::Edit)

add_library(ff_match)
ff_add_folders(ff_match match)
target_link_libraries(ff_match PUBLIC ff_vm ff_support PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

add_executable(ffvm)
ff_add_folders(ffvm ffvm)
target_link_libraries(ffvm PRIVATE ff_match ff_terminal CLI11::CLI11)

add_subdirectory(web)

ff_compile_by_folder()
