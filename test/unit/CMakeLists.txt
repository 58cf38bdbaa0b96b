find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program, so that there is one link.
add_executable(ff_unit_tests)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
target_sources(ff_unit_tests PRIVATE ${sources})
target_link_libraries(ff_unit_tests PRIVATE ff_api ff_arena ff_deep ff_dice ff_driver ff_format
  ff_import ff_map ff_host ff_playtest ff_solve ff_terminal GTest::gtest_main rapidcheck)
target_compile_definitions(ff_unit_tests PRIVATE FF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising a test takes longer than running it.
target_compile_options(ff_unit_tests PRIVATE -O0)
set_source_files_properties(compiler/analysis/solve/EveryGame.cpp PROPERTIES COMPILE_OPTIONS -O1)

# It only ends a hang. Under sanitizers, a test takes about ten times as long.
set(seconds 120)
if(FF_SANITIZE)
  set(seconds 1200)
endif()
gtest_discover_tests(ff_unit_tests
  DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT ${seconds})

ff_compile_by_folder()
