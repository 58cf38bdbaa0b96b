#pragma once

#include <span>
#include "compiler/frontend/sema/Context.h"
#include "compiler/frontend/sema/Model.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff::sema {

/// Follows calls to see what code can do. It reports recursion, conditions that do more than look,
/// and starting values that need later ones, and it marks variables as watched and shared.
/// It gives, by routine, whether a call does more than look.
std::vector<bool> checkEffects(model::Book& book, std::span<const LookOnly> lookOnly,
                               Diagnostics& diagnostics);

}  // namespace ff::sema
