#pragma once

#include "compiler/frontend/sema/Context.h"

namespace ff::sema {

// A section looks these up too, though no book can write them.
inline constexpr const char* kAllItemsName = "~ items";
inline constexpr const char* kHooksName = "~ hooks";

/// For a partial book that has been checked. `hasEffects` is by routine.
Interface interfaceOf(Context& context, const std::vector<bool>& hasEffects);

}  // namespace ff::sema
