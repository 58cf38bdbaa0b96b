#pragma once

#include <absl/container/flat_hash_set.h>

#include <memory>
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
  KeyTable() : ids_(0, Hash{store_.get()}, Equal{store_.get()}) {}

  std::size_t size() const { return ids_.size(); }
  /// The view is valid until the next `intern`.
  std::string_view operator[](std::uint32_t id) const { return store_->keyOf(id); }
  std::optional<std::uint32_t> find(std::string_view key) const;
  std::uint32_t intern(std::string_view key);

 private:
  struct Store {
    std::string bytes;
    std::vector<std::size_t> starts = {0};

    std::string_view keyOf(std::uint32_t id) const {
      return {bytes.data() + starts[id], starts[id + 1] - starts[id]};
    }
    static std::string_view keyOf(std::string_view key) { return key; }
  };

  static std::size_t hashOf(std::string_view key);

  // The set holds only ids, and is searched by key.
  struct Hash {
    using is_transparent = void;
    const Store* store;
    std::size_t operator()(auto key) const { return hashOf(store->keyOf(key)); }
  };
  struct Equal {
    using is_transparent = void;
    const Store* store;
    bool operator()(auto a, auto b) const { return store->keyOf(a) == store->keyOf(b); }
  };

  /// On the heap, so that the table can be moved.
  std::unique_ptr<Store> store_ = std::make_unique<Store>();
  absl::flat_hash_set<std::uint32_t, Hash, Equal> ids_;
};

}  // namespace ff::analysis
