#include <fmt/format.h>

#include <array>

#include "compiler/frontend/format/FormatBook.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

template <typename Options>
std::string anyOf(const Options& options) {
  return options.at(anyFrom<std::size_t>(0, options.size() - 1));
}

constexpr std::array kIndents = {" ", "  ", "\t", "        "};
constexpr std::array kStory = {"Rain.", "— Go.", "| verse", "|", "***", "a *b", "c* d\\", "{1+1}"};
constexpr std::array kOpeners = {"~ if  a", "~  while(a)", "*  [once] Go"};
constexpr std::array kCode = {"~ x+=1", "->a", "~ win\"//\""};

/// A book that can be read, with blank lines and numbered comments strewn through it.
class UntidyBook {
 public:
  UntidyBook() {
    for (int sections = anyFrom(1, 3); sections > 0; --sections) {
      addLine("", "==a" + anyTrailingComment());
      addBlock(anyFrom(0, 3) == 0 ? "  " : "", 2);
    }
    addLine("", "");
  }

  const std::string& text() const { return text_; }
  int comments() const { return comments_; }

 private:
  void addBlock(const std::string& indent, int depth) {
    for (int lines = anyFrom(1, 4); lines > 0; --lines) {
      const int kind = anyFrom(0, depth > 0 ? 3 : 2);
      if (kind < 2) addLine(indent, anyOf(kStory));
      if (kind == 2) addLine(indent, anyOf(kCode) + anyTrailingComment());
      if (kind == 3) {
        addLine(indent, anyOf(kOpeners));
        addBlock(indent + anyOf(kIndents), depth - 1);
      }
    }
  }

  void addLine(const std::string& indent, const std::string& line) {
    while (anyFrom(0, 2) == 0) {
      text_ += std::string(anyFrom(0, 9), ' ') + (anyFrom(0, 1) == 0 ? comment() : "") + "\n";
    }
    text_ += indent + line + "\n";
  }

  std::string anyTrailingComment() { return anyFrom(0, 2) == 0 ? comment() : ""; }
  std::string comment() { return fmt::format("// note {}.", comments_++); }

  std::string text_;
  int comments_ = 0;
};

/// It fails if the meaning would change.
std::string formatted(const std::string& source) {
  Diagnostics diagnostics;
  const std::optional<std::string> result = formatBook({source}, diagnostics);
  RC_ASSERT(result.has_value());
  return result.value_or("");
}

TEST(FormatBook, TakesNoArrowOrBracketInAChoicesWordsForCode) {
  Diagnostics diagnostics;
  EXPECT_EQ(formatBook({"== a\n*  [if x==\"-> (\"][ONCE]  Go\n  ~ end\n* Up -> (b) [c]  ->a\n"},
                       diagnostics),
            "== a\n* [if x == \"-> (\"] [once] Go\n    ~ end\n* Up -> (b) [c] -> a\n");
}

TEST(FormatBook, KeepsTheMeaningAndEveryCommentAndIsIdempotent) {
  expectProperty(
      [] {
        const UntidyBook book;
        RC_LOG(book.text());
        const std::string once = formatted(book.text());
        RC_ASSERT(formatted(once) == once);
        for (int number = 0; number < book.comments(); ++number) {
          RC_ASSERT(once.find(fmt::format("// note {}.\n", number)) != std::string::npos);
        }
      },
      1000);
}

}  // namespace
}  // namespace ff::test
