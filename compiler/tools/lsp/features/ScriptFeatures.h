#pragma once

#include "compiler/tools/lsp/features/Completion.h"
#include "compiler/tools/lsp/features/DocumentSymbols.h"
#include "compiler/tools/lsp/features/Highlight.h"
#include "compiler/tools/lsp/features/Hover.h"

// A FightScript declares no names, so these need only its text.
namespace ff::lsp {

std::vector<HighlightedToken> highlightScript(Excerpt script);
/// Its triggers, events and conditions.
std::vector<DocumentSymbol> outlineScript(Excerpt script);
Completion completeScript(Excerpt script, std::uint32_t offset, std::string_view trigger);
std::optional<Hover> hoverInScript(Excerpt script, std::uint32_t offset);

}  // namespace ff::lsp
