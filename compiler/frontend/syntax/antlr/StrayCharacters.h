#pragma once

#include "compiler/frontend/source/Diagnostics.h"

namespace ff {

/// What to write instead of a symbol from another language, or from a word processor.
struct StrayAdvice {
  /// Empty if there is none.
  std::string_view words;
  std::optional<Fix> fix;
};

/// `stray` is a part of `line`.
StrayAdvice adviceForStray(Excerpt stray, Excerpt line);

/// Gives a text that starts with `"` a straight quote for its curly last one. Nothing if it has
/// none.
std::optional<Fix> straightenCloser(Excerpt text);

/// The words as a text's source.
std::string inStraightQuotes(std::string_view words);

}  // namespace ff
