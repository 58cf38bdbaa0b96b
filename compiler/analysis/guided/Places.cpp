#include "compiler/analysis/guided/Places.h"

#include <algorithm>
#include <deque>

#include "compiler/analysis/guided/Player.h"

namespace ff::analysis::deep {
namespace {

/// A long list is watched only in its first slots.
constexpr Slot kMaxSlotsOfCell = 16;

}  // namespace

Places::Places(const Book& book, const Reduction& reduction)
    : live_(reduction.flows.size()), sources_(reduction.flows.size()) {
  const auto addSlots = [&](std::vector<LiveSlot>& live, const StateFields& fields) {
    for (const auto& [slots, cap] : fields) {
      for (Slot index = 0; index < std::min(slots.size(), kMaxSlotsOfCell); ++index)
        live.push_back({slots.begin + index, cap});
    }
  };
  const Bytecode code(book);
  for (RegionId id = 0; id < reduction.regions.size(); ++id) {
    const Region& region = reduction.regions[id];
    for (SiteId index = 0; index < region.steps.size(); ++index) {
      const KernelSite& site = reduction.kernels[region.kernel].sites[index];
      PlaceId place = id;
      if (site.kind == KernelSite::Kind::Choose || site.kind == KernelSite::Kind::AskNumber) {
        const Address address = reduction.flows[region.section].steps[region.steps[index]].address;
        place =
            questions_.try_emplace({region.section, code.at(address).next}, size()).first->second;
        if (place == size()) live_.emplace_back();
      } else if (index > 0 || id >= reduction.flows.size()) {
        continue;
      }
      addSlots(live_[place], region.context);
      addSlots(live_[place], site.fields);
    }
  }
  // A question that is asked under several calls keeps the highest cap of each slot.
  for (std::vector<LiveSlot>& live : live_) {
    std::ranges::sort(live, {}, [](LiveSlot each) { return std::pair(each.slot, -each.cap); });
    live.erase(std::ranges::unique(live, {}, &LiveSlot::slot).begin(), live.end());
  }

  for (std::uint32_t section = 0; section < sources_.size(); ++section) {
    for (const Word exit : reduction.flows[section].exits) sources_[exit].push_back(section);
  }
  cycles_ = StrongComponents(sources_.size(), [&](auto id) { return std::span(sources_[id]); });
}

std::optional<PlaceId> Places::of(const State& game) const {
  if (isOver(game)) return std::nullopt;
  if (game.signal == Signal::Section) return game.section;
  const auto question = questions_.find({game.section, game.next});
  return question != questions_.end() ? std::optional(question->second) : std::nullopt;
}

std::uint64_t Places::fingerprintOf(const State& game) const {
  std::uint64_t hash = mix(game.section, game.next);
  if (const std::optional<PlaceId> place = of(game)) {
    for (const LiveSlot live : live_[*place]) hash = mix(hash, live.in(game));
  }
  return hash;
}

bool Places::isOnCycle(Word section) const {
  return cycles_[cycles_.indexOf(section)].size() > 1 ||
         std::ranges::count(sources_[section], section) > 0;
}

std::vector<std::uint32_t> Places::distancesTo(std::span<const Word> sections) const {
  std::vector<std::uint32_t> distances(sources_.size(), kNoWay);
  for (const Word section : sections) distances[section] = 0;
  for (std::deque<Word> queue(sections.begin(), sections.end()); !queue.empty();
       queue.pop_front()) {
    for (const std::uint32_t source : sources_[queue.front()]) {
      if (distances[source] != kNoWay) continue;
      distances[source] = distances[queue.front()] + 1;
      queue.push_back(static_cast<Word>(source));
    }
  }
  return distances;
}

}  // namespace ff::analysis::deep
