#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ff::save {

/// What a section says, in a form by which a save can know it under another number, or reworded.
/// docs/formats.md has the recipe, which saves depend on.
struct Fingerprint {
  static constexpr std::size_t kBins = 32;

  /// The exits are left for the caller to add.
  static Fingerprint of(std::string_view title, std::string_view words);
  static std::optional<Fingerprint> read(std::string_view hex);
  std::string write() const;

  /// Roughly the percentage of their wording that two sections share.
  int similarityTo(const Fingerprint& other) const;
  /// From 0 for a section with no words, to `kBins` for one with a sentence or two.
  int weight() const;

  bool operator==(const Fingerprint&) const = default;

  /// A MinHash of the title and the words. 0 is an empty bin.
  std::array<std::uint8_t, kBins> sketch{};
  /// Hashes. That of no title is 0.
  std::uint32_t title = 0;
  std::uint32_t words = 0;
  /// Of the sections that it jumps to.
  std::uint32_t exitWords = 0;
  std::uint32_t exitNames = 0;
};

}  // namespace ff::save
