#pragma once

#include "compiler/frontend/sema/SectionDirectory.h"

namespace ff::sema {

/// Stands for a name, or for one declared thing. Unlike an id of the model, it outlasts any edit.
using Key = SectionDirectory::NameId;

/// What checking one section, or all the declarations, has asked of the rest of the book.
struct DependencySet {
  /// The names of the author's symbols and facts that it uses.
  std::vector<Key> used;
  /// Those that it looks for among the sections and, if it is a section, in the `Interface`.
  std::vector<Key> names;
  /// It names a section that does not exist, so that any heading may change what it means.
  bool missesSection = false;
  /// It has a fault that is not always reported, such as a second use of an undeclared name.
  bool mayHideFault = false;
  /// It gives a procedure to another, whose copy exists only while it is checked.
  bool needsCopy = false;
  bool callsScene = false;
  bool returnsFromScene = false;
};

/// All that the check of a section can learn from the declarations.
struct Interface {
  /// For each name that means something, a hash of that.
  std::unordered_map<Key, std::uint64_t> fingerprints;
  /// The names on lines that cannot be read. Their uses earn no errors.
  std::vector<Key> unreadable;
  /// Nor does the use of a name that is not declared.
  bool mayLackNames = false;
  /// By id. The copies of procedures have none.
  std::unordered_map<std::uint32_t, Key> variables;
  std::unordered_map<std::uint32_t, Key> procedures;
  std::unordered_map<std::uint32_t, Key> items;
};

/// Lets a book be checked with only some of its sections. One that is left out and named becomes a
/// stub that leads to itself. Sections that share a name cannot be left out, nor can the first.
struct PartialBook {
  /// Of the whole book.
  SectionDirectory& directory;
  /// By the sections that are left out. The keys are in order.
  std::vector<Key> used;
  bool callsScene = false;

  // The checker fills these in.
  /// That of the declarations, and then each section's under its value.
  std::vector<DependencySet> dependencySets = {DependencySet{}};
  Interface interface;
};

}  // namespace ff::sema
