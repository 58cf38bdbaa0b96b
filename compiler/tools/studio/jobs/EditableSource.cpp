#include "compiler/tools/studio/jobs/EditableSource.h"

#include <algorithm>
#include <ranges>

#include "compiler/frontend/syntax/Tokens.h"
#include "compiler/tools/studio/FileStore.h"

namespace ff::studio {
namespace {

bool isHeading(const Line& line) { return line.kind == LineKind::Heading; }

}  // namespace

EditableSource::EditableSource(const RootFolder& folder, std::string path)
    : path_(std::move(path)),
      file_(sources_.add(path_, folder.reader()(path_, kMaxEditedBytes).value_or(""))) {
  for (LineScanner lines(file_.whole()); lines.peek().kind != LineKind::EndOfFile;) {
    const Line line = lines.take();
    const auto [begin, end] = line.content.range();
    entries_.push_back({line, sources_.lineAt(begin) - std::size_t{1}, sources_.lineAt(end)});
  }
}

std::string EditableSource::edited(std::vector<LineEdit> edits,
                                   std::vector<SourceRange>& written) const {
  const auto startOf = [&](std::size_t line) {
    return line < file_.lineStarts.size() ? file_.lineStarts[line] : file_.text.size();
  };
  std::ranges::stable_sort(edits, {}, &LineEdit::from);
  std::string text;
  std::size_t copied = 0;
  for (const LineEdit& edit : edits) {
    text.append(file_.text, copied, std::max(startOf(edit.from), copied) - copied);
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    const auto begin = static_cast<std::uint32_t>(text.size());
    text += edit.text;
    written.push_back({begin, static_cast<std::uint32_t>(text.size())});
    copied = std::max(startOf(edit.to), copied);
  }
  return text.append(file_.text, copied);
}

EditableSource::Entries EditableSource::declarations() const {
  return {entries_.begin(), std::ranges::find_if(entries_, isHeading)};
}

Excerpt EditableSource::head() const {
  const Entries lines = declarations();
  return file_.whole().slice(0,
                             lines.empty() ? 0 : lines.back().content.range().end - file_.offset);
}

const EditableSource::Entry& EditableSource::entryAt(std::uint32_t offset) const {
  return *std::ranges::lower_bound(entries_, offset, {},
                                   [](const Entry& entry) { return entry.content.range().end; });
}

EditableSource::Entries EditableSource::sectionAround(std::size_t line) const {
  const auto after = std::ranges::upper_bound(entries_, line, {}, &Entry::number);
  const auto heading = std::find_if(std::make_reverse_iterator(after), entries_.rend(), isHeading);
  if (heading == entries_.rend()) return {};
  return {std::prev(heading.base()), std::find_if(after, entries_.end(), isHeading)};
}

LineEdit EditableSource::addDeclaration(std::string_view keyword, const std::string& rest) const {
  const Entries lines = declarations();
  const auto last = std::ranges::find_if(lines | std::views::reverse, [&](const Entry& entry) {
    return entry.indent.width == 0 && startsWithKeyword(entry, {keyword});
  });
  std::string source = fmt::format("~ {} {}\n", keyword, rest);
  if (lines.empty()) return {path_, 0, 0, source + "\n"};
  if (last != lines.rend()) return {path_, last->end, last->end, source};
  if (lines.back().indent.width > 0) source.insert(0, "\n");
  return {path_, lines.back().end, lines.back().end, source};
}

LineEdit EditableSource::addToSetup(const std::string& source) const {
  const Entries lines = declarations();
  const auto setup = std::ranges::adjacent_find(lines, [](const Entry& entry, const Entry& next) {
    return entry.indent.width == 0 && next.indent.width > 0 && startsWithKeyword(entry, {"setup"});
  });
  if (setup != lines.end())
    return {path_, setup->end, setup->end, std::next(setup)->indent.marks + source};
  const std::string block = "~ setup\n    " + source;
  if (lines.empty()) return {path_, 0, 0, block + "\n"};
  return {path_, lines.back().end, lines.back().end, "\n" + block};
}

LineEdit EditableSource::addSections(std::size_t line, const std::string& source) const {
  if (entries_.empty()) return {path_, file_.lineStarts.size(), file_.lineStarts.size(), source};
  const Entries section = sectionAround(line);
  const std::size_t at = section.empty() ? entries_.back().end : section.back().end;
  return {path_, at, at, "\n" + source};
}

}  // namespace ff::studio
