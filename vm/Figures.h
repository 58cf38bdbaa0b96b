#pragma once

#include <array>
#include <string>
#include <string_view>

#include "vm/Story.h"

// A figure can travel inside a text, so that procedures can build and pass it like any other:
//
//   kFigureStart, its kind and its two numbers with commas between, kFigureWords, words, kFigureEnd
//
// Unicode sets these three characters aside for a program's own use. No host ever sees them.
namespace ff {

inline constexpr std::string_view kFigureStart = "\uFDD0";
inline constexpr std::string_view kFigureWords = "\uFDD1";
inline constexpr std::string_view kFigureEnd = "\uFDD2";

/// What a text needs for one, besides its words.
inline constexpr std::size_t kMaxFigureBytes = 40;

// A figure's `first` is a position in one of these. They are in released files, so add at the end.
inline constexpr auto kFaceColours =
    std::to_array<std::string_view>({"", "red", "yellow", "green", "blue"});
inline constexpr auto kArrowWays =
    std::to_array<std::string_view>({"", "up", "right", "down", "left"});
inline constexpr auto kTileLooks = std::to_array<std::string_view>(
    {"", "floor", "wall", "crate", "hero", "piece", "up", "right", "down", "left"});

/// A face's colour, an arrow's way or the look of tiles. Empty if the book gives none.
std::string_view styleOf(const Figure& figure);
/// What one mark stands for, in tiles that have no look of their own.
std::string_view lookOfMark(std::string_view mark);

inline bool hasFigures(std::string_view text) {
  return text.find(kFigureStart) != std::string_view::npos;
}

/// Appends its words as a terminal shows them: a face has brackets, and a gauge with no words a
/// bar.
void appendFigure(RichText& line, const Figure& figure, std::string_view words, Emphasis emphasis);
std::string textOfFigure(const Figure& figure, std::string_view words);

void appendWithFigures(RichText& line, std::string_view text, Emphasis emphasis);
/// With only the words of each figure.
std::string withoutFigures(std::string_view text);

}  // namespace ff
