#pragma once

#include "compiler/analysis/playtest/optimiser/Program.h"
#include "compiler/analysis/playtest/simulator/Game.h"

namespace ff::playtest {

/// How a game's row notes that it has entered a section: a field of one word holds this value.
struct VisitMark {
  std::uint32_t position = 0;
  std::uint32_t field = 0;
  std::uint32_t value = 0;

  bool isSetIn(Game game) const { return value != 0 && (game[position] & field) == value; }
};

/// By graph. Sections of which no game can enter two have a field in common, so a book with few
/// loops needs far less than a bit for each.
std::vector<VisitMark> visitMarksOf(const Program& program);

}  // namespace ff::playtest
