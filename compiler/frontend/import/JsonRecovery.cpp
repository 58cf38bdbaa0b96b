#include "compiler/frontend/import/JsonRecovery.h"

#include <algorithm>

#include "compiler/frontend/source/Sources.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::json {
namespace {

bool startsWithAnyOf(std::string_view text, std::string_view marks) {
  return !text.empty() && marks.find(text.front()) != std::string_view::npos;
}

bool startsWithQuote(std::string_view text) {
  return !text.empty() && std::u32string_view(U"\"'`‘’“”„«»").find(unicode::first(text).code) !=
                              std::u32string_view::npos;
}

bool startsWithComment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*") || text.starts_with('#');
}

std::string_view afterComment(std::string_view text) {
  if (!text.starts_with("/*")) return text.substr(lengthOfLine(text));
  const std::size_t end = text.find("*/", 2);
  return text.substr(end == std::string_view::npos ? text.size() : end + 2);
}

/// A field's name and its colon, with or without quotes.
bool startsWithName(std::string_view text) {
  constexpr std::size_t kLongestName = 200;
  const std::size_t colon = text.substr(0, kLongestName).find(':');
  if (colon == std::string_view::npos || colon == 0) return false;
  const std::string_view name = unicode::trimEnd(text.substr(0, colon));
  if (!startsWithQuote(name)) return name.find_first_of(" \t\r\n,\"{}[]") == std::string_view::npos;
  const std::string_view closing = name.substr(name.size() - unicode::last(name).size);
  return name.size() > closing.size() && startsWithQuote(closing) &&
         std::ranges::count(name, '"') <= 2;
}

/// Whether a quote with this after it ends its text, rather than standing inside it.
bool canFollowText(std::string_view text, bool isInList) {
  const std::string_view next = unicode::trimStart(text);
  if (next.empty() || startsWithAnyOf(next, ":]}") || startsWithComment(next)) return true;
  if (!next.starts_with(',')) return startsWithQuote(next) && startsWithName(next);
  const std::string_view entry = unicode::trimStart(next.substr(1));
  return isInList || entry.empty() || startsWithAnyOf(entry, ",]}") || startsWithName(entry) ||
         startsWithComment(entry);
}

class Skipper {
 public:
  explicit Skipper(const ParseFailure& failure)
      : failure_(failure),
        rest_(failure.file.text.substr(failure.accepted)),
        after_(failure.after) {}

  Resumption skip() {
    if (failure_.opening.text.empty()) return skipOutsideBrackets();
    const char last = failure_.file.text[failure_.accepted - 1];
    const bool followsText = last == '"';
    const std::string_view gap = rest_.substr(0, rest_.size() - unicode::trimStart(rest_).size());
    rest_.remove_prefix(gap.size());
    const bool followsSeparator = failure_.isSeparated || takeSeparator();
    const bool goesOn = followsText ? lengthOfLine(gap) == gap.size()
                                    : isDigit(last) && !rest_.starts_with('"') && gap.empty();
    if (goesOn && !followsSeparator && after_ == ParseFailure::After::Value && continuesValue()) {
      followsText ? skipText() : skipToken(false);
      Resumption next = resume(ParseFailure::After::Value);
      next.spoilsLastValue = true;
      return next;
    }
    while (!rest_.empty() && startsWithAnyOf(rest_, ",:")) {
      // It follows a field's name that was taken for a value.
      isUnsure_ |= rest_.front() == ':' && after_ == ParseFailure::After::Value;
      rest_ = unicode::trimStart(rest_.substr(1));
      if (isUnsure_) return resume(ParseFailure::After::Key);
    }
    return skipEntry(followsSeparator);
  }

 private:
  bool isInList() const { return failure_.opening.text == "["; }
  std::size_t position() const { return failure_.file.text.size() - rest_.size(); }

  /// A text that is not closed has taken its comma with it.
  Resumption resume(ParseFailure::After after) const {
    return {position(), isUnclosed_ ? ParseFailure::After::Opening : after, isUnsure_, hasSkipped_};
  }

  bool takeSeparator() {
    if (after_ == ParseFailure::After::Opening ||
        !rest_.starts_with(after_ == ParseFailure::After::Key ? ':' : ','))
      return false;
    rest_ = unicode::trimStart(rest_.substr(1));
    return true;
  }

  /// A comma is missing instead, if another entry follows.
  bool continuesValue() const {
    return !rest_.empty() && !startsWithAnyOf(rest_, ":{}[]") && !startsWithComment(rest_) &&
           !(rest_.starts_with('"') && (isInList() || startsWithName(rest_))) &&
           !rest_.starts_with(',');
  }

  Resumption skipOutsideBrackets() {
    rest_ = unicode::trimStart(rest_);
    if (startsWithComment(rest_)) {
      skipComments();
      return resume(after_);
    }
    // Before the adventure, only a brace that starts a line is likely to be its own.
    if (after_ == ParseFailure::After::Opening) {
      rest_.remove_prefix(std::min(rest_.find("\n{"), rest_.size()));
    } else {
      rest_.remove_prefix(std::min(rest_.find('"'), rest_.size()));
    }
    isUnsure_ = true;
    return resume(ParseFailure::After::Opening);
  }

  /// Comments leave a comma or a colon to come, if none has been passed.
  Resumption skipEntry(bool followsSeparator) {
    skipComments();
    if (!followsSeparator) takeSeparator();
    if (rest_.empty() || startsWithAnyOf(rest_, "]}")) return resume(ParseFailure::After::Opening);
    const bool wantsName = !isInList() && after_ != ParseFailure::After::Key;
    if (startsWithAnyOf(rest_, "{[")) {
      isUnsure_ |= wantsName;
      return resume(ParseFailure::After::Key);
    }
    // The parser stopped at a missing or extra sign, and has yet to try what follows.
    if (!hasTriedToken(followsSeparator))
      return resume(wantsName ? ParseFailure::After::Opening : ParseFailure::After::Key);

    skipToken(wantsName);
    if (!wantsName || !unicode::trimStart(rest_).starts_with(':'))
      return resume(ParseFailure::After::Value);
    rest_ = unicode::trimStart(rest_).substr(1);
    return resume(ParseFailure::After::Key);
  }

  bool hasTriedToken(bool followsSeparator) const {
    const std::string_view passed =
        failure_.file.text.substr(failure_.accepted, position() - failure_.accepted);
    const auto signs = std::ranges::count_if(passed, [](char byte) {
      return std::string_view(" \t\r\n").find(byte) == std::string_view::npos;
    });
    return after_ == ParseFailure::After::Opening || failure_.isSeparated
               ? signs == 0
               : followsSeparator && signs == 1;
  }

  void skipComments() {
    while (startsWithComment(rest_)) rest_ = unicode::trimStart(afterComment(rest_));
  }

  void skipToken(bool isName) {
    hasSkipped_ = true;
    const bool isQuoted = startsWithQuote(rest_);
    rest_.remove_prefix(unicode::first(rest_).size);
    if (isQuoted) return skipText();
    rest_.remove_prefix(
        std::min(rest_.find_first_of(isName ? ":,{}[]\r\n" : ",}]\r\n"), rest_.size()));
  }

  /// To the quote that ends a text, or to the end of a line if the next one goes on with the JSON.
  void skipText() {
    bool hasBracket = false;
    while (!rest_.empty()) {
      if (startsWithAnyOf(rest_, "\r\n")) {
        rest_ = unicode::trimStart(rest_);
        if (startsWithAnyOf(rest_, "{}[]") ||
            (rest_.starts_with('"') && (isInList() || startsWithName(rest_))))
          break;
        continue;
      }
      const bool isQuote = startsWithQuote(rest_);
      hasBracket |= startsWithAnyOf(rest_, "{}[]");
      const bool isEscape = rest_.starts_with("\\\"") || rest_.starts_with("\\\\");
      rest_.remove_prefix(isEscape ? 2 : unicode::first(rest_).size);
      if (isQuote && canFollowText(rest_, isInList())) return;
    }
    isUnsure_ |= hasBracket || rest_.empty();
    isUnclosed_ = true;
  }

  const ParseFailure& failure_;
  std::string_view rest_;
  ParseFailure::After after_;
  bool isUnsure_ = false;
  bool isUnclosed_ = false;
  bool hasSkipped_ = false;
};

}  // namespace

Resumption findResumption(const ParseFailure& failure) { return Skipper(failure).skip(); }

}  // namespace ff::json
