#pragma once

#include "compiler/backend/lower/ProgramBuilder.h"

namespace ff::backend {

/// Builds the start of a game, and the functions that run `when`s and actions.
void buildRuntimeSupport(ProgramBuilder& program);

/// Builds those that run only some `when`s, once all other code has said which it needs.
void buildWhenRunners(ProgramBuilder& program);

}  // namespace ff::backend
