ff_bundle(page/Main.ts studio.js)
ff_bundle(page/styles/Studio.css studio.css)
ff_embed(ff_studio_files
  studioHtml ${CMAKE_CURRENT_SOURCE_DIR}/page/Studio.html
  studioScript studio.js
  studioStyles studio.css)

add_library(ff_studio)
ff_add_folders(ff_studio . jobs)
target_link_libraries(ff_studio
  PUBLIC ff_lsp ff_system absl::strings nlohmann_json::nlohmann_json PkgConfig::XxHash
  PRIVATE ff_import ff_host ff_arena ff_dice ff_format ff_report_solution)

add_executable(ffc-studio)
ff_add_folders(ffc-studio server ${FF_PLATFORM})
target_link_libraries(ffc-studio PRIVATE ff_studio ff_player_files ff_studio_files ff_program)

if(EMSCRIPTEN)
  add_executable(studio)
  ff_add_folders(studio wasm)
  target_link_libraries(studio PRIVATE ff_studio)
  set_target_properties(studio PROPERTIES SUFFIX .mjs)
  target_link_options(studio PRIVATE --no-entry -sENVIRONMENT=web,worker -sFORCE_FILESYSTEM
    -sEXPORTED_RUNTIME_METHODS=FS)
  ff_optimise_wasm(studio)
  ff_optimise_wasm(ffc-studio)
else()
  # Debian describes it only to pkg-config, and conda-forge only to CMake.
  find_package(httplib QUIET)
  if(NOT httplib_FOUND)
    pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
    add_library(httplib::httplib ALIAS PkgConfig::Httplib)
  endif()
  target_link_libraries(ffc-studio PRIVATE httplib::httplib)
endif()

ff_compile_by_folder()
