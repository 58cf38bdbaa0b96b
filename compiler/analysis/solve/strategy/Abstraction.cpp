#include "compiler/analysis/solve/strategy/Abstraction.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// A duel has fewer. A fight against a list of foes has more, and many times the states.
constexpr std::size_t kMaxLocalsOfSimpleLoop = 16;

bool isWorthFollowing(const Kernel& loop, const Abstraction& abstraction) {
  const auto isKept = [&](const StateField& field) { return abstraction.keeps(field.slots.begin); };
  const auto isSimple = [&](const KernelSite& site) {
    std::size_t locals = 0;
    for (const auto& [slots, cap] : site.fields)
      locals += abstraction.precision.contains(slots.begin) ? 0 : slots.size();
    return locals <= kMaxLocalsOfSimpleLoop;
  };
  return std::ranges::any_of(loop.sites.front().fields, isKept) &&
         std::ranges::all_of(loop.sites, isSimple);
}

/// A list's length can be kept alone, but an element or a field means little without the rest.
SlotRange slotsKeptWith(const Book& book, Slot cell) {
  for (const format::Variable* variable : *book.data().variables()) {
    const auto end = static_cast<Slot>(variable->slot() + book.slotsOfType(variable->type()));
    const bool isLength =
        cell == variable->slot() && book.type(variable->type()).kind() == format::TypeKind::List;
    if (variable->slot() <= cell && cell < end && !isLength) return {variable->slot(), end};
  }
  return {cell, cell + 1};
}

}  // namespace

Abstraction abstractionOf(const Book& book, const Reduction& reduction, const std::set<Slot>& cells,
                          const std::set<KernelId>& loops, const SeenValues& seen) {
  Abstraction abstraction;
  for (const Slot cell : lastingCellsOf(reduction)) abstraction.precision[cell] = kNoValues;
  for (const Slot cell : cells) {
    const SlotRange slots = slotsKeptWith(book, cell);
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      if (slot == cell || abstraction.precision.contains(slot))
        abstraction.precision[slot] = seen.windowOf(slot);
    }
  }
  for (const Region& region : reduction.regions) {
    if (region.isDiceLoop && !loops.contains(region.kernel) &&
        !isWorthFollowing(reduction.kernels[region.kernel], abstraction))
      abstraction.coarseKernels.insert(region.kernel);
  }
  return abstraction;
}

}  // namespace ff::analysis
