#include "vm/TextPool.h"

#include <gtest/gtest.h>

#include "test/unit/harness/Assembler.h"

namespace ff::test {
namespace {

/// Its texts are the empty one and "rain".
Book rainBook() {
  Assembler code;
  code.text("rain");
  code.emitEnd();
  return code.load();
}

/// 64 KiB that differ for each number.
std::string longText(std::size_t number) {
  std::string text = std::to_string(number);
  text.resize(kMebibyte / 16, '.');
  return text;
}

TEST(TextPool, GivesTheBooksTextsTheirIndexes) {
  const Book book = rainBook();
  TextPool pool(book);
  EXPECT_EQ(pool[1], "rain");
  EXPECT_EQ(pool.intern("rain", {}), 1);
  EXPECT_EQ(pool.intern("", {}), 0);
}

TEST(TextPool, GivesEachTextOneHandle) {
  const Book book = rainBook();
  TextPool pool(book);
  const Word snow = pool.intern("snow", {}).value();
  EXPECT_EQ(pool[snow], "snow");
  EXPECT_EQ(pool.intern("snow", {{snow}}), snow);
  EXPECT_NE(pool.intern("hail", {{snow}}), snow);
}

TEST(TextPool, ReadsAnyOtherWordAsEmpty) {
  const Book book = rainBook();
  TextPool pool(book);
  const Word snow = pool.intern("snow", {}).value();
  for (const Word word : {-1, 2, snow - 1, snow + 1, INT32_MAX, INT32_MIN}) {
    EXPECT_EQ(pool[word], "") << word;
  }
}

TEST(TextPool, DropsWhatIsUnusedAndKeepsTheRest) {
  const Book book = rainBook();
  TextPool pool(book);
  const std::vector<Word> inUse = {pool.intern("snow", {}).value()};
  for (std::size_t made = 0; made < 4 * kMaxTextPoolBytes; made += longText(made).size()) {
    ASSERT_EQ(pool[pool.intern(longText(made), inUse).value()], longText(made));
  }
  EXPECT_EQ(pool[inUse[0]], "snow");
  EXPECT_EQ(pool.intern("snow", inUse), inUse[0]);
  EXPECT_EQ(pool[pool.intern(longText(0), inUse).value()], longText(0));
}

/// The limit is checked at a sweep, and the pool may double between two of those.
TEST(TextPool, FillsUpPastItsLimitAndRecovers) {
  const Book book = rainBook();
  TextPool pool(book);
  std::vector<Word> inUse;
  while (const auto handle = pool.intern(longText(inUse.size()), inUse)) {
    inUse.push_back(*handle);
    ASSERT_LE(inUse.size() * longText(0).size(), 2 * kMaxTextPoolBytes);
  }
  EXPECT_GT(inUse.size() * longText(0).size(), kMaxTextPoolBytes - kMebibyte);
  EXPECT_TRUE(pool.intern(longText(inUse.size()), {}).has_value());
}

}  // namespace
}  // namespace ff::test
