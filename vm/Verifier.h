#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vm/State.h"

// A `format::Book` here is a buffer that FlatBuffers' own verifier has accepted.
namespace ff {

/// The number of slots of each type, or nothing if one is malformed, too deep or too large.
std::optional<std::vector<std::uint32_t>> measureTypes(const format::Book& book);

/// Whether every index in the tables and the code is in range, and every jump lands on an
/// instruction. The interpreter relies on that, and checks only what it reads from slots.
bool verify(const format::Book& book, std::span<const std::uint32_t> typeSlots);

/// Whether a game can safely go on from this state, which must be that just after an answer.
bool verify(const Book& book, const State& state);

}  // namespace ff
