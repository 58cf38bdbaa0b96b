#pragma once

#include <ctime>
#include <filesystem>
#include <string>

#include "vm/Machine.h"

namespace ff {

/// A CSV file with a row for each finished game, which several players may share.
class HistoryFile {
 public:
  /// Notes the time, as the game's start. Throws `FileError` if the file could not take a row for
  /// this book, so that a player learns of it before playing. Nothing is written yet.
  HistoryFile(std::filesystem::path path, const Book& book);

  /// Appends a whole row, or throws `FileError` and leaves the file as it was. A game that was quit
  /// or met a run-time error has no row.
  void record(const Machine& game) const;

 private:
  std::filesystem::path path_;
  std::string header_;
  std::time_t start_ = std::time(nullptr);
};

}  // namespace ff
