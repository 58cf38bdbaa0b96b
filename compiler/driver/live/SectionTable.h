#pragma once

#include <unordered_set>

#include "compiler/driver/Outline.h"
#include "compiler/driver/live/Summary.h"

namespace ff::live {

/// A book's sections in order of position, and what is known of each. One is *clean* while it has
/// a summary, which then stands in for it. The others are *dirty*, and are compiled again after
/// every edit.
class SectionTable {
 public:
  /// Sections that follow one another.
  struct SectionSpan {
    std::size_t first = 0;
    std::size_t count = 0;

    bool contains(std::size_t index) const { return index >= first && index < first + count; }
  };

  /// The facts of all clean sections together, each once.
  struct Totals {
    /// By kind of fact, and in order. There are none for `AsksForName`.
    std::array<std::vector<Key>, Fact::kKinds> keys;
    /// An upper bound on the slots that they add to a game's state.
    std::uint64_t slots = 0;

    const std::vector<Key>& of(Fact::Kind kind) const {
      return keys[static_cast<std::size_t>(kind)];
    }
  };

  struct Entry {
    /// Nothing if its heading could not be read.
    std::optional<Key> name;
    std::optional<Summary> summary;
  };

  const Outline& outline() const { return outline_; }
  sema::SectionDirectory& directory() { return directory_; }
  /// In step with the outline's sections.
  const std::vector<Entry>& entries() const { return entries_; }

  /// The sections of `file` that hold the edit, such that the headings on either side of them are
  /// untouched. Nothing if it touches the file's declarations.
  std::optional<SectionSpan> spanAround(SourceRange edit, SourceRange file) const;

  /// Puts `sections` in the place of `span`, and moves the rest of its file by `growth` bytes.
  void replace(SectionSpan span, std::span<const ast::Section> sections, SourceRange file,
               std::int64_t growth);

  /// Follows an edit of the declarations. Each of `before` is a file's sections, which now stand at
  /// the same one of `after`.
  void move(std::span<const Excerpt> before, std::span<const Excerpt> after);

  /// Marks dirty the sections that a partial book cannot leave out, and sums up the others' facts.
  Totals planPartialBook();
  void markClean(std::size_t index, Summary summary);

  // These two mark dirty the sections whose summaries may be out of date, and say if there are any.
  bool follow(const sema::Interface& interface);
  bool follow(const Summariser& summariser, const Totals& clean);

 private:
  std::size_t countBefore(std::uint32_t offset) const;
  /// Those that have one of the facts. True if any was clean.
  bool markDirty(std::vector<Fact> facts);

  Outline outline_;
  std::vector<Entry> entries_;
  sema::SectionDirectory directory_;
  /// What the names meant when the summaries were made.
  std::unordered_map<Key, std::uint64_t> fingerprints_;
  /// The names whose declarations are half typed. A faultless section gains no fault by that, so it
  /// waits to see what they come to mean.
  std::unordered_set<Key> suspended_;
};

}  // namespace ff::live
