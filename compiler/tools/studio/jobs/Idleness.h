#pragma once

#include "runtime/arena/Match.h"

namespace ff::studio {

/// Why the fighter waited in that turn, lost it, or got nowhere. Empty if it did something.
std::string explainIdleness(const Match& match, const BoutRecord& bout, std::size_t index);

}  // namespace ff::studio
