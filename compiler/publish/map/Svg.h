#pragma once

#include <functional>
#include <stdexcept>

#include "compiler/publish/map/Dot.h"

namespace ff::map {

/// Graphviz is missing or failed. The message is for the writer.
class LayoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Graphviz, which turns DOT into SVG or throws LayoutError.
using Layout = std::function<std::string(const std::string& dot)>;

/// It lays out a large map itself, with the same ids and classes.
std::string svgOf(const StoryMap& map, const DrawOptions& options, const Layout& layOut);

}  // namespace ff::map
