find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program, so that there is one link.
add_executable(ff_unit_tests
  api/ApiTest.cpp
  arena/ActionsTest.cpp
  arena/CastsTest.cpp
  arena/ClockTest.cpp
  arena/ExpansionTest.cpp
  arena/SoundnessTest.cpp
  arena/StagesTest.cpp
  driver/LiveBookTest.cpp
  driver/Writer.cpp
  harness/Assembler.cpp
  harness/Playing.cpp
  map/MapTest.cpp
  odds/DiceOddsTest.cpp
  odds/ExpressionOddsTest.cpp
  print/FormatBookTest.cpp
  playtest/IntervalTest.cpp
  playtest/SimulatorTest.cpp
  print/PrintBookTest.cpp
  runtime/AnswerTest.cpp
  runtime/FilesTest.cpp
  runtime/NumbersTest.cpp
  runtime/SheetTest.cpp
  runtime/UnicodeTest.cpp
  runtime/WrapTest.cpp
  save/EditTest.cpp
  save/EveryMenuTest.cpp
  save/Games.cpp
  save/SaveFileTest.cpp
  solver/DeepCheckTest.cpp
  solver/EveryGame.cpp
  solver/RandomBook.cpp
  solver/SolveTest.cpp
  vm/BookTest.cpp
  vm/ContainerTest.cpp
  vm/DiceTest.cpp
  vm/DifferencesTest.cpp
  vm/FairnessTest.cpp
  vm/GameLimitsTest.cpp
  vm/GeneratorTest.cpp
  vm/MachineTest.cpp
  vm/ManyGamesTest.cpp
  vm/MutationTest.cpp
  vm/TextPoolTest.cpp
  vm/VerifierTest.cpp
  vm/opcodes/ArenaTest.cpp
  vm/opcodes/ArithmeticTest.cpp
  vm/opcodes/ChanceTest.cpp
  vm/opcodes/ControlTest.cpp
  vm/opcodes/CoverageTest.cpp
  vm/opcodes/ListsTest.cpp
  vm/opcodes/NarrationTest.cpp
  vm/opcodes/QuestionsTest.cpp
  vm/opcodes/SlotsTest.cpp
  vm/opcodes/TextTest.cpp)
target_link_libraries(ff_unit_tests PRIVATE ff_api ff_deep ff_solve ff_driver ff_map ff_match ff_odds ff_playtest ff_import ff_print ff_terminal GTest::gtest_main rapidcheck)
target_compile_definitions(ff_unit_tests PRIVATE FF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising a test takes longer than running it.
target_compile_options(ff_unit_tests PRIVATE -O0)
set_source_files_properties(solver/EveryGame.cpp PROPERTIES COMPILE_OPTIONS -O1)

# It only ends a hang. Under sanitizers, a test takes about ten times as long.
set(seconds 120)
if(FF_SANITIZE)
  set(seconds 1200)
endif()
gtest_discover_tests(ff_unit_tests
  DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT ${seconds})

ff_compile_by_folder()
