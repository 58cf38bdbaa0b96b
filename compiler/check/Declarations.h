#pragma once

#include "compiler/check/Context.h"

namespace ff::check {

/// Gives every declared name a symbol, and links each override to what it replaces. Nothing is
/// resolved yet, so that declarations can use later ones.
void declareNames(Context& context);

}  // namespace ff::check
