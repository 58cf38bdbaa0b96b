# Builds C++ for WebAssembly. It has a compiler and flags of its own, whatever the rest is built with.
# That is Clang with wasi-libc or, where there is no wasi-libc, Emscripten's em++.
find_program(FF_WASM_COMPILER clang++-19 REQUIRED)
find_path(FF_JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(FF_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

# ff_wasm_module(OUTPUT SOURCES file... IMPORTS function... EXPORTS function... DEPENDS target...)
# Makes a module in the current build folder. The sources' paths are absolute, and they are
# compiled a folder at a time.
function(ff_wasm_module output)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;IMPORTS;EXPORTS;DEPENDS")
  set(work ${CMAKE_CURRENT_BINARY_DIR}/wasm)
  # A compiler's default features grow with each release. The page's oldest browsers have these.
  set(features -mcpu=mvp -mbulk-memory -mmutable-globals -mnontrapping-fptoint -msign-ext)
  set(compiler ${FF_WASM_COMPILER} -Oz -fno-exceptions -fno-rtti ${features})
  if(FF_WASM_COMPILER MATCHES "em\\+\\+$")
    # Above -O1 the link runs Binaryen, and conda-forge's is older than Emscripten's.
    set(linking -O1 --no-entry -sPURE_WASI -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
                -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wno-js-compiler)
  else()
    # Clang also runs Binaryen's `wasm-opt` after the link, if that is installed.
    list(APPEND compiler --target=wasm32-wasi -flto)
    set(linking -mexec-model=reactor -Wl,--allow-undefined-file=${work}/imports,-z,stack-size=1048576)
  endif()

  # The libraries' headers are linked here, away from those of the system's own C library.
  file(MAKE_DIRECTORY ${work}/include)
  foreach(path IN ITEMS ${FF_FLATBUFFERS_INCLUDE_DIR}/flatbuffers ${FF_JSON_INCLUDE_DIR}/nlohmann
                        ${FF_XXHASH_INCLUDE_DIR}/xxhash.h)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${work}/include/${name} SYMBOLIC)
  endforeach()

  set(units "")
  foreach(source IN LISTS module_SOURCES)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME unit)
    list(APPEND units ${unit})
    string(APPEND text_of_${unit} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES units)

  set(objects "")
  foreach(unit IN LISTS units)
    set(stem ${work}/${unit})
    file(CONFIGURE OUTPUT ${stem}.cc CONTENT "${text_of_${unit}}")
    add_custom_command(OUTPUT ${stem}.o
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} -std=c++20 -DNDEBUG -DJSON_NO_IO
              -DFLATBUFFERS_LOCALE_INDEPENDENT=0 -DXXH_INLINE_ALL -DFF_VERSION="${PROJECT_VERSION}"
              -I${PROJECT_SOURCE_DIR} -I${FF_GENERATED_DIR} -isystem ${work}/include
              -MD -MF ${stem}.d -c ${stem}.cc -o ${stem}.o
      DEPENDS ${stem}.cc ${module_DEPENDS}
      DEPFILE ${stem}.d
      VERBATIM)
    list(APPEND objects ${stem}.o)
  endforeach()

  list(JOIN module_IMPORTS "\n" imports)
  file(CONFIGURE OUTPUT ${work}/imports CONTENT "${imports}\n")
  list(TRANSFORM module_EXPORTS PREPEND "-Wl,--export=")
  # With the stack first, an overflow traps instead of running into other data.
  add_custom_command(OUTPUT ${output}
    COMMAND ${compiler} ${linking} ${objects} ${module_EXPORTS}
            -Wl,--strip-all,--compress-relocations,--stack-first -o ${output}
    DEPENDS ${objects}
    VERBATIM)
endfunction()
