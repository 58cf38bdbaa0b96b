#pragma once

#include "compiler/analysis/deep/Coverage.h"

namespace ff::analysis::deep {

/// Decides what it can without listing the book's states. Play that is aimed at what is undecided
/// takes turns with attempts to prove that no game gets there, each time for twice as long. Then
/// play looks for errors and traps.
///
/// Its work grows with the budget's states, and its relaxations keep to the budget's bytes.
void playAndProve(const AnalysisInput& input, const Reduction& reduction, GuidedPlay& play,
                  Coverage& coverage, const SearchBudget& budget);

}  // namespace ff::analysis::deep
