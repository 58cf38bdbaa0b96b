#pragma once

#include "compiler/analysis/playtest/Findings.h"
#include "runtime/support/Console.h"

namespace ff::playtest {

/// For the author: only the head of each long list.
std::string textReport(const Findings& findings, const Painter& paint);
/// One object on one line, with everything.
std::string jsonReport(const Findings& findings);

}  // namespace ff::playtest
