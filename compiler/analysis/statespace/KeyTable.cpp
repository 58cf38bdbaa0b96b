#include "compiler/analysis/statespace/KeyTable.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace ff::analysis {

/// A long list is kept without the zeros at its end.
KeyWriter& KeyWriter::add(const StateFields& fields, const Word* slots) {
  char* next = roomFor(fields.size());
  for (const auto& [range, cap] : fields) {
    if (range.size() == 1) [[likely]] {
      next = put(next, static_cast<std::uint32_t>(std::min(slots[range.begin], cap)));
      continue;
    }
    Slot end = range.end;
    while (end > range.begin && slots[end - 1] == 0) --end;
    size_ = next - bytes_.data();
    next = put(roomFor(fields.size() + (end - range.begin)), end - range.begin);
    for (Slot slot = range.begin; slot < end; ++slot)
      next = put(next, static_cast<std::uint32_t>(slots[slot]));
  }
  size_ = next - bytes_.data();
  return *this;
}

void KeyReader::takeInto(const StateFields& fields, Word* slots) {
  // A local copy can stay in registers, whereas `*this` might alias `slots`.
  KeyReader reader = *this;
  for (const auto& [range, cap] : fields) {
    if (range.size() == 1) [[likely]] {
      slots[range.begin] = static_cast<Word>(reader.take());
      continue;
    }
    const Slot end = range.begin + reader.take();
    for (Slot slot = range.begin; slot < range.end; ++slot)
      slots[slot] = slot < end ? static_cast<Word>(reader.take()) : 0;
  }
  *this = reader;
}

std::uint32_t KeyTable::hashOf(std::string_view key) { return XXH3_64bits(key.data(), key.size()); }

std::size_t KeyTable::bucketOf(std::string_view key, std::uint32_t hash) const {
  const std::uint32_t fingerprint = fingerprintOf(hash);
  for (std::size_t index = hash & mask();; index = (index + 1) & mask()) {
    const std::uint32_t bucket = buckets_[index];
    if (bucket == 0 || ((bucket & ~mask()) == fingerprint && (*this)[(bucket & mask()) - 1] == key))
      return index;
  }
}

std::optional<std::uint32_t> KeyTable::find(std::string_view key) const {
  const std::uint32_t bucket = buckets_.empty() ? 0 : buckets_[bucketOf(key, hashOf(key))];
  return bucket != 0 ? std::optional((bucket & mask()) - 1) : std::nullopt;
}

std::uint32_t KeyTable::intern(std::string_view key, std::uint32_t hash) {
  if (4 * size() >= 3 * buckets_.size()) grow();
  std::uint32_t& bucket = buckets_[bucketOf(key, hash)];
  if (bucket == 0) {
    if (size() % kKeysPerBase == 0) bases_.push_back(bytes_.size());
    bytes_.insert(bytes_.end(), key.begin(), key.end());
    ends_.push_back(bytes_.size() - bases_.back());
    bucket = fingerprintOf(hash) | size();
  }
  return (bucket & mask()) - 1;
}

void KeyTable::grow() {
  constexpr std::size_t kFewestBuckets = 8;
  const std::size_t count = std::max(2 * buckets_.size(), kFewestBuckets);
  // The keys are hashed afresh, so the old buckets can go before the new ones come.
  buckets_ = std::vector<std::uint32_t>();
  buckets_.resize(count);
  for (std::uint32_t id = 0; id < size(); ++id) {
    const std::uint32_t hash = hashOf((*this)[id]);
    std::size_t index = hash & mask();
    while (buckets_[index] != 0) index = (index + 1) & mask();
    buckets_[index] = fingerprintOf(hash) | (id + 1);
  }
}

void KeyTable::clear() {
  bytes_.clear();
  bases_.clear();
  ends_.clear();
  buckets_.clear();
}

}  // namespace ff::analysis
