#pragma once

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/antlr/FailedLine.h"

namespace ff {

/// Recognises a common slip, or a habit from another language, by the tokens around the culprit.
std::optional<Diagnostic> findSyntaxHint(const FailedLine& failed, std::size_t culprit);

}  // namespace ff
