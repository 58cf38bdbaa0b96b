#include "compiler/analysis/deep/Coverage.h"

namespace ff::analysis {

Coverage::Coverage(Exploration& exploration)
    : runner_(exploration.space().runner()),
      firstEntries_(exploration.reduction().regions.size()),
      isOpen_(firstEntries_.size()) {
  const std::deque<StateGroup>& groups = exploration.space().groups();
  for (GroupId id = groups.size(); id-- > 0;)
    firstEntries_[groups[id].region] = exploration.space().stateOf({id, 0});

  const Reduction& reduction = exploration.reduction();
  for (std::vector<RegionId> pending = exploration.explorer().openRegions(); !pending.empty();) {
    const RegionId id = pending.back();
    pending.pop_back();
    if (isOpen_[id]) continue;
    isOpen_[id] = true;
    isComplete_ = false;
    const Region& region = reduction.regions[id];
    pending.insert(pending.end(), region.successors.begin(), region.successors.end());
    for (const KernelSite& site : reduction.kernels[region.kernel].sites) {
      const bool canBeEnabled =
          site.opcode == Opcode::OfferAction || site.target != KernelSite::kNowhere;
      if (site.kind == KernelSite::Kind::Offer && canBeEnabled) openOffers_.insert(site.origin);
    }
  }
}

Reachability Coverage::ofSection(Word section) const {
  if (firstEntries_[section]) return Reachability::Seen;
  return isOpen_[section] ? Reachability::Undecided : Reachability::Never;
}

Reachability Coverage::ofOffer(Address address) const {
  if (runner_.wasOffered(address)) return Reachability::Seen;
  return openOffers_.contains(address) ? Reachability::Undecided : Reachability::Never;
}

}  // namespace ff::analysis
