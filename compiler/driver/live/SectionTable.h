#pragma once

#include "compiler/driver/Outline.h"
#include "compiler/driver/live/DeclarationDiff.h"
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
    std::vector<std::uint32_t> usedSymbols;
    std::vector<model::VariableId> sharedVariables;
    std::vector<std::uint32_t> calledProcedures;
    std::vector<std::uint32_t> givenItems;
    /// An upper bound on the slots that they add to a game's state.
    std::uint64_t slots = 0;
  };

  struct Entry {
    /// Nothing if its heading could not be read.
    std::optional<NameId> name;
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

  /// Follows an edit of the declarations of `file`, which has moved its sections by `growth` bytes.
  void redeclare(const DeclarationDiff& edit, SourceRange file, std::int64_t growth);

  /// Marks dirty the sections that a partial book cannot leave out, and sums up the others' facts.
  Totals planPartialBook();
  void markClean(std::size_t index, Summary summary) {
    entries_[index].summary = std::move(summary);
  }
  void markAllDirty();
  /// Notes which sections the declarations name. A change to one of those makes every section
  /// dirty.
  void setDeclarations(sema::DependencySet dependencySet) {
    declarations_ = std::move(dependencySet);
  }

 private:
  std::size_t countBefore(std::uint32_t offset) const;
  void markUsersDirty(std::vector<NameId> names);

  Outline outline_;
  std::vector<Entry> entries_;
  sema::SectionDirectory directory_;
  sema::DependencySet declarations_;
};

}  // namespace ff::live
