#pragma once

#include "compiler/analysis/statespace/Explorer.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"

namespace ff::analysis {

/// The results of each stage of an error-free compilation, for mapping bytecode back to source.
struct CompiledBook {
  const Sources& sources;
  const model::Book& model;
  const ir::Program& program;
  const Book& bytecode;
};

/// Reports what no game can do, and what can go wrong in one. What the budget leaves open is
/// reported as undecided.
Diagnostics checkDeeply(const CompiledBook& book, const SearchBudget& budget);

}  // namespace ff::analysis
