add_library(ff_source)
ff_add_folders(ff_source source)
target_link_libraries(ff_source PUBLIC ff_system ff_vm)

add_subdirectory(locale)

add_library(ff_syntax)
ff_add_folders(ff_syntax syntax syntax/antlr)
target_link_libraries(ff_syntax PUBLIC ff_source PRIVATE ff_grammar)
add_dependencies(ff_syntax ff_stdlib)

add_executable(ff_precompile library/precompile/Main.cpp)
target_link_libraries(ff_precompile PRIVATE ff_syntax)
set_target_properties(ff_precompile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(EMSCRIPTEN)
  target_link_options(ff_precompile PRIVATE -sMODULARIZE=0 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME)
endif()
set(encoded_modules ${FF_GENERATED_DIR}/stdlib/EncodedModules.def)
add_custom_command(OUTPUT ${encoded_modules}
  COMMAND ff_precompile > ${encoded_modules}
  DEPENDS ff_precompile
  COMMENT "Parsing the standard library"
  VERBATIM)

add_library(ff_library ${encoded_modules})
ff_add_folders(ff_library library)
target_link_libraries(ff_library PUBLIC ff_syntax)

add_library(ff_archive)
ff_add_folders(ff_archive archive)
target_link_libraries(ff_archive PUBLIC ff_source PRIVATE PkgConfig::Minizip)

add_library(ff_import)
ff_add_folders(ff_import import import/folder import/manuscript import/manuscript/formats
  import/twine import/twine/markup import/twine/markup/antlr import/twine/translate)
target_link_libraries(ff_import
  PUBLIC ff_syntax
  PRIVATE ff_archive ff_grammar ff_library ff_locale absl::strings nlohmann_json::nlohmann_json
          pugixml::pugixml PkgConfig::Gumbo PkgConfig::Md4c PkgConfig::Utf8proc)

add_library(ff_format)
ff_add_folders(ff_format format)
target_link_libraries(ff_format PUBLIC ff_syntax PRIVATE ff_import)

add_library(ff_fightscript)
ff_add_folders(ff_fightscript fightscript fightscript/antlr)
target_link_libraries(ff_fightscript PUBLIC ff_import PRIVATE ff_grammar)

add_library(ff_sema)
ff_add_folders(ff_sema sema)
target_link_libraries(ff_sema PUBLIC ff_locale ff_syntax PRIVATE absl::flat_hash_map PkgConfig::XxHash)

ff_compile_by_folder()
