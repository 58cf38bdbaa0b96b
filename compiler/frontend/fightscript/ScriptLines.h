#pragma once

#include "compiler/frontend/syntax/Tokens.h"

// The lines of a FightScript that may be half typed, as its reader's lexer and levels have them.
namespace ff::fight {

struct ScriptLine {
  /// Each is a `Name`, a `Number`, a `Sign` or, at the end, a `Comment`.
  std::vector<Token> tokens;
  /// From 0 for a trigger to 3 for an action. A line with only a comment has 0, and all of an
  /// `OPTION` or `LOADOUT` block is one level under its opener.
  std::size_t level = 0;

  bool hasWords() const { return tokens.front().role != TokenRole::Comment; }
};

/// All that are not blank.
std::vector<ScriptLine> scriptLinesOf(Excerpt script);

}  // namespace ff::fight
