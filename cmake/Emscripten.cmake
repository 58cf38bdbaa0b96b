# The settings and libraries of the WebAssembly build, which scripts/wasm makes. Debian has no
# libraries for that target, so they are compiled here, under the names that the native ones have.
set(FF_LIBRARY_SOURCES "" CACHE PATH "The folder in which scripts/wasm has unpacked the libraries")
set(FF_WASM_OPT "" CACHE FILEPATH "Binaryen's optimiser")

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
add_compile_options(-fwasm-exceptions)
# Above -O1 the link gives Binaryen options that conda-forge's lacks, so `ff_optimise_wasm` runs it.
add_link_options(-fwasm-exceptions -O1 -lembind -Wl,--stack-first,--compress-relocations,--strip-all
  -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sMODULARIZE -sDYNAMIC_EXECUTION=0)

# Node.js and browsers compile each function as it is first called, which is most of a short run.
# -Oz makes their code small, and this inlines the many tiny functions that it leaves.
function(ff_optimise_wasm target)
  set(module $<TARGET_FILE_DIR:${target}>/${target}.wasm)
  # Those that Emscripten uses.
  set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int
    reference-types sign-ext)
  list(TRANSFORM features PREPEND --enable-)
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${FF_WASM_OPT} ${features} --zero-filled-memory -O2 ${module} -o ${module}
    VERBATIM)
endfunction()

# ff_library_from_source(NAME PACKAGE INCLUDE folder [SOURCES pattern...] [DEFINES macro...])
function(ff_library_from_source name package)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "INCLUDE" "SOURCES;DEFINES")
  set(root ${FF_LIBRARY_SOURCES}/${package})
  list(TRANSFORM library_SOURCES PREPEND ${root}/)
  file(GLOB sources ${library_SOURCES})
  add_library(${package} STATIC ${sources})
  add_library(${name} ALIAS ${package})
  target_include_directories(${package} SYSTEM PUBLIC ${root}/${library_INCLUDE})
  target_compile_definitions(${package} PRIVATE ${library_DEFINES})
  target_compile_options(${package} PRIVATE -w)
endfunction()

# The system's own headers are linked here, away from those of its C library.
set(FF_LINKED_HEADERS ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${FF_LINKED_HEADERS})

# ff_library_from_headers(NAME FILE_OR_FOLDER [MACRO...])
function(ff_library_from_headers name path)
  string(MAKE_C_IDENTIFIER ${path} stem)
  find_path(FF_FOLDER_OF_${stem} ${path} REQUIRED)
  file(CREATE_LINK ${FF_FOLDER_OF_${stem}}/${path} ${FF_LINKED_HEADERS}/${path} SYMBOLIC)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${FF_LINKED_HEADERS})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

enable_language(C)
# What the build reads and runs is the system's, and not in Emscripten's own root.
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE NEVER)
list(APPEND CMAKE_INCLUDE_PATH /usr/include)

ff_library_from_headers(CLI11::CLI11 CLI)
ff_library_from_headers(ff_flatbuffers flatbuffers)
set(FF_FLATBUFFERS_INCLUDE_DIR ${FF_LINKED_HEADERS})
find_program(FF_FLATC flatc REQUIRED)
ff_library_from_headers(nlohmann_json::nlohmann_json nlohmann)
ff_library_from_headers(PkgConfig::XxHash xxhash.h XXH_INLINE_ALL=)
add_library(Threads::Threads INTERFACE IMPORTED)

ff_library_from_source(fmt::fmt fmtlib INCLUDE include SOURCES src/format.cc)
ff_library_from_source(PkgConfig::Utf8proc utf8proc INCLUDE . SOURCES utf8proc.c)
ff_library_from_source(PkgConfig::Gumbo gumbo-parser INCLUDE src SOURCES src/*.c)
ff_library_from_source(PkgConfig::Md4c md4c INCLUDE src SOURCES src/md4c.c)
ff_library_from_source(pugixml::pugixml pugixml INCLUDE src SOURCES src/pugixml.cpp)
ff_library_from_source(PkgConfig::Deflate libdeflate INCLUDE . SOURCES lib/*.c)
ff_library_from_source(ZLIB::ZLIB zlib INCLUDE .
  SOURCES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
ff_library_from_source(PkgConfig::Minizip minizip INCLUDE .. SOURCES ioapi.c unzip.c zip.c
  DEFINES NOCRYPT USE_FILE32API)
target_link_libraries(minizip PUBLIC ZLIB::ZLIB)

ff_library_from_source(absl::strings abseil INCLUDE . SOURCES
  absl/base/internal/raw_logging.cc absl/base/internal/throw_delegate.cc absl/numeric/int128.cc
  absl/container/internal/raw_hash_set.cc absl/hash/internal/city.cc absl/hash/internal/hash.cc
  absl/hash/internal/low_level_hash.cc absl/strings/ascii.cc absl/strings/charconv.cc
  absl/strings/escaping.cc absl/strings/match.cc absl/strings/numbers.cc absl/strings/str_cat.cc
  absl/strings/str_replace.cc absl/strings/str_split.cc absl/strings/string_view.cc
  absl/strings/internal/charconv_bigint.cc absl/strings/internal/charconv_parse.cc
  absl/strings/internal/escaping.cc absl/strings/internal/memutil.cc absl/strings/internal/utf8.cc)
foreach(part IN ITEMS flat_hash_map flat_hash_set inlined_vector)
  add_library(absl::${part} ALIAS abseil)
endforeach()

# The runtime has a lexer of its own, which nothing here uses.
set(SOURCES ${FF_LIBRARY_SOURCES}/antlr4-cpp-runtime/runtime/src/tree/xpath/XPathLexer.cpp)
include(${CMAKE_CURRENT_LIST_DIR}/LazyGrammar.cmake)
ff_library_from_source(ff_antlr_runtime antlr4-cpp-runtime INCLUDE runtime/src
  SOURCES runtime/src/*.cpp runtime/src/*/*.cpp runtime/src/tree/*/*.cpp)
# This one file does not compile as C++20, and the others no longer do as C++14.
set_source_files_properties(
  ${FF_LIBRARY_SOURCES}/antlr4-cpp-runtime/runtime/src/ANTLRInputStream.cpp
  PROPERTIES COMPILE_OPTIONS -std=c++14)
target_compile_options(antlr4-cpp-runtime PRIVATE -fno-char8_t)
set_target_properties(antlr4-cpp-runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
find_program(FF_ANTLR_TOOL antlr4 REQUIRED)
