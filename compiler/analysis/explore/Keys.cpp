#include "compiler/analysis/explore/Keys.h"

#include <algorithm>

namespace ff::analysis {

/// A long list is kept without the zeros at its end.
KeyWriter& KeyWriter::add(const Fields& fields, const Word* slots) {
  for (const auto& [run, cap] : fields) {
    if (run.size() == 1) {
      add(static_cast<std::uint32_t>(std::min(slots[run.begin], cap)));
      continue;
    }
    Slot end = run.end;
    while (end > run.begin && slots[end - 1] == 0) --end;
    add(end - run.begin);
    for (Slot slot = run.begin; slot < end; ++slot) add(static_cast<std::uint32_t>(slots[slot]));
  }
  return *this;
}

void KeyReader::takeInto(const Fields& fields, Word* slots) {
  for (const auto& [run, cap] : fields) {
    if (run.size() == 1) {
      slots[run.begin] = static_cast<Word>(take());
      continue;
    }
    Word* zeros =
        std::generate_n(slots + run.begin, take(), [&] { return static_cast<Word>(take()); });
    std::fill(zeros, slots + run.end, 0);
  }
}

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
