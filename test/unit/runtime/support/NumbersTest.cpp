#include "runtime/support/Numbers.h"

#include <gtest/gtest.h>

namespace ff::test {
namespace {

TEST(Numbers, ParseUpToTheLimitsOfTheirType) {
  EXPECT_EQ(parseInteger<int>("007"), 7);
  EXPECT_EQ(parseInteger<int>("-2147483648"), INT32_MIN);
  EXPECT_EQ(parseInteger<int>("2147483647"), INT32_MAX);
  EXPECT_EQ(parseInteger<int>("2147483648"), std::nullopt);
  EXPECT_EQ(parseInteger<unsigned>("-1"), std::nullopt);
}

TEST(Numbers, MustFillTheWholeText) {
  for (const char* text : {"", "-", "12a", "1 2", "1.5", "0x10"}) {
    EXPECT_EQ(parseInteger<int>(text), std::nullopt) << text;
    EXPECT_FALSE(isDigits(text)) << text;
  }
}

}  // namespace
}  // namespace ff::test
