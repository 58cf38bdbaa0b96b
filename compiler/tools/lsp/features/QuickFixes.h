#pragma once

#include "compiler/tools/lsp/workspace/WatchedBook.h"

namespace ff::lsp {

struct QuickFix {
  std::string title;
  std::vector<Edit> edits;
  /// False for one that only keeps a mark as text, which an editor should not apply unasked.
  bool isLikely = true;

  QuickFix(std::string title, Edit edit, bool isLikely = true)
      : title(std::move(title)), edits{std::move(edit)}, isLikely(isLikely) {}
};

/// The likeliest comes first. `range` is the problem's.
std::vector<QuickFix> fixesFor(const Problem& problem, SourceRange range, const Document& document);

}  // namespace ff::lsp
