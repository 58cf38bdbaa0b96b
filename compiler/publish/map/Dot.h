#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/publish/map/StoryMap.h"

namespace ff::map {

struct DrawOptions {
  /// Shades each section by its visits, and marks the deaths in it.
  const playtest::Tally* playtest = nullptr;
  /// With the title.
  bool hasLegend = true;
  /// Writes the choices beside their lines. Unless told, only a map with few lines does.
  std::optional<bool> showsChoices;
};

/// The map in Graphviz's language. In the SVG that is made from it, a section is a `<g>` with the
/// id `idOf(name)` and the class `section`, and with `start`, `fight`, `win`, `lose`, `end`,
/// `unreachable`, `dead-end` and `unwritten` as they apply. A signpost, which stands for a far
/// section, has the classes `signpost` and `to-ID`. CSS can override every colour.
std::string dotOf(const StoryMap& map, const DrawOptions& options = {});

/// "section-" and the name, with all but ASCII letters, digits and `_` as `-` and two hex digits
/// for each byte.
std::string idOf(std::string_view section);

}  // namespace ff::map
