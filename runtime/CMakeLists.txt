add_library(ff_support
  support/Console.cpp
  support/Files.cpp
  support/Interrupt.cpp
  support/Progress.cpp
  support/Unicode.cpp)
target_link_libraries(ff_support PUBLIC ff_settings fmt::fmt PRIVATE PkgConfig::Utf8proc)

add_library(ff_game
  game/Answer.cpp
  game/Autosave.cpp
  game/Commands.cpp
  game/Csv.cpp
  game/DataFolders.cpp
  game/Events.cpp
  game/History.cpp
  game/JsonView.cpp
  game/Keeper.cpp
  game/OpeningFlags.cpp
  game/OpeningNames.cpp
  game/Recording.cpp
  game/SaveFiles.cpp
  game/Sheet.cpp
  game/Shelf.cpp
  game/Sitting.cpp
  game/Slots.cpp)
target_link_libraries(ff_game PUBLIC ff_save ff_support PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_terminal
  terminal/Keyboard.cpp
  terminal/Page.cpp
  terminal/SheetText.cpp
  terminal/ShelfText.cpp
  terminal/TerminalView.cpp
  terminal/Wrap.cpp)
target_link_libraries(ff_terminal PUBLIC ff_game PRIVATE PkgConfig::Edit)

add_library(ff_match
  match/Animation.cpp
  match/Commentary.cpp
  match/Entrant.cpp
  match/Frame.cpp
  match/Json.cpp
  match/League.cpp
  match/Match.cpp
  match/Screen.cpp)
target_link_libraries(ff_match PUBLIC ff_vm ff_support PRIVATE nlohmann_json::nlohmann_json Threads::Threads)

add_executable(ffvm
  ffvm/ArenaCommands.cpp
  ffvm/Main.cpp
  ffvm/OpenFile.cpp
  ffvm/PickBook.cpp
  ffvm/PlayCommand.cpp)
target_link_libraries(ffvm PRIVATE ff_match ff_terminal CLI11::CLI11)

add_subdirectory(web)

ff_compile_by_folder()
