#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "vm/Book.h"

namespace ff {

/// Gives each distinct text of a game one handle, so that texts compare and hash as integers. The
/// book's own texts have their indexes as handles.
class TextPool {
 public:
  /// What a text costs beyond its bytes, so that tiny ones cannot fill the memory.
  static constexpr std::size_t kOverheadBytes = 64;

  explicit TextPool(const Book& book) : book_(&book) {}

  /// Empty for a word that is no handle. The view lasts until the next `intern`.
  std::string_view operator[](Word handle) const;

  /// Nothing if the pool is full. Any text whose handle is not among `inUse` may be dropped.
  std::optional<Word> intern(std::string text, std::span<const Word> inUse);

  /// Leaves only the book's own texts, as at the start of a game.
  void forgetMadeTexts();

  /// Frees the texts whose handles are not among `inUse`.
  void dropUnused(std::span<const Word> inUse);

  /// What the texts that the game has made take up.
  std::size_t bytes() const { return bytes_; }
  /// Whether a word is the handle of a text that the game has made.
  bool isMade(Word word) const;
  /// Gives saved texts their old handles, in rising order. False if no pool could have held one.
  bool adopt(Word handle, std::string text);

  /// Stops texts from being freed, for a host that holds handles outside the slots.
  void keepEverything() { keepsEverything_ = true; }

 private:
  /// Far from everyday numbers, since any slot that looks like a handle keeps its text alive.
  static constexpr Word kFirstMadeHandle = 0x6000'0000;

  using Index = std::unordered_multimap<std::size_t, Word>;

  const Index& bookIndex();
  std::optional<Word> find(const Index& index, std::size_t hash, std::string_view text) const;
  void keep(std::size_t index, std::string text);

  const Book* book_;
  /// An empty entry is free.
  std::vector<std::string> made_;
  std::vector<std::size_t> free_;
  Index madeIndex_;
  /// Built when a text is first made, and shared so that copying a game stays cheap.
  std::shared_ptr<const Index> bookIndex_;
  bool keepsEverything_ = false;
  std::size_t bytes_ = 0;
  std::size_t nextSweepAt_ = kMebibyte;
};

}  // namespace ff
