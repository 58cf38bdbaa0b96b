#include <gtest/gtest.h>

#include "test/unit/harness/Assembler.h"
#include "vm/DeltaEncoding.h"

namespace ff::test {
namespace {

std::string bookWithLines(const std::vector<std::uint32_t>& lines) {
  Assembler book;
  for (const std::uint32_t line : lines) {
    book.section(std::to_string(line));
    book.line(line);
    book.emitEnd();
  }
  return book.bytes();
}

TEST(DeltaEncoding, EvenStepsBecomeEqualRows) {
  std::string bytes = bookWithLines({10, 17, 24});
  deltaEncode(bytes);
  const format::Book& data = *format::GetBook(bytes.data());
  EXPECT_EQ(data.lines()->Get(0)->line(), 10U);
  EXPECT_EQ(data.lines()->Get(1)->line(), 7U);
  EXPECT_EQ(data.lines()->Get(2)->line(), 7U);
  EXPECT_EQ(data.sections()->Get(1)->address(), data.sections()->Get(2)->address());
}

TEST(DeltaEncoding, AddUpToTheSameBook) {
  for (const std::string& original :
       {bookWithLines({}), bookWithLines({5}), bookWithLines({900, 3, 4'000'000'000, 1})}) {
    std::string bytes = original;
    deltaEncode(bytes);
    deltaDecode(bytes);
    EXPECT_EQ(bytes, original);
  }
}

TEST(DeltaEncoding, LeaveABookThatIsCutShortAlone) {
  const std::string whole = bookWithLines({10, 17, 24});
  for (std::size_t size = 0; size < whole.size() / 2; ++size) {
    std::string bytes = whole.substr(0, size);
    deltaDecode(bytes);
    EXPECT_EQ(bytes, whole.substr(0, size));
  }
}

}  // namespace
}  // namespace ff::test
