#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "vm/Limits.h"

namespace ff {

/// The upper half of a product of 128 bits.
[[gnu::always_inline]] inline std::uint64_t highProduct(std::uint64_t a, std::uint64_t b) {
#ifdef __wasm__
  // WebAssembly has no wide multiplication, and a call of the library's is slower than this.
  constexpr std::uint64_t kLow = 0xffffffff;
  const std::uint64_t middle = ((a >> 32) * (b & kLow)) + ((a & kLow) * (b & kLow) >> 32);
  const std::uint64_t carried = ((a & kLow) * (b >> 32)) + (middle & kLow);
  return ((a >> 32) * (b >> 32)) + (middle >> 32) + (carried >> 32);
#else
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

/// xoshiro256++, seeded by SplitMix64. A seed must give the same game on every platform and in
/// every release, so nothing here may change what is drawn. docs/formats.md specifies it.
class Generator {
 public:
  using Words = std::array<std::uint64_t, 4>;

  /// Goes on from another generator's `words()`, which are never all zero.
  explicit Generator(const Words& words) : state_(words) {}

  explicit Generator(std::uint64_t seed) {
    for (std::uint64_t& word : state_) {
      seed += 0x9e3779b97f4a7c15;
      word = (seed ^ (seed >> 30)) * 0xbf58476d1ce4e5b9;
      word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
      word ^= word >> 31;
    }
  }

  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  /// Passes each die's face to `onFace`. Up to three dice share one word: read as a fraction of
  /// 2^64, its leading digits in base `sides` are their faces. Only a lone die may have more than
  /// kMaxSides.
  template <typename OnFace>
  [[gnu::always_inline]] void roll(Word count, Word sides, OnFace onFace) {
    const auto base = static_cast<std::uint64_t>(sides);
    for (; count > 0; count -= kDicePerWord) {
      const Word batch = std::min(count, kDicePerWord);
      std::uint64_t fraction = fairWord(base * (batch > 1 ? base : 1) * (batch > 2 ? base : 1));
      for (Word die = 0; die < batch; ++die) {
        const auto face = static_cast<Word>(highProduct(fraction, base)) + 1;
        fraction *= base;
        onFace(face);
      }
    }
  }

  /// Evenly from 0 up to, but without, `bound`.
  std::uint64_t below(std::uint64_t bound) { return highProduct(fairWord(bound), bound); }

  const Words& words() const { return state_; }
  bool operator==(const Generator&) const = default;

 private:
  static constexpr Word kDicePerWord = 3;

  /// Skips the few words that would make some of `outcomes` likelier than others (Lemire's test).
  [[gnu::always_inline]] std::uint64_t fairWord(std::uint64_t outcomes) {
    while (true) {
      const std::uint64_t word = next();
      const std::uint64_t remainder = word * outcomes;
      if (remainder >= outcomes || remainder >= -outcomes % outcomes) [[likely]]
        return word;
    }
  }

  Words state_{};
};

}  // namespace ff
