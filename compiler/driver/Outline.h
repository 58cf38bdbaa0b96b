#pragma once

#include <span>

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"

namespace ff {

/// Reports each `[allow]` that can silence nothing.
void reportBadAllows(std::span<const ast::Section> sections, Diagnostics& diagnostics);

/// Where a book's sections stand and what they allow: all that is kept of its syntax tree.
class Outline {
 public:
  struct Section {
    ast::Name name;
    SourceRange extent;
    std::vector<Code> allowed;
  };

  Outline() = default;
  /// Calls `reportBadAllows`.
  Outline(const ast::Book& book, Diagnostics& diagnostics);

  /// By position.
  const std::vector<Section>& sections() const { return sections_; }
  /// Null outside any.
  const Section* sectionAt(std::uint32_t offset) const;

  /// Puts `added` in the place of `count` sections, and moves those that follow them, up to
  /// `endOfFile`, by `growth` bytes.
  void replace(std::size_t first, std::size_t count, std::span<const ast::Section> added,
               std::uint32_t endOfFile, std::int64_t growth);

  /// Whether the section that it stands in silences it.
  bool allows(const Diagnostic& diagnostic) const;

  /// Makes the diagnostics fit to show: names their sections, drops those that are allowed or
  /// repeated, and sorts the rest by position.
  void arrange(Diagnostics& diagnostics) const;

 private:
  std::vector<Section> sections_;
};

}  // namespace ff
