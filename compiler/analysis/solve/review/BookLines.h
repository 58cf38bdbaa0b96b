#pragma once

#include "compiler/analysis/slice/FlowGraph.h"
#include "compiler/analysis/solve/Review.h"

namespace ff::analysis {

/// The line of a step. Inside a library, that is the book's line that called it.
inline BookLine bookLineOf(const Book& book, const FlowGraph& flow, StepId id) {
  while (book.lineAt(flow.steps[id].address).isInLibrary && flow.steps[id].caller != kNoStep)
    id = flow.steps[id].caller;
  const SourceLine line = book.lineAt(flow.steps[id].address);
  return {std::string(line.file), line.line};
}

}  // namespace ff::analysis
