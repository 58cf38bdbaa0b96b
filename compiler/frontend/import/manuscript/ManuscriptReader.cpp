#include "compiler/frontend/import/manuscript/ManuscriptReader.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "compiler/frontend/import/manuscript/BookWriter.h"
#include "compiler/frontend/import/manuscript/Findings.h"
#include "compiler/frontend/import/manuscript/Links.h"
#include "compiler/frontend/import/manuscript/Puzzles.h"
#include "compiler/frontend/import/manuscript/Sections.h"
#include "compiler/frontend/import/manuscript/TitlePage.h"
#include "compiler/frontend/import/manuscript/Unwrap.h"
#include "compiler/frontend/import/manuscript/formats/Formats.h"
#include "compiler/frontend/locale/Language.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

/// A recipe or a report has numbered parts too, and may refer to one. But its first does not lead
/// on, and nor do most.
bool isGamebook(const Manuscript& book) {
  std::unordered_set<std::string_view> names;
  for (const Section& section : book.sections) names.insert(section.name.text);
  std::size_t sound = 0;
  std::size_t dangling = 0;
  bool hasPhrase = false;
  bool startLeadsOn = false;
  for (const Section& section : book.sections) {
    startLeadsOn |= section.name.text == book.start && section.hasWayOn();
    for (const Block& block : section.blocks) {
      hasPhrase |=
          std::ranges::count(block.reading.mentions, Mention::Cue::Phrase, &Mention::cue) > 0;
      for (const Link& link : block.links) ++(names.contains(link.target) ? sound : dangling);
    }
  }
  if (!hasPhrase && (sound == 0 || sound < dangling)) return false;
  return startLeadsOn || (sound + dangling) * 2 >= book.sections.size();
}

/// Only a section's last words count, since a story may speak of its end long before.
void findDeclaredEndings(Manuscript& book) {
  constexpr std::size_t kLastBlocks = 3;
  for (Section& section : book.sections) {
    for (const Block& block :
         section.blocks | std::views::reverse | std::views::take(kLastBlocks)) {
      section.saysEnd |= block.paragraph.kind == Paragraph::Kind::Victory ||
                         block.paragraph.kind == Paragraph::Kind::Defeat;
      for (const Sentence& sentence : block.reading.sentences) {
        section.saysEnd = section.saysEnd ||
                          (!sentence.isExample &&
                           saysStoryEnds(block.paragraph.textOf(sentence.span), book.spoken.all));
      }
    }
  }
}

/// A word processor's language is often only its default, so the book's own words come first.
/// English goes without saying.
std::string languageOf(const Document& document, const Spoken& spoken) {
  const std::string stated = readLanguageTag(document.language).value_or("");
  const std::string base(baseOf(stated));
  const std::string_view found = languages()[spoken.main].tag;
  if (base == found || spoken.isSure) {
    if (found == ff::kEnglish) return "";
    return base == found ? stated : std::string(found);
  }
  // `zxx` is what a file says when spelling is not to be checked.
  const bool isKnown = std::ranges::count(languages(), base, &Language::tag) > 0;
  return isKnown || base == "zxx" ? "" : stated;
}

ast::File refuseAsNoGamebook(const Manuscript& book, SourceRange top, Diagnostics& diagnostics) {
  diagnostics.report(
      Code::NoSections, top, "this is not a gamebook that ffc can read: {}",
      book.sections.empty()
          ? "it has no numbered sections; begin each with its number, on a line of its own"
          : "its numbered parts do not lead to one another; write links such as “turn to 12”");
  return {.isDamaged = true};
}

ast::File readDocument(Document document, Excerpt source, Diagnostics& diagnostics) {
  const SourceRange top = source.slice(0, 0).range();
  std::vector<Paragraph> paragraphs = unwrap(std::move(document.paragraphs));
  if (std::ranges::any_of(paragraphs, [](const Paragraph& each) {
        return each.text.size() > kMaxParagraphBytes;
      })) {
    diagnostics.report(Code::Limit, top,
                       "this file has a paragraph of more than {} MiB; split that up",
                       kMaxParagraphBytes / kMebibyte);
    return {.isDamaged = true};
  }
  Manuscript book{
      .title = document.title, .author = document.author, .spoken = languagesOf(paragraphs)};
  book.language = languageOf(document, book.spoken);
  std::vector<Block> blocks;
  blocks.reserve(paragraphs.size());
  for (Paragraph& paragraph : paragraphs) {
    Reading reading = readParagraph(paragraph, book.spoken.all);
    blocks.push_back({std::move(paragraph), std::move(reading)});
  }

  divideIntoSections(std::move(blocks), book);
  if (!book.sections.empty()) findLinks(book, diagnostics);
  if (!isGamebook(book)) return refuseAsNoGamebook(book, top, diagnostics);
  readTitlePage(book);
  findDeclaredEndings(book);
  findAnswers(book, diagnostics);
  reportSkippedNumbers(book, diagnostics);
  listEndings(book, diagnostics);

  ast::File file = writeBook(book, source.range());
  file.pictures = std::move(document.pictures);
  return file;
}

/// Gives each paragraph a line of a new source file, and its place there.
Excerpt transcribe(Document& document, const PackedInput& input) {
  std::string text;
  for (const Paragraph& paragraph : document.paragraphs) text.append(paragraph.text).append("\n");
  const Excerpt source = input.addTranscript(std::move(text));
  std::uint32_t offset = source.offset;
  for (Paragraph& paragraph : document.paragraphs) {
    for (Paragraph::Run& run : paragraph.runs) run.origin = offset + run.begin;
    paragraph.picture.range = {offset, static_cast<std::uint32_t>(offset + paragraph.text.size())};
    offset += paragraph.text.size() + 1;
  }
  return source;
}

ast::File refuseFile(const BadDocument& fault, SourceRange top, Diagnostics& diagnostics) {
  diagnostics.report(fault.code, top, "this file {}", fault.what());
  return {.isDamaged = true};
}

ast::File readPacked(Document (*parse)(std::string_view), const PackedInput& input) {
  Document document;
  try {
    document = parse(input.bytes);
  } catch (const BadDocument& fault) {
    return refuseFile(fault, input.addTranscript("").range(), input.diagnostics);
  }
  const Excerpt source = transcribe(document, input);
  return readDocument(std::move(document), source, input.diagnostics);
}

ast::File readUnpacked(Document (*parse)(Excerpt), const ImportInput& input) {
  try {
    return readDocument(parse(input.file), input.file, input.diagnostics);
  } catch (const BadDocument& fault) {
    return refuseFile(fault, input.file.slice(0, 0).range(), input.diagnostics);
  }
}

}  // namespace

bool isInBookLanguage(std::string_view text) {
  bool hasHeading = false;
  bool hasStatement = false;
  for (; !text.empty(); text.remove_prefix(lengthOfLineEnd(text))) {
    const std::string_view line = unicode::trim(text.substr(0, lengthOfLine(text)));
    text.remove_prefix(lengthOfLine(text));
    hasHeading |= (line.starts_with("==") && line.rfind("==") == 0) || line.starts_with("~ use ");
    hasStatement |=
        line.starts_with("~ ") && line[2] >= 'a' && line[2] <= 'z' && !line.ends_with('~');
  }
  return hasHeading && hasStatement;
}

ast::File readDocx(const PackedInput& input) { return readPacked(parseDocx, input); }
ast::File readOdt(const PackedInput& input) { return readPacked(parseOdt, input); }
ast::File readMarkdown(const ImportInput& input) { return readUnpacked(parseMarkdown, input); }
ast::File readText(const ImportInput& input) { return readUnpacked(parseText, input); }

}  // namespace ff::manuscript
