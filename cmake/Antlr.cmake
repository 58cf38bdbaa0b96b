# Finds an ANTLR tool and a C++ runtime that work together. -DFF_ANTLR_ROOT=PREFIX picks another
# pair than the system's, without putting the rest of that prefix on the search path.
set(FF_ANTLR_ROOT "" CACHE PATH "A prefix that holds bin/antlr4 and the ANTLR C++ runtime")

find_program(FF_ANTLR_TOOL NAMES antlr4 antlr HINTS ${FF_ANTLR_ROOT}/bin REQUIRED)
find_path(FF_ANTLR_INCLUDE_DIR antlr4-runtime.h
  HINTS ${FF_ANTLR_ROOT}/include PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(FF_ANTLR_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime NAMES_PER_DIR
  HINTS ${FF_ANTLR_ROOT}/lib REQUIRED)
find_package(Threads REQUIRED)

foreach(part IN ITEMS ${FF_ANTLR_TOOL} ${FF_ANTLR_INCLUDE_DIR} ${FF_ANTLR_LIBRARY})
  cmake_path(IS_PREFIX FF_ANTLR_ROOT ${part} NORMALIZE is_under_root)
  if(FF_ANTLR_ROOT AND NOT is_under_root)
    message(FATAL_ERROR
      "${part} is not under FF_ANTLR_ROOT (${FF_ANTLR_ROOT}). Install both the tool and the C++ "
      "runtime there, and configure a new build folder.")
  endif()
endforeach()

execute_process(COMMAND ${FF_ANTLR_TOOL} OUTPUT_VARIABLE banner)
string(REGEX MATCH "Version ([0-9]+\\.[0-9]+)" _ "${banner}")
set(tool_version "${CMAKE_MATCH_1}")

# The runtime has had a version header since 4.10, when the form of the generated code changed.
set(runtime_version "4.9")
if(EXISTS ${FF_ANTLR_INCLUDE_DIR}/Version.h)
  file(READ ${FF_ANTLR_INCLUDE_DIR}/Version.h header)
  string(REGEX MATCH "ANTLRCPP_VERSION_MINOR ([0-9]+)" _ "${header}")
  set(runtime_version "4.${CMAKE_MATCH_1}")
endif()

if(NOT (tool_version STREQUAL runtime_version OR
        (runtime_version STREQUAL "4.9" AND tool_version MATCHES "^4\\.[78]$")))
  message(FATAL_ERROR
    "The ANTLR tool (${FF_ANTLR_TOOL}, version '${tool_version}') does not match the C++ runtime "
    "(${FF_ANTLR_INCLUDE_DIR}, version ${runtime_version}). Install Debian 12's antlr4 and "
    "libantlr4-runtime-dev, or conda-forge's antlr and antlr-cpp-runtime 4.13 and configure a new "
    "build folder with -DFF_ANTLR_ROOT=PREFIX.")
endif()

add_library(ff_antlr_runtime INTERFACE)
target_include_directories(ff_antlr_runtime SYSTEM INTERFACE ${FF_ANTLR_INCLUDE_DIR})
target_link_libraries(ff_antlr_runtime INTERFACE ${FF_ANTLR_LIBRARY} Threads::Threads)
