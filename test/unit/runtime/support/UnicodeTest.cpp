#include "runtime/support/Unicode.h"

#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

TEST(Unicode, ReadsACharacterFromEitherEnd) {
  EXPECT_EQ(unicode::first("жa").code, U'ж');
  EXPECT_EQ(unicode::first("жa").size, 2);
  EXPECT_EQ(unicode::last("a🐉").code, U'🐉');
  EXPECT_EQ(unicode::last("a🐉").size, 4);
  EXPECT_EQ(unicode::last("ж\x80").code, unicode::kReplacement);
  EXPECT_EQ(unicode::last("ж\x80").size, 1);
  EXPECT_EQ(unicode::countCharacters("aж门🐉"), 4);
}

TEST(Unicode, FindsTheFirstInvalidByte) {
  EXPECT_EQ(unicode::findInvalidByte("aж门🐉\uFFFD"), std::nullopt);
  EXPECT_EQ(unicode::findInvalidByte("caf\xE9 noir"), 3);      // Latin-1.
  EXPECT_EQ(unicode::findInvalidByte("ж\xE9\x97"), 2);         // Cut short.
  EXPECT_EQ(unicode::findInvalidByte("\xC0\xAF"), 0);          // Overlong.
  EXPECT_EQ(unicode::findInvalidByte("\xED\xA0\x80"), 0);      // A surrogate.
  EXPECT_EQ(unicode::findInvalidByte("\xF4\x90\x80\x80"), 0);  // Past U+10FFFF.
}

TEST(Unicode, TrimsEveryKindOfBlank) {
  EXPECT_EQ(unicode::trim("\uFEFF \t\u00A0a b\u3000\u200B\r\n"), "a b");
  EXPECT_EQ(unicode::trim(" \u00A0"), "");
  EXPECT_EQ(unicode::trim("voilà"), "voilà");  // Its last byte is Latin-1's no-break space.
}

TEST(Unicode, NamesAreSpelledInAnyScript) {
  for (const char32_t code : std::u32string_view(U"aZ7ж门ñ\u0301\u093F\u200C")) {
    EXPECT_TRUE(unicode::isNamePart(code)) << static_cast<int>(code);
  }
  for (const char32_t code : std::u32string_view(U" -—“×🐉\u00A0")) {
    EXPECT_FALSE(unicode::isNamePart(code)) << static_cast<int>(code);
  }
}

TEST(Unicode, NormalizesOnlyTheComposition) {
  EXPECT_EQ(unicode::normalized("Cafe\u0301"), "Caf\u00E9");
  EXPECT_EQ(unicode::normalized("Ａﬁ"), "Ａﬁ");
}

TEST(Unicode, FoldsWhatATypistMayVary) {
  EXPECT_EQ(unicode::folded(" Open \t\u00A0SESAME\r"), "open sesame");
  EXPECT_EQ(unicode::folded("СЕВЕР"), "север");
  EXPECT_EQ(unicode::folded("Straße"), unicode::folded("STRASSE"));
  EXPECT_EQ(unicode::folded("ＮＯ１２"), "no12");
  EXPECT_EQ(unicode::folded("E\u0301"), "\u00E9");
  EXPECT_EQ(unicode::folded(""), "");
}

TEST(Unicode, KeepsATerminalFromObeyingText) {
  EXPECT_EQ(unicode::printable("\x1b[2Jж\a"), "\uFFFD[2Jж\uFFFD");
  EXPECT_EQ(unicode::printable("\xC2\x9B[\x9B"), "\uFFFD[\uFFFD");
  EXPECT_EQ(unicode::printable("a\tb\r\n"), "a b  ");
}

TEST(Unicode, MeasuresColumns) {
  const std::vector<std::pair<std::string_view, int>> cases = {
      {"gate", 4},
      {"север", 5},
      {"门口", 4},
      {"한글", 4},
      {"\u1112\u1161\u11AB", 2},  // 한, in three parts.
      {"e\u0301", 1},
      {"कि", 2},
      {"น้ำ", 2},
      {"🐉", 2},
      {"❤\uFE0F", 2},
      {"👍🏽", 2},
      {"👩\u200D🌾", 2},
      {"🇫🇷🇯🇵", 4},
      {"a\u200Bb", 2},
  };
  for (const auto& [text, columns] : cases) EXPECT_EQ(unicode::width(text), columns) << text;
}

TEST(Unicode, IsSafeOnAnyBytes) {
  expectProperty([](const std::string& bytes) {
    const std::string shown = unicode::printable(bytes);
    RC_ASSERT(!unicode::findInvalidByte(shown).has_value());
    RC_ASSERT(unicode::printable(shown) == shown);
    RC_ASSERT(unicode::trim(unicode::trim(bytes)) == unicode::trim(bytes));
    RC_ASSERT(unicode::width(bytes) <= 2 * std::ssize(bytes));
    RC_ASSERT(unicode::folded(unicode::normalized(bytes)) == unicode::folded(bytes));
  });
}

}  // namespace
}  // namespace ff::test
