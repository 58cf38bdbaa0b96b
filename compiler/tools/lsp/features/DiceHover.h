#pragma once

#include "compiler/tools/lsp/features/Hover.h"

namespace ff::lsp {

/// The odds of the largest expression at `offset` that is made of only dice and constants.
std::optional<Hover> hoverOverDice(const NameContext& context, std::uint32_t offset);

}  // namespace ff::lsp
