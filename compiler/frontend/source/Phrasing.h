#pragma once

#include <string_view>

namespace ff {

/// The checks are the same for every format, but each author is advised in the terms of their own.
/// These defaults are the book language's.
struct Phrasing {
  /// What a jump leads to.
  std::string_view section = "section";
  /// Whether items' names were made by a reader, so that the author knows only their labels.
  bool knowsItemsByLabel = false;
  /// Whether a section has paths, so that it helps to be shown the one that runs out.
  bool hasPaths = true;

  std::string_view forDangling = "write that section, or change the name";
  /// For a dangling jump to a name such as `END`.
  std::string_view forJumpToEnd =
      "to finish the game, write `~ win`, `~ lose` or `~ end` on a line of its own";
  std::string_view forDeadEnd = "finish every path with a jump, `~ win`, `~ lose` or `~ end`";
  std::string_view forUnreachable = "add a way there, or mark it `[allow unreachable-section]`";
  std::string_view forNoEnding = "add a way out, or a `~ win`, `~ lose` or `~ end`";
  std::string_view forNeverGiven = "give it somewhere, or remove this test";
};

}  // namespace ff
