#include "compiler/driver/live/SectionTable.h"

#include <algorithm>

#include "compiler/frontend/source/Splice.h"

namespace ff::live {
namespace {

/// For each key, the first section that has a fact with it.
class FirstUses {
 public:
  void note(Key key, std::size_t section) {
    if (key >= firsts_.size()) firsts_.resize(key + 1, kNone);
    if (firsts_[key] != kNone) return;
    firsts_[key] = section;
    keys_.push_back(key);
  }

  bool has(Key key) const { return key < firsts_.size() && firsts_[key] != kNone; }
  std::size_t firstWith(Key key) const { return firsts_[key]; }
  const std::vector<Key>& keys() const { return keys_; }

 private:
  static constexpr std::size_t kNone = -1;

  std::vector<std::size_t> firsts_;
  std::vector<Key> keys_;
};

Fact asksFor(Key name) { return {Fact::Kind::AsksForName, name}; }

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
  std::vector<Fact> changed;
  // Adding first keeps a name that stays from seeming to go and come back.
  std::vector<Entry> added(sections.size());
  for (std::size_t index = 0; index < sections.size(); ++index) {
    if (sections[index].isNameGuessed) continue;
    const Key name = directory_.idOf(sections[index].name.text);
    added[index].name = name;
    if (directory_.addSection(name)) changed.push_back(asksFor(name));
  }
  for (const Entry& entry : std::span(entries_).subspan(span.first, span.count)) {
    if (entry.name && directory_.removeSection(*entry.name))
      changed.push_back(asksFor(*entry.name));
  }
  splice(entries_, span.first, span.count, std::move(added));
  outline_.replace(span.first, span.count, sections, file.end, growth);
  markDirty(std::move(changed));
}

void SectionTable::move(std::span<const Excerpt> before, std::span<const Excerpt> after) {
  std::vector<std::size_t> firsts;
  firsts.reserve(before.size());
  for (const Excerpt& story : before) firsts.push_back(countBefore(story.offset));
  for (std::size_t file = 0; file < before.size(); ++file) {
    outline_.replace(firsts[file], 0, {}, before[file].range().end,
                     std::int64_t{after[file].offset} - before[file].offset);
  }
}

void SectionTable::markClean(std::size_t index, Summary summary) {
  const auto isSuspended = [&](Fact fact) {
    return fact.kind == Fact::Kind::AsksForName && suspended_.contains(fact.key);
  };
  if (std::ranges::none_of(summary.facts, isSuspended))
    entries_[index].summary = std::move(summary);
}

bool SectionTable::follow(const sema::Interface& interface) {
  suspended_ = {interface.unreadable.begin(), interface.unreadable.end()};
  std::unordered_map<Key, std::uint64_t> now = interface.fingerprints;
  std::vector<Fact> changed;
  for (const auto& [name, fingerprint] : fingerprints_) {
    if (now.contains(name)) continue;
    if (interface.mayLackNames) suspended_.insert(name);
    if (suspended_.contains(name)) {
      now[name] = fingerprint;
    } else {
      changed.push_back(asksFor(name));
    }
  }
  for (const auto& [name, fingerprint] : now) {
    const auto old = fingerprints_.find(name);
    if (old == fingerprints_.end() || old->second != fingerprint) changed.push_back(asksFor(name));
  }
  fingerprints_ = std::move(now);
  return markDirty(std::move(changed));
}

bool SectionTable::follow(const Summariser& summariser, const Totals& clean) {
  using enum Fact::Kind;
  std::vector<Fact> untrue;
  for (const Fact::Kind kind : {CallsReturning, CallsLeaving, ReliesOnLeaving}) {
    for (const Key key : clean.of(kind)) {
      if (!summariser.stillHolds({kind, key})) untrue.push_back({kind, key});
    }
  }
  return markDirty(std::move(untrue));
}

bool SectionTable::markDirty(std::vector<Fact> facts) {
  if (facts.empty()) return false;
  std::ranges::sort(facts);
  const auto isAmongThem = [&](Fact fact) { return std::ranges::binary_search(facts, fact); };
  bool wasAnyClean = false;
  for (Entry& entry : entries_) {
    if (!entry.summary || std::ranges::none_of(entry.summary->facts, isAmongThem)) continue;
    entry.summary.reset();
    wasAnyClean = true;
  }
  return wasAnyClean;
}

SectionTable::Totals SectionTable::planPartialBook() {
  using enum Fact::Kind;
  std::array<FirstUses, Fact::kKinds> byKind;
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
      if (fact.kind != AsksForName) of(fact.kind).note(fact.key, index);
    }
    frameSlots = std::max(frameSlots, summary->frameSlots);
    onceFlags += summary->onceFlags;
  }
  // The first test of an item that is never given earns a warning.
  for (const Key item : of(TestsItem).keys()) {
    if (!of(MayGiveItem).has(item)) entries_[of(TestsItem).firstWith(item)].summary.reset();
  }
  // Every `~ return` earns an error if nothing calls a scene.
  if (of(CallsScene).keys().empty() && !of(ReturnsFromScene).keys().empty())
    markDirty({{ReturnsFromScene}});

  // A frame can grow when a `when` comes to look at its variables.
  const std::uint64_t visitCounts = 1 + entries_.size();
  Totals totals{.slots = 2 * frameSlots + onceFlags + visitCounts};
  std::ranges::transform(byKind, totals.keys.begin(), &FirstUses::keys);
  for (std::vector<Key>& keys : totals.keys) std::ranges::sort(keys);
  return totals;
}

}  // namespace ff::live
