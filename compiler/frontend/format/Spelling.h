#pragma once

#include <string_view>

// How a `.ff` file is written, and what can stand bare in one.
namespace ff {

inline constexpr std::size_t kIndentWidth = 4;

/// In a heading, a jump or a key: a number, or a name that may also be a keyword or look like dice.
bool isSectionName(std::string_view text);
/// In an expression.
bool isValueName(std::string_view text);

/// Whether a backslash would act on the start of `following`, or on the line's end if it is empty.
bool backslashActsOn(std::string_view following);

}  // namespace ff
