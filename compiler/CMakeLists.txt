add_library(ff_source
  source/Diagnostics.cpp
  source/Sources.cpp
  source/Speller.cpp)
target_link_libraries(ff_source PUBLIC ff_support ff_vm)

add_library(ff_syntax
  syntax/Ast.cpp
  syntax/AstDump.cpp
  syntax/BlockLines.cpp
  syntax/BookReader.cpp
  syntax/DiceReader.cpp
  syntax/ForeignWords.cpp
  syntax/Lines.cpp
  syntax/Lookalikes.cpp
  syntax/Modules.cpp
  syntax/PictureLine.cpp
  syntax/ProseBuilder.cpp
  syntax/StoryReader.cpp
  syntax/antlr/Explain.cpp
  syntax/antlr/ExpressionBuilder.cpp
  syntax/antlr/FailedLine.cpp
  syntax/antlr/LineBuilder.cpp
  syntax/antlr/LineLexer.cpp
  syntax/antlr/LineParser.cpp
  syntax/antlr/Slips.cpp
  syntax/antlr/TabledSimulator.cpp
  syntax/antlr/TreeCache.cpp)
target_link_libraries(ff_syntax PUBLIC ff_source PRIVATE ff_grammar)
add_dependencies(ff_syntax ff_stdlib)

add_library(ff_import
  import/AdventureParts.cpp
  import/AdventureReader.cpp
  import/AstBuilder.cpp
  import/JsonAdventure.cpp
  import/JsonFields.cpp
  import/JsonSyntax.cpp
  import/JsonValue.cpp
  import/LegalNames.cpp
  import/RuleReader.cpp
  import/SectionWriter.cpp
  import/Vocabulary.cpp
  import/folder/ChoiceLine.cpp
  import/folder/Entries.cpp
  import/folder/FolderAdventure.cpp
  import/folder/Keywords.cpp
  import/folder/PageReader.cpp
  import/folder/Pages.cpp
  import/folder/Variables.cpp)
target_link_libraries(ff_import PUBLIC ff_syntax PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_print
  print/CodePrinter.cpp
  print/ExpressionPrinter.cpp
  print/FormatBook.cpp
  print/Pieces.cpp
  print/PrintBook.cpp
  print/ProsePrinter.cpp
  print/RenameSections.cpp
  print/Reprint.cpp
  print/Spelling.cpp
  print/TreePrinter.cpp
  print/Wrap.cpp)
target_link_libraries(ff_print PUBLIC ff_syntax PRIVATE ff_import)

add_library(ff_fight
  fight/Lints.cpp
  fight/Roster.cpp
  fight/Rules.cpp
  fight/ScriptDump.cpp
  fight/Translate.cpp
  fight/antlr/Explain.cpp
  fight/antlr/Indentation.cpp
  fight/antlr/ScriptFormatter.cpp
  fight/antlr/ScriptReader.cpp
  fight/antlr/Tokens.cpp)
target_link_libraries(ff_fight PUBLIC ff_import PRIVATE ff_grammar)

add_library(ff_check
  check/ArenaBuiltins.cpp
  check/Builtins.cpp
  check/Calls.cpp
  check/Check.cpp
  check/Declarations.cpp
  check/Effects.cpp
  check/Expressions.cpp
  check/Fold.cpp
  check/Model.cpp
  check/Names.cpp
  check/Scopes.cpp
  check/SectionDirectory.cpp
  check/SectionNames.cpp
  check/Statements.cpp
  check/Symbols.cpp
  check/Types.cpp
  check/Walk.cpp)
target_link_libraries(ff_check PUBLIC ff_syntax PRIVATE absl::flat_hash_map)

add_library(ff_codegen
  codegen/Arena.cpp
  codegen/Assemble.cpp
  codegen/Disassemble.cpp
  codegen/Emit.cpp
  codegen/Equality.cpp
  codegen/Expressions.cpp
  codegen/FunctionBuilder.cpp
  codegen/Lower.cpp
  codegen/Machinery.cpp
  codegen/Menus.cpp
  codegen/Places.cpp
  codegen/ProgramBuilder.cpp
  codegen/Prune.cpp
  codegen/Statements.cpp)
target_link_libraries(ff_codegen PUBLIC ff_check)

add_library(ff_odds
  odds/DiceOdds.cpp
  odds/Distribution.cpp
  odds/ExpressionOdds.cpp
  odds/ExpressionRoll.cpp
  odds/Histogram.cpp
  odds/Substitute.cpp)
target_link_libraries(ff_odds PUBLIC ff_syntax)

add_library(ff_analysis
  analysis/Lints.cpp
  analysis/StoryGraph.cpp)
target_link_libraries(ff_analysis PUBLIC ff_codegen)

find_package(Threads REQUIRED)
add_library(ff_playtest
  analysis/playtest/Choices.cpp
  analysis/playtest/Findings.cpp
  analysis/playtest/JsonReport.cpp
  analysis/playtest/Player.cpp
  analysis/playtest/Playtest.cpp
  analysis/playtest/Tally.cpp
  analysis/playtest/TextReport.cpp
  analysis/playtest/simulator/Essence.cpp
  analysis/playtest/simulator/Routines.cpp
  analysis/playtest/simulator/Simulator.cpp
  analysis/playtest/simulator/Translation.cpp)
target_link_libraries(ff_playtest
  PUBLIC ff_codegen PRIVATE ff_explore nlohmann_json::nlohmann_json Threads::Threads)

add_library(ff_explore
  analysis/explore/Circles.cpp
  analysis/explore/Doors.cpp
  analysis/explore/Explorer.cpp
  analysis/explore/Graph.cpp
  analysis/explore/Keys.cpp
  analysis/explore/Path.cpp
  analysis/explore/Replay.cpp
  analysis/explore/Runner.cpp
  analysis/explore/StateSpace.cpp
  analysis/explore/Survey.cpp
  analysis/reduce/Bytecode.cpp
  analysis/reduce/Demand.cpp
  analysis/reduce/Flow.cpp
  analysis/reduce/KernelWriter.cpp
  analysis/reduce/Knowledge.cpp
  analysis/reduce/Known.cpp
  analysis/reduce/Needs.cpp
  analysis/reduce/Predict.cpp
  analysis/reduce/Reduction.cpp
  analysis/reduce/Slice.cpp
  analysis/reduce/Unfold.cpp)
target_link_libraries(ff_explore PUBLIC ff_odds absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
  PRIVATE PkgConfig::XxHash)

add_library(ff_solve
  analysis/solve/Chain.cpp
  analysis/solve/Cycle.cpp
  analysis/solve/Route.cpp
  analysis/solve/Schedule.cpp
  analysis/solve/Solve.cpp
  analysis/solve/Starts.cpp
  analysis/solve/Valuation.cpp)
target_link_libraries(ff_solve PUBLIC ff_explore)

add_library(ff_deep
  analysis/deep/Clues.cpp
  analysis/deep/Coverage.cpp
  analysis/deep/DeepCheck.cpp
  analysis/deep/Traps.cpp
  analysis/deep/Witness.cpp)
target_link_libraries(ff_deep PUBLIC ff_explore ff_analysis)

add_library(ff_driver
  driver/BookFolder.cpp
  driver/Compilation.cpp
  driver/DiskNames.cpp
  driver/Encoding.cpp
  driver/Library.cpp
  driver/LiveBook.cpp
  driver/Loader.cpp
  driver/Outline.cpp
  driver/PictureFinder.cpp
  driver/PictureFormat.cpp
  driver/UseTargets.cpp
  driver/live/AbridgedBook.cpp
  driver/live/Edit.cpp
  driver/live/Redeclaration.cpp
  driver/live/SectionTable.cpp
  driver/live/Summary.cpp)
target_link_libraries(ff_driver PUBLIC ff_check ff_codegen PRIVATE ff_analysis ff_fight ff_import)

add_library(ff_report
  report/GithubReport.cpp
  report/JsonReport.cpp
  report/SarifReport.cpp
  report/Snippet.cpp
  report/TextReport.cpp)
target_link_libraries(ff_report PUBLIC ff_source PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_report_solution report/solution/SolutionReport.cpp)
target_link_libraries(ff_report_solution PUBLIC ff_solve PRIVATE ff_deep nlohmann_json::nlohmann_json)

add_library(ff_convert convert/Convert.cpp)
target_link_libraries(ff_convert PUBLIC ff_driver PRIVATE ff_print)

add_executable(ffc
  ffc/CheckCommand.cpp
  ffc/CompileCommand.cpp
  ffc/ConvertCommand.cpp
  ffc/DiceCommand.cpp
  ffc/DumpCommand.cpp
  ffc/ExportCommand.cpp
  ffc/FormatCommand.cpp
  ffc/LspCommand.cpp
  ffc/Main.cpp
  ffc/NewCommand.cpp
  ffc/Output.cpp
  ffc/PlaytestCommand.cpp
  ffc/SearchLimits.cpp
  ffc/SolveCommand.cpp
  ffc/WatchedPlaytest.cpp)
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
