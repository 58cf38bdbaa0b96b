#pragma once

#include "compiler/tools/lsp/text/Tokens.h"

// The lines of a FightScript that may be half typed.
namespace ff::lsp {

struct ScriptLine {
  /// Each is a `Name`, a `Number`, a `Sign` or, at the end, a `Comment`.
  std::vector<Token> tokens;
  /// From 0 for a trigger to 3 for an action. A line with only a comment has 0.
  std::size_t level = 0;

  bool hasWords() const { return tokens.front().role != Role::Comment; }
};

/// All that are not blank.
std::vector<ScriptLine> scriptLinesOf(Excerpt script);

}  // namespace ff::lsp
