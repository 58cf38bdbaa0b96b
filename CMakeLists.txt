cmake_minimum_required(VERSION 3.25)
project(Turnto VERSION 0.1.0 LANGUAGES CXX)

option(FF_BUILD_TESTS "Build the tests" ON)
option(FF_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Unity.cmake)
include(cmake/Web.cmake)

add_subdirectory(grammar)
add_subdirectory(stdlib)
add_subdirectory(vm)
add_subdirectory(runtime)
add_subdirectory(compiler)

if(FF_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
