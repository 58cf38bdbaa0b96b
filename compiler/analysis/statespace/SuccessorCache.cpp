#include "compiler/analysis/statespace/SuccessorCache.h"

#include <absl/container/flat_hash_set.h>

namespace ff::analysis {
namespace {

constexpr std::size_t kCachedExitBytes = 24;
constexpr std::size_t kExitTableBytes = 100;
constexpr std::size_t kBytesBesideKey = 48;

void addCells(absl::flat_hash_set<Slot>& cells, const StateFields& fields) {
  for (const StateField& field : fields) cells.insert(field.slots.begin);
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
  if (intern(tableKeys_, region, readFromContext(region), slots) < tables_.size()) return;
  tables_.emplace_back();
  bytes_ += kExitTableBytes;
}

void SuccessorCache::open(View& view, RegionId region, const Word* slots) const {
  view.close();
  const auto fields = readFromContext_.find(region);
  if (fields == readFromContext_.end()) return;
  const std::optional<std::uint32_t> table =
      tableKeys_.find(view.writer_.start(region).add(fields->second, slots).key());
  if (!table) return;
  view.region_ = region;
  view.table_ = *table;
  view.exits_ = &tables_[*table];
  view.knownTargets_.clear();
}

void SuccessorCache::remember(View& view, std::uint32_t exit, std::uint32_t target,
                              Successor successor) {
  if (view.exits_->find(exit) == nullptr) {
    tables_[view.table_].add(exit, {target, successor.entry});
    bytes_ += kCachedExitBytes;
  }
  if (!view.groupAt(target)) view.learn(exit, successor.group);
}

const StateFields& SuccessorCache::readFromContext(RegionId region) {
  const auto [entry, isNew] = readFromContext_.try_emplace(region);
  if (isNew) {
    absl::flat_hash_set<Slot> taken;
    for (const RegionId next : reduction_.regions[region].successors) {
      const Kernel& kernel = reduction_.kernels[reduction_.regions[next].kernel];
      addCells(taken, kernel.sites.front().fields);
    }
    entry->second = reduction_.regions[region].context;
    std::erase_if(entry->second,
                  [&](const StateField& each) { return !taken.contains(each.slots.begin); });
  }
  return entry->second;
}

std::uint32_t SuccessorCache::targetOf(const View& view, RegionId destination, const Word* slots) {
  const auto [entry, isNew] = passages_.try_emplace({view.region_, destination});
  Passage& passage = entry->second;
  if (isNew) {
    absl::flat_hash_set<Slot> kept;
    addCells(kept, reduction_.regions[view.region_].context);
    passage.added = reduction_.regions[destination].context;
    std::erase_if(passage.added,
                  [&](const StateField& each) { return kept.contains(each.slots.begin); });
  }
  if (isNew || !passage.added.empty())
    passage.target = intern(targets_, destination, passage.added, slots);
  return passage.target;
}

std::uint32_t SuccessorCache::intern(KeyTable& table, RegionId region, const StateFields& fields,
                                     const Word* slots) {
  const std::size_t known = table.size();
  const std::uint32_t id = table.intern(writer_.start(region).add(fields, slots).key());
  if (id == known) bytes_ += kBytesBesideKey + (2 * writer_.key().size());
  return id;
}

}  // namespace ff::analysis
