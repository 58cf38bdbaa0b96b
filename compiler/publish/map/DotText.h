#pragma once

#include <map>
#include <string>
#include <string_view>

// The only way for a book's words into DOT. None of them can act as markup or as an escape.
namespace ff::map {

/// Values are as they stand in DOT, with their quotes or angle brackets.
using Attributes = std::map<std::string_view, std::string>;

/// `[name=value, …]`, after a space; or nothing.
std::string listOf(const Attributes& attributes);

/// For an HTML-like label: wrapped to so many columns, and cut short after so many lines.
std::string htmlOf(std::string_view text, int columns, int lines);

/// In quotes.
std::string tooltipOf(std::string_view text);

}  // namespace ff::map
