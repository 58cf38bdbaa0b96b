#include "compiler/frontend/syntax/antlr/StrayCharacters.h"

#include <map>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::u32string_view kDoubleQuotes = U"\"“”„«»";
constexpr std::u32string_view kSingleQuotes = U"'‘’‚";

bool isAmong(char32_t code, std::u32string_view codes) {
  return codes.find(code) != std::u32string_view::npos;
}

/// The first of `quotes` that no letter follows, since that one is an apostrophe or opens a
/// quotation.
std::optional<Excerpt> findCloser(Excerpt rest, std::u32string_view quotes) {
  while (!rest.text.empty()) {
    const auto [code, size] = unicode::first(rest.text);
    const Excerpt after = rest.slice(size);
    if (isAmong(code, quotes) &&
        (after.text.empty() || !unicode::isNamePart(unicode::first(after.text).code)))
      return rest.slice(0, size);
    rest = after;
  }
  return std::nullopt;
}

/// Both quotes at once, since the line is no better with only one of them straight.
std::optional<Fix> straightenPair(Excerpt rest) {
  const auto [code, size] = unicode::first(rest.text);
  const auto closer =
      findCloser(rest.slice(size), isAmong(code, kSingleQuotes) ? kSingleQuotes : kDoubleQuotes);
  if (!closer) return std::nullopt;
  const std::string_view words = rest.text.substr(size, closer->offset - rest.offset - size);
  // French sets its quotes off with spaces.
  return Fix::replace({rest.offset, closer->range().end},
                      inStraightQuotes(code == U'«' ? unicode::trim(words) : words));
}

/// A word needs the spaces that a sign can do without.
std::string spacedIn(Excerpt line, Excerpt stray, std::string word) {
  const std::string_view before = line.text.substr(0, stray.offset - line.offset);
  const std::string_view after = line.text.substr(stray.range().end - line.offset);
  if (!before.empty() && std::string_view(" ([{").find(before.back()) == std::string_view::npos)
    word.insert(0, " ");
  return after.starts_with(' ') ? word : word + ' ';
}

}  // namespace

StrayAdvice adviceForStray(Excerpt stray, Excerpt line) {
  struct Row {
    std::string_view advice;
    std::optional<std::string> replacement;
    bool isWord = false;
  };
  static const std::map<std::string_view, Row> kRows = {
      {"&", {"write `and`", "and", true}},
      {"|", {"write `or`", "or", true}},
      {"!", {"write `not`", "not", true}},
      {"#", {"a comment starts with `//`", "//"}},
      {";", {"write one statement on each line"}},
      {"{", {"braces belong in prose and in texts; a block is only indented"}},
      {"−", {"write `-`", "-"}},
      {"–", {"write `-`", "-"}},
      {"—", {"write `-`", "-"}},
      {"×", {"write `*`", "*"}},
      {"≥", {"write `>=`", ">="}},
      {"≤", {"write `<=`", "<="}},
      {"≠", {"write `!=`", "!="}},
      {"…", {"write `..`", ".."}},
      {"→", {"write `->`", "->"}},
  };
  const auto [code, size] = unicode::first(stray.text);
  const Excerpt rest = line.slice(stray.offset - line.offset);
  const Excerpt symbol = stray.slice(0, size);
  if (const auto found = kRows.find(symbol.text); found != kRows.end()) {
    const auto& [advice, replacement, isWord] = found->second;
    if (rest.text == ";") return {advice, Fix::remove(stray.range())};
    if (!replacement) return {advice};
    if (isWord) return {advice, Fix::replace(stray.range(), spacedIn(line, stray, *replacement))};
    return {advice, Fix::replace(symbol.range(), *replacement)};
  }
  if (isAmong(code, kDoubleQuotes) || isAmong(code, kSingleQuotes))
    return {R"(a text goes between straight double quotes, "like this")", straightenPair(rest)};
  if (unicode::folded(symbol.text) == symbol.text) return {};
  return {"use the plain ASCII form of it",
          Fix::replace(stray.range(), unicode::folded(stray.text))};
}

std::optional<Fix> straightenCloser(Excerpt text) {
  const std::size_t at = text.text.rfind("”");
  if (at == std::string_view::npos) return std::nullopt;
  return Fix::replace(text.slice(0, at + std::string_view("”").size()).range(),
                      fmt::format("{}\"", text.text.substr(0, at)));
}

std::string inStraightQuotes(std::string_view words) {
  std::string text = "\"";
  for (const char byte : words) {
    if (byte == '"' && !text.ends_with('\\')) text += '\\';
    text += byte;
  }
  return text + '"';
}

}  // namespace ff
