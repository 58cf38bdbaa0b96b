#pragma once

#include "runtime/arena/Match.h"
#include "runtime/system/Console.h"

namespace ff {

/// A point in a match.
struct MatchPosition {
  std::size_t bout = 0;
  /// How many of its turns have been taken.
  std::size_t turn = 0;

  bool operator==(const MatchPosition&) const = default;
};

/// The lines of a screen: the grid, the fighters, and the last turn with the rule behind it.
std::vector<std::string> drawFrame(const Match& match, MatchPosition position,
                                   const Painter& paint);

}  // namespace ff
