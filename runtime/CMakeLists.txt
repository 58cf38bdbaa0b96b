# These three make no system calls, so they also serve the C library and the page.
add_library(ff_support)
ff_add_folders(ff_support support)
target_link_libraries(ff_support PUBLIC ff_settings PRIVATE PkgConfig::Utf8proc)

add_library(ff_save)
ff_add_folders(ff_save save)
target_link_libraries(ff_save PUBLIC ff_vm PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_events)
ff_add_folders(ff_events events)
target_link_libraries(ff_events PUBLIC ff_vm PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(hosts/c)

if(FF_BUILD_PROGRAMS)
  add_library(ff_input)
  ff_add_folders(ff_input input)
  target_link_libraries(ff_input PUBLIC ff_save ff_support fmt::fmt)

  add_library(ff_system)
  ff_add_folders(ff_system system)
  target_link_libraries(ff_system PUBLIC ff_support fmt::fmt)

  add_library(ff_storage)
  ff_add_folders(ff_storage storage)
  target_link_libraries(ff_storage
    PUBLIC ff_events ff_input ff_system PRIVATE nlohmann_json::nlohmann_json)

  add_library(ff_session)
  ff_add_folders(ff_session session)
  target_link_libraries(ff_session PUBLIC ff_storage PRIVATE nlohmann_json::nlohmann_json)

  add_library(ff_arena)
  ff_add_folders(ff_arena arena)
  target_link_libraries(ff_arena
    PUBLIC ff_system ff_vm PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

  add_library(ff_terminal)
  ff_add_folders(ff_terminal hosts/terminal)
  target_link_libraries(ff_terminal PUBLIC ff_session PRIVATE PkgConfig::Edit)

  add_executable(ffvm)
  ff_add_folders(ffvm hosts/ffvm)
  target_link_libraries(ffvm PRIVATE ff_arena ff_terminal CLI11::CLI11)

  add_subdirectory(hosts/web)
endif()

ff_compile_by_folder()
