#pragma once

#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {

/// In the order of `kHighlightNames`.
enum class Highlight : std::uint8_t {
  Keyword,
  Comment,
  String,
  Number,
  Operator,
  Section,
  Procedure,
  Variable,
  Parameter,
  Field,
  Type,
  Member,
  Dice,
  Marker,
};

/// The protocol's nearest token types.
inline constexpr std::array kHighlightNames = {
    "keyword",  "comment",   "string",   "number", "operator",   "namespace", "function",
    "variable", "parameter", "property", "type",   "enumMember", "macro",     "decorator"};
/// By bit.
inline constexpr std::array kModifierNames = {"declaration", "readonly", "defaultLibrary"};
inline constexpr unsigned kIsDeclaration = 1;
inline constexpr unsigned kIsReadOnly = 2;
inline constexpr unsigned kIsFromLibrary = 4;

struct HighlightedToken {
  /// Within one line.
  SourceRange range;
  Highlight highlight;
  unsigned modifiers = 0;
};

/// Those that overlap `range`, in order. Prose has none.
std::vector<HighlightedToken> highlight(const Query& query, SourceRange range);

}  // namespace ff::lsp
