include(${PROJECT_SOURCE_DIR}/cmake/Wasm.cmake)

set(sources ${CMAKE_CURRENT_SOURCE_DIR}/engine/Bridge.cpp)
foreach(library IN ITEMS ff_vm ff_save ff_events)
  get_target_property(folder ${library} SOURCE_DIR)
  get_target_property(files ${library} SOURCES)
  list(FILTER files INCLUDE REGEX "\\.cpp$")
  list(REMOVE_ITEM files UnicodeTables.cpp)
  list(TRANSFORM files PREPEND ${folder}/)
  list(APPEND sources ${files})
endforeach()

ff_wasm_module(player.wasm
  SOURCES ${sources}
  IMPORTS supplyStrings titleCaseOf foldCharacter
  EXPORTS reserveInput reserveBook openBook findSection startGame resumeGame nextEvent choose
          answerNumber answerText undo countMoves saveGame describeSection describeSheet
          describeVariables isOfAnotherBook addSetting
  # For the header that is made from the schema.
  DEPENDS ff_vm)
ff_embed(ff_player_files playerModule player.wasm)

ff_bundle(page/Main.ts page.js FOR_OLD_BROWSERS)
ff_bundle(page/Page.css page.css)
add_custom_command(OUTPUT frame.html
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${FF_NODE_PATH}
          ${FF_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/page/assemble.cjs
          ${CMAKE_CURRENT_SOURCE_DIR}/page/Frame.html page.js page.css
          ${CMAKE_CURRENT_SOURCE_DIR}/page/Licences.txt frame.html
  DEPENDS page/assemble.cjs page/lower.cjs page/Frame.html page/Licences.txt
          ${CMAKE_CURRENT_BINARY_DIR}/page.js ${CMAKE_CURRENT_BINARY_DIR}/page.css
  VERBATIM)
ff_embed(ff_page_frame pageFrame frame.html)

# Never built. It gives clang-tidy and editors a command for the one file that is only WebAssembly.
add_library(ff_bridge OBJECT EXCLUDE_FROM_ALL engine/Bridge.cpp)
target_link_libraries(ff_bridge PRIVATE ff_vm nlohmann_json::nlohmann_json)
