#pragma once

#include "compiler/frontend/source/Sources.h"

namespace ff::lsp {

/// What a client counts within a line.
enum class PositionEncoding : std::uint8_t { Utf8, Utf16, Utf32 };

/// Both count from 0.
struct ClientPosition {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  bool operator==(const ClientPosition&) const = default;
};

struct ClientRange {
  ClientPosition start;
  ClientPosition end;

  bool operator==(const ClientRange&) const = default;
};

/// Converts between offsets from the start of a file and a client's positions.
class Locator {
 public:
  Locator(const SourceFile& file, PositionEncoding units) : file_(file), units_(units) {}

  /// A point past the end of its line, or of the file, stands for that end. One inside a character
  /// stands for its start.
  std::uint32_t offsetOf(ClientPosition point) const;
  ClientPosition pointAt(std::uint32_t offset);
  ClientRange spanOf(SourceRange range) { return {pointAt(range.begin), pointAt(range.end)}; }

 private:
  std::uint32_t unitsIn(std::string_view text) const;

  const SourceFile& file_;
  PositionEncoding units_;
  /// Counting on from the last answer keeps many positions in one huge line cheap.
  ClientPosition last_;
  std::uint32_t lastOffset_ = 0;
};

}  // namespace ff::lsp
