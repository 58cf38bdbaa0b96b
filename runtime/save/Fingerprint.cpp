#include "runtime/save/Fingerprint.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "runtime/save/Segment.h"

namespace ff::save {
namespace {

constexpr std::size_t kShingleCharacters = 6;
constexpr std::size_t kHashes = 4;
constexpr int kHexBase = 16;

/// Where the character after the one at this place starts.
std::size_t nextCharacter(std::string_view text, std::size_t at) {
  ++at;
  while (at < text.size() && (text[at] & 0xc0) == 0x80) ++at;
  return std::min(at, text.size());
}

/// Runs of characters rather than words, since not every script has spaces.
std::array<std::uint8_t, Fingerprint::kBins> sketchOf(std::string_view text) {
  constexpr std::uint32_t kEmpty = std::numeric_limits<std::uint32_t>::max();
  std::array<std::uint32_t, Fingerprint::kBins> least{};
  least.fill(kEmpty);
  std::size_t end = 0;
  for (std::size_t count = 1; count < kShingleCharacters; ++count) end = nextCharacter(text, end);
  for (std::size_t start = 0; start < text.size(); start = nextCharacter(text, start)) {
    end = nextCharacter(text, end);
    const std::uint32_t hash = cueOf(text.substr(start, end - start)) * 0x9e3779b1;
    std::uint32_t& bin = least.at(hash >> 27);
    bin = std::min(bin, hash & 0x7ffffff);
    if (end == text.size()) break;
  }
  std::array<std::uint8_t, Fingerprint::kBins> sketch{};
  std::ranges::transform(least, sketch.begin(), [](std::uint32_t hash) {
    return static_cast<std::uint8_t>(hash == kEmpty ? 0 : 1 + hash % 255);
  });
  return sketch;
}

template <typename Number>
void appendHex(std::string& hex, Number number) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  for (std::size_t digit = 2 * sizeof number; digit-- > 0;)
    hex += kDigits[(number >> (4 * digit)) % kHexBase];
}

template <typename Number>
bool takeHex(std::string_view& hex, Number& number) {
  const char* first = std::to_address(hex.begin());
  const char* last = first + 2 * sizeof number;
  hex.remove_prefix(2 * sizeof number);
  return std::from_chars(first, last, number, kHexBase).ptr == last;
}

}  // namespace

Fingerprint Fingerprint::of(std::string_view title, std::string_view words) {
  const std::string text = (title.empty() ? "" : std::string(title) + '\n').append(words);
  return {
      .sketch = sketchOf(text), .title = title.empty() ? 0 : cueOf(title), .words = cueOf(text)};
}

std::optional<Fingerprint> Fingerprint::read(std::string_view hex) {
  if (hex.size() != 2 * (kBins + kHashes * sizeof(std::uint32_t))) return std::nullopt;
  Fingerprint print;
  bool isWhole = true;
  for (std::uint8_t& bin : print.sketch) isWhole &= takeHex(hex, bin);
  for (std::uint32_t* hash : {&print.title, &print.words, &print.exitWords, &print.exitNames})
    isWhole &= takeHex(hex, *hash);
  return isWhole ? std::optional(print) : std::nullopt;
}

std::string Fingerprint::write() const {
  std::string hex;
  hex.reserve(2 * sizeof(Fingerprint));
  for (const std::uint8_t bin : sketch) appendHex(hex, bin);
  for (const std::uint32_t hash : {title, words, exitWords, exitNames}) appendHex(hex, hash);
  return hex;
}

int Fingerprint::similarityTo(const Fingerprint& other) const {
  int shared = 0;
  int filled = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    const std::uint8_t ours = sketch.at(bin);
    const std::uint8_t theirs = other.sketch.at(bin);
    filled += static_cast<int>(ours != 0 || theirs != 0);
    shared += static_cast<int>(ours != 0 && ours == theirs);
  }
  return 100 * shared / std::max(filled, 1);
}

int Fingerprint::weight() const { return static_cast<int>(kBins - std::ranges::count(sketch, 0)); }

}  // namespace ff::save
