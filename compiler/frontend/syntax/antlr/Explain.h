#pragma once

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/antlr/FailedLine.h"

namespace ff {

/// Puts a failed parse in the author's terms. `culprit` indexes the token at which it failed.
Diagnostic explainFailure(const FailedLine& failed, std::size_t culprit);

}  // namespace ff
