#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/frontend/source/Diagnostics.h"

namespace ff::json {

struct Member;

/// A JSON value that knows where it was written.
struct Value {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String, List, Object };

  Kind kind = Kind::Null;
  SourceRange range;
  /// What a string holds, or how a number or a boolean is spelled.
  std::string text;
  std::vector<Value> elements;
  /// In the file's order, with any repeated keys.
  std::vector<Member> members;
  /// A fault has been reported in it, so a part of it may be missing.
  bool isDamaged = false;

  /// Where to point at it: inside a string's quotes, or at an opening bracket.
  SourceRange focus() const;
};

struct Member {
  std::string key;
  /// Inside the quotes.
  SourceRange keyRange;
  Value value;
};

/// Reports every fault that it can tell from the others, and leaves out what those have spoilt.
/// Nothing if that leaves it unsure of the outermost value's members.
std::optional<Value> parse(Excerpt file, Diagnostics& diagnostics);

}  // namespace ff::json
