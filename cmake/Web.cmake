# The toolchain of all web code. Its packages are listed in cmake/web, and installed in build/web.
# To add one, run `npm install --package-lock-only --save-dev --save-exact NAME` in cmake/web.
find_program(FF_NODE node REQUIRED)
find_program(FF_NPM npm REQUIRED)

set(FF_WEB_TOOLS ${CMAKE_CURRENT_LIST_DIR}/web)
set(FF_WEB_DIR ${PROJECT_BINARY_DIR}/web)
set(FF_NODE_PATH ${FF_WEB_DIR}/node_modules)

block()
  set(manifests ${FF_WEB_TOOLS}/package.json ${FF_WEB_TOOLS}/package-lock.json)
  file(MAKE_DIRECTORY ${FF_WEB_DIR})
  add_custom_command(OUTPUT ${FF_WEB_DIR}/installed
    COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
    COMMAND ${FF_NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    COMMAND ${CMAKE_COMMAND} -E touch installed
    DEPENDS ${manifests}
    WORKING_DIRECTORY ${FF_WEB_DIR}
    COMMENT "Installing the web packages")
  add_custom_target(ff_web_packages DEPENDS ${FF_WEB_DIR}/installed)
endblock()

# ff_bundle(ENTRY OUTPUT [FOR_NODE | FOR_OLD_BROWSERS] [EXTERNAL module...])
# Makes one minified file, in the current build folder, of a .ts or .css file and all it imports.
function(ff_bundle entry output)
  cmake_parse_arguments(PARSE_ARGV 2 bundle "FOR_NODE;FOR_OLD_BROWSERS" "" "EXTERNAL")
  set(browser $<IF:$<BOOL:${bundle_FOR_OLD_BROWSERS}>,old-browser,browser>)
  cmake_path(ABSOLUTE_PATH entry)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${FF_NODE_PATH}
            ${FF_NODE} ${FF_WEB_TOOLS}/bundle.cjs ${entry} ${output}
            $<IF:$<BOOL:${bundle_FOR_NODE}>,node,${browser}> ${bundle_EXTERNAL}
    DEPENDS ff_web_packages ${entry} ${FF_WEB_TOOLS}/bundle.cjs ${FF_WEB_TOOLS}/package-lock.json
            ${FF_WEB_TOOLS}/oldest-browsers.json
    DEPFILE ${output}.d
    VERBATIM)
endfunction()

# ff_embed(LIBRARY name file [name file]...)
# Makes a library whose header, "embedded/LIBRARY.h", declares `std::string_view name()` in
# ff::embedded for each file. A relative path is of a file made in the current build folder.
function(ff_embed library)
  set(declarations "")
  set(definitions "")
  set(files "")
  while(ARGN)
    list(POP_FRONT ARGN name file)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    list(APPEND files ${file})
    string(APPEND declarations "std::string_view ${name}();\n")
    # The assembler copies a file in no time, where the compiler would parse every byte.
    # WebAssembly's assembler wants a section for each symbol, and its size.
    if(EMSCRIPTEN)
      set(section ".section .rodata.${name},\"\",@")
      set(ending ".size ${name}Begin, ${name}End-${name}Begin\n.size ${name}End, 0")
    else()
      set(section ".pushsection .rodata")
      set(ending ".popsection")
    endif()
    string(CONFIGURE [=[
asm(R"(@section@
@name@Begin: .incbin "@file@"
@name@End:
@ending@)");
extern "C" [[gnu::visibility("hidden")]] const char @name@Begin[], @name@End[];
std::string_view ff::embedded::@name@() { return {@name@Begin, @name@End}; }
]=] definition @ONLY)
    string(APPEND definitions "${definition}")
  endwhile()

  set(stem ${FF_GENERATED_DIR}/embedded/${library})
  file(CONFIGURE OUTPUT ${stem}.h CONTENT
    "#pragma once\n#include <string_view>\nnamespace ff::embedded {\n${declarations}}\n")
  file(CONFIGURE OUTPUT ${stem}.cc CONTENT "#include \"${library}.h\"\n${definitions}")
  set_source_files_properties(${stem}.cc PROPERTIES OBJECT_DEPENDS "${files}")
  add_library(${library} ${stem}.cc)
  target_include_directories(${library} SYSTEM PUBLIC ${FF_GENERATED_DIR})
endfunction()
