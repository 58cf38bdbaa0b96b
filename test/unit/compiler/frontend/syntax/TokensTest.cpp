#include <array>

#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/FileParts.h"
#include "runtime/support/Unicode.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

TokenizedLine tokensOfFirst(std::string_view lines) {
  return tokensOf(LineScanner({lines}).peek());
}

/// The tokens that have the role, with a bar after each.
std::string tokensAs(TokenRole role, std::string_view lines) {
  std::string joined;
  for (const Token& token : tokensIn({lines})) {
    if (token.role == role) joined.append(token.at.text).append("|");
  }
  return joined;
}

TEST(Tokens, KeepEveryComment) {
  EXPECT_EQ(tokensAs(TokenRole::Comment,
                     "// a\n~ f(1, // b\r\n  // c\n  \"// no\") // d\n"
                     "== x: http://no // e\nNo // no\n  // f\n-> x // g"),
            "// a|// b|// c|// d|// e|// f|// g|");
}

TEST(Tokens, AreDiceWhereTheParserSeesDice) {
  constexpr std::string_view kLine = "~ x = 2d6kh1 + d20 + (a)d(b) + d + D6 + d6k + 12";
  EXPECT_EQ(tokensAs(TokenRole::Dice, kLine), "2d6kh1|d20|d|");
  EXPECT_EQ(tokensAs(TokenRole::Name, kLine), "x|a|b|d|D6|d6k|");
  EXPECT_EQ(tokensAs(TokenRole::Section, "== d4\n-> d4"), "d4|d4|");
}

TEST(Tokens, EndAChoiceInAJumpOnlyAtAnArrowThatCouldBeOne) {
  EXPECT_EQ(tokensAs(TokenRole::Section, "* [if half -> a\n* Go \\\\-> b\n* Go \\-> c\n* -> d e"),
            "a|b|");
  EXPECT_EQ(tokensAs(TokenRole::Option, R"(* [if x == "-> ("] [once] Go)"), "if|once|");
}

TEST(Tokens, SayWhatWouldCloseAHalfTypedLine) {
  EXPECT_EQ(tokensOfFirst(R"(* [if f("a {b[)").closers, R"(]}")])");
  EXPECT_EQ(tokensOfFirst("Some {f(} prose (").closers, "");
}

TEST(Tokens, GoOnPastTheLimitsOfTheParser) {
  const std::string line = "~ " + std::string(kMaxNesting * 2, '(');
  EXPECT_EQ(tokensOfFirst(line).closers, std::string(kMaxNesting * 2, ')'));
}

std::string anyScraps() {
  constexpr std::array kScraps = {
      "\n~ ", "\n* ", "\n== ", "\n-> ", "\n| ", "\n![", "](a)", "\n  ", "\r\n", "\u2028", ",\n  ",
      " ",    "\"",   "{",     "}",     "[",    "]",    "(",    ")",    "\\",   "//",     "->",
      ":",    "2",    "d",     "d6",    "k",    "if",   "key",  "é",    "😀",   "\u00a0", "&&"};
  std::string text;
  for (int count = anyFrom(0, 30); count > 0; --count)
    text += kScraps.at(anyFrom<std::size_t>(0, kScraps.size() - 1));
  return text;
}

TEST(Tokens, OfAnyTextAreInOrderAndHoldWholeCharactersOfOneLine) {
  expectProperty(
      [] {
        const std::string text = anyScraps();
        RC_LOG(text);
        std::uint32_t end = 0;
        for (const Token& token : tokensIn({text})) {
          const std::string_view spelling = token.at.text;
          RC_ASSERT(!spelling.empty() && token.at.offset >= end);
          RC_ASSERT(spelling == text.substr(token.at.offset, spelling.size()));
          RC_ASSERT(findLineBreak(spelling) == spelling.size());
          RC_ASSERT(!unicode::findInvalidByte(spelling).has_value());
          end = token.at.range().end;
        }
      },
      2000);
}

TEST(FileParts, FindTheHeadingsAndNamesThatTheTokensHave) {
  expectProperty(
      [] {
        const std::string text = anyScraps();
        RC_LOG(text);
        std::vector<std::string_view> names;
        for (LineScanner lines({text}); lines.peek().kind != LineKind::EndOfFile;) {
          const Line line = lines.take();
          if (line.kind != LineKind::Heading) continue;
          const std::vector<Token> tokens = tokensOf(line).tokens;
          const bool hasName = tokens.size() > 1 && tokens[1].role == TokenRole::Section;
          names.push_back(hasName ? tokens[1].at.text : "");
        }
        std::vector<std::string_view> found;
        for (const Excerpt section : sectionsOf({text}))
          found.push_back(nameOfSection(section).text);
        RC_ASSERT(found == names);
      },
      1000);
}

}  // namespace
}  // namespace ff::test
