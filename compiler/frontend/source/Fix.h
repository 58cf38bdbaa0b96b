#pragma once

#include <string>
#include <utility>

#include "compiler/frontend/source/SourceRange.h"

namespace ff {

/// A change that a diagnostic's message asks for, in the diagnostic's own file. An editor can make
/// it for the writer.
struct Fix {
  enum class Kind : std::uint8_t { Replace, Enclose, Escape, Declare, RemoveWord, Hoist };

  Kind kind = Kind::Replace;
  SourceRange range;
  std::string text;
  std::string closer;

  static Fix replace(SourceRange range, std::string text) {
    return {Kind::Replace, range, std::move(text), {}};
  }
  static Fix insert(std::uint32_t offset, std::string text) {
    return replace({offset, offset}, std::move(text));
  }
  static Fix remove(SourceRange range) { return replace(range, ""); }
  static Fix enclose(SourceRange range, std::string opener, std::string closer) {
    return {Kind::Enclose, range, std::move(opener), std::move(closer)};
  }
  /// Puts a backslash before the sign, which then is plain text.
  static Fix escape(SourceRange sign) { return {Kind::Escape, sign, {}, {}}; }
  /// Adds the line to the file's declarations.
  static Fix declare(std::string line) { return {Kind::Declare, {}, std::move(line), {}}; }
  /// Takes a keyword, of which the tree keeps no range, out of the diagnostic's line.
  static Fix removeWord(std::string word) { return {Kind::RemoveWord, {}, std::move(word), {}}; }
  /// Moves the diagnostic's line to the file's declarations.
  static Fix hoist() { return {Kind::Hoist, {}, {}, {}}; }

  bool hasRange() const { return kind <= Kind::Escape; }
  bool operator==(const Fix&) const = default;
};

}  // namespace ff
