file(GLOB suites CONFIGURE_DEPENDS *.test.mjs)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_test(NAME web.${name} COMMAND ${FF_NODE} --test ${suite})
  set_tests_properties(web.${name} PROPERTIES
    TIMEOUT 900
    ENVIRONMENT "NODE_PATH=${FF_NODE_PATH};FF_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
