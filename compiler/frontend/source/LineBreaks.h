#pragma once

#include <string_view>

// A book's lines end at any of Unicode's line breaks: LF, CR, CRLF, VT, FF, U+0085, U+2028 and
// U+2029. Positions count only the first three, as editors do; Sources.h has those.
namespace ff {

/// The length of the line break at the start of `text`, or 0 if there is none.
std::size_t lengthOfLineBreak(std::string_view text);
/// Where the first line break starts, or else the length of the text.
std::size_t findLineBreak(std::string_view text);
/// Where the last line starts.
std::size_t startOfLastLine(std::string_view text);
std::string_view withoutFinalLineBreak(std::string_view text);

}  // namespace ff
