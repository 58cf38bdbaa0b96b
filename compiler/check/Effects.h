#pragma once

#include "compiler/check/Model.h"
#include "compiler/source/Diagnostics.h"

namespace ff::check {

/// Follows calls to see what code can do. It reports recursion, conditions that do more than look,
/// and starting values that need later ones, and it marks variables as watched and shared.
void checkEffects(model::Book& book, Diagnostics& diagnostics);

}  // namespace ff::check
