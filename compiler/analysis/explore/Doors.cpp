#include "compiler/analysis/explore/Doors.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kDoorBytes = 16;
constexpr std::size_t kBytesBesideKey = 64;

void addCells(absl::flat_hash_set<Slot>& cells, const Fields& fields) {
  for (const Field& field : fields) cells.insert(field.slots.begin);
}

}  // namespace

void Doors::open(PassageId passage, const Word* slots) {
  passage_ = passage;
  const std::uint32_t table = intern(tableKeys_, passage, takenFromRest(), slots);
  tables_.resize(tableKeys_.size());
  doors_ = &tables_[table];
  knownOutlets_.clear();
}

void Doors::remember(std::uint32_t exit, const Word* slots, PassageId destination, Way way) {
  if (doors_ == nullptr) return;
  if (doors_->find(exit) == nullptr) {
    doors_->add(exit,
                {intern(outlets_, destination, putIntoRestOf(destination), slots), way.entry});
    bytes_ += kDoorBytes;
    groupsByOutlet_.resize(outlets_.size());
  }
  const std::uint32_t outlet = doors_->find(exit)->outlet;
  knownOutlets_.add(outlet);
  groupsByOutlet_[outlet] = way.group;
}

const Fields& Doors::takenFromRest() {
  const auto [entry, isNew] = takenFromRest_.try_emplace(passage_);
  if (isNew) {
    absl::flat_hash_set<Slot> taken;
    for (const PassageId next : reduction_.passages[passage_].successors) {
      const Kernel& kernel = reduction_.kernels[reduction_.passages[next].kernel];
      addCells(taken, kernel.sites.front().fields);
    }
    entry->second = reduction_.passages[passage_].rest;
    std::erase_if(entry->second,
                  [&](const Field& each) { return !taken.contains(each.slots.begin); });
  }
  return entry->second;
}

const Fields& Doors::putIntoRestOf(PassageId destination) {
  const auto [entry, isNew] = putIntoRest_.try_emplace({passage_, destination});
  if (isNew) {
    absl::flat_hash_set<Slot> kept;
    addCells(kept, reduction_.passages[passage_].rest);
    entry->second = reduction_.passages[destination].rest;
    std::erase_if(entry->second,
                  [&](const Field& each) { return kept.contains(each.slots.begin); });
  }
  return entry->second;
}

std::uint32_t Doors::intern(KeyTable& table, PassageId passage, const Fields& fields,
                            const Word* slots) {
  const std::size_t known = table.size();
  const std::uint32_t id = table.intern(writer_.start(passage).add(fields, slots).key());
  if (id == known) bytes_ += kBytesBesideKey + (2 * writer_.key().size());
  return id;
}

}  // namespace ff::analysis
