#include "compiler/frontend/import/folder/ChoiceLine.h"

#include <algorithm>

#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Unicode.h"

namespace ff::folder {
namespace {

constexpr std::array<std::string_view, 3> kMarks = {"condition", "test", "result"};

class ChoiceReader {
 public:
  explicit ChoiceReader(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  ChoiceLine read(const Entry& entry) {
    const Excerpt line = entry.value;
    std::size_t wordsStart = 0;
    for (std::size_t open = line.text.find('{'); open != std::string_view::npos;
         open = line.text.find('{', open + 1)) {
      const std::size_t end = std::min(line.text.find_first_of("{}", open + 1), line.text.size());
      const bool isClosed = line.text.substr(end).starts_with('}');
      if (!readMark(line.slice(open + 1, end - open - 1), isClosed)) continue;
      addWords(line.slice(wordsStart, open - wordsStart));
      wordsStart = isClosed ? end + 1 : end;
    }
    addWords(line.slice(wordsStart));
    trimEndOfWords();
    if (!hasBadMark_) checkWhole(entry.range);
    return std::move(choice_);
  }

 private:
  /// False if the braces are just part of the text.
  bool readMark(Excerpt inside, bool isClosed) {
    const std::size_t colon = inside.text.find(':');
    if (colon == std::string_view::npos) return false;
    const Excerpt word = trimmed(inside.slice(0, colon));
    const std::string kind = unicode::folded(word.text);
    const std::optional<std::string> guess = Speller(kind).considerAll(kMarks).guess();
    const Excerpt name = trimmed(inside.slice(colon + 1));

    if (std::ranges::count(kMarks, kind) == 0) {
      if (guess) refuse(word, fmt::format("a choice has no mark `{}`", kind)).suggest(guess);
      return guess.has_value();
    }
    std::optional<Excerpt>& mark = markOf(kind);
    if (!isClosed) {
      refuse(inside, "this mark is never closed; add `}` after its name");
    } else if (name.text.empty()) {
      refuse(inside, fmt::format("this mark names no {}; write one after the colon", kind));
    } else if (mark) {
      refuse(inside, fmt::format("a choice can have only one {}; remove the other", kind));
    } else {
      mark = name;
    }
    return true;
  }

  std::optional<Excerpt>& markOf(std::string_view kind) {
    if (kind == "condition") return choice_.condition;
    return kind == "test" ? choice_.test : choice_.result;
  }

  /// Taking out a mark leaves no double space behind.
  void addWords(Excerpt words) {
    if (choice_.words.empty() || unicode::isBlank(unicode::last(choice_.words.back().text).code))
      words = words.narrowedTo(unicode::trimStart(words.text));
    if (!words.text.empty()) choice_.words.push_back(words);
  }

  void trimEndOfWords() {
    std::vector<Excerpt>& words = choice_.words;
    if (!words.empty()) words.back().text = unicode::trimEnd(words.back().text);
  }

  void checkWhole(SourceRange range) {
    if (choice_.words.empty())
      diagnostics_.report(Code::Syntax, range, "this choice has no text; write what it offers");
    if (choice_.test && choice_.result) {
      refuse(*choice_.result, "a choice has a test or a result, not both; remove one");
    } else if (!choice_.test && !choice_.result) {
      diagnostics_.report(Code::Syntax, range,
                          "this choice leads nowhere; add `{{result: name}}` or `{{test: name}}` "
                          "on the same line");
    }
  }

  Diagnostic& refuse(Excerpt where, std::string_view message) {
    hasBadMark_ = true;
    return diagnostics_.report(Code::Syntax, where.range(), "{}", message);
  }

  Diagnostics& diagnostics_;
  ChoiceLine choice_;
  bool hasBadMark_ = false;
};

}  // namespace

ChoiceLine readChoiceLine(const Entry& entry, Diagnostics& diagnostics) {
  return ChoiceReader(diagnostics).read(entry);
}

}  // namespace ff::folder
