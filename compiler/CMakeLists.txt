add_library(ff_source)
ff_add_folders(ff_source source)
target_link_libraries(ff_source PUBLIC ff_support ff_vm)

add_library(ff_syntax)
ff_add_folders(ff_syntax syntax syntax/antlr)
target_link_libraries(ff_syntax PUBLIC ff_source PRIVATE ff_grammar)
add_dependencies(ff_syntax ff_stdlib)

add_library(ff_import)
ff_add_folders(ff_import import import/folder)
target_link_libraries(ff_import PUBLIC ff_syntax PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_print)
ff_add_folders(ff_print print)
target_link_libraries(ff_print PUBLIC ff_syntax PRIVATE ff_import)

add_library(ff_fight)
ff_add_folders(ff_fight fight fight/antlr)
target_link_libraries(ff_fight PUBLIC ff_import PRIVATE ff_grammar)

add_library(ff_check)
ff_add_folders(ff_check check)
target_link_libraries(ff_check PUBLIC ff_syntax PRIVATE absl::flat_hash_map)

add_library(ff_codegen)
ff_add_folders(ff_codegen codegen)
target_link_libraries(ff_codegen PUBLIC ff_check)

add_library(ff_odds)
ff_add_folders(ff_odds odds)
target_link_libraries(ff_odds PUBLIC ff_syntax)

add_library(ff_analysis)
ff_add_folders(ff_analysis analysis)
target_link_libraries(ff_analysis PUBLIC ff_codegen)

find_package(Threads REQUIRED)
add_library(ff_playtest)
ff_add_folders(ff_playtest analysis/playtest analysis/playtest/simulator)
target_link_libraries(ff_playtest
  PUBLIC ff_codegen PRIVATE ff_explore nlohmann_json::nlohmann_json Threads::Threads)

add_library(ff_explore)
ff_add_folders(ff_explore analysis/explore analysis/reduce)
target_link_libraries(ff_explore PUBLIC ff_odds absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
  PRIVATE PkgConfig::XxHash)

add_library(ff_solve)
ff_add_folders(ff_solve analysis/solve)
target_link_libraries(ff_solve PUBLIC ff_explore)

add_library(ff_deep)
ff_add_folders(ff_deep analysis/deep)
target_link_libraries(ff_deep PUBLIC ff_explore ff_analysis)

add_library(ff_driver)
ff_add_folders(ff_driver driver driver/live)
target_link_libraries(ff_driver PUBLIC ff_check ff_codegen PRIVATE ff_analysis ff_fight ff_import)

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

add_library(ff_report_solution report/solution/SolutionReport.cpp)
target_link_libraries(ff_report_solution PUBLIC ff_solve PRIVATE ff_deep nlohmann_json::nlohmann_json)

add_library(ff_convert convert/Convert.cpp)
target_link_libraries(ff_convert PUBLIC ff_driver PRIVATE ff_print)

add_executable(ffc)
ff_add_folders(ffc ffc)
target_link_libraries(ffc PRIVATE ff_deep ff_driver ff_fight ff_game ff_odds ff_playtest ff_print
  ff_report ff_solve CLI11::CLI11 nlohmann_json::nlohmann_json)
add_subdirectory(lsp)
add_subdirectory(lsp/editors/vscode)
add_subdirectory(publish/map)
add_subdirectory(publish/page)
add_subdirectory(starter)
add_subdirectory(studio)
target_link_libraries(ffc PRIVATE ff_convert ff_lsp ff_map ff_page ff_report_solution ff_starter
  ff_studio)

ff_compile_by_folder()
