#pragma once

#include "vm/Machine.h"

namespace ff {

/// After `Signal::Roll` during set-up: the stat that the roll's line gives a value to, or else the
/// stat of a line that called it. Null for any other roll.
const format::Variable* statRolledFor(const Machine& game);

}  // namespace ff
