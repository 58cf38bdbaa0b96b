add_library(ff_support
  support/Console.cpp
  support/Files.cpp
  support/Interrupt.cpp
  support/Progress.cpp
  support/Unicode.cpp)
target_link_libraries(ff_support PUBLIC ff_settings fmt::fmt PRIVATE PkgConfig::Utf8proc)

add_library(ff_game
  game/Answer.cpp
  game/JsonView.cpp
  game/OpeningFlags.cpp
  game/OpeningNames.cpp
  game/Play.cpp
  game/Sheet.cpp)
target_link_libraries(ff_game PUBLIC ff_vm ff_support PRIVATE nlohmann_json::nlohmann_json)

add_library(ff_terminal
  terminal/Keyboard.cpp
  terminal/Page.cpp
  terminal/SheetText.cpp
  terminal/TerminalView.cpp
  terminal/Wrap.cpp)
target_link_libraries(ff_terminal PUBLIC ff_game PRIVATE PkgConfig::Edit)

add_executable(ffvm ffvm/Main.cpp ffvm/PlayCommand.cpp)
target_link_libraries(ffvm PRIVATE ff_terminal CLI11::CLI11)
