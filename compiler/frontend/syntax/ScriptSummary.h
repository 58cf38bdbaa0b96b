#pragma once

#include <string>
#include <vector>

#include "compiler/frontend/source/SourceRange.h"
#include "vm/arena/Terms.h"

namespace ff {

/// What the arena is told about a FightScript that is compiled on its own, beside its code.
struct ScriptSummary {
  struct Line {
    SourceRange range;
    /// From 0 for a trigger to 3 for an action.
    std::uint8_t level = 0;
  };

  arena::Character character = arena::Character::None;
  arena::Stage stage = arena::Stage::None;
  std::vector<Line> lines;
};

}  // namespace ff
