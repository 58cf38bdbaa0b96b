#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/publish/map/LayoutPlan.h"
#include "compiler/publish/map/Marks.h"

namespace ff::map {

/// The shares of all games that entered a section, and that were lost in it.
struct Traffic {
  double visits = 0;
  double deaths = 0;
  /// In any one section.
  double mostDeaths = 0;
};

/// A part of a place's label. It is wrapped to `kLabelColumns`, on two lines at most.
struct LabelRow {
  enum class Face : std::uint8_t { Plain, Bold, Italic };

  std::string words;
  int size = 0;
  Face face = Face::Plain;
};

inline constexpr int kLabelColumns = 22;

/// A place, and what the rest of the map says of it.
struct DotNode {
  const Vertex* vertex = nullptr;
  std::string id;
  bool hasWayOn = false;
  /// The names of the places whose signposts name it.
  std::vector<std::string_view> farSources;
  std::optional<Traffic> traffic;

  /// Those that give it its look.
  std::set<Mark> marks() const;
  /// Its shape and colours.
  Attributes look() const;
  /// Some may have no words.
  std::vector<LabelRow> label() const;
  std::string tooltip() const;
  std::string classes() const;
  Attributes attributes() const;
};

/// By place. `routings` is by link, and `playtest` may be null.
std::vector<DotNode> nodesOf(const StoryMap& map, const std::vector<Routing>& routings,
                             const playtest::Tally* playtest);

/// For its tooltip.
std::string describe(const StoryMap& map, const Link& link);

}  // namespace ff::map
