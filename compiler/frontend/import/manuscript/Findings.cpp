#include "compiler/frontend/import/manuscript/Findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler/frontend/import/manuscript/TextWriter.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

constexpr std::size_t kMaxQuotedCharacters = 300;

std::string sentenceIn(std::string_view text, std::size_t at) {
  const std::vector<Token> tokens = tokenize(text);
  for (const TokenView sentence : sentencesOf(tokens)) {
    const Span span = sentence.span();
    if (span.end > at) return shortened(text.substr(span.begin, span.size()), kMaxQuotedCharacters);
  }
  return "";
}

/// The sentence of a transcript that holds a place. Only the text near it is read.
std::string sentenceAt(std::uint32_t offset, const Sources& sources) {
  const Excerpt line = sources.lineAround(offset);
  const std::size_t at = std::min<std::size_t>(offset - line.offset, line.text.size());
  std::size_t start = at - std::min(at, kMaxQuotedCharacters);
  while (start > 0 && start < at &&
         unicode::first(line.text.substr(start)).code == unicode::kReplacement)
    ++start;
  return sentenceIn(line.text.substr(start, 4 * kMaxQuotedCharacters), at - start);
}

/// The first words after a section's number.
std::string openingAfter(SourceRange number, const Sources& sources) {
  const SourceFile& file = sources.fileAt(number.end);
  const Excerpt rest = file.whole().slice(number.end - file.offset, 4 * kMaxQuotedCharacters);
  const std::vector<Token> tokens = tokenize(rest.text);
  const auto word = std::ranges::find_if(
      tokens, [](const Token& token) { return token.isWord() || token.isMark(kQuotes); });
  if (word == tokens.end()) return "";
  const std::string_view words = rest.text.substr(word->span.begin);
  return sentenceIn(words.substr(0, lengthOfLine(words)), 0);
}

bool isAboutHeading(Code code) {
  return code == Code::UnreachableSection || code == Code::NoEnding ||
         code == Code::DuplicateSection || code == Code::SkippedNumber ||
         code == Code::NeverReached;
}

void quote(Diagnostic& diagnostic, const std::string& where, const Sources& sources) {
  const bool isHeading = isAboutHeading(diagnostic.code);
  const std::string words = isHeading ? openingAfter(diagnostic.range, sources)
                                      : sentenceAt(diagnostic.range.begin, sources);
  if (!words.empty()) {
    diagnostic.details.insert(
        diagnostic.details.begin(),
        fmt::format("{} {}: “{}”", where, isHeading ? "begins" : "says", words));
  }
  if (diagnostic.code != Code::DuplicateSection || !diagnostic.note) return;
  diagnostic.details.push_back(
      fmt::format("the first one begins: “{}”", openingAfter(diagnostic.note->range, sources)));
  diagnostic.note.reset();
}

/// The name that a message gives between its first backticks.
std::string nameInMessage(const Diagnostic& diagnostic) {
  const std::size_t begin = diagnostic.message.find('`') + 1;
  return diagnostic.message.substr(begin, diagnostic.message.find("`;", begin) - begin);
}

}  // namespace

void reportSkippedNumbers(const Manuscript& book, Diagnostics& diagnostics) {
  // A book with more gaps than this was hardly meant to have none, so it gets one warning.
  constexpr std::size_t kMostGapsApart = 10;
  std::map<std::uint32_t, SourceRange> headings;
  for (const Section& section : book.sections) {
    if (section.number) headings.emplace(*section.number, section.name.range);
  }
  std::vector<std::string> gaps;
  std::vector<SourceRange> places;
  std::optional<std::uint32_t> expected;
  for (const auto& [number, range] : headings) {
    if (expected && number > *expected) {
      gaps.push_back(number == *expected + 1 ? std::to_string(*expected)
                                             : fmt::format("{}–{}", *expected, number - 1));
      places.push_back(range);
    }
    expected = number + 1;
  }
  if (gaps.size() > kMostGapsApart) gaps = {fmt::format("{}", fmt::join(gaps, ", "))};
  for (std::size_t index = 0; index < gaps.size(); ++index) {
    diagnostics.report(Code::SkippedNumber, places[index],
                       "the numbering skips {}; if a section is there, mark its number as the "
                       "others are marked",
                       gaps[index]);
  }
}

void listEndings(const Manuscript& book, Diagnostics& diagnostics) {
  std::vector<std::string_view> endings;
  std::vector<std::string_view> partial;
  std::optional<SourceRange> first;
  for (const Section& section : book.sections) {
    if (section.hasWayOn() && !section.saysEnd) continue;
    (section.hasWayOn() ? partial : endings).emplace_back(section.name.text);
    first = first.value_or(section.name.range);
  }
  if (!first) return;
  std::string& message =
      diagnostics.report(Code::Endings, *first, "of the book's {} sections, ", book.sections.size())
          .message;
  if (endings.empty()) message += "all have a way on";
  if (endings.size() == 1) message += fmt::format("1 is an ending: {}", endings.front());
  if (endings.size() > 1)
    message += fmt::format("{} are endings: {}", endings.size(), fmt::join(endings, ", "));
  if (!partial.empty())
    message +=
        fmt::format("; the text says that the story can end in {}", fmt::join(partial, ", "));
}

void reword(Diagnostic& diagnostic, const Sources& sources) {
  // Its author has not asked for the language, and has made no mistake.
  if (diagnostic.code == Code::NoCatalogue) diagnostic.severity = Severity::Note;
  diagnostic.message = withPlainSectionNames(diagnostic.message);
  if (diagnostic.code == Code::Endings) return;
  const std::string where = diagnostic.section
                                ? "section " + withPlainSectionNames(*diagnostic.section)
                                : "the introduction";
  if (diagnostic.code == Code::DanglingSection) {
    const std::string target = nameInMessage(diagnostic);
    diagnostic.replacement.reset();
    diagnostic.message = fmt::format(
        "{} sends the reader to `{}`, which does not exist; write that section, or correct the {}",
        where, target, target.starts_with('#') ? "link" : "number");
  } else if (diagnostic.code == Code::DuplicateSection) {
    diagnostic.message =
        fmt::format("the number `{}` is used twice; give one of its sections another",
                    nameInMessage(diagnostic));
  } else if (diagnostic.code == Code::LinkMismatch || diagnostic.code == Code::BadPicture) {
    diagnostic.message = fmt::format("in {}, {}", where, diagnostic.message);
  }
  const bool hasPlace = diagnostic.range.end > diagnostic.range.begin;
  if (hasPlace && sources.fileAt(diagnostic.range.begin).isTranscript)
    quote(diagnostic, where, sources);
}

}  // namespace ff::manuscript
