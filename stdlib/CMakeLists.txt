# Every .ff file here is a module. They are built into ffc, which so needs no files beside it.
file(GLOB modules CONFIGURE_DEPENDS *.ff)
set(table ${FF_GENERATED_DIR}/stdlib/Modules.def)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedModules.cmake)

add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${modules}" -DOUTPUT=${table} -P ${script}
  DEPENDS ${modules} ${script}
  COMMENT "Embedding the standard library"
  VERBATIM)
add_custom_target(ff_stdlib DEPENDS ${table})
