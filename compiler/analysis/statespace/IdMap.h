#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <vector>

namespace ff::analysis {

/// A map from small ids. It uses a vector while the ids are dense enough, and a hash table for
/// those beyond it. No value may be `Absent`.
template <typename Value, Value Absent>
class IdMap {
 public:
  std::uint32_t size() const { return size_; }
  /// Null if the id is absent. The pointer is valid until the next `add`.
  const Value* find(std::uint32_t id) const {
    if (id >= dense_.size()) return findSparse(id);
    return dense_[id] != Absent ? &dense_[id] : nullptr;
  }

  /// The id must be new.
  void add(std::uint32_t id, Value value) {
    ++size_;
    highest_ = std::max(highest_, id);
    if (id == dense_.size() && sparse_.empty()) return dense_.push_back(value);
    if (id >= dense_.size() && highest_ / kMaxEntriesPerId < size_) makeDense();
    (id < dense_.size() ? dense_[id] : sparse_[id]) = value;
  }

 private:
  static constexpr std::uint32_t kMaxEntriesPerId = 4;

  /// Out of line, so that `find` is small enough to be inlined.
  [[gnu::noinline]] const Value* findSparse(std::uint32_t id) const {
    const auto found = sparse_.find(id);
    return found != sparse_.end() ? &found->second : nullptr;
  }

  void makeDense() {
    dense_.resize(highest_ + 1, Absent);
    if (sparse_.empty()) return;
    for (const auto& [id, value] : sparse_) dense_[id] = value;
    sparse_ = absl::flat_hash_map<std::uint32_t, Value>();
  }

  std::vector<Value> dense_;
  absl::flat_hash_map<std::uint32_t, Value> sparse_;
  std::uint32_t size_ = 0;
  std::uint32_t highest_ = 0;
};

}  // namespace ff::analysis
