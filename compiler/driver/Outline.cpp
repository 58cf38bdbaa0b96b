#include "compiler/driver/Outline.h"

#include <algorithm>
#include <tuple>

#include "compiler/frontend/source/Speller.h"
#include "compiler/frontend/source/Splice.h"

namespace ff {
namespace {

bool canBeAllowed(const CodeInfo& info) {
  return info.severity != Severity::Error || &info == &infoOf(Code::DeadEnd);
}

std::optional<Code> findLint(const ast::Name& name, Diagnostics& diagnostics) {
  const auto info = std::ranges::find(kCodes, name.text, &CodeInfo::name);
  if (info == kCodes.end()) {
    Speller speller(name.text);
    for (const CodeInfo& candidate : kCodes) {
      if (canBeAllowed(candidate)) speller.consider(candidate.name);
    }
    diagnostics.report(Code::UnknownLint, name.range, "no lint named `{}`", name.text)
        .suggest(speller.guess(), "write a warning's code, such as `unreachable-section`");
  } else if (!canBeAllowed(*info)) {
    diagnostics.report(Code::UnknownLint, name.range,
                       "`{}` is an error, which cannot be silenced; remove this `allow`",
                       name.text);
  } else {
    return static_cast<Code>(info - kCodes.begin());
  }
  return std::nullopt;
}

auto orderOf(const Diagnostic& diagnostic) {
  return std::tie(diagnostic.range.begin, diagnostic.severity, diagnostic.code,
                  diagnostic.range.end, diagnostic.message);
}

std::vector<Outline::Section> outlinesOf(std::span<const ast::Section> sections) {
  std::vector<Outline::Section> outlines;
  outlines.reserve(sections.size());
  Diagnostics ignored;
  for (const ast::Section& section : sections) {
    outlines.push_back({section.name, section.extent});
    for (const ast::Name& name : section.allowed) {
      if (const std::optional<Code> code = findLint(name, ignored))
        outlines.back().allowed.push_back(*code);
    }
  }
  return outlines;
}

void moveBy(SourceRange& range, std::int64_t bytes) {
  range.begin += bytes;
  range.end += bytes;
}

}  // namespace

void reportBadAllows(std::span<const ast::Section> sections, Diagnostics& diagnostics) {
  for (const ast::Section& section : sections) {
    for (const ast::Name& name : section.allowed) findLint(name, diagnostics);
  }
}

Outline::Outline(const ast::Book& book, Diagnostics& diagnostics)
    : sections_(outlinesOf(book.sections)) {
  reportBadAllows(book.sections, diagnostics);
  const auto beginOf = [](const Section& section) { return section.extent.begin; };
  if (!std::ranges::is_sorted(sections_, {}, beginOf))
    std::ranges::stable_sort(sections_, {}, beginOf);
}

void Outline::replace(std::size_t first, std::size_t count, std::span<const ast::Section> added,
                      std::uint32_t endOfFile, std::int64_t growth) {
  for (Section& section : std::span(sections_).subspan(first + count)) {
    if (section.extent.begin > endOfFile) break;
    moveBy(section.name.range, growth);
    moveBy(section.extent, growth);
  }
  splice(sections_, first, count, outlinesOf(added));
}

bool Outline::allows(const Diagnostic& diagnostic) const {
  const Section* section = sectionAt(diagnostic.range.begin);
  return section != nullptr && std::ranges::count(section->allowed, diagnostic.code) > 0;
}

void Outline::arrange(Diagnostics& diagnostics) const {
  std::deque<Diagnostic>& all = diagnostics.all();
  std::erase_if(all, [&](const Diagnostic& diagnostic) { return allows(diagnostic); });
  std::ranges::stable_sort(all, {}, orderOf);
  all.erase(std::ranges::unique(all, {}, orderOf).begin(), all.end());
  const auto nameSection = [&](Diagnostic& diagnostic) {
    const Section* section = sectionAt(diagnostic.range.begin);
    if (section != nullptr && !section->name.text.empty()) diagnostic.section = section->name.text;
  };
  for (Diagnostic& diagnostic : all) {
    nameSection(diagnostic);
    std::ranges::for_each(diagnostic.consequences, nameSection);
  }
}

const Outline::Section* Outline::sectionAt(std::uint32_t offset) const {
  const auto after = std::ranges::upper_bound(
      sections_, offset, {}, [](const Section& section) { return section.extent.begin; });
  if (after == sections_.begin()) return nullptr;
  // Its end counts, since what a last line lacks is reported at the end of the file.
  return offset <= std::prev(after)->extent.end ? &*std::prev(after) : nullptr;
}

}  // namespace ff
