#pragma once

#include <absl/container/flat_hash_map.h>

#include "compiler/frontend/sema/Check.h"
#include "compiler/frontend/source/Speller.h"

namespace ff::sema {

/// The sections' own namespace.
class SectionNames {
 public:
  /// Adds every section to the book, in order and without its body.
  SectionNames(const ast::Book& source, model::Book& book, Diagnostics& diagnostics,
               const CheckOptions& options);

  bool contains(const std::string& name) { return find(name).has_value(); }

  /// A constant of type `section`. For a name that has none it reports a dangling jump, and
  /// gives the guess, a draft's stub, or else an unknown. `isVariable` if a variable has the name.
  model::Expr resolve(const ast::Name& name, bool isVariable = false);

 private:
  std::optional<Word> find(const std::string& name);
  Word add(const ast::Name& name, model::Section section);
  Word addLeftOut(const std::string& name);
  Word addStub(const ast::Name& name);
  std::optional<std::string> guess(const std::string& name);

  model::Book& book_;
  Diagnostics& diagnostics_;
  const CheckOptions& options_;
  bool mayLackNames_;
  absl::flat_hash_map<std::string, Word> values_;
  absl::flat_hash_map<std::string, Word> stubs_;
  /// The first words of headings that could not be read.
  std::vector<std::string> guessedNames_;
  GuessBudget budget_;
};

}  // namespace ff::sema
