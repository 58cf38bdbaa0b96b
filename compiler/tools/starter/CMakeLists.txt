# The files that `ffc new` writes are built into ffc, as the standard library is.
set(files ${CMAKE_CURRENT_SOURCE_DIR}/book.ff ${CMAKE_CURRENT_SOURCE_DIR}/check.yml)
set(table ${FF_GENERATED_DIR}/starter/Files.def)
set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedModules.cmake)

add_custom_command(OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DMODULES=${files}" -DOUTPUT=${table} -P ${script}
  DEPENDS ${files} ${script}
  COMMENT "Embedding the starter book"
  VERBATIM)

add_library(ff_starter Starter.cpp ${table})
target_link_libraries(ff_starter PRIVATE ff_system)
