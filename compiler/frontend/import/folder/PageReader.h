#pragma once

#include "compiler/frontend/import/folder/Keywords.h"
#include "compiler/frontend/import/folder/Pages.h"
#include "vm/Limits.h"

namespace ff::folder {

/// A condition, test or result is written out wherever it is used, so a small page could otherwise
/// make a huge book.
inline constexpr std::size_t kMaxRepeatedBytes = 4 * kMebibyte;

struct SharedByPages {
  Pages& pages;
  Keywords& keywords;
  Diagnostics& diagnostics;
  GuessBudget guesses;
  std::size_t repeatedBytes = 0;
};

/// Writes a page as its story and then one menu.
ast::Section readPage(const Page& page, SharedByPages& shared);

}  // namespace ff::folder
