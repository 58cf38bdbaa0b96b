#pragma once

#include <string>

#include "compiler/frontend/source/SourceRange.h"

namespace ff {

/// A line of source as a terminal can show it, in three parts. A long line is cut down to what is
/// near the marked part.
struct Snippet {
  std::string before;
  std::string marked;
  std::string after;
};

/// The time that it takes does not grow with the line's length.
Snippet snippetOf(Excerpt line, SourceRange marked);

}  // namespace ff
