#pragma once

#include <filesystem>

#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis {

/// "Fight, Fight, Run" becomes "Fight ×2, Run".
std::string describePicks(const std::vector<std::string>& picks);

/// The sections and choices of a trace, as a line under a diagnostic.
std::string describePath(const Book& book, std::span<const Trace::SectionVisit> visits);

/// A shell command that plays the trace. `main` is the book's main file.
std::string describeReplay(const Trace& trace, const std::filesystem::path& main, bool isDraft);

}  // namespace ff::analysis
