#include "compiler/frontend/locale/Language.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace ff {
namespace {

/// `list` has a space before and after each of its tags.
bool isListed(std::string_view tag, std::string_view list) {
  return list.find(fmt::format(" {} ", tag)) != std::string_view::npos;
}

std::vector<std::string> subtagsOf(std::string_view tag) {
  return absl::StrSplit(std::string(tag), absl::ByAnyChar("-_"));
}

bool isScript(const std::string& subtag) {
  return subtag.size() == 4 && std::ranges::all_of(subtag, absl::ascii_isalpha);
}

struct PluralGroup {
  std::string_view tags;
  std::vector<PluralRule> (*rules)();
};

constexpr std::array kPluralGroups = {
#define FF_PLURALS(tags, ...) PluralGroup{tags, [] { return std::vector{__VA_ARGS__}; }},
#define FF_RIGHT_TO_LEFT(scripts, tags)
#define FF_CONJUNCTIONS(...)
#include "locale/Cldr.def"
};

struct Conjunction {
  std::string_view tag;
  std::string_view words;
};

#define FF_PLURALS(...)
#define FF_CONJUNCTIONS(...) constexpr auto kConjunctions = std::to_array({__VA_ARGS__});
#define FF_RIGHT_TO_LEFT(scripts, tags)                     \
  constexpr std::string_view kRightToLeftScripts = scripts; \
  constexpr std::string_view kRightToLeftTags = tags;
#include "locale/Cldr.def"

}  // namespace

std::optional<std::string> readLanguageTag(std::string_view written) {
  constexpr std::size_t kLongestSubtag = 8;
  constexpr std::size_t kLongestTag = 35;
  std::string tag;
  for (std::string& subtag : subtagsOf(written)) {
    absl::AsciiStrToLower(&subtag);
    const bool isFirst = tag.empty();
    if (subtag.size() < (isFirst ? 2 : 1) || subtag.size() > (isFirst ? 3 : kLongestSubtag) ||
        !std::ranges::all_of(subtag, isFirst ? absl::ascii_isalpha : absl::ascii_isalnum))
      return std::nullopt;
    if (!isFirst && subtag.size() == 2) absl::AsciiStrToUpper(&subtag);
    if (isScript(subtag)) subtag.front() = absl::ascii_toupper(subtag.front());
    tag.append(isFirst ? "" : "-").append(subtag);
  }
  return tag.size() <= kLongestTag ? std::optional(tag) : std::nullopt;
}

std::string requireLanguageTag(std::string_view written) {
  if (std::optional<std::string> tag = readLanguageTag(written)) return *tag;
  throw std::invalid_argument(
      fmt::format("`{}` is not a language tag; give one such as `de` or `pt-BR`", written));
}

std::vector<std::string> fallbacksOf(std::string_view tag) {
  std::vector<std::string> tags;
  for (std::size_t end = tag.size(); end > 0 && end != std::string_view::npos;
       end = tag.rfind('-', end - 1))
    tags.emplace_back(tag.substr(0, end));
  return tags;
}

std::string_view conjunctionOf(std::string_view tag) {
  for (const std::string& each : fallbacksOf(tag)) {
    const auto found = std::ranges::find(kConjunctions, each, &Conjunction::tag);
    if (found != kConjunctions.end()) return found->words;
  }
  return ", ";
}

bool isRightToLeft(std::string_view tag) {
  for (const std::string& subtag : subtagsOf(tag)) {
    if (isScript(subtag)) return isListed(subtag, kRightToLeftScripts);
  }
  return std::ranges::any_of(
      fallbacksOf(tag), [](const std::string& each) { return isListed(each, kRightToLeftTags); });
}

std::vector<PluralRule> pluralRulesOf(std::string_view tag) {
  for (const std::string& each : fallbacksOf(tag)) {
    for (const PluralGroup& group : kPluralGroups) {
      if (isListed(each, group.tags)) return group.rules();
    }
  }
  return pluralRulesOf(kEnglish);
}

}  // namespace ff
