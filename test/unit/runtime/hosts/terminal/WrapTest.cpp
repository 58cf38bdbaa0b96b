#include "runtime/hosts/terminal/Wrap.h"

#include "runtime/support/Unicode.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

using Lines = std::vector<std::string_view>;

TEST(Wrap, FillsEachLineWithWholeWords) {
  EXPECT_EQ(wrap("rain runs down the gate", 9), (Lines{"rain runs", "down the", "gate"}));
  EXPECT_EQ(wrap("rain    runs", 5), (Lines{"rain", "runs"}));
}

TEST(Wrap, KeepsTheTextsOwnLinesAndIndents) {
  EXPECT_EQ(wrap("one\n\n  two", 20), (Lines{"one", "", "  two"}));
  EXPECT_EQ(wrap("", 20), (Lines{""}));
}

TEST(Wrap, CutsOnlyAtLineEndsWithoutAWidth) {
  EXPECT_EQ(wrap("rain runs\ndown", 0), (Lines{"rain runs", "down"}));
}

TEST(Wrap, CutsAWordThatIsLongerThanALine) {
  EXPECT_EQ(wrap("a portcullis", 4), (Lines{"a", "port", "cull", "is"}));
}

TEST(Wrap, NeverCutsInsideAGrapheme) {
  EXPECT_EQ(wrap("e\u0301e\u0301e\u0301", 2), (Lines{"e\u0301e\u0301", "e\u0301"}));
  EXPECT_EQ(wrap("👩\u200D🌾🇫🇷", 1), (Lines{"👩\u200D🌾", "🇫🇷"}));
}

TEST(Wrap, HonoursSpacesThatDoNotBreakOrShow) {
  EXPECT_EQ(wrap("pay 10\u00A0gold", 8), (Lines{"pay", "10\u00A0gold"}));
  EXPECT_EQ(wrap("moon\u200Blight", 6), (Lines{"moon", "light"}));
}

TEST(Wrap, BreaksAfterADash) { EXPECT_EQ(wrap("wait—listen", 8), (Lines{"wait—", "listen"})); }

TEST(Wrap, CountsColumnsAndNotBytes) {
  EXPECT_EQ(wrap("дождь идёт весь день", 10), (Lines{"дождь идёт", "весь день"}));
  EXPECT_EQ(wrap("🐉 🐉 🐉", 5), (Lines{"🐉 🐉", "🐉"}));
}

TEST(Wrap, BreaksChineseBetweenAnyTwoCharacters) {
  EXPECT_EQ(wrap("a 你走进山洞", 7), (Lines{"a 你走", "进山洞"}));
}

TEST(Wrap, KeepsPunctuationWithItsWord) {
  EXPECT_EQ(wrap("你走进。门", 6), (Lines{"你走", "进。门"}));
  EXPECT_EQ(wrap("他说「好」", 6), (Lines{"他说", "「好」"}));
}

TEST(Wrap, BreaksKoreanAtItsSpaces) {
  EXPECT_EQ(wrap("문이 열린다", 8), (Lines{"문이", "열린다"}));
}

TEST(Wrap, FitsAnyScriptAndLosesOnlySpaces) {
  expectProperty([] {
    const auto piece = rc::gen::element<std::string>(" ", " ", "\n", "a", "gate", "ж", "门", "。",
                                                     "「", "한", "e\u0301", "🐉", "—", "कि");
    std::string text;
    for (const std::string& next : *rc::gen::container<std::vector<std::string>>(piece)) {
      text += next;
    }
    const int width = anyFrom(2, 20);

    std::string kept;
    for (const std::string_view line : wrap(text, width)) {
      RC_ASSERT(unicode::width(line) <= width);
      kept += line;
    }
    std::erase(kept, ' ');
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\n'; });
    RC_ASSERT(kept == text);
  });
}

}  // namespace
}  // namespace ff::test
