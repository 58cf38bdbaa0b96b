#pragma once

#include "compiler/codegen/ProgramBuilder.h"

namespace ff::codegen {

/// Builds the start of a game, and the functions that run `when`s and actions.
void buildRuntimeSupport(ProgramBuilder& program);

}  // namespace ff::codegen
