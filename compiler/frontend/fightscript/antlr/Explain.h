#pragma once

#include "compiler/frontend/fightscript/antlr/Tokens.h"

namespace ff::fight {

/// Which kind of trigger a line stands under. It is unknown under one that has an error.
enum class Phase : std::uint8_t { Menu, Fight, Unknown };

/// What can start an alternative on a level, as it would be typed.
std::vector<std::string_view> wordsOf(Level level, Phase phase);
/// "`A`, `B` or `C`"
std::string listOf(const std::vector<std::string_view>& words);

/// Why a line stops fitting its level at `words[at]`, which may be just past its last word.
Diagnostic explain(const Tokens& tokens, const TokenLine& line, std::size_t at, Phase phase);

}  // namespace ff::fight
