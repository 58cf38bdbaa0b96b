#pragma once

#include "vm/State.h"

namespace ff {

enum class Mode : std::uint8_t { Narrated, TextFree };

/// Runs from `state.next` until there is a signal, which it leaves in `state.signal`.
template <Mode mode>
void interpret(const Book& book, State& state, Narration& narration);

}  // namespace ff
