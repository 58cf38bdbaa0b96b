#pragma once

#include <span>
#include <string_view>

namespace ff {

/// Stands for an insert in the text that `pairAsterisks` reads. No UTF-8 text holds this byte.
inline constexpr char kInsertPlaceholder = '\xFF';

/// From one to three asterisks in a row.
struct AsteriskRun {
  std::size_t at = 0;
  std::size_t length = 0;
  /// The Emphasis bits that it turns on or off. Italic takes one asterisk and bold takes two, so
  /// this is also how many it uses up.
  std::size_t toggles = 0;
};

/// Works out which of a text's asterisks mark emphasis, and sets their `toggles`.
void pairAsterisks(std::string_view text, std::span<AsteriskRun> runs);

}  // namespace ff
