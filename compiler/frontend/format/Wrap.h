#pragma once

#include "compiler/frontend/format/Pieces.h"

namespace ff::prose {

/// Cuts a line of prose into lines that the reader joins again, of at most `width` columns unless
/// a word is longer. None but the first starts with a mark.
std::vector<Pieces> wrap(Pieces line, int width);

}  // namespace ff::prose
