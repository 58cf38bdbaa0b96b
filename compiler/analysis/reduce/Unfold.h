#pragma once

#include "compiler/analysis/reduce/Flow.h"

namespace ff::analysis {

/// The set-up's flow, and then each section's. Nothing if they would be too large to work with.
///
/// It runs the code on ranges instead of numbers. What it knows on entering a section is one
/// background that holds at every section's entry.
std::optional<std::vector<Flow>> unfold(const Bytecode& code, const Premises& premises);

}  // namespace ff::analysis
