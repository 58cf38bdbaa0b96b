#pragma once

#include <span>

#include "compiler/frontend/source/Sources.h"

namespace ff::analysis::deep {

/// As in "a, b and 5 more". There must be a name.
std::string listOf(std::vector<std::string> names, std::size_t most);

/// As in "lines 4 and north.ff:9". The file of `home` goes unnamed.
std::string describeLines(std::span<const SourceRange> ranges, SourceRange home,
                          const Sources& sources, std::size_t most);

/// As in "choices on lines 4 and 9".
std::string describeChoices(std::span<const SourceRange> choices, SourceRange home,
                            const Sources& sources, std::size_t most);

}  // namespace ff::analysis::deep
