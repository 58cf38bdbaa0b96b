#pragma once

#include <set>

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/publish/map/Marks.h"

namespace ff::map {

/// What a map has used. Its legend explains no more.
struct Legend {
  std::string title;
  /// The node that it stands above.
  std::string startId;
  std::set<Mark> marks;
  std::set<Stroke> strokes;
  bool hasSignposts = false;
  /// Of the playtest that shades it, if any.
  playtest::Count games = 0;
};

/// A subgraph.
std::string dotOf(const Legend& legend);

}  // namespace ff::map
