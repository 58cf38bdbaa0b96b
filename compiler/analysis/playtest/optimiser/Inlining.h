#pragma once

#include "compiler/analysis/slice/AbstractInterpreter.h"

namespace ff::playtest {

/// A procedure is shared if inlining it in the sections would add `copies` instructions, and it has
/// at least `size` or a loop. All others are inlined.
struct InliningLimits {
  double size = 60;
  double copies = 2'000;
};

struct InliningPlan {
  analysis::SharedProcedures shared;
  /// The number of instructions that this leaves.
  double size = 0;
};

InliningPlan planInlining(const Book& book, InliningLimits limits = {});

}  // namespace ff::playtest
