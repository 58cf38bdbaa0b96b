#include "compiler/driver/live/IncrementalCompiler.h"

#include <algorithm>
#include <utility>

#include "compiler/analysis/lint/Lints.h"
#include "compiler/driver/BookFolder.h"
#include "compiler/driver/Catalogues.h"
#include "compiler/driver/Encoding.h"
#include "compiler/driver/LibraryDiagnostics.h"
#include "compiler/driver/PictureFinder.h"
#include "compiler/driver/SourceFormat.h"
#include "compiler/driver/live/Edit.h"
#include "compiler/frontend/library/Library.h"
#include "compiler/frontend/sema/Check.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/Splice.h"
#include "compiler/frontend/syntax/BookReader.h"

namespace ff::live {

namespace fs = std::filesystem;

namespace {

/// Of each file that has sections, the text from its first.
std::vector<Excerpt> storiesIn(const Outline& outline, const Sources& sources) {
  std::vector<Excerpt> stories;
  std::uint32_t end = 0;
  for (const Outline::Section& section : outline.sections()) {
    if (section.extent.begin < end) continue;
    const SourceFile& file = sources.fileAt(section.extent.begin);
    stories.push_back(file.whole().slice(section.extent.begin - file.offset));
    end = file.whole().range().end;
  }
  return stories;
}

}  // namespace

// ---- Following the files

bool IncrementalCompiler::load(const fs::path& path) {
  const fs::path mainFile = mainFileOf(path, options_.read.tree());
  if (formatOf(mainFile).value_or(SourceFormat::Book) != SourceFormat::Book) return false;
  std::vector<Excerpt> stories;
  declarations_ = loadDeclarations(path, options_.read, sources_, loadDiagnostics_, stories);
  if (!needsOnlyBuiltInCatalogues(declarations_, sources_, options_.read.tree())) return false;

  ParsedSections parsed;
  for (const Excerpt& story : stories) read(story, parsed);
  if (parsed.file.sections.empty() || !canCompilePartially(parsed)) return false;
  table_.replace({}, parsed.file.sections, {}, 0);
  return compile(std::move(parsed), {0, table_.entries().size()});
}

bool IncrementalCompiler::update(const fs::path& file) {
  const auto source = std::ranges::find_if(sources_.files(), [&](const SourceFile& each) {
    return each.library.empty() && each.path == file;
  });
  if (hasGivenUp_ || source == sources_.files().end()) return false;
  std::optional<std::string> text = readAgain(*source);
  if (!text) return false;

  const SourceRange edit = findEdit(source->whole(), *text);
  if (edit.begin == edit.end && text->size() == source->text.size()) return true;
  const std::optional<SectionTable::SectionSpan> span =
      table_.spanAround(edit, source->whole().range());
  return span ? updateSections(*source, std::move(*text), *span)
              : updateDeclarations(*source, std::move(*text));
}

bool IncrementalCompiler::updateSections(const SourceFile& source, std::string text,
                                         SectionTable::SectionSpan span) {
  const SourceRange whole = source.whole().range();
  const std::int64_t growth = std::ssize(text) - std::ssize(source.text);
  const auto old = std::span(table_.outline().sections()).subspan(span.first, span.count);
  const SourceRange replaced{old.front().extent.begin, old.back().extent.end};
  const Excerpt replacement = Excerpt{text, source.offset}.slice(
      replaced.begin - source.offset, replaced.end - replaced.begin + growth);
  if (findBadByte(replacement.text)) return false;
  ParsedSections parsed;
  read(replacement, parsed);
  if (!canCompilePartially(parsed)) return false;

  sources_.replace(replaced, std::move(text));
  table_.replace(span, parsed.file.sections, whole, growth);
  const SectionTable::SectionSpan fresh{span.first, parsed.file.sections.size()};
  return recompile(std::move(parsed), fresh);
}

/// All the declarations are loaded anew, and the summaries kept if the sections are the same.
bool IncrementalCompiler::updateDeclarations(const SourceFile& source, std::string text) {
  const auto read = [&](const fs::path& path, std::size_t maxBytes) -> std::optional<std::string> {
    if (path != source.path || text.size() > maxBytes) return options_.read(path, maxBytes);
    return std::move(text);
  };
  Sources sources;
  Diagnostics faults;
  std::vector<Excerpt> stories;
  ast::Book declarations = loadDeclarations(sources_.files().front().path,
                                            {read, options_.read.tree()}, sources, faults, stories);

  const std::vector<Excerpt> earlier = storiesIn(table_.outline(), sources_);
  const auto isSame = [&](const Excerpt& old, const Excerpt& now) {
    return old.text == now.text &&
           sources_.fileAt(old.offset).path == sources.fileAt(now.offset).path;
  };
  if (!std::ranges::equal(earlier, stories, isSame) ||
      sema::declaredLanguageOf(declarations).tag != sema::declaredLanguageOf(declarations_).tag)
    return false;

  table_.move(earlier, stories);
  sources_ = std::move(sources);
  loadDiagnostics_ = std::move(faults);
  declarations_ = std::move(declarations);
  return recompile({}, {});
}

bool IncrementalCompiler::recompile(ParsedSections parsed, SectionTable::SectionSpan span) {
  hasGivenUp_ = !compile(std::move(parsed), span);
  // The diagnostics that are left point into the text before the edit.
  if (hasGivenUp_) diagnostics_ = {};
  return !hasGivenUp_;
}

/// The file's new text. Nothing if it cannot be read, or is too long to keep the file's offsets.
std::optional<std::string> IncrementalCompiler::readAgain(const SourceFile& file) const {
  std::size_t otherBytes = 0;
  for (const SourceFile& other : sources_.files()) {
    if (&other != &file) otherBytes += other.text.size() + kByteOrderMark.size();
  }
  try {
    std::optional<std::string> text =
        options_.read(file.path, kMaxSourceBytes - std::min(otherBytes, kMaxSourceBytes));
    if (text) removeByteOrderMark(*text);
    if (text && sources_.canResize(file, text->size())) return text;
    return std::nullopt;
  } catch (const FileError&) {
    return std::nullopt;
  }
}

void IncrementalCompiler::read(Excerpt sections, ParsedSections& into) {
  ast::File file = readBookFile(sections, parser_, into.diagnostics);
  into.file.isDamaged |= file.isDamaged;
  splice(into.file.sections, into.file.sections.size(), 0, std::move(file.sections));
  splice(into.file.declarations, into.file.declarations.size(), 0, std::move(file.declarations));
}

bool IncrementalCompiler::canCompilePartially(const ParsedSections& parsed) const {
  return parsed.file.declarations.empty() &&
         table_.entries().size() + parsed.file.sections.size() <= kMaxSections;
}

// ---- Compiling

bool IncrementalCompiler::compile(ParsedSections parsed, SectionTable::SectionSpan span) {
  using enum Fact::Kind;
  const SectionTable::Totals clean = table_.planPartialBook();
  const std::vector<std::size_t> compiled = readDirty(parsed, span);
  Diagnostics found = loadDiagnostics_;
  sema::PartialBook partialBook{table_.directory(), clean.of(UsesName),
                                !clean.of(CallsScene).empty()};
  model::Book book = check(std::move(parsed), partialBook, found);
  if (table_.follow(partialBook.interface)) return compile({}, {});

  const DeclaredIds ids(partialBook);
  for (const model::VariableId id : ids.of(clean.of(SharesVariable)))
    book.variables[id].isShared = true;
  std::vector<model::RoutineId> called = ids.of(clean.of(CallsReturning));
  std::ranges::copy(ids.of(clean.of(CallsLeaving)), std::back_inserter(called));
  const ir::Program program = lower(book, found, called);
  if (program.functions.empty() || pictureBytes_ > kMaxBytesOfAllPictures ||
      ir::stateSlotsOf(program) + clean.slots > kMaxStateSlots)
    return false;

  const Summariser summariser(book, program, partialBook, ids);
  if (table_.follow(summariser, clean)) return compile({}, {});

  // Lints are made anew from the summaries, so a section that has one can still be clean.
  const std::vector<bool> isFaulty = findFaulty(found);
  lint(book, program, summariser, compiled, ids.of(clean.of(MayGiveItem)), found);
  // Only a whole compilation can tell which of the author's lines is the cause.
  const auto liesInLibrary = [&](const Diagnostic& each) { return isInLibrary(each, sources_); };
  if (std::ranges::any_of(found.all(), liesInLibrary)) return false;
  quoteLibraryNotes(found, sources_);
  table_.outline().arrange(found);
  diagnostics_ = std::move(found);

  for (Word value = 1; value <= std::ssize(compiled); ++value) {
    const std::size_t index = compiled[value - 1];
    std::optional<Summary> summary = isFaulty[index] ? std::nullopt : summariser.summarise(value);
    if (summary) table_.markClean(index, std::move(*summary));
  }
  return true;
}

std::vector<std::size_t> IncrementalCompiler::readDirty(ParsedSections& parsed,
                                                        SectionTable::SectionSpan span) {
  std::vector<std::size_t> indexes;
  for (std::size_t index = 0; index < table_.entries().size(); ++index) {
    if (table_.entries()[index].summary) continue;
    indexes.push_back(index);
    if (span.contains(index)) continue;
    const auto [begin, end] = table_.outline().sections()[index].extent;
    const SourceFile& file = sources_.fileAt(begin);
    read(file.whole().slice(begin - file.offset, end - begin), parsed);
  }
  std::ranges::sort(parsed.file.sections, {},
                    [](const ast::Section& section) { return section.extent.begin; });
  return indexes;
}

model::Book IncrementalCompiler::check(ParsedSections parsed, sema::PartialBook& partialBook,
                                       Diagnostics& found) {
  for (Diagnostic& diagnostic : parsed.diagnostics.all()) found.add(std::move(diagnostic));
  reportBadAllows(parsed.file.sections, found);

  PictureFinder finder(sources_, options_.read, options_.isDraft, found);
  const CheckOptions options{
      .isDraft = options_.isDraft,
      .libraryThatDeclares = libraryThatDeclares,
      .findPicture = [&](const ast::Name& file) { return finder.find(file); },
      .partialBook = &partialBook};
  const bool wereDamaged = declarations_.isDamaged;
  declarations_.sections = std::move(parsed.file.sections);
  declarations_.isDamaged |= parsed.file.isDamaged;
  model::Book book = checkBook(declarations_, options, found);
  declarations_.sections = std::vector<ast::Section>();
  declarations_.isDamaged = wereDamaged;

  for (const Picture& picture : finder.pictures()) {
    std::error_code ignored;
    const std::size_t size = fs::file_size(picture.path, ignored);
    pictureBytes_ += size - std::exchange(pictureSizes_[picture.name], size);
  }
  return book;
}

/// For each section, whether a diagnostic lies in it.
std::vector<bool> IncrementalCompiler::findFaulty(const Diagnostics& found) const {
  const Outline& outline = table_.outline();
  std::vector<bool> isFaulty(outline.sections().size());
  for (const Diagnostic& diagnostic : found.all()) {
    if (const Outline::Section* section = outline.sectionAt(diagnostic.range.begin))
      isFaulty[section - outline.sections().data()] = true;
  }
  return isFaulty;
}

/// The graph has a node for each name. A clean section's links start there, and a compiled one is
/// joined to it in both directions.
void IncrementalCompiler::lint(const model::Book& book, const ir::Program& program,
                               const Summariser& summariser, std::span<const std::size_t> compiled,
                               std::span<const std::uint32_t> givenItems, Diagnostics& found) {
  const std::vector<SectionTable::Entry>& entries = table_.entries();
  analysis::StoryGraph graph(summariser.exits(), table_.directory().countIds());
  for (Word value = 1; value <= std::ssize(book.sections); ++value) {
    const bool isNameless = value <= std::ssize(compiled) && !entries[compiled[value - 1]].name;
    if (isNameless || book.sections[value - 1].isDuplicate) continue;
    const analysis::StoryGraph::Node node = summariser.nodeOf(summariser.nameOf(value));
    graph.add(value, {analysis::StoryLink::Kind::JumpsTo, node});
    graph.add(node, {analysis::StoryLink::Kind::JumpsTo, static_cast<std::uint32_t>(value)});
  }
  for (const auto& [name, summary] : entries) {
    if (name && summary) summariser.addLinks(*name, *summary, graph);
  }

  const Phrasing phrasing;
  Linter linter(book, program, graph, phrasing, found);
  linter.lintBook(givenItems);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const auto& [name, summary] = entries[index];
    const ast::Name& written = table_.outline().sections()[index].name;
    if (name && summary) linter.lintReach(summariser.nodeOf(*name), written.text, written.range);
  }
}

}  // namespace ff::live
