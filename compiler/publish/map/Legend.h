#pragma once

#include <set>
#include <vector>

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/publish/map/Marks.h"

namespace ff::map {

/// What a map has used. Its legend explains no more.
struct Legend {
  std::string title;
  /// The node that it stands above.
  std::string startId;
  /// The other nodes that no line leads on to.
  std::vector<std::string> otherRootIds;
  /// Of the map, from 0.
  std::size_t lastRow = 0;
  bool isSideways = false;
  std::set<Mark> marks;
  std::set<Stroke> strokes;
  bool hasSignposts = false;
  /// Of the playtest that shades it, if any.
  playtest::Count games = 0;

  Attributes lookOf(Mark mark) const;
};

inline constexpr std::string_view kMeaningOfSignpost =
    "» to a far section, which says « from where";

std::string wordsBeforeShades(playtest::Count games);
/// The words and the look of each.
std::vector<std::pair<std::string_view, Attributes>> keysOfShades();

/// A subgraph, and unseen edges that keep it and the start in the top left corner.
std::string dotOf(const Legend& legend);

}  // namespace ff::map
