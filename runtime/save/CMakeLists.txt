# It uses no I/O and no exceptions, so that it also builds for WebAssembly.
add_library(ff_save)
ff_add_folders(ff_save .)
target_link_libraries(ff_save PUBLIC ff_vm PRIVATE nlohmann_json::nlohmann_json)

ff_compile_by_folder()
