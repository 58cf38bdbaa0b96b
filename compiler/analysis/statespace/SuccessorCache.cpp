#include "compiler/analysis/statespace/SuccessorCache.h"

#include <absl/container/flat_hash_set.h>

namespace ff::analysis {
namespace {

constexpr std::size_t kCachedExitBytes = 16;
constexpr std::size_t kBytesBesideKey = 64;

void addCells(absl::flat_hash_set<Slot>& cells, const StateFields& fields) {
  for (const StateField& field : fields) cells.insert(field.slots.begin);
}

}  // namespace

void SuccessorCache::select(RegionId region, const Word* slots) {
  region_ = region;
  const std::uint32_t table = intern(tableKeys_, region, readFromContext(), slots);
  tables_.resize(tableKeys_.size());
  exits_ = &tables_[table];
  knownTargets_.clear();
}

void SuccessorCache::remember(std::uint32_t exit, const Word* slots, RegionId destination,
                              Successor successor) {
  if (exits_ == nullptr) return;
  if (exits_->find(exit) == nullptr) {
    exits_->add(exit, {intern(targets_, destination, addedToContextOf(destination), slots),
                       successor.entry});
    bytes_ += kCachedExitBytes;
    groupsByTarget_.resize(targets_.size());
  }
  const std::uint32_t target = exits_->find(exit)->target;
  knownTargets_.add(target);
  groupsByTarget_[target] = successor.group;
}

const StateFields& SuccessorCache::readFromContext() {
  const auto [entry, isNew] = readFromContext_.try_emplace(region_);
  if (isNew) {
    absl::flat_hash_set<Slot> taken;
    for (const RegionId next : reduction_.regions[region_].successors) {
      const Kernel& kernel = reduction_.kernels[reduction_.regions[next].kernel];
      addCells(taken, kernel.sites.front().fields);
    }
    entry->second = reduction_.regions[region_].context;
    std::erase_if(entry->second,
                  [&](const StateField& each) { return !taken.contains(each.slots.begin); });
  }
  return entry->second;
}

const StateFields& SuccessorCache::addedToContextOf(RegionId destination) {
  const auto [entry, isNew] = addedToContext_.try_emplace({region_, destination});
  if (isNew) {
    absl::flat_hash_set<Slot> kept;
    addCells(kept, reduction_.regions[region_].context);
    entry->second = reduction_.regions[destination].context;
    std::erase_if(entry->second,
                  [&](const StateField& each) { return kept.contains(each.slots.begin); });
  }
  return entry->second;
}

std::uint32_t SuccessorCache::intern(KeyTable& table, RegionId region, const StateFields& fields,
                                     const Word* slots) {
  const std::size_t known = table.size();
  const std::uint32_t id = table.intern(writer_.start(region).add(fields, slots).key());
  if (id == known) bytes_ += kBytesBesideKey + (2 * writer_.key().size());
  return id;
}

}  // namespace ff::analysis
