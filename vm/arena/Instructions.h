#pragma once

#include <span>
#include <string_view>

#include "vm/Limits.h"

// The arena's rows of Opcodes.def, on slots that may hold anything. Each gives its run-time error,
// or an empty text. What one writes may overlap what it reads.
namespace ff::arena::instruction {

/// What each counts as, so that the step limit also bounds the time.
inline constexpr std::int64_t kSteps = 32;

using Run = std::span<const Word>;

std::string_view startBout(std::span<Word> result, Word stage, Word turns);
std::string_view joinBout(Word* result, Run bout, Word character);
std::string_view nextFighter(Word& seat, Run bout);
std::string_view contentAt(Word& content, Run bout, Word x, Word y);
std::string_view lookAround(Word* sights, Run bout);
std::string_view aimOrder(Word& direction, Run bout);
std::string_view takeTurn(Word& wasBlocked, Word* result, Run bout);

inline constexpr std::string_view kUnsoundBout =
    "this bout holds a value that the arena does not allow, such as a fighter off the grid";
inline constexpr std::string_view kStageIsFull =
    "this stage has no room for so many fighters; DOJO, DUEL and TEMPLE take two, and the others "
    "four";

}  // namespace ff::arena::instruction
