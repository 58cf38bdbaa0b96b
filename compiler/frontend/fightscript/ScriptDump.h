#pragma once

#include "compiler/frontend/fightscript/Script.h"

namespace ff::fight {

/// One line for each of the script's, with its level named and its defaults spelt out.
std::string dumpScript(const Script& script);

}  // namespace ff::fight
