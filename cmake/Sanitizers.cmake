option(FF_SANITIZE "Build under ASan and UBSan (needs Clang)" OFF)
# The coverage that guides libFuzzer slows everything, so the tests do without it.
cmake_dependent_option(FF_FUZZ "Build the fuzzers with libFuzzer" OFF FF_SANITIZE OFF)

if(FF_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  # A game's slots are one allocation, so ASan alone would miss an index past the end of a span.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(FF_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
