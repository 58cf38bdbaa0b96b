#pragma once

#include "compiler/tools/lsp/Service.h"
#include "compiler/tools/lsp/Wire.h"

// The results that are made of files' outlines.
namespace ff::lsp {

Json documentSymbols(const Service& service, const Document& document);
Json foldingRanges(const Service& service, const Document& document);
/// Those of the open books whose name or title has the letters of `query`, in order.
Json workspaceSymbols(Service& service, std::string_view query);

}  // namespace ff::lsp
