#pragma once

#include <string>
#include <variant>

#include "runtime/save/SaveError.h"
#include "vm/Book.h"

namespace ff {

/// How far a saved game has come, for a list of games.
struct SaveSummary {
  std::size_t moves = 0;
  /// The section's title or number, if it has either.
  std::string place;
  /// "win", "lose" or "end", once the game is over.
  std::string outcome;
};

/// Runs none of the book's code.
std::variant<SaveSummary, SaveError> summarizeSave(const Book& book, std::string_view text);

}  // namespace ff
