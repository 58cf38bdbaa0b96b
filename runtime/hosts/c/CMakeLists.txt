add_library(ff_api SHARED)
ff_add_folders(ff_api .)
add_library(Turnto::turnto ALIAS ff_api)
target_include_directories(ff_api PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(ff_api PRIVATE ff_events ff_save ff_support)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
target_link_options(ff_api PRIVATE LINKER:--version-script=${exports})
set_target_properties(ff_api PROPERTIES
  OUTPUT_NAME turnto
  EXPORT_NAME turnto
  VERSION ${PROJECT_VERSION}
  SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${exports})

# Nothing but the API is exported, so no call need allow for its function being replaced.
foreach(target IN ITEMS ff_vm ff_support ff_save ff_events ff_api)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endforeach()

ff_compile_by_folder()
