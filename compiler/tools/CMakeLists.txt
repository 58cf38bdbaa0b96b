# SARIF's help for each rule is its row in the manual.
set(manual ${PROJECT_SOURCE_DIR}/docs/diagnostics.md)
set(embedded_manual ${FF_GENERATED_DIR}/report/Manual.def)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedModules.cmake)
add_custom_command(OUTPUT ${embedded_manual}
  COMMAND ${CMAKE_COMMAND} -DMODULES=${manual} -DOUTPUT=${embedded_manual} -P ${script}
  DEPENDS ${manual} ${script}
  VERBATIM)

add_library(ff_report ${embedded_manual})
ff_add_folders(ff_report report)
target_link_libraries(ff_report PUBLIC ff_source PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_report_solution)
ff_add_folders(ff_report_solution report/solution)
target_link_libraries(ff_report_solution PUBLIC ff_solve PRIVATE ff_deep nlohmann_json::nlohmann_json)

add_subdirectory(starter)

add_library(ff_operations)
ff_add_folders(ff_operations operations)
target_link_libraries(ff_operations
  PUBLIC ff_driver ff_exporters ff_input ff_playtest ff_solve
  PRIVATE ff_convert ff_deep ff_format ff_import ff_starter)

add_library(ff_host)
if(EMSCRIPTEN)
  ff_add_folders(ff_host wasm)
else()
  ff_add_folders(ff_host native)
  add_subdirectory(lsp/editors/vscode)
endif()
target_link_libraries(ff_host PUBLIC ff_operations PRIVATE Threads::Threads)

add_subdirectory(lsp)
add_subdirectory(studio)

add_executable(ffc)
ff_add_folders(ffc ffc)
target_link_libraries(ffc PRIVATE ff_dice ff_fightscript ff_format ff_import ff_lsp ff_host
  ff_report ff_report_solution ff_starter
  ff_program nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  ff_optimise_wasm(ffc)
  add_subdirectory(node)
endif()

ff_compile_by_folder()
