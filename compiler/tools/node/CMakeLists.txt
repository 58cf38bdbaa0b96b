# The npm package, in package/ of the build folder. `npm pack` there makes its file.
set(package ${PROJECT_BINARY_DIR}/package)
set(FF_TYPST "" CACHE FILEPATH "The native Typst, whose fonts the package carries")

configure_file(package.json.in ${package}/package.json @ONLY)
foreach(file IN ITEMS LICENSE README.md CHANGELOG.md)
  configure_file(${PROJECT_SOURCE_DIR}/${file} ${package}/${file} COPYONLY)
endforeach()
foreach(program IN ITEMS ffc ffc-studio ffvm)
  configure_file(bin.in ${package}/bin/${program} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${package}/lib)
endforeach()

set(made "")
macro(bundle entry name)
  ff_bundle(${entry} ${package}/lib/${name} FOR_NODE)
  list(APPEND made ${package}/lib/${name})
endmacro()
bundle(Main.ts main.cjs)
bundle(program/Program.ts program.cjs)
bundle(GraphvizWorker.ts graphviz.cjs)
bundle(TypstWorker.ts typst.cjs)

set(assets ${CMAKE_CURRENT_SOURCE_DIR}/../wasm/assets.cjs)
add_custom_command(OUTPUT ${package}/lib/typst/fonts.zz
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${FF_NODE_PATH}
          ${FF_NODE} ${assets} ${package}/lib/typst ${FF_TYPST}
  DEPENDS ff_web_packages ${assets} ${FF_WEB_TOOLS}/package-lock.json
  COMMENT "Packing Typst and its fonts"
  VERBATIM)

add_custom_target(ff_package ALL DEPENDS ffc ffc-studio ffvm ${made} ${package}/lib/typst/fonts.zz)
