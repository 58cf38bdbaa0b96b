#pragma once

#include <chrono>
#include <functional>
#include <stdexcept>

#include "compiler/publish/map/Dot.h"

namespace ff::map {

/// Graphviz's time grows with the square of a map's size.
inline constexpr std::size_t kMaxVerticesLaidOut = 2'000;
inline constexpr std::size_t kMaxLinksLaidOut = 5'000;
inline constexpr std::chrono::seconds kMaxLayoutTime{120};

/// Graphviz is missing or failed, or the map is past a limit. The message is for the writer.
class LayoutError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Is asked several times a second while Graphviz runs. False stops it, with a LayoutError.
using Watcher = std::function<bool()>;

/// Has Graphviz's `dot` lay the map out. Several threads may call it at once.
std::string svgOf(const StoryMap& map, const DrawOptions& options = {},
                  const Watcher& watcher = {});

}  // namespace ff::map
