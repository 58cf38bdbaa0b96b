# An installable extension is a zip archive of a manifest and the folder `extension`.
set(packed extension.vsixmanifest extension/package.json extension/extension.js extension/LICENSE.txt)
configure_file(extension.vsixmanifest.in extension.vsixmanifest @ONLY)
configure_file(package.json.in extension/package.json @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE extension/LICENSE.txt COPYONLY)
foreach(file book.language.json fight.language.json ../book.tmLanguage.json ../fight.tmLanguage.json)
  cmake_path(GET file FILENAME name)
  configure_file(${file} extension/${name} COPYONLY)
  list(APPEND packed extension/${name})
endforeach()
ff_bundle(Extension.ts extension/extension.js FOR_NODE EXTERNAL vscode)

list(TRANSFORM packed PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE inputs)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/turnto.vsix
  COMMAND ${CMAKE_COMMAND} -E tar cf ${PROJECT_BINARY_DIR}/turnto.vsix --format=zip ${packed}
  DEPENDS ${inputs}
  COMMENT "Packing the VS Code extension")
add_custom_target(vscode_extension ALL DEPENDS ${PROJECT_BINARY_DIR}/turnto.vsix)
