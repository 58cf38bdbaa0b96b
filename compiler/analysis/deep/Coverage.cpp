#include "compiler/analysis/deep/Coverage.h"

namespace ff::analysis {

Coverage::Coverage(Survey& survey)
    : runner_(survey.space().runner()),
      firstEntries_(survey.reduction().passages.size()),
      isOpen_(firstEntries_.size()) {
  const std::deque<Group>& groups = survey.space().groups();
  for (GroupId id = groups.size(); id-- > 0;)
    firstEntries_[groups[id].passage] = {id, groups[id].arrivals.front().node};

  const Reduction& reduction = survey.reduction();
  for (std::vector<PassageId> pending = survey.explorer().openPassages(); !pending.empty();) {
    const PassageId id = pending.back();
    pending.pop_back();
    if (isOpen_[id]) continue;
    isOpen_[id] = true;
    isWhole_ = false;
    const Passage& passage = reduction.passages[id];
    pending.insert(pending.end(), passage.successors.begin(), passage.successors.end());
    for (const Site& site : reduction.kernels[passage.kernel].sites) {
      const bool canBeEnabled = site.opcode == Opcode::OfferAction || site.target != Site::kNowhere;
      if (site.kind == Site::Kind::Offer && canBeEnabled) openOffers_.insert(site.origin);
    }
  }
}

Verdict Coverage::ofSection(Word section) const {
  if (firstEntries_[section]) return Verdict::Seen;
  return isOpen_[section] ? Verdict::Undecided : Verdict::Never;
}

Verdict Coverage::ofOffer(Address address) const {
  if (runner_.wasOffered(address)) return Verdict::Seen;
  return openOffers_.contains(address) ? Verdict::Undecided : Verdict::Never;
}

}  // namespace ff::analysis
