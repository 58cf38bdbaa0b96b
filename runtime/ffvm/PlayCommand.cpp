#include "runtime/ffvm/PlayCommand.h"

#include <fmt/format.h>

#include <iostream>

#include "runtime/game/JsonView.h"
#include "runtime/game/Play.h"
#include "runtime/support/Files.h"
#include "runtime/terminal/TerminalView.h"

namespace ff {
namespace {

Book openBook(const std::filesystem::path& path) {
  auto loaded = Book::load(readFile(path, kMaxBookBytes).value_or(""));
  if (auto* book = std::get_if<Book>(&loaded)) return std::move(*book);

  std::string message = fmt::format("`{}` {}", path.string(), explain(std::get<LoadError>(loaded)));
  if (extensionOf(path) == ".ff" || extensionOf(path) == ".json") {
    message += fmt::format("; compile it with `ffc {}`, and play the .ffb file", path.string());
  }
  throw FileError(message);
}

}  // namespace

ExitCode PlayCommand::run() const {
  const Book opened = openBook(book);
  GameOptions options = game;
  options.opening = opening.resolve(opened);
  Machine machine(opened, options);
  JsonView json(std::cin, std::cout, std::cerr);
  TerminalView terminal;
  if (!asJson) terminal.showCover(opened);
  View& view = asJson ? static_cast<View&>(json) : terminal;
  return play(machine, view) ? ExitCode::Done : ExitCode::InputHasErrors;
}

}  // namespace ff
