#pragma once

#include <optional>
#include <string>
#include <vector>

#include "vm/Book.h"
#include "vm/Opening.h"

namespace ff {

/// `--from` and `--set`, as they were typed.
struct OpeningFlags {
  std::optional<std::string> from;
  /// Each is NAME=VALUE.
  std::vector<std::string> settings;

  /// Throws std::invalid_argument, with a message for the writer, if a flag does not fit the book.
  Opening resolve(const Book& book) const;
};

}  // namespace ff
