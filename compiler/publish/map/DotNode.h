#pragma once

#include "compiler/publish/map/Marks.h"
#include "compiler/publish/map/StoryMap.h"

namespace ff::map {

/// The shares of all games that entered a section, and that were lost in it.
struct Traffic {
  double visits = 0;
  double deaths = 0;
  /// In any one section.
  double mostDeaths = 0;
};

/// A place, and what the rest of the map says of it.
struct DotNode {
  const Vertex* vertex = nullptr;
  bool hasWayOn = false;
  /// The names of the places whose signposts name it.
  std::vector<std::string_view> farSources;
  std::optional<Traffic> traffic;

  /// Those that give it its look.
  std::set<Mark> marks() const;
  Attributes attributes() const;
};

}  // namespace ff::map
