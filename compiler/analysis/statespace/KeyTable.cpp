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

std::size_t KeyTable::hashOf(std::string_view key) { return XXH3_64bits(key.data(), key.size()); }

std::optional<std::uint32_t> KeyTable::find(std::string_view key) const {
  const auto found = ids_.find(key);
  return found != ids_.end() ? std::optional(*found) : std::nullopt;
}

std::uint32_t KeyTable::intern(std::string_view key) {
  return *ids_.lazy_emplace(key, [&](const auto& construct) {
    construct(static_cast<std::uint32_t>(store_->starts.size() - 1));
    store_->bytes += key;
    store_->starts.push_back(store_->bytes.size());
  });
}

}  // namespace ff::analysis
