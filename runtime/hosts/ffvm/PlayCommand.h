#pragma once

#include <optional>
#include <string>

#include "runtime/session/Session.h"
#include "runtime/system/Console.h"

namespace ff {

struct PlayCommand {
  /// A book, a folder of them, or empty for the shelf in the data folders.
  std::string book;
  std::optional<std::uint64_t> seed;
  SessionOptions session;
  std::optional<std::string> historyFile;
  bool asJson = false;

  ExitCode run() const;

 private:
  ExitCode play(const Book& opened, View& view) const;
  bool isOrdinaryGame() const;
};

}  // namespace ff
