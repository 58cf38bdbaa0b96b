#pragma once

#include <optional>
#include <vector>

#include "compiler/frontend/syntax/Tokens.h"

// A file is cut at its headings into parts: its preamble, and then its sections. No line of one
// part affects how another is read, and finding them costs far less than parsing them.
namespace ff {

/// It may be empty.
Excerpt preambleOf(Excerpt file);
/// Each runs from the start of its heading's line to that of the next.
std::vector<Excerpt> sectionsOf(Excerpt file);
Excerpt partAround(Excerpt file, std::uint32_t offset);

/// Empty if the heading has none.
Excerpt nameOfSection(Excerpt section);
std::string_view titleOfSection(Excerpt section);
/// Without the space around it, and the comment that stands directly above the next heading.
Excerpt contentOf(Excerpt part);

/// The lines of the part that holds `offset`, as far as the one that does.
std::vector<Line> linesUpTo(Excerpt file, std::uint32_t offset);
/// The token that holds `offset` or ends there. A word wins over a sign.
std::optional<Token> tokenAt(Excerpt file, std::uint32_t offset);

/// The `~ use` lines of a file.
std::vector<Excerpt> useLinesOf(Excerpt file);

}  // namespace ff
