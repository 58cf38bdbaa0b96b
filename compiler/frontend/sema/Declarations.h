#pragma once

#include "compiler/frontend/sema/Context.h"

namespace ff::sema {

/// Gives every declared name a symbol, and links each override to what it replaces. Nothing is
/// resolved yet, so that declarations can use later ones.
void declareNames(Context& context);

}  // namespace ff::sema
