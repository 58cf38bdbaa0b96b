#pragma once

#include <optional>
#include <string>

#include "compiler/analysis/slice/Kernel.h"

// A state is stored as a *key*: its live values as variable-length integers, about a byte each.
namespace ff::analysis {

class KeyWriter {
 public:
  /// Begins a new key.
  KeyWriter& start(std::uint32_t tag) {
    size_ = 0;
    return add(tag);
  }

  KeyWriter& add(std::uint32_t number) {
    size_ = put(roomFor(1), number) - bytes_.data();
    return *this;
  }

  KeyWriter& add(const StateFields& fields, const Word* slots);
  std::string_view key() const { return {bytes_.data(), size_}; }

  static constexpr int kBitsPerByte = 7;
  static constexpr std::uint32_t kMore = 1 << kBitsPerByte;

 private:
  /// Makes room for so many numbers, and returns where the next byte goes.
  char* roomFor(std::size_t numbers) {
    constexpr std::size_t kMaxBytesPerNumber = 5;
    const std::size_t needed = size_ + (kMaxBytesPerNumber * numbers);
    if (needed > bytes_.size()) bytes_.resize(2 * needed);
    return bytes_.data() + size_;
  }

  static char* put(char* next, std::uint32_t number) {
    for (; number >= kMore; number >>= kBitsPerByte) *next++ = static_cast<char>(number | kMore);
    *next++ = static_cast<char>(number);
    return next;
  }

  std::string bytes_;
  std::size_t size_ = 0;
};

class KeyReader {
 public:
  explicit KeyReader(std::string_view key) : next_(key.begin()), end_(key.end()) {}

  bool isDone() const { return next_ == end_; }

  std::uint32_t take() {
    std::uint32_t number = 0;
    for (int shift = 0;; shift += KeyWriter::kBitsPerByte) {
      const auto byte = static_cast<std::uint8_t>(*next_++);
      number |= (byte & ~KeyWriter::kMore) << shift;
      if (byte < KeyWriter::kMore) return number;
    }
  }

  std::string_view takeBytes(std::size_t count) {
    next_ += count;
    return {next_ - count, next_};
  }
  void takeInto(const StateFields& fields, Word* slots);

 private:
  std::string_view::iterator next_;
  std::string_view::iterator end_;
};

/// Interns keys. It numbers them from 0, in the order in which they are first seen.
class KeyTable {
 public:
  std::size_t size() const { return ends_.size(); }
  /// The view is valid until the next `intern`.
  std::string_view operator[](std::uint32_t id) const {
    const std::size_t base = bases_[id / kKeysPerBase];
    const std::uint32_t begin = id % kKeysPerBase > 0 ? ends_[id - 1] : 0;
    return {bytes_.data() + base + begin, ends_[id] - begin};
  }
  std::optional<std::uint32_t> find(std::string_view key) const;
  std::uint32_t intern(std::string_view key) { return intern(key, hashOf(key)); }

  // For keys whose hashes are worked out ahead.
  static std::uint32_t hashOf(std::string_view key);
  void prefetch(std::uint32_t hash) const {
    if (!buckets_.empty()) __builtin_prefetch(&buckets_[hash & mask()]);
  }
  std::uint32_t intern(std::string_view key, std::uint32_t hash);

  /// Forgets the keys, but keeps their memory.
  void clear();

 private:
  static constexpr std::uint32_t kKeysPerBase = 64;

  /// The bucket that holds the key, or else the empty one in which it belongs.
  std::size_t bucketOf(std::string_view key, std::uint32_t hash) const;
  std::uint32_t mask() const { return buckets_.size() - 1; }
  std::uint32_t fingerprintOf(std::uint32_t hash) const { return hash & ~mask(); }
  void grow();

  std::vector<char> bytes_;
  /// Where each run of `kKeysPerBase` keys begins, and where each key ends within its run.
  std::vector<std::size_t> bases_;
  std::vector<std::uint32_t> ends_;
  /// Open addressing with linear probing. A bucket is 0, or holds an id plus 1 under the mask and
  /// more of the key's hash above it. So a search reads one cache line, and seldom a wrong key.
  std::vector<std::uint32_t> buckets_;
};

}  // namespace ff::analysis
