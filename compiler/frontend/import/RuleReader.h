#pragma once

#include "compiler/frontend/import/Adventure.h"

namespace ff::adventure {

/// Reads `mechanic` and `mechanic_data`, and checks them against the exits and monsters that
/// `section` has already.
Rule readRule(const json::Object& fields, const Section& section, Diagnostics& diagnostics);

}  // namespace ff::adventure
