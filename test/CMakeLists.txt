# The system's Python comes first, because lit's time limit needs the system's psutil.
find_program(FF_PYTHON python3 HINTS /usr/bin REQUIRED)
find_program(FF_LIT NAMES lit.py lit HINTS /usr/lib/llvm-14/build/utils/lit REQUIRED)
find_program(FF_FILECHECK FileCheck HINTS /usr/lib/llvm-14/bin REQUIRED)
cmake_path(GET FF_FILECHECK PARENT_PATH llvm_tools_dir)

configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
file(GENERATE OUTPUT run-lit
  CONTENT "#!/bin/sh\nexec '${FF_PYTHON}' '${FF_LIT}' --verbose \"$@\"\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
add_test(NAME lit COMMAND ${CMAKE_CURRENT_BINARY_DIR}/run-lit ${CMAKE_CURRENT_BINARY_DIR}/lit)

add_subdirectory(fuzz)
add_subdirectory(unit)

# scripts/bench builds these itself. This gives clang-tidy and editors a command for them.
add_library(ff_bench_players OBJECT EXCLUDE_FROM_ALL bench/native.cpp bench/play_api.cpp)
target_link_libraries(ff_bench_players PRIVATE ff_api ff_settings)

# These run code that is built apart, where the sanitizers see none of it.
if(NOT FF_SANITIZE)
  add_test(NAME fetch_library
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/fetch_library.sh ${PROJECT_SOURCE_DIR}
            ${PROJECT_BINARY_DIR}/cmake/install/short-weight.ffb ${CMAKE_CURRENT_BINARY_DIR}/fetched)
  add_subdirectory(web)
endif()
