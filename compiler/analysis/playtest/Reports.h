#pragma once

#include "compiler/analysis/playtest/Findings.h"
#include "runtime/system/Console.h"

namespace ff::playtest {

/// The report for the author. It shows only the head of each long list.
std::string textReport(const Findings& findings, const Painter& paint);
/// The full report, as one JSON object on one line.
std::string jsonReport(const Findings& findings);

}  // namespace ff::playtest
