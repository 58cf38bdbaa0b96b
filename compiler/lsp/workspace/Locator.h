#pragma once

#include "compiler/source/Sources.h"

namespace ff::lsp {

/// What a client counts within a line.
enum class Units : std::uint8_t { Utf8, Utf16, Utf32 };

/// Both count from 0.
struct Point {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  bool operator==(const Point&) const = default;
};

struct Span {
  Point start;
  Point end;

  bool operator==(const Span&) const = default;
};

/// Converts between offsets from the start of a file and a client's positions.
class Locator {
 public:
  Locator(const SourceFile& file, Units units) : file_(file), units_(units) {}

  /// A point past the end of its line, or of the file, stands for that end. One inside a character
  /// stands for its start.
  std::uint32_t offsetOf(Point point) const;
  Point pointAt(std::uint32_t offset);
  Span spanOf(SourceRange range) { return {pointAt(range.begin), pointAt(range.end)}; }

 private:
  std::uint32_t unitsIn(std::string_view text) const;

  const SourceFile& file_;
  Units units_;
  /// Counting on from the last answer keeps many positions in one huge line cheap.
  Point last_;
  std::uint32_t lastOffset_ = 0;
};

}  // namespace ff::lsp
