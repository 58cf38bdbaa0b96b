#pragma once

#include "compiler/source/Diagnostics.h"
#include "compiler/syntax/Ast.h"

namespace ff {

/// Where a book's sections stand and what they allow: all that is kept of its syntax tree.
class Outline {
 public:
  Outline() = default;
  /// Reports each `[allow]` that can silence nothing.
  Outline(const ast::Book& book, Diagnostics& diagnostics);

  /// Makes the diagnostics fit to show: names their sections, drops those that are allowed or
  /// repeated, and sorts the rest by position.
  void arrange(Diagnostics& diagnostics) const;

 private:
  struct Section {
    std::string name;
    SourceRange extent;
    std::vector<Code> allowed;
  };

  /// Null outside any.
  const Section* sectionAt(std::uint32_t offset) const;

  /// By position.
  std::vector<Section> sections_;
};

}  // namespace ff
