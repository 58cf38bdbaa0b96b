#pragma once

#include <functional>
#include <stdexcept>

#include "compiler/publish/map/Dot.h"

namespace ff::map {

/// Graphviz's time grows with the square of a map's size.
inline constexpr std::size_t kMaxVerticesLaidOut = 2'000;
inline constexpr std::size_t kMaxLinksLaidOut = 5'000;
inline constexpr std::string_view kAdviceForHugeMap =
    "export `--to dot`, and lay that out yourself";

/// Graphviz is missing or failed, or the map is past a limit. The message is for the writer.
class LayoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Graphviz, which turns DOT into SVG or throws LayoutError.
using Layout = std::function<std::string(const std::string& dot)>;

std::string svgOf(const StoryMap& map, const DrawOptions& options, const Layout& layOut);

}  // namespace ff::map
