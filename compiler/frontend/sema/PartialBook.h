#pragma once

#include "compiler/frontend/sema/SectionDirectory.h"

namespace ff::sema {

/// What checking one section, or all the declarations, has asked of the rest of the book.
struct DependencySet {
  /// The `Symbol::number` of each that it uses.
  std::vector<std::uint32_t> symbols;
  /// Those that it looks for among the sections and, if it is a section, among the declarations.
  std::vector<SectionDirectory::NameId> names;
  /// It names a section that does not exist, so that any heading may change what it means.
  bool missesSection = false;
  /// It has a fault that is not always reported, such as a second use of an undeclared name.
  bool mayHideFault = false;
};

/// Lets a book be checked with only some of its sections. One that is left out and named becomes a
/// stub that leads to itself. Sections that share a name cannot be left out, nor can the first.
struct PartialBook {
  /// Of the whole book.
  SectionDirectory& directory;
  /// By the sections that are left out.
  std::vector<std::uint32_t> usedSymbols;
  /// Is filled in: that of the declarations, and then each section's under its value.
  std::vector<DependencySet> dependencySets = {DependencySet{}};
};

}  // namespace ff::sema
