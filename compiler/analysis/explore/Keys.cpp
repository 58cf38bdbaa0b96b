#include "compiler/analysis/explore/Keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace ff::analysis {

/// A long list is kept without the zeros at its end.
KeyWriter& KeyWriter::add(const Fields& fields, const Word* slots) {
  char* next = roomFor(fields.size());
  for (const auto& [run, cap] : fields) {
    if (run.size() == 1) [[likely]] {
      next = put(next, static_cast<std::uint32_t>(std::min(slots[run.begin], cap)));
      continue;
    }
    Slot end = run.end;
    while (end > run.begin && slots[end - 1] == 0) --end;
    size_ = next - bytes_.data();
    next = put(roomFor(fields.size() + (end - run.begin)), end - run.begin);
    for (Slot slot = run.begin; slot < end; ++slot)
      next = put(next, static_cast<std::uint32_t>(slots[slot]));
  }
  size_ = next - bytes_.data();
  return *this;
}

void KeyReader::takeInto(const Fields& fields, Word* slots) {
  // A copy stays in registers, where the compiler could not know that `slots` is elsewhere.
  KeyReader reader = *this;
  for (const auto& [run, cap] : fields) {
    if (run.size() == 1) [[likely]] {
      slots[run.begin] = static_cast<Word>(reader.take());
      continue;
    }
    const Slot end = run.begin + reader.take();
    for (Slot slot = run.begin; slot < run.end; ++slot)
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
