#pragma once

#include "compiler/analysis/explore/Explorer.h"
#include "compiler/codegen/Ir.h"
#include "compiler/source/Diagnostics.h"
#include "compiler/source/Sources.h"

namespace ff::analysis {

/// A book without errors, at each stage that is needed to point from its bytecode to its source.
struct CompiledBook {
  const Sources& sources;
  const model::Book& model;
  const ir::Program& program;
  const Book& bytecode;
};

/// Reports what no game can do, and what can go wrong in one. What the budget leaves open is
/// reported as undecided.
Diagnostics checkDeeply(const CompiledBook& book, const Budget& budget);

}  // namespace ff::analysis
