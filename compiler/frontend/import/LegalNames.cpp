#include "compiler/frontend/import/LegalNames.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "compiler/frontend/library/Library.h"
#include "compiler/frontend/syntax/BuiltinNames.h"
#include "compiler/frontend/syntax/Keywords.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// An item or a variable hides no procedure, so an `arrow` or `matches` can keep its name. This
/// list never changes, because saved games hold the names that were made.
constexpr std::array kAvoidedProcedures = {
    "abs",     "add", "ask", "ask_number", "contains", "count",  "draw", "fail", "give",  "has",
    "initial", "len", "max", "min",        "pick",     "remove", "sum",  "take", "visits"};

std::string slugOf(std::string_view words) {
  const std::string folded = unicode::folded(words);
  std::string slug;
  bool isAfterGap = false;
  for (std::string_view rest = folded; !rest.empty();) {
    const auto [code, size] = unicode::first(rest);
    if (unicode::isNamePart(code)) {
      if (std::exchange(isAfterGap, false) && !slug.empty()) slug += '_';
      slug += rest.substr(0, size);
    } else if (code != U'\'' && code != U'’') {
      isAfterGap = true;
    }
    rest.remove_prefix(size);
  }
  return unicode::normalized(slug);
}

bool startsLikeNumberOrDice(std::string_view slug) {
  if (slug.starts_with('d')) slug.remove_prefix(1);
  return !slug.empty() && isDigit(slug.front());
}

}  // namespace

LegalNames::LegalNames() {
  for (const Keyword& keyword : keywordsAt(Keyword::Operator)) reserve(std::string(keyword.word));
  for (const std::string_view value : kBuiltinValues) reserve(std::string(value));
  for (const std::string_view type : kBuiltinTypes) reserve(std::string(type));
  for (const char* procedure : kAvoidedProcedures) reserve(procedure);
}

void LegalNames::reserve(std::string name) { taken_.emplace(std::move(name), 1); }

void LegalNames::reserveModule(std::string_view module) {
  for (std::string& name : namesDeclaredBy(*findLibraryModule(module))) reserve(std::move(name));
}

std::string LegalNames::make(std::string_view words, std::string_view noun) {
  std::string stem = slugOf(words);
  if (stem.empty()) stem = noun;
  if (startsLikeNumberOrDice(stem)) stem = fmt::format("{}_{}", noun, stem);
  std::string name = stem;
  while (taken_.contains(name)) name = fmt::format("{}_{}", stem, ++taken_.at(stem));
  reserve(name);
  return name;
}

}  // namespace ff
