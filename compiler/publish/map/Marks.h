#pragma once

#include <array>
#include <cstdint>

#include "compiler/publish/map/DotText.h"

// How things look, on the map and in its legend. No two differ by colour alone.
namespace ff::map {

/// Where a place has several, the later ones are drawn over the earlier.
enum class Mark : std::uint8_t {
  Section,
  Trigger,
  Variable,
  Procedure,
  Fight,
  Lose,
  End,
  Win,
  Start,
  Unwritten,
  DeadEnd,
  Unreachable,
};

enum class Stroke : std::uint8_t { Plain, Back, Computed };

/// Its class in the SVG.
std::string_view nameOf(Mark mark);
/// What the legend calls it.
std::string_view meaningOf(Mark mark);
std::string_view meaningOf(Stroke stroke);

void apply(Mark mark, Attributes& node);
void apply(Stroke stroke, Attributes& edge);
Attributes signpostLook();

/// For the sections that at most a share of all games enter.
struct Shade {
  double share = 0;
  std::string_view colour;
  std::string_view meaning;
};

/// Random play thins out fast, so the steps are far from even.
inline constexpr std::array kShades = {
    Shade{0, "#ffffff", "never"},       Shade{0.001, "#edf4fb", "up to 0.1%"},
    Shade{0.01, "#d3e5f6", "up to 1%"}, Shade{0.1, "#aecfee", "up to 10%"},
    Shade{0.5, "#84b6e4", "up to 50%"}, Shade{1, "#5c9dd9", "more"}};

void applyVisits(double share, Attributes& node);
/// `share` is of the deaths in the deadliest section.
void applyDeaths(double share, Attributes& node);

}  // namespace ff::map
