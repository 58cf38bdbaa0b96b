#pragma once

#include <map>
#include <vector>

#include "runtime/save/Fingerprint.h"
#include "vm/Book.h"

namespace ff::save {

/// What a section's own code says, and where it jumps. What it calls is left out.
struct SectionText {
  /// The paragraphs that have no insert and no emphasis.
  std::vector<std::string_view> plainParagraphs;
  /// All its prose and the labels of its choices, a piece to a line.
  std::string words;
  std::vector<Word> exits;
  bool hasMenu = false;
};

/// A book's sections, by name and by what they say. Each is a value of type `section`, from 1. It
/// reads a section only when it is asked about it, since a page unpacks prose on demand.
class SectionIndex {
 public:
  explicit SectionIndex(const Book& book);

  Word size() const { return static_cast<Word>(book_->data().sections()->size()); }
  std::string_view nameOf(Word section) const;
  std::string_view titleOf(Word section) const;
  /// 0 if there is none.
  Word find(std::string_view name) const;

  SectionText textOf(Word section) const;
  const Fingerprint& fingerprintOf(Word section) const;

  /// A JSON object with the fingerprints of these sections and of the book's first few, by name.
  std::string writeFingerprints(std::vector<Word> sections) const;

 private:
  struct Entry {
    Fingerprint fingerprint;
    std::vector<Word> exits;
    /// Its `exitWords` needs the entries of other sections, and so is filled in later.
    bool isComplete = false;
  };

  Entry& entryOf(Word section) const;

  const Book* book_;
  mutable std::map<std::string_view, Word> byName_;
  mutable std::map<Word, Entry> entries_;
  /// A stranger's book can say one long paragraph any number of times.
  mutable std::int64_t bytesLeft_;
};

}  // namespace ff::save
