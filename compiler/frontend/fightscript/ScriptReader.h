#pragma once

#include "compiler/frontend/fightscript/Script.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff::fight {

Script readScript(Excerpt source, Diagnostics& diagnostics);

/// In capitals, with two spaces for each level and one between words. Its comments and its
/// spellings are kept. Nothing after an error.
std::optional<std::string> formatScript(Excerpt source, Diagnostics& diagnostics);

}  // namespace ff::fight
