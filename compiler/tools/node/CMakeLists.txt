# The npm package: its folder, package/, and its file, both in the build folder.
set(package ${PROJECT_BINARY_DIR}/package)
set(FF_TYPST "" CACHE FILEPATH "The native Typst, whose fonts the package carries")

configure_file(package.json.in ${package}/package.json @ONLY)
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
bundle(program/Worker.ts program.cjs)
bundle(GraphvizWorker.ts graphviz.cjs)
bundle(TypstWorker.ts typst.cjs)

set(assets ${CMAKE_CURRENT_SOURCE_DIR}/../wasm/assets.cjs)
add_custom_command(OUTPUT ${package}/lib/typst/fonts.zz
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${FF_NODE_PATH}
          ${FF_NODE} ${assets} ${package}/lib/typst ${FF_TYPST}
  DEPENDS ff_web_packages ${assets} ${FF_WEB_TOOLS}/package-lock.json
  COMMENT "Packing Typst and its fonts"
  VERBATIM)

# pack.cjs joins the licences, once the web packages are there.
set(notices ${FF_LIBRARY_SOURCES}/*/debian/copyright ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${FF_NOTICES})

set(archive ${PROJECT_BINARY_DIR}/turnto-${PROJECT_VERSION}.tgz)
file(GLOB_RECURSE reading CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/docs/* ${PROJECT_SOURCE_DIR}/examples/*)
add_custom_command(OUTPUT ${archive}
  COMMAND ${FF_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/pack.cjs ${package} ${notices}
  DEPENDS pack.cjs ffc ffc-studio ffvm ${made} ${package}/lib/typst/fonts.zz ${package}/package.json
          ${reading} ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
  COMMENT "Packing the npm package"
  VERBATIM)
add_custom_target(ff_package ALL DEPENDS ${archive})
