#include "vm/Figures.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>

namespace ff {
namespace {

/// Takes what stands before `mark` off the front of the text, and the mark too.
std::string_view takeUpTo(std::string_view mark, std::string_view& text) {
  const std::string_view before = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(before.size() + mark.size(), text.size()));
  return before;
}

std::int32_t takeNumber(std::string_view& header) {
  const std::string_view digits = takeUpTo(",", header);
  std::int32_t number = 0;
  std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), number);
  return number;
}

std::optional<Figure> readHeader(std::string_view header) {
  const auto kind = static_cast<std::uint32_t>(takeNumber(header));
  if (kind > static_cast<std::uint32_t>(Figure::Kind::Arrow)) return std::nullopt;
  const std::int32_t first = takeNumber(header);
  return Figure{static_cast<Figure::Kind>(kind), first, takeNumber(header)};
}

/// It is empty only at 0, and full only at the top.
std::string barOf(std::int64_t value, std::int64_t full) {
  constexpr std::int64_t kCells = 8;
  std::int64_t filled = value <= 0 ? 0 : kCells;
  if (value > 0 && value < full) filled = 1 + (kCells - 1) * value / full;
  std::string bar;
  for (std::int64_t cell = 0; cell < kCells; ++cell) bar += cell < filled ? "█" : "░";
  return bar;
}

std::string_view nameAt(std::span<const std::string_view> names, std::int32_t position) {
  return static_cast<std::uint32_t>(position) < names.size() ? names[position] : "";
}

}  // namespace

std::string_view styleOf(const Figure& figure) {
  switch (figure.kind) {
    case Figure::Kind::Face: return nameAt(kFaceColours, figure.first);
    case Figure::Kind::Tiles: return nameAt(kTileLooks, figure.first);
    case Figure::Kind::Arrow: return nameAt(kArrowWays, figure.first);
    case Figure::Kind::Gauge: break;
  }
  return "";
}

std::string_view lookOfMark(std::string_view mark) {
  // In the order of `kTileLooks`.
  constexpr auto kMarks =
      std::to_array<std::string_view>({"", ".", "#", "=", "@", "", "^", ">", "v", "<"});
  const std::size_t look = std::ranges::find(kMarks, mark) - kMarks.begin();
  return look < kMarks.size() ? kTileLooks.at(look) : "piece";
}

void appendFigure(RichText& line, const Figure& figure, std::string_view words, Emphasis emphasis) {
  Figure placed = figure;
  placed.begin = line.text().size();
  if (figure.kind == Figure::Kind::Face) {
    line.append(std::string("[").append(words).append("]"), emphasis);
  } else if (figure.kind == Figure::Kind::Gauge && words.empty()) {
    line.append(barOf(figure.first, figure.second), emphasis);
  } else {
    line.append(words, emphasis);
  }
  line.endFigure(placed);
}

std::string textOfFigure(const Figure& figure, std::string_view words) {
  std::string text(kFigureStart);
  text += std::to_string(static_cast<int>(figure.kind)) + ',' + std::to_string(figure.first) + ',' +
          std::to_string(figure.second);
  return text.append(kFigureWords).append(words).append(kFigureEnd);
}

void appendWithFigures(RichText& line, std::string_view text, Emphasis emphasis) {
  line.append(takeUpTo(kFigureStart, text), emphasis);
  while (!text.empty()) {
    const std::optional<Figure> figure = readHeader(takeUpTo(kFigureWords, text));
    const std::string_view words = takeUpTo(kFigureEnd, text);
    if (figure) appendFigure(line, *figure, words, emphasis);
    line.append(takeUpTo(kFigureStart, text), emphasis);
  }
}

std::string withoutFigures(std::string_view text) {
  RichText words;
  appendWithFigures(words, text, Emphasis::None);
  return std::string(words.text());
}

}  // namespace ff
