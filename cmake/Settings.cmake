if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(FF_CCACHE ccache)
if(FF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${FF_CCACHE})
endif()

# Generated headers are included by their folder, as in "grammar/BookParser.h".
set(FF_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)

# What all of our own code links; generated code does not.
add_library(ff_settings INTERFACE)
target_include_directories(ff_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(ff_settings SYSTEM INTERFACE ${FF_GENERATED_DIR})
target_compile_definitions(ff_settings INTERFACE FF_VERSION="${PROJECT_VERSION}")
target_compile_options(ff_settings INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers
  # g++ 12 sees overlap in plain std::string concatenation (GCC bug 105329).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
  $<$<BOOL:${FF_WARNINGS_AS_ERRORS}>:-Werror>)
