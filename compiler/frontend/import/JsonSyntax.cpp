#include "compiler/frontend/import/JsonSyntax.h"

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::json {
namespace {

using After = ParseFailure::After;

constexpr std::size_t kLongestQuotedWord = 40;

bool isOneOf(char32_t code, std::u32string_view codes) {
  return codes.find(code) != std::u32string_view::npos;
}

Excerpt skipSpaces(Excerpt rest) {
  return rest.slice(std::min(rest.text.find_first_not_of(" \t\r\n"), rest.text.size()));
}

Excerpt firstCharacter(Excerpt rest) { return rest.slice(0, unicode::first(rest.text).size); }

Excerpt firstWord(Excerpt rest) {
  const std::size_t size = rest.text.find_first_of(" \t\r\n,:{}[]\"", 1);
  return std::min(size, rest.text.size()) > kLongestQuotedWord ? firstCharacter(rest)
                                                               : rest.slice(0, size);
}

Diagnostic fault(Excerpt where, std::string_view message) {
  return {Code::Syntax, where.range(), "{}", message};
}

class JsonExplainer {
 public:
  explicit JsonExplainer(const ParseFailure& failure)
      : failure_(failure), rest_(skipSpaces(failure.file.slice(failure.accepted))) {
    const bool wantsSeparator = failure.after != After::Opening && !failure.opening.text.empty();
    if (failure.isSeparated) separator_ = lastAccepted();
    if (wantsSeparator && !failure.isSeparated &&
        rest_.text.starts_with(failure.after == After::Key ? ':' : ',')) {
      separator_ = rest_.slice(0, 1);
      rest_ = skipSpaces(rest_.slice(1));
    }
  }

  Diagnostic explain() const {
    if (rest_.text.empty()) return earlyEnd();
    if (rest_.text.starts_with("//") || rest_.text.starts_with("/*") ||
        rest_.text.starts_with('#')) {
      return fault(firstWord(rest_), "JSON has no comments; remove this one");
    }
    if (unicode::isBlank(next()) || next() < ' ') {
      return {Code::Syntax, firstCharacter(rest_).range(),
              "JSON does not allow the invisible character U+{:04X} here; replace it with a plain "
              "space",
              std::uint32_t{next()}};
    }
    if (failure_.after != After::Opening && separator_.text.empty()) return missingSeparator();
    if (failure_.opening.text.empty()) {
      return fault(firstWord(rest_),
                   "a JSON adventure starts with `{`; remove what comes before it, or check that "
                   "this is the right file");
    }
    if (next() == '"') return badString();
    if (isOneOf(next(), U"'`‘’“”„«»")) {
      return fault(firstCharacter(rest_),
                   R"(JSON needs straight double quotes; write `"` at both ends of this text)");
    }
    return isOneOf(next(), U",:]}") ? missingValue() : bareWord();
  }

 private:
  char32_t next() const { return unicode::first(rest_.text).code; }
  bool isInObject() const { return failure_.opening.text == "{"; }
  char closing() const { return isInObject() ? '}' : ']'; }
  Excerpt lastAccepted() const { return failure_.file.slice(failure_.accepted - 1, 1); }

  Diagnostic earlyEnd() const {
    if (failure_.opening.text.empty())
      return fault(rest_, "the file is empty; write an adventure between `{` and `}`");
    return {Code::Syntax, failure_.opening.range(),
            "the file ends before this `{}` is closed; add the missing `{}`", failure_.opening.text,
            closing()};
  }

  Diagnostic missingSeparator() const {
    const Excerpt last = lastAccepted();
    if (failure_.opening.text.empty()) {
      return fault(firstCharacter(rest_),
                   "there is more after the adventure has ended; remove it, or look for a `}` too "
                   "many above");
    }
    if (failure_.after == After::Key)
      return fault(firstCharacter(rest_), "a colon must follow a field's name; add `:`");
    if (isOneOf(next(), U"]}")) return wrongClosing();

    const std::string_view gap =
        failure_.file.text.substr(failure_.accepted, rest_.offset - last.range().end);
    if (isDigit(last.text.front()) && gap.empty() && next() != '"') {
      const std::size_t start =
          failure_.file.text.find_last_not_of("+-.0123456789", failure_.accepted - 1) + 1;
      return badNumber(firstWord(failure_.file.slice(start)));
    }
    if (last.text == "\"" && gap.find_first_of("\r\n") == std::string_view::npos && next() != '"') {
      return fault(
          last,
          R"(this quote ends the text, but more follows; write `\"` for a quote inside a text, or add a comma)");
    }
    return fault(last, "a comma is missing after this; add `,`");
  }

  Diagnostic wrongClosing() const {
    return Diagnostic(Code::Syntax, rest_.slice(0, 1).range(),
                      "this `{}` does not match the `{}` that is open; close that with `{}`",
                      rest_.text.front(), failure_.opening.text, closing())
        .addNote(failure_.opening.range(), "it opens here");
  }

  Diagnostic missingValue() const {
    const bool closes = isOneOf(next(), U"]}");
    if (failure_.after == After::Key)
      return fault(separator_, "this field has no value; write one after the colon");
    if (closes && failure_.after == After::Opening) return wrongClosing();
    if (closes) return fault(separator_, "JSON allows no comma after the last entry; remove it");
    return {Code::Syntax, rest_.slice(0, 1).range(), "this `{}` does not belong here; remove it",
            rest_.text.front()};
  }

  Diagnostic badString() const {
    const Excerpt culprit = failure_.file.slice(failure_.read - 1, 1);
    if (culprit.text == "\n" || culprit.text == "\r") {
      return fault(
          rest_.slice(0, 1),
          R"(this text is not closed on its line; add the closing `"`, or write `\n` for a line break)");
    }
    if (unicode::first(culprit.text).code < ' ') {
      return fault(culprit, "a text cannot hold a tab or another control character; use a space");
    }
    if (failure_.read == failure_.file.text.size()) {
      return fault(rest_.slice(0, 1),
                   R"(the file ends before this text is closed; add the closing `"`)");
    }
    return fault(
        failure_.file.slice(failure_.file.text.rfind('\\', failure_.read - 1), 1),
        R"(JSON cannot read what follows this backslash; type the character itself, or write `\\` to show a backslash)");
  }

  Diagnostic bareWord() const {
    const Excerpt word = firstWord(rest_);
    if (isInObject() && failure_.after != After::Key) {
      return fault(word, isOneOf(next(), U"{[")
                             ? R"(a field needs a name; write one before this, like `"name":`)"
                             : "a field's name needs double quotes; put them around it");
    }
    if (isOneOf(next(), U"+-.0123456789")) return badNumber(word);
    return {Code::Syntax, word.range(),
            "`{}` is not a JSON value; put a text in double quotes, and write `true`, `false` and "
            "`null` in small letters",
            word.text};
  }

  static Diagnostic badNumber(Excerpt word) {
    return {
        Code::Syntax, word.range(),
        "JSON cannot read `{}` as a number; write it like `2` or `-2`, or put it in double quotes",
        word.text};
  }

  const ParseFailure& failure_;
  /// From the first thing that does not fit.
  Excerpt rest_;
  /// The comma or colon before that, if one belongs there and is there.
  Excerpt separator_;
};

}  // namespace

Diagnostic explain(const ParseFailure& failure) { return JsonExplainer(failure).explain(); }

}  // namespace ff::json
