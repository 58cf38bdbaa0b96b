#pragma once

#include "compiler/tools/lsp/features/Completion.h"

namespace ff::lsp {

/// The book's names that can stand at one place.
class NameSuggestions {
 public:
  using Suggestions = std::vector<Suggestion>;

  /// The query's document has the placeholder at `offset`.
  NameSuggestions(const Query& query, std::uint32_t offset)
      : context_(query, {offset, offset}), offset_(offset) {}

  Suggestions sections() const;
  /// The fields or members of what stands before the dot.
  Suggestions parts() const;
  Suggestions types() const;
  /// The library's declarations that start with `keyword`.
  Suggestions overridable(const Token& keyword) const;
  /// What can be assigned to, or called.
  Suggestions statementStarts() const;
  /// `line` ends with the placeholder.
  Suggestions values(std::span<const Token> line) const;

 private:
  /// Locals and globals, less those that another of the same name hides.
  std::vector<const Definition*> inSight() const;
  Suggestions namedArguments(std::span<const Token> line) const;
  Suggestion suggest(const Definition& definition, model::TypeId wanted = model::kUnknown) const;
  model::TypeId loggedHere(std::span<const NameLog::Typed> log) const;
  const Definitions& definitions() const { return context_.index().definitions(); }

  NameContext context_;
  std::uint32_t offset_;
};

}  // namespace ff::lsp
