#include "vm/TextPool.h"

namespace ff {
namespace {

std::size_t hashOf(std::string_view text) { return std::hash<std::string_view>{}(text); }

}  // namespace

std::string_view TextPool::operator[](Word handle) const {
  const auto index = static_cast<std::uint32_t>(handle);
  const auto& bookTexts = *book_->data().texts();
  if (index < bookTexts.size()) return book_->string(*bookTexts.Get(index));
  if (index - kFirstMadeHandle < made_.size()) return made_[index - kFirstMadeHandle];
  return {};
}

std::optional<Word> TextPool::intern(std::string text, std::span<const Word> inUse) {
  if (handlesByHash_.empty()) indexBookTexts();
  const std::size_t hash = hashOf(text);
  for (auto [entry, end] = handlesByHash_.equal_range(hash); entry != end; ++entry) {
    if ((*this)[entry->second] == text) return entry->second;
  }

  const std::size_t cost = text.size() + kOverheadBytes;
  if (bytes_ + cost > nextSweepAt_) {
    if (!keepsEverything_) dropUnused(inUse);
    if (bytes_ + cost > kMaxTextPoolBytes) return std::nullopt;
    // Waiting for as many bytes as a sweep reads keeps the cost of sweeping linear.
    nextSweepAt_ = bytes_ + std::max({bytes_, inUse.size_bytes(), kMebibyte});
  }

  if (free_.empty()) {
    free_.push_back(made_.size());
    made_.emplace_back();
  }
  const Word handle = kFirstMadeHandle + static_cast<Word>(free_.back());
  made_[free_.back()] = std::move(text);
  free_.pop_back();
  bytes_ += cost;
  handlesByHash_.emplace(hash, handle);
  return handle;
}

void TextPool::forgetMadeTexts() {
  for (const std::string& text : made_) {
    auto [entry, end] = handlesByHash_.equal_range(hashOf(text));
    while (entry != end)
      entry = entry->second >= kFirstMadeHandle ? handlesByHash_.erase(entry) : std::next(entry);
  }
  made_.clear();
  free_.clear();
  bytes_ = 0;
  nextSweepAt_ = kMebibyte;
}

void TextPool::indexBookTexts() {
  const auto count = static_cast<Word>(book_->data().texts()->size());
  for (Word handle = 0; handle < count; ++handle) {
    handlesByHash_.emplace(hashOf((*this)[handle]), handle);
  }
}

void TextPool::dropUnused(std::span<const Word> inUse) {
  std::vector<bool> isUsed(made_.size());
  for (const Word word : inUse) {
    const std::size_t index = static_cast<std::uint32_t>(word) - kFirstMadeHandle;
    if (index < made_.size()) isUsed[index] = true;
  }
  for (std::size_t index = 0; index < made_.size(); ++index) {
    if (isUsed[index] || made_[index].empty()) continue;
    bytes_ -= made_[index].size() + kOverheadBytes;
    std::string().swap(made_[index]);
    free_.push_back(index);
  }
  std::erase_if(handlesByHash_, [&](const auto& entry) {
    return entry.second >= kFirstMadeHandle && !isUsed[entry.second - kFirstMadeHandle];
  });
}

}  // namespace ff
