#pragma once

#include "compiler/driver/Library.h"
#include "compiler/tools/lsp/workspace/WatchedBook.h"

namespace ff::lsp {

struct QuickFix {
  std::string title;
  Edit edit;
};

/// The likeliest comes first. `range` is the problem's.
std::vector<QuickFix> fixesFor(const Problem& problem, SourceRange range, const Document& document,
                               LibraryIndex& libraries);

}  // namespace ff::lsp
