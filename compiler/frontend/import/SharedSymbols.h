#pragma once

#include "compiler/frontend/import/Adventure.h"
#include "compiler/frontend/import/LegalNames.h"

namespace ff::adventure {

/// What an adventure's sections share once they are a book: its items, its hidden variables and the
/// sums of its keys.
class SharedSymbols {
 public:
  SharedSymbols(const Adventure& adventure, Diagnostics& diagnostics);

  /// The item of that name, in any letter case. It is declared by its first mention.
  ast::ExprPtr item(const ast::Name& words);

  /// Whether any section is remembered, so that the two variables below exist.
  bool hasDetours() const { return firstDetour_.has_value(); }
  /// Holds the remembered section.
  const std::string& wayBack() const { return wayBack_; }
  /// True between leaving a `return` section and arriving at the remembered one.
  const std::string& returning() const { return returning_; }
  /// A local, for the die of a random encounter.
  const std::string& face() const { return face_; }

  /// The numbers of the sections that three keys can add up to, from the lowest.
  const std::vector<Word>& keySums() const { return keySums_; }

  /// Call it once, after all the items have been mentioned.
  std::vector<ast::Declaration> takeDeclarations();

 private:
  LegalNames names_;
  /// By the author's words, folded.
  std::unordered_map<std::string, std::string> itemNames_;
  std::vector<ast::Declaration> declarations_;
  std::optional<SourceRange> firstDetour_;
  std::string wayBack_;
  std::string returning_;
  std::string face_;
  std::vector<Word> keySums_;
};

/// The exit by which a section sends the reader off to a fight, to come back later. Null if it has
/// none.
const Exit* detourOf(const Section& section);

}  // namespace ff::adventure
