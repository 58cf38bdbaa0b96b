#include "compiler/driver/live/SectionTable.h"

#include <algorithm>

#include "compiler/frontend/source/Splice.h"

namespace ff::live {
namespace {

/// For each id, the first section that has a fact with it.
class FirstUses {
 public:
  void note(std::uint32_t id, std::size_t section) {
    if (id >= firsts_.size()) firsts_.resize(id + 1, kNone);
    firsts_[id] = std::min(firsts_[id], section);
  }

  bool has(std::uint32_t id) const { return id < firsts_.size() && firsts_[id] != kNone; }
  std::size_t firstWith(std::uint32_t id) const { return firsts_[id]; }

  std::vector<std::uint32_t> ids() const {
    std::vector<std::uint32_t> ids;
    for (std::uint32_t id = 0; id < firsts_.size(); ++id) {
      if (has(id)) ids.push_back(id);
    }
    return ids;
  }

 private:
  static constexpr std::size_t kNone = -1;

  std::vector<std::size_t> firsts_;
};

void renumber(Summary& summary, const DeclarationDiff& edit) {
  const auto move = [&](std::uint32_t& id, std::int64_t IdCounts::* kind) {
    if (id >= edit.unmoved.*kind) id += edit.growth.*kind;
  };
  for (auto& [kind, id] : summary.facts) {
    switch (kind) {
      case Fact::Kind::AsksForName: break;
      case Fact::Kind::UsesSymbol: move(id, &IdCounts::symbols); break;
      case Fact::Kind::SharesVariable: move(id, &IdCounts::variables); break;
      case Fact::Kind::CallsProcedure: move(id, &IdCounts::procedures); break;
      case Fact::Kind::MayGiveItem:
      case Fact::Kind::TestsItem: move(id, &IdCounts::items);
    }
  }
  for (analysis::StoryLink& link : summary.links) {
    if (link.kind == analysis::StoryLink::Kind::Calls) move(link.to, &IdCounts::procedures);
  }
}

}  // namespace

std::size_t SectionTable::countBefore(std::uint32_t offset) const {
  const std::vector<Outline::Section>& sections = outline_.sections();
  const auto beginOf = [](const Outline::Section& section) { return section.extent.begin; };
  return std::ranges::lower_bound(sections, offset, {}, beginOf) - sections.begin();
}

std::optional<SectionTable::SectionSpan> SectionTable::spanAround(SourceRange edit,
                                                                  SourceRange file) const {
  // A line stays a heading while it keeps its `==`, and the line end before that.
  const std::size_t intact = countBefore(std::max(edit.begin, 1U) - 1);
  if (intact <= countBefore(file.begin)) return std::nullopt;
  const std::size_t end = std::min(countBefore(edit.end) + 1, countBefore(file.end));
  return SectionSpan{intact - 1, end - (intact - 1)};
}

void SectionTable::replace(SectionSpan span, std::span<const ast::Section> sections,
                           SourceRange file, std::int64_t growth) {
  std::vector<NameId> changedNames;
  bool hasBrokenHeading = false;
  // Adding first keeps a name that stays from seeming to go and come back.
  std::vector<Entry> added(sections.size());
  for (std::size_t index = 0; index < sections.size(); ++index) {
    hasBrokenHeading |= sections[index].isNameGuessed;
    if (sections[index].isNameGuessed) continue;
    const NameId name = directory_.idOf(sections[index].name.text);
    added[index].name = name;
    if (directory_.addSection(name)) changedNames.push_back(name);
  }
  for (const Entry& entry : std::span(entries_).subspan(span.first, span.count)) {
    hasBrokenHeading |= !entry.name;
    if (entry.name && directory_.removeSection(*entry.name)) changedNames.push_back(*entry.name);
  }
  splice(entries_, span.first, span.count, std::move(added));
  outline_.replace(span.first, span.count, sections, file.end, growth);

  if (declarations_.missesSection && (hasBrokenHeading || !changedNames.empty())) markAllDirty();
  if (std::ranges::find_first_of(changedNames, declarations_.names) != changedNames.end())
    markAllDirty();
  if (!changedNames.empty()) markUsersDirty(std::move(changedNames));
}

void SectionTable::redeclare(const DeclarationDiff& edit, SourceRange file, std::int64_t growth) {
  outline_.replace(countBefore(file.begin), 0, {}, file.end, growth);
  std::vector<NameId> names;
  names.reserve(edit.names.size());
  for (const std::string& name : edit.names) names.push_back(directory_.idOf(name));
  markUsersDirty(std::move(names));
  const auto callsDefault = [&](Fact fact) {
    return fact.kind == Fact::Kind::CallsProcedure && fact.id >= edit.earlierProcedures;
  };
  for (Entry& entry : entries_) {
    if (entry.summary && std::ranges::any_of(entry.summary->facts, callsDefault))
      entry.summary.reset();
    if (entry.summary) renumber(*entry.summary, edit);
  }
}

void SectionTable::markUsersDirty(std::vector<NameId> names) {
  std::ranges::sort(names);
  const auto asksForOne = [&](Fact fact) {
    return fact.kind == Fact::Kind::AsksForName && std::ranges::binary_search(names, fact.id);
  };
  for (Entry& entry : entries_) {
    if (entry.summary && std::ranges::any_of(entry.summary->facts, asksForOne))
      entry.summary.reset();
  }
}

void SectionTable::markAllDirty() {
  for (Entry& entry : entries_) entry.summary.reset();
}

SectionTable::Totals SectionTable::planPartialBook() {
  using enum Fact::Kind;
  std::array<FirstUses, static_cast<std::size_t>(TestsItem) + 1> byKind;
  const auto of = [&](Fact::Kind kind) -> FirstUses& {
    return byKind[static_cast<std::size_t>(kind)];
  };
  std::uint64_t frameSlots = 0;
  std::uint64_t onceFlags = 0;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    auto& [name, summary] = entries_[index];
    if (index == 0 || !name || directory_.countSectionsNamed(*name) > 1) summary.reset();
    if (!summary) continue;
    for (const Fact& fact : summary->facts) {
      if (fact.kind != AsksForName) of(fact.kind).note(fact.id, index);
    }
    frameSlots = std::max(frameSlots, summary->frameSlots);
    onceFlags += summary->onceFlags;
  }
  // The first test of an item that is never given earns a warning.
  for (const std::uint32_t item : of(TestsItem).ids()) {
    if (!of(MayGiveItem).has(item)) entries_[of(TestsItem).firstWith(item)].summary.reset();
  }
  const std::uint64_t visitCounts = 1 + entries_.size();
  return {of(UsesSymbol).ids(), of(SharesVariable).ids(), of(CallsProcedure).ids(),
          of(MayGiveItem).ids(), frameSlots + onceFlags + visitCounts};
}

}  // namespace ff::live
