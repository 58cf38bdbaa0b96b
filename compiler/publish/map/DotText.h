#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// The only way for a book's words into DOT or SVG. None of them can act as markup or as an escape.
namespace ff::map {

/// Values are as they stand in DOT, with their quotes or angle brackets.
using Attributes = std::map<std::string_view, std::string>;

/// `[name=value, …]`, after a space; or nothing.
std::string listOf(const Attributes& attributes);

/// Wrapped to so many columns, and cut short after so many lines. They are not yet escaped.
std::vector<std::string> linesOf(std::string_view text, int columns, int lines);

/// The same, for an HTML-like label.
std::string htmlOf(std::string_view text, int columns, int lines);

/// In quotes.
std::string tooltipOf(std::string_view text);

/// For between two tags of an SVG.
std::string xmlOf(std::string_view text);

}  // namespace ff::map
