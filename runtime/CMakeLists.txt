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

if(NOT EMSCRIPTEN)
  add_subdirectory(hosts/c)
endif()

if(FF_BUILD_PROGRAMS)
  add_library(ff_input)
  ff_add_folders(ff_input input)
  target_link_libraries(ff_input PUBLIC ff_save ff_support fmt::fmt)

  add_library(ff_system)
  ff_add_folders(ff_system system system/${FF_PLATFORM})
  target_link_libraries(ff_system PUBLIC ff_support fmt::fmt)

  # What a program that is run from a command line adds to that.
  add_library(ff_program INTERFACE)
  target_link_libraries(ff_program INTERFACE ff_system CLI11::CLI11)
  if(EMSCRIPTEN)
    add_library(ff_libc OBJECT system/node/libc/Posix.cpp)
    target_link_libraries(ff_libc PRIVATE ff_settings)
    target_sources(ff_program INTERFACE $<TARGET_OBJECTS:ff_libc>)
    # compiler/tools/node makes the system calls, and starts the program.
    target_link_options(ff_program INTERFACE -sENVIRONMENT=node -sFILESYSTEM=0
      -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,ENV)
  endif()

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
  ff_add_folders(ff_terminal hosts/terminal hosts/terminal/${FF_PLATFORM})
  target_link_libraries(ff_terminal PUBLIC ff_session PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::Edit>)

  add_executable(ffvm)
  ff_add_folders(ffvm hosts/ffvm)
  target_link_libraries(ffvm PRIVATE ff_arena ff_program ff_terminal)
  if(EMSCRIPTEN)
    ff_optimise_wasm(ffvm)
  endif()

  add_subdirectory(hosts/web)
endif()

ff_compile_by_folder()
