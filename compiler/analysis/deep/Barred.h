#pragma once

#include "compiler/analysis/deep/DeepSearch.h"
#include "compiler/analysis/deep/GuardExplainer.h"

namespace ff::analysis::deep {

/// A section that no game reaches, a choice that none offers, or a goal that none meets.
struct Barred {
  Diagnostic diagnostic;
  /// The section itself, or the function that holds the choice or the first goal.
  ir::FunctionId function = 0;
  /// What bars it, if that is a guard which play gets to.
  std::optional<GuardExplainer::Explanation> explanation;
  /// The function in which play comes nearest to it. Nothing if it lies behind something else that
  /// is barred.
  std::optional<ir::FunctionId> nearest;

  bool isSection() const { return diagnostic.code == Code::NeverReached; }
  bool isChoice() const { return diagnostic.code == Code::ChoiceNeverAvailable; }
};

/// Words all that the search has proved never to happen. `isLinked` is by section; one that nothing
/// links to is left out, since a lint has reported it.
std::vector<Barred> findBarred(const Origins& origins, const DeepSearch& search,
                               const GuardExplainer& explainer, const std::vector<bool>& isLinked);

}  // namespace ff::analysis::deep
