#pragma once

#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {

/// The protocol's numbers.
enum class SuggestionKind : std::uint8_t {
  Procedure = 3,
  Field = 5,
  Variable = 6,
  Module = 9,
  Value = 12,
  Enum = 13,
  Keyword = 14,
  File = 17,
  Section = 18,
  Member = 20,
  Constant = 21,
  Record = 22,
};

/// The likeliest comes first.
enum class Likelihood : std::uint8_t { OfWantedType, Nearby, InBook, InLibrary, InLanguage };

struct Suggestion {
  std::string text;
  SuggestionKind kind = SuggestionKind::Keyword;
  std::string detail;
  Likelihood likelihood = Likelihood::InLanguage;
};

struct Completion {
  /// What has been typed of the word so far. It is for the client to filter by that.
  SourceRange typed;
  std::vector<Suggestion> suggestions;
};

/// Stands in for the word that is being typed, so that its place can be studied.
inline constexpr std::string_view kPlaceholder = "_typed_here";

/// `trigger` is the typed character that has prompted the request, if the writer did not ask. A
/// space or a quote is answered only where there is little doubt about what comes next.
Completion complete(const Query& query, std::uint32_t offset, std::string_view trigger);

}  // namespace ff::lsp
