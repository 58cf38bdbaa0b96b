#pragma once

#include <optional>

#include "compiler/frontend/source/SourceRange.h"

namespace ff {

/// The parts of `![description](file)`, without the space around them.
struct PictureMarkup {
  Excerpt whole;
  Excerpt description;
  /// Without the `<` and `>` that may enclose it.
  Excerpt file;
};

/// The markup at the start of `text`, if there is any.
std::optional<PictureMarkup> pictureAtStartOf(Excerpt text);

/// Whether the line, which has no space around it, holds a picture and nothing else.
bool isPictureLine(std::string_view line);

}  // namespace ff
