#include "compiler/analysis/statespace/SuccessorCache.h"

#include <absl/container/flat_hash_set.h>

namespace ff::analysis {
namespace {

constexpr std::size_t kExitTableBytes = 100;
constexpr std::size_t kBytesBesideKey = 48;

void addCells(absl::flat_hash_set<Slot>& cells, const StateFields& fields) {
  for (const StateField& field : fields) cells.insert(field.slots.begin);
}

void describeFields(KeyWriter& writer, const StateFields& fields) {
  writer.add(fields.size());
  for (const auto& [slots, cap] : fields) writer.add(slots.begin).add(cap);
}

}  // namespace

void SuccessorCache::View::learn(std::uint32_t exit, GroupId successor) {
  const CachedExit* cached = exits_ != nullptr ? exits_->find(exit) : nullptr;
  if (cached == nullptr) return;
  knownTargets_.add(cached->target);
  if (cached->target >= groupsByTarget_.size()) groupsByTarget_.resize(cached->target + 1);
  groupsByTarget_[cached->target] = successor;
}

void SuccessorCache::addTable(RegionId region, const Word* slots) {
  const Outlets& outlets = outletsOf(region);
  if (intern(tableKeys_, outlets.pattern, outlets.read, slots) < tables_.size()) return;
  tables_.emplace_back();
  bytes_ += kExitTableBytes;
}

void SuccessorCache::open(View& view, RegionId region, const Word* slots) const {
  view.close();
  const auto found = outlets_.find(region);
  if (found == outlets_.end()) return;
  const Outlets& outlets = found->second;
  const std::optional<std::uint32_t> table =
      tableKeys_.find(view.writer_.start(outlets.pattern).add(outlets.read, slots).key());
  if (!table) return;
  view.region_ = region;
  view.table_ = *table;
  view.exits_ = &tables_[*table];
  view.knownTargets_.clear();
}

void SuccessorCache::remember(View& view, std::uint32_t exit, std::uint32_t target,
                              Successor successor) {
  if (!view.has(exit)) add(view, exit, {target, successor.entry});
  if (!view.groupAt(target)) view.learn(exit, successor.group);
}

const SuccessorCache::Outlets& SuccessorCache::outletsOf(RegionId id) {
  const auto [entry, isNew] = outlets_.try_emplace(id);
  Outlets& outlets = entry->second;
  if (!isNew) return outlets;
  const Region& region = reduction_.regions[id];
  absl::flat_hash_set<Slot> taken;
  for (const RegionId next : region.successors)
    addCells(taken, reduction_.kernels[reduction_.regions[next].kernel].sites.front().fields);
  outlets.read = region.context;
  std::erase_if(outlets.read,
                [&](const StateField& each) { return !taken.contains(each.slots.begin); });

  KeyWriter pattern;
  describeFields(pattern.start(region.kernel), outlets.read);
  for (SiteId site = 0; site < region.exitTargets.size(); ++site) {
    if (reduction_.kernels[region.kernel].sites[site].kind != KernelSite::Kind::Leave) continue;
    const RegionId next = region.exitTargets[site];
    if (next == kComputedRegion) {
      // A region with a computed jump leaves like no other.
      pattern.add(kComputedRegion).add(id);
      continue;
    }
    const Passage& passage = passageOf(id, next);
    describeFields(pattern.add(passage.rank).add(reduction_.regions[next].kernel), passage.added);
  }
  outlets.pattern = patterns_.intern(pattern.key());
  bytes_ += kBytesBesideKey + pattern.key().size();
  return outlets;
}

const SuccessorCache::Passage& SuccessorCache::passageOf(RegionId from, RegionId to) {
  auto& passages = outlets_.at(from).passages;
  const auto [entry, isNew] = passages.try_emplace(to);
  Passage& passage = entry->second;
  if (!isNew) return passage;
  absl::flat_hash_set<Slot> kept;
  addCells(kept, reduction_.regions[from].context);
  passage.rank = passages.size() - 1;
  std::ranges::copy_if(reduction_.regions[to].context, std::back_inserter(passage.added),
                       [&](const StateField& each) { return !kept.contains(each.slots.begin); });
  passage.target = intern(targets_, passage.rank, {}, nullptr);
  return passage;
}

std::uint32_t SuccessorCache::targetOf(const View& view, RegionId destination, const Word* slots) {
  const Passage& passage = passageOf(view.region_, destination);
  return passage.added.empty() ? passage.target
                               : intern(targets_, passage.rank, passage.added, slots);
}

std::optional<std::uint32_t> SuccessorCache::findTarget(View& view, RegionId destination,
                                                        const Word* slots) const {
  const auto& passages = outlets_.at(view.region_).passages;
  const auto found = passages.find(destination);
  if (found == passages.end()) return std::nullopt;
  const auto& [rank, added, target] = found->second;
  return added.empty() ? target : targets_.find(view.writer_.start(rank).add(added, slots).key());
}

std::uint32_t SuccessorCache::intern(KeyTable& table, std::uint32_t tag, const StateFields& fields,
                                     const Word* slots) {
  const std::size_t known = table.size();
  const std::uint32_t id = table.intern(writer_.start(tag).add(fields, slots).key());
  if (id == known) bytes_ += kBytesBesideKey + (2 * writer_.key().size());
  return id;
}

}  // namespace ff::analysis
