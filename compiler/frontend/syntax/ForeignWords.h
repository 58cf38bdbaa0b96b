#pragma once

#include <optional>
#include <string_view>

namespace ff {

/// What to write instead of a statement from another language.
struct ForeignWord {
  std::string_view advice;
  /// What takes the place of the line's mark and the word, where nothing else need change.
  std::optional<std::string_view> start;
};

/// Null for any other word.
const ForeignWord* findForeignWord(std::string_view word);

}  // namespace ff
