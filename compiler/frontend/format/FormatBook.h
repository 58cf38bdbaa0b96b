#pragma once

#include <optional>

#include "compiler/frontend/source/Diagnostics.h"

namespace ff {

/// A `.ff` file in the standard layout, with lines that end in LF. Its comments, its prose and the
/// breaks in its lines stay as they are. Nothing if a line of it cannot be read.
///
/// It reads its own result, and gives an error rather than change what the book means.
std::optional<std::string> formatBook(Excerpt file, Diagnostics& diagnostics);

}  // namespace ff
