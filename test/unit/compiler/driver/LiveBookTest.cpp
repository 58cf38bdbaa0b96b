#include "compiler/driver/LiveBook.h"

#include <gtest/gtest.h>

#include <map>

#include "compiler/frontend/source/Limits.h"
#include "test/unit/compiler/driver/RandomEditor.h"

namespace ff::test {
namespace {

namespace fs = std::filesystem;

std::string describe(SourceRange range, const Sources& sources) {
  const Position start = sources.positionAt(range.begin);
  return fmt::format("{}:{}:{} ({} to {})", start.file->path.string(), start.line, start.column,
                     range.begin, range.end);
}

std::string describe(const Diagnostics& diagnostics, const Sources& sources) {
  std::string text;
  for (const Diagnostic& each : diagnostics.all()) {
    text += fmt::format("{} {} {} in `{}`: {} [{}]\n", describe(each.range, sources),
                        nameOf(each.severity), infoOf(each.code).name, each.section.value_or(""),
                        each.message, each.replacement.value_or(""));
    for (const Fix& fix : each.fixes)
      text += fmt::format("  fix {} {}\n", fix.hasRange() ? describe(fix.range, sources) : "",
                          fix.text);
    if (each.note)
      text += fmt::format("  {} {}\n", describe(each.note->range, sources), each.note->message);
  }
  return text;
}

bool areSame(const SourceFile& a, const SourceFile& b) {
  return a.path == b.path && a.text == b.text && a.offset == b.offset &&
         a.lineStarts == b.lineStarts;
}

/// A live book with unsaved files.
class EditedBook {
 public:
  EditedBook(fs::path path, std::map<fs::path, std::string> unsaved, bool isDraft = false)
      : path_(std::move(path)),
        unsaved_(std::move(unsaved)),
        options_{isDraft, std::bind_front(&EditedBook::read, this)},
        live_(path_, options_) {}

  LiveBook& live() { return live_; }
  std::string textOf(const fs::path& file) { return read(file, kMaxSourceBytes).value_or(""); }
  std::string report() const { return describe(live_.diagnostics(), live_.sources()); }

  /// True if the book was not loaded anew, which would read the file a second time.
  bool write(const fs::path& file, std::string text) {
    unsaved_[file] = std::move(text);
    reads_.clear();
    live_.fileChanged(file);
    return reads_[file] == 1 && (file == path_ || reads_[path_] == 0);
  }

  void expectSameAsFresh() {
    const Compilation fresh(path_, options_);
    EXPECT_TRUE(std::ranges::equal(live_.sources().files(), fresh.sources().files(), areSame));
    EXPECT_EQ(report(), describe(fresh.diagnostics(), fresh.sources()));
  }

  /// Edits are taken back about as often as they are made, so that faults do not pile up. Gives how
  /// many were quick.
  int editAtRandom(RandomEditor& editor, const std::vector<fs::path>& files, int edits) {
    std::vector<std::pair<fs::path, std::string>> undo;
    int quick = 0;
    for (int edit = 0; edit < edits && !testing::Test::HasFailure(); ++edit) {
      const bool hasErrors = live_.diagnostics().count(Severity::Error) > 0;
      const bool takesBack = !undo.empty() && editor.below(6) < (hasErrors ? 4 : 1);
      const fs::path file = takesBack ? undo.back().first : files[editor.below(files.size())];
      const std::string before = textOf(file);
      const std::string after = takesBack ? undo.back().second : editor.edited(before);
      if (takesBack) undo.pop_back();
      if (!takesBack) undo.emplace_back(file, before);

      SCOPED_TRACE(testing::Message() << "From:\n" << before << "\nTo:\n" << after);
      quick += write(file, after) ? 1 : 0;
      expectSameAsFresh();
    }
    return quick;
  }

 private:
  std::optional<std::string> read(const fs::path& file, std::size_t maxBytes) {
    ++reads_[file];
    const auto found = unsaved_.find(file);
    return found != unsaved_.end() ? found->second : readFile(file, maxBytes);
  }

  fs::path path_;
  std::map<fs::path, std::string> unsaved_;
  std::map<fs::path, int> reads_;
  CompileOptions options_;
  LiveBook live_;
};

TEST(LiveBook, AgreesWithAFreshCompilationOnRandomBooks) {
  const char* wanted = std::getenv("FF_BOOKS");
  const int books = wanted != nullptr ? std::stoi(wanted) : 40;
  constexpr int kEdits = 60;
  int quick = 0;
  for (int seed = 0; seed < books && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomEditor editor(seed);
    EditedBook editedBook("book.ff", {{"book.ff", editor.book()}}, seed % 3 == 0);
    editedBook.expectSameAsFresh();
    quick += editedBook.editAtRandom(editor, {"book.ff"}, kEdits);
  }
  EXPECT_GT(quick, books * kEdits * 2 / 3);
}

class LiveExample : public testing::TestWithParam<const char*> {};

TEST_P(LiveExample, AgreesWithAFreshCompilation) {
  constexpr int kEdits = 40;
  EditedBook editedBook(fs::path(FF_SOURCE_DIR) / "examples" / GetParam(), {});
  std::vector<fs::path> files;
  for (const SourceFile& file : editedBook.live().sources().files()) {
    if (file.library.empty() && file.text.find("\n== ") != std::string::npos)
      files.push_back(file.path);
  }
  RandomEditor editor(1);
  EXPECT_GT(editedBook.editAtRandom(editor, files, kEdits), kEdits / 2);
}

INSTANTIATE_TEST_SUITE_P(Examples, LiveExample,
                         testing::Values("duel.ff", "out-of-season/book.ff", "short-weight/book.ff",
                                         "toll-ring/book.ff", "tucking-in/book.ff"));

constexpr std::string_view kSmallBook = R"(~ use classic
~ var toll = 0
== gate
You stand at the gate.
* Go in -> hall
== hall
~ toll += 1
-> cellar
== cellar
~ win
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

TEST(LiveBook, FollowsAWritersEditsWithoutLoadingAgain) {
  struct Case {
    std::string_view from;
    std::string_view to;
    std::string_view said;
  };
  EditedBook editedBook("book.ff", {{"book.ff", std::string(kSmallBook)}});
  for (const auto& [from, to, said] : {
           Case{"the gate.", "the gate.\r\n\r\nIt rains.", ""},
           Case{"Go in", "Enter", ""},
           Case{"-> hall", "-> cellar", "nothing leads from the start to `hall`"},
           Case{"-> hall", "-> hal", "did you mean `hall`?"},
           Case{"~ toll += 1\n", "", "`toll` is never used"},
           Case{"+= 1", "+=", "book.ff:7:8"},
           Case{"== cellar", "== cellars", "did you mean `cellars`?"},
           Case{"-> cellar\n", "== stairs\n-> cellar\n", "play can run off the end of `hall`"},
       }) {
    SCOPED_TRACE(to);
    EXPECT_TRUE(editedBook.write("book.ff", replaced(kSmallBook, from, to)));
    EXPECT_NE(editedBook.report().find(said), std::string::npos) << editedBook.report();
    editedBook.expectSameAsFresh();
    EXPECT_TRUE(editedBook.write("book.ff", "\uFEFF" + std::string(kSmallBook)));
    EXPECT_EQ(editedBook.report(), "");
  }
}

TEST(LiveBook, FollowsAnEditOfTheDeclarationsThroughAllThatDependsOnIt) {
  const std::string book = R"(~ const DOOMED = true
~ item rope
~ def die()
    ~ if DOOMED
        ~ lose
~ def fall()
    ~ die()
== gate
-> hall
== hall
~ give(rope)
-> pit
== pit
~ if has(rope)
    ~ win
~ fall()
)";
  EditedBook editedBook("book.ff", {{"book.ff", book}});
  const std::string longer = "~ item _lamp\n~ stat LUCK = 7\n~ def _rest()\n    Ah.\n" + book;
  EXPECT_TRUE(editedBook.write("book.ff", longer));
  EXPECT_EQ(editedBook.report(), "");
  EXPECT_TRUE(editedBook.write("book.ff", replaced(longer, "true", "false")));
  EXPECT_NE(editedBook.report().find("dead-end in `pit`"), std::string::npos)
      << editedBook.report();
}

TEST(LiveBook, FollowsWhatBearsOnSectionsThatDoNotNameIt) {
  const std::string book = replaced(kSmallBook, "~ use classic\n", "") + "== vault\n~ end\n";
  EditedBook editedBook("book.ff", {{"book.ff", book}});
  for (const auto& [declaration, leadsToVault] : {
           std::pair("~ when toll > 0\n    -> vault\n", true),
           std::pair("~ var idle = 0\n~ when idle > 0\n    -> vault\n", false),
           std::pair("~ when visits(cellar) > 0\n    -> vault\n", true),
           std::pair("~ action dig \"Dig\"\n    -> vault\n", true),
           std::pair("~ use classic\n", false),
       }) {
    SCOPED_TRACE(declaration);
    EXPECT_TRUE(editedBook.write("book.ff", declaration + book));
    EXPECT_EQ(editedBook.report().find("unreachable-section") == std::string::npos, leadsToVault);
    editedBook.expectSameAsFresh();
  }
}

TEST(LiveBook, FollowsADeclarationThatIsHalfTypedAndThenMeansSomethingElse) {
  EditedBook editedBook("book.ff", {{"book.ff", std::string(kSmallBook)}});
  for (const std::string_view value : {"=", "= 1", "=", "= false", "=", "= 0"}) {
    SCOPED_TRACE(value);
    EXPECT_TRUE(editedBook.write("book.ff", replaced(kSmallBook, "= 0", value)));
    editedBook.expectSameAsFresh();
  }
}

TEST(LiveBook, FollowsADefaultThatBecomesAProcedure) {
  const std::string book = R"(~ use classic
~ def rest(hours: int = 1)
    {hours} pass.
~ def nap(hours: int = 1d4)
    {hours} pass.
== gate
~ rest()
-> hall
== hall
~ nap()
* Go on
    ~ win
)";
  EditedBook editedBook("book.ff", {{"book.ff", book}});
  for (const std::string& text : {replaced(book, "= 1)", "= 1d6)"), book}) {
    EXPECT_TRUE(editedBook.write("book.ff", text));
    editedBook.expectSameAsFresh();
  }
}

TEST(LiveBook, FollowsTheCallsOfASectionThatItLeavesOut) {
  // The `when` has a copy of its own, so only the last section needs the story's.
  const std::string book = R"(~ var gold = 0
~ def die()
    ~ lose
~ when gold > 3
    ~ die()
== gate
It rains.
-> hall
== hall
-> pit
== pit
~ die()
)";
  EditedBook editedBook("book.ff", {{"book.ff", book}});
  EXPECT_TRUE(editedBook.write("book.ff", replaced(book, "rains", "snows")));
  EXPECT_EQ(editedBook.report(), "");
}

TEST(LiveBook, ReportsALimitThatSectionsReachOnlyTogether) {
  const std::string book = replaced(replaced(kSmallBook, "~ win", "~ let row: list(int, 9)\n~ win"),
                                    "~ var toll", "~ var hoard: list(int, 2500000)\n~ var toll");
  EditedBook editedBook("book.ff", {{"book.ff", book}});
  editedBook.write("book.ff", replaced(book, "(int, 9)", "(int, 2500000)"));
  EXPECT_NE(editedBook.report().find("can take at most 16 MiB"), std::string::npos);
  editedBook.expectSameAsFresh();
}

TEST(LiveBook, StaysAsItWasIfTheMainFileCannotBeRead) {
  bool isGone = false;
  LiveBook live("book.ff", {.read = [&](const auto&...) -> std::string {
                  if (isGone) throw FileError("gone");
                  return "== gate\n";
                }});
  isGone = true;
  EXPECT_THROW(live.fileChanged("book.ff"), FileError);
  EXPECT_EQ(live.diagnostics().all().at(0).code, Code::DeadEnd);
}

}  // namespace
}  // namespace ff::test
