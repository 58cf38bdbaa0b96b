#pragma once

#include <cstddef>
#include <cstdint>

namespace ff {

/// One slot of a game's state. Every value of the language is made of these.
using Word = std::int32_t;

/// A position in the code, counted in 32-bit words.
using Address = std::uint32_t;

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;

/// Of a `.ffb`. FlatBuffers stop at 2 GiB.
inline constexpr std::size_t kMaxBookBytes = 1024 * kMebibyte;
inline constexpr std::size_t kMaxStateSlots = 16 * kMebibyte / sizeof(Word);
inline constexpr std::size_t kMaxTextBytes = kMebibyte;
/// For all the texts that a game has made and still holds. It is checked only when the pool is
/// swept, so a game may reach twice this before it is stopped.
inline constexpr std::size_t kMaxTextPoolBytes = 16 * kMebibyte;
/// What inserted values may add to one paragraph or menu.
inline constexpr std::size_t kMaxInsertedBytes = 16 * kMebibyte;
/// What a game may tell between two answers, beyond the length of the book's own text. The step
/// limit cannot bound this, since a game takes the same steps with and without its text.
inline constexpr std::size_t kMaxToldBytes = 256 * kMebibyte;

inline constexpr Word kMaxDice = 10'000;
/// Three dice are cut from one 64-bit word, so the cube of this must fit in one.
inline constexpr Word kMaxSides = 1'000'000;

inline constexpr std::size_t kMaxMenuEntries = 1'000'000;
inline constexpr std::size_t kMaxCallDepth = 1'000'000;
/// For blocks, brackets, `use` and types, all of which are walked by recursion.
inline constexpr std::size_t kMaxNesting = 64;

inline constexpr std::int64_t kDefaultStepLimit = 100'000'000;

}  // namespace ff
