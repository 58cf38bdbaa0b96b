#pragma once

#include "vm/State.h"

namespace ff {

enum class Mode : std::uint8_t { Narrated, TextFree };

/// Runs from `state.next` until there is a signal, which it leaves in `state.signal`. The code
/// is the book's, or else code that the host has made from it, which nothing verifies.
template <Mode mode>
void interpret(const Book& book, const std::uint32_t* code, State& state, Narration& narration);

}  // namespace ff
