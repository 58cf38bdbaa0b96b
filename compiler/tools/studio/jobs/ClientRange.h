#pragma once

#include "compiler/tools/lsp/workspace/Locator.h"
#include "compiler/tools/studio/Json.h"

namespace ff::studio {

/// As the language server gives a range.
inline Json rangeAsJson(lsp::ClientRange range) {
  const auto jsonOf = [](lsp::ClientPosition point) {
    return Json{{"line", point.line}, {"character", point.character}};
  };
  return {{"start", jsonOf(range.start)}, {"end", jsonOf(range.end)}};
}

}  // namespace ff::studio
