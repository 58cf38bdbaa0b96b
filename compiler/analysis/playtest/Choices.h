#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/codegen/Ir.h"
#include "compiler/source/Sources.h"

namespace ff::playtest {

/// A choice or an action that the author wrote.
struct Choice {
  Position position;
  /// With what it inserts still in braces.
  std::string text;
  /// A value of type `section`, or 0 if it stands elsewhere, as in a procedure.
  Word section = 0;
  bool wasTaken = false;
};

/// In the order of the source. The tally is of this program's bytecode.
std::vector<Choice> choicesOf(const model::Book& book, const ir::Program& program,
                              const Sources& sources, const Tally& tally);

}  // namespace ff::playtest
