#pragma once

#include <span>
#include <string_view>

#include "vm/Limits.h"

// The arena's instructions from Opcodes.def. Their slots may hold anything. Each returns its
// run-time error, or an empty text. An instruction's output may overlap its input.
namespace ff::arena::instruction {

/// The steps charged for each instruction, so that the step limit also bounds the time.
inline constexpr std::int64_t kSteps = 32;

using BoutWords = std::span<const Word>;

std::string_view startBout(std::span<Word> result, Word stage, Word turns);
std::string_view joinBout(Word* result, BoutWords bout, Word character);
std::string_view nextFighter(Word& seat, BoutWords bout);
std::string_view contentAt(Word& content, BoutWords bout, Word x, Word y);
std::string_view lookAround(Word* sightings, BoutWords bout);
std::string_view aimOrder(Word& direction, BoutWords bout);
std::string_view takeTurn(Word& wasBlocked, Word* result, BoutWords bout);

inline constexpr std::string_view kInvalidBout =
    "this bout holds a value that the arena does not allow, such as a fighter off the grid";
inline constexpr std::string_view kStageIsFull =
    "this stage has no room for so many fighters; DOJO, DUEL and TEMPLE take two, and the others "
    "four";

}  // namespace ff::arena::instruction
