#pragma once

#include "compiler/frontend/source/Diagnostics.h"

namespace ff::json {

/// How far the parser came before it gave up.
struct ParseFailure {
  /// The start of the file counts as an opening.
  enum class After : std::uint8_t { Opening, Key, Value };

  Excerpt file;
  /// The innermost bracket that is still open. Empty outside them all.
  Excerpt opening;
  /// The last token that fitted, not counting commas and colons.
  After after = After::Opening;
  /// Where that token ends.
  std::size_t accepted = 0;
  /// Just past the byte at which the parser gave up.
  std::size_t read = 0;
  /// The colon or comma after that token has been passed, or excused, after an earlier fault.
  bool isSeparated = false;
};

/// Says what is wrong, and how to mend it, in a writer's words.
Diagnostic explain(const ParseFailure& failure);

}  // namespace ff::json
