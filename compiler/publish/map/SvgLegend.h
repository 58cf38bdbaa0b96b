#pragma once

#include "compiler/publish/map/Legend.h"

namespace ff::map {

struct SvgLegend {
  std::string svg;
  int width = 0;
  int height = 0;
};

/// For a map that Graphviz does not lay out. Its top left corner is at 0, 0.
SvgLegend svgOf(const Legend& legend);

}  // namespace ff::map
