#pragma once

#include <filesystem>

#include "compiler/analysis/explore/Survey.h"

namespace ff::analysis {

/// "Fight, Fight, Run" becomes "Fight ×2, Run".
std::string describePicks(const std::vector<std::string>& picks);

/// The sections and choices of a playthrough, as a line under a diagnostic.
std::string describeWay(const Book& book, std::span<const Playthrough::Visit> visits);

/// A command that plays it. `main` is the book's main file.
std::string describeReplay(const Playthrough& playthrough, const std::filesystem::path& main,
                           bool isDraft);

}  // namespace ff::analysis
