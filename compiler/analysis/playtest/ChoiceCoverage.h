#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Sources.h"

namespace ff::playtest {

/// A choice or an action that the author wrote, and whether any game took it.
struct ChoiceCoverage {
  Position position;
  /// The label, with its interpolated expressions still in braces.
  std::string text;
  /// A value of type `section`, or 0 if it stands elsewhere, as in a procedure.
  Word section = 0;
  bool wasTaken = false;
};

/// The choices in source order, but for those that a constant switches off, as in `[if false]`. The
/// tally must come from this program's bytecode.
std::vector<ChoiceCoverage> choicesOf(const model::Book& book, const ir::Program& program,
                                      const Sources& sources, const Tally& tally);

}  // namespace ff::playtest
