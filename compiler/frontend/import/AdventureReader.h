#pragma once

#include "compiler/frontend/import/Adventure.h"

namespace ff::adventure {

/// Reads every field of the object `root`, and reports each that is missing, unknown or wrong.
Adventure readAdventure(const json::Value& root, Diagnostics& diagnostics);

}  // namespace ff::adventure
