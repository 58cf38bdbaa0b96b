#include "compiler/analysis/statespace/RelaxedRunCache.h"

#include <algorithm>
#include <utility>

namespace ff::analysis {
namespace {

/// Kernels are mostly explored one at a time, so little is lost by starting afresh.
constexpr std::size_t kMaxCachedBytes = 8 * kMebibyte;
constexpr std::size_t kBytesPerCachedRun = 32;

}  // namespace

RelaxedRunCache::RelaxedRunCache(const Book& book, const Reduction& reduction, State& state,
                                 std::vector<KernelOffer>& offers)
    : book_(book),
      reduction_(reduction),
      slots_(state.slots),
      offers_(offers),
      interpreter_(book, reduction, state, offers) {}

RelaxedRunCache::Plan& RelaxedRunCache::planFor(const Kernel& kernel, Address address) {
  const auto [entry, isNew] = plans_.try_emplace(&kernel.code[address]);
  if (!isNew) return entry->second;
  entry->second = {static_cast<std::uint32_t>(plans_.size()), segmentAt(book_, kernel, address)};
  const Segment& segment = entry->second.segment;
  bytesOfPlans_ += sizeof(Plan) + (sizeof(Slot) * (segment.touched.size() + segment.inputs.size()));
  return entry->second;
}

bool RelaxedRunCache::readsUnknown(const Kernel& kernel, Address address) {
  return std::ranges::any_of(planFor(kernel, address).segment.inputs,
                             [&](Slot slot) { return slots_[slot] == kAnyValue; });
}

const std::vector<Slot>& RelaxedRunCache::outputsAt(Plan& plan, const Kernel& kernel, SiteId site) {
  const auto [entry, isNew] = plan.outputs.try_emplace(site);
  if (!isNew) return entry->second;
  for (const auto& [slots, cap] : kernel.sites[site].fields) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      if (std::ranges::binary_search(plan.segment.touched, slot)) entry->second.push_back(slot);
    }
  }
  return entry->second;
}

bool RelaxedRunCache::run(const Kernel& kernel, Address address,
                          const std::function<void(SiteId)>& onPause) {
  if (bytes_ > kMaxCachedBytes) {
    starts_ = {};
    runs_.clear();
    pauses_.clear();
    bytes_ = 0;
  }
  Plan& plan = planFor(kernel, address);
  writer_.start(plan.id);
  for (const Slot slot : plan.segment.inputs) writer_.add(slots_[slot]);
  for (const KernelOffer& offer : offers_)
    writer_.add(offer.site).add(offer.carried).add(offer.isEnabled ? 1 : 0);

  const Word wasInLoop = std::exchange(slots_[reduction_.loopFlag], 0);
  const std::optional<std::uint32_t> known = starts_.find(writer_.key());
  const Run run = known ? runs_[*known] : record(plan, kernel, address, onPause);
  if (known) replay(plan, run, onPause);
  slots_[reduction_.loopFlag] = run.startsLoop ? 1 : wasInLoop;
  wasStraight_ = run.wasStraight;
  return run.isWhole;
}

RelaxedRunCache::Run RelaxedRunCache::record(Plan& plan, const Kernel& kernel, Address address,
                                             const std::function<void(SiteId)>& onPause) {
  Run run{static_cast<std::uint32_t>(pauses_.size())};
  run.isWhole = interpreter_.run(kernel, address, [&](SiteId site) {
    pauses_.push_back(static_cast<Word>(site));
    for (const Slot slot : outputsAt(plan, kernel, site)) pauses_.push_back(slots_[slot]);
    pauses_.push_back(static_cast<Word>(offers_.size()));
    for (const KernelOffer& offer : offers_)
      pauses_.insert(pauses_.end(),
                     {static_cast<Word>(offer.site), offer.carried, offer.isEnabled});
    onPause(site);
  });
  run.end = pauses_.size();
  run.wasStraight = interpreter_.wasStraight();
  run.startsLoop = slots_[reduction_.loopFlag] != 0;
  starts_.intern(writer_.key());
  bytes_ += kBytesPerCachedRun + writer_.key().size() + (sizeof(Word) * (run.end - run.begin));
  return runs_.emplace_back(run);
}

void RelaxedRunCache::replay(Plan& plan, const Run& run,
                             const std::function<void(SiteId)>& onPause) {
  for (std::size_t next = run.begin; next < run.end;) {
    const auto site = static_cast<SiteId>(pauses_[next++]);
    for (const Slot slot : plan.outputs[site]) slots_[slot] = pauses_[next++];
    offers_.resize(pauses_[next++]);
    for (KernelOffer& offer : offers_) {
      offer = {static_cast<SiteId>(pauses_[next]), pauses_[next + 1], pauses_[next + 2] != 0};
      next += 3;
    }
    onPause(site);
  }
}

}  // namespace ff::analysis
