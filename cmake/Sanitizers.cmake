# With -DFF_SANITIZE=ON, everything is built under ASan and UBSan, and with the coverage that guides
# libFuzzer, so that one build folder serves both the tests and the fuzzers.
option(FF_SANITIZE "Build under ASan and UBSan, with the fuzzers (needs Clang)" OFF)

if(FF_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  # A game's slots are one allocation, so ASan alone would miss an index past the end of a span.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
