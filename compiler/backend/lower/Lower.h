#pragma once

#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff {

/// Turns a checked book, which must outlive the result, into pruned control-flow graphs. If the
/// book has errors they are good only for linting. `calledElsewhere` are the procedures that
/// sections which were left out of the book call.
ir::Program lower(const model::Book& book, Diagnostics& diagnostics,
                  std::span<const model::RoutineId> calledElsewhere = {});

}  // namespace ff
