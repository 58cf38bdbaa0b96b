#include "compiler/publish/map/Svg.h"

#include <fmt/format.h>

namespace ff::map {

std::string svgOf(const StoryMap& map, const DrawOptions& options, const Layout& layOut) {
  if (map.vertices.size() > kMaxVerticesLaidOut || map.links.size() > kMaxLinksLaidOut) {
    throw LayoutError(fmt::format(
        "a drawn map can have at most {} sections and {} links, and this one has {} and {}; {}",
        fmt::group_digits(kMaxVerticesLaidOut), fmt::group_digits(kMaxLinksLaidOut),
        fmt::group_digits(map.vertices.size()), fmt::group_digits(map.links.size()),
        kAdviceForHugeMap));
  }
  return layOut(dotOf(map, options));
}

}  // namespace ff::map
