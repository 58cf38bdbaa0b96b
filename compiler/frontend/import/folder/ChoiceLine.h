#pragma once

#include "compiler/frontend/import/folder/Entries.h"

namespace ff::folder {

/// A `choice:` line, taken apart. Unless an error has been reported it has some words, and either a
/// test or a result.
struct ChoiceLine {
  /// The stretches between its marks, with no space at either end of the whole.
  std::vector<Excerpt> words;
  std::optional<Excerpt> condition;
  std::optional<Excerpt> test;
  std::optional<Excerpt> result;
};

ChoiceLine readChoiceLine(const Entry& entry, Diagnostics& diagnostics);

}  // namespace ff::folder
