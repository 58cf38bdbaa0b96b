#include "vm/TextPool.h"

#include <xxhash.h>

namespace ff {
namespace {

/// Seeded by the checksum, so that no book can be filled with texts that share a bucket.
std::size_t hashOf(const Book& book, std::string_view text) {
  return XXH3_64bits_withSeed(text.data(), text.size(), book.checksum());
}

}  // namespace

std::string_view TextPool::operator[](Word handle) const {
  const auto index = static_cast<std::uint32_t>(handle);
  const auto& bookTexts = *book_->data().texts();
  if (index < bookTexts.size()) return book_->string(*bookTexts.Get(index));
  if (index - kFirstMadeHandle < made_.size()) return made_[index - kFirstMadeHandle];
  return {};
}

std::optional<Word> TextPool::intern(std::string text, std::span<const Word> inUse) {
  const std::size_t hash = hashOf(*book_, text);
  if (const auto handle = find(bookIndex(), hash, text)) return handle;
  if (const auto handle = find(madeIndex_, hash, text)) return handle;

  const std::size_t cost = text.size() + kOverheadBytes;
  if (bytes_ + cost > nextSweepAt_) {
    if (!keepsEverything_) dropUnused(inUse);
    if (bytes_ + cost > kMaxTextPoolBytes) return std::nullopt;
    // Waiting for as many bytes as a sweep reads keeps the cost of sweeping linear.
    nextSweepAt_ = bytes_ + std::max({bytes_, inUse.size_bytes(), kMebibyte});
  }

  std::size_t index = made_.size();
  if (!free_.empty()) {
    index = free_.back();
    free_.pop_back();
  }
  keep(index, std::move(text));
  return kFirstMadeHandle + static_cast<Word>(index);
}

bool TextPool::isMade(Word word) const {
  const std::size_t index = static_cast<std::uint32_t>(word) - kFirstMadeHandle;
  return index < made_.size() && !made_[index].empty();
}

bool TextPool::adopt(Word handle, std::string text) {
  constexpr std::size_t kMostBytes = 2 * kMaxTextPoolBytes + kMaxTextBytes;
  const std::size_t index = static_cast<std::uint32_t>(handle) - kFirstMadeHandle;
  if (index >= kMostBytes / kOverheadBytes || index < made_.size() || text.empty() ||
      text.size() > kMaxTextBytes || bytes_ + text.size() > kMostBytes) {
    return false;
  }
  for (std::size_t gap = made_.size(); gap < index; ++gap) free_.push_back(gap);
  keep(index, std::move(text));
  nextSweepAt_ = std::max(nextSweepAt_, 2 * std::min(bytes_, kMaxTextPoolBytes));
  return true;
}

void TextPool::forgetMadeTexts() {
  if (made_.empty()) return;
  madeIndex_.clear();
  made_.clear();
  free_.clear();
  bytes_ = 0;
  nextSweepAt_ = kMebibyte;
}

const TextPool::Index& TextPool::bookIndex() {
  if (bookIndex_) return *bookIndex_;
  const auto count = static_cast<Word>(book_->data().texts()->size());
  // Most texts that are looked up are not the book's, and an empty bucket says so at once.
  Index index(4 * static_cast<std::size_t>(count));
  for (Word handle = 0; handle < count; ++handle) {
    const std::size_t hash = hashOf(*book_, (*this)[handle]);
    // A stranger's book can list one text many times, and every search would walk them all.
    if (!find(index, hash, (*this)[handle])) index.emplace(hash, handle);
  }
  bookIndex_ = std::make_shared<const Index>(std::move(index));
  return *bookIndex_;
}

std::optional<Word> TextPool::find(const Index& index, std::size_t hash,
                                   std::string_view text) const {
  for (auto [entry, end] = index.equal_range(hash); entry != end; ++entry) {
    if ((*this)[entry->second] == text) return entry->second;
  }
  return std::nullopt;
}

void TextPool::keep(std::size_t index, std::string text) {
  if (index >= made_.size()) made_.resize(index + 1);
  bytes_ += text.size() + kOverheadBytes;
  madeIndex_.emplace(hashOf(*book_, text), kFirstMadeHandle + static_cast<Word>(index));
  made_[index] = std::move(text);
}

void TextPool::dropUnused(std::span<const Word> inUse) {
  if (made_.empty()) return;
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
  std::erase_if(madeIndex_,
                [&](const auto& entry) { return !isUsed[entry.second - kFirstMadeHandle]; });
}

}  // namespace ff
