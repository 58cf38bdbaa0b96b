#pragma once

#include <map>

#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {

/// A test of one variable for its right answers.
struct Riddle {
  Expr given;
  /// The test for each, by its number. That of a word is the sum of its letters, where A is 1.
  std::map<Word, Expr> answers;
};

/// Nothing for any other condition, or for a word that is not spelt with the letters A to Z.
std::optional<Riddle> riddleOf(const Expr& condition, const Simplifier& simple);

}  // namespace ff::paper
