#pragma once

#include <cstdio>
#include <memory>

#include "compiler/tools/report/Report.h"

// The reports that programs read.
namespace ff {

std::unique_ptr<Report> makeJsonReport(std::FILE* stream);
/// SARIF 2.1.0, which code scanning services take.
std::unique_ptr<Report> makeSarifReport(std::FILE* stream);
/// The workflow commands that GitHub Actions turns into annotations.
std::unique_ptr<Report> makeGithubReport(std::FILE* stream);

}  // namespace ff
