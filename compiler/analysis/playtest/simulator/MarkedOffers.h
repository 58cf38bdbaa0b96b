#pragma once

#include <array>
#include <cstdint>

#include "compiler/analysis/playtest/optimiser/Operations.h"

namespace ff::playtest {

/// Lists the offers that a game has marked, with no loop and no branch.
class MarkedOffers {
 public:
  explicit MarkedOffers(std::uint32_t marks) {
    static_assert(kMaxMarkedOffers == 16);
    const OfByte low = kOfBytes[marks & 0xff];
    const OfByte high = kOfBytes[marks >> 8 & 0xff];
    places_ = low.places | std::uint64_t{high.places | 0x8888'8888} << (4 * low.count);
    count_ = low.count + high.count;
  }

  std::uint32_t size() const { return count_; }
  /// The offer's place among all that its menu may have.
  std::uint32_t operator[](std::uint32_t index) const { return places_ >> (4 * index) & 0xf; }

 private:
  /// The places are hexadecimal digits, from the lowest up.
  struct OfByte {
    std::uint32_t places;
    std::uint32_t count;
  };

  static constexpr std::array<OfByte, 256> kOfBytes = [] {
    std::array<OfByte, 256> all{};
    for (std::uint32_t byte = 0; byte < all.size(); ++byte) {
      for (std::uint32_t place = 0; place < 8; ++place) {
        if ((byte >> place & 1) != 0) all[byte].places |= place << (4 * all[byte].count++);
      }
    }
    return all;
  }();

  std::uint64_t places_;
  std::uint32_t count_;
};

}  // namespace ff::playtest
