#pragma once

#include "compiler/tools/lsp/workspace/Document.h"

namespace ff::lsp {

/// What `ffc fmt` would change. Nothing if a line cannot be read.
std::optional<std::vector<Edit>> formatDocument(const Document& document);

}  // namespace ff::lsp
