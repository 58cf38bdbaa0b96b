#include "compiler/analysis/deep/Coverage.h"

#include <set>

namespace ff::analysis::deep {
namespace {

/// What a game that was not explored to its end might still get to.
struct Unexplored {
  std::vector<bool> regions;
  std::set<Address> offers;
  bool hasGoal = false;
};

Unexplored unexploredBy(Exploration& exploration, const Goal& goal) {
  const Reduction& reduction = exploration.reduction();
  Unexplored open{unfinishedRegionsOf(exploration)};
  for (RegionId id = 0; id < open.regions.size(); ++id) {
    if (!open.regions[id]) continue;
    const Region& region = reduction.regions[id];
    for (const KernelSite& site : reduction.kernels[region.kernel].sites) {
      const bool canBeEnabled =
          site.opcode == Opcode::OfferAction || site.target != KernelSite::kNowhere;
      if (site.kind == KernelSite::Kind::Offer && canBeEnabled) open.offers.insert(site.origin);
      open.hasGoal |= goal.isMetAt(region.section, site);
    }
  }
  return open;
}

}  // namespace

Coverage::Coverage(const Book& book, const SourceOffsetOf& sourceOffsetOf)
    : goal_(book), sections_(book.data().sections()->size() + 1) {
  sections_.front().reachability = Reachability::Seen;
  const Bytecode code(book);
  for (Address address = 0; address < book.code().size(); address = code.at(address).next) {
    if (code.at(address).effect() != SideEffect::Offers) continue;
    if (const auto offset = sourceOffsetOf(address)) choices_[*offset].offers.push_back(address);
  }
}

void Coverage::add(const GuidedPlay& play) {
  const auto note = [](Verdict& verdict, bool isSeen) {
    if (isSeen) verdict = {Reachability::Seen};
  };
  note(ofGoal_, play.hasEndedIn(goal_.takesEnd() ? Outcome::End : Outcome::Win));
  for (Word section = 1; section < std::ssize(sections_); ++section)
    note(sections_[section], play.entryInto(section) != nullptr);
  for (auto& [offset, choice] : choices_) {
    note(choice.verdict,
         std::ranges::any_of(choice.offers, [&](Address offer) { return play.wasOffered(offer); }));
  }
}

void Coverage::add(Exploration& exploration, bool isExact) {
  const KernelRunner& runner = exploration.space().runner();
  const auto observations = std::make_shared<std::vector<Word>>();
  for (Slot slot = 0; slot < exploration.reduction().slots.size(); ++slot)
    observations->push_back(runner.slot(slot));
  // An exact proof replaces a relaxed one, since it knows the values better.
  const auto note = [&](Verdict& verdict, bool isSeen, bool isOpen) {
    if (isSeen && isExact) verdict = {Reachability::Seen};
    if (!isSeen && !isOpen && (verdict.isUndecided() || (verdict.isNever() && isExact)))
      verdict = {Reachability::Never, observations};
  };
  const Unexplored open = unexploredBy(exploration, goal_);
  note(ofGoal_, !exploration.goalsFound(goal_).empty(), open.hasGoal);
  const std::vector<std::optional<StateId>> entries = firstEntriesOf(exploration);
  for (std::size_t section = 1; section < sections_.size(); ++section)
    note(sections_[section], entries[section].has_value(), open.regions[section]);
  for (auto& [offset, choice] : choices_) {
    note(choice.verdict,
         std::ranges::any_of(choice.offers, [&](Address each) { return runner.wasOffered(each); }),
         std::ranges::any_of(choice.offers,
                             [&](Address each) { return open.offers.contains(each); }));
  }
}

std::size_t Coverage::countUndecided() const {
  const auto isUndecided = [](const auto& choice) { return choice.second.verdict.isUndecided(); };
  return std::ranges::count_if(sections_, &Verdict::isUndecided) +
         std::ranges::count_if(choices_, isUndecided) + (ofGoal_.isUndecided() ? 1 : 0);
}

std::vector<bool> unfinishedRegionsOf(Exploration& exploration) {
  const std::vector<Region>& regions = exploration.reduction().regions;
  std::vector<bool> isUnfinished(regions.size());
  for (std::vector<RegionId> pending = exploration.explorer().openRegions(); !pending.empty();) {
    const RegionId id = pending.back();
    pending.pop_back();
    if (isUnfinished[id]) continue;
    isUnfinished[id] = true;
    pending.insert(pending.end(), regions[id].successors.begin(), regions[id].successors.end());
  }
  return isUnfinished;
}

std::vector<std::optional<StateId>> firstEntriesOf(Exploration& exploration) {
  std::vector<std::optional<StateId>> entries(exploration.reduction().flows.size());
  const std::deque<StateGroup>& groups = exploration.space().groups();
  for (GroupId id = groups.size(); id-- > 0;) {
    if (groups[id].region < entries.size())
      entries[groups[id].region] = exploration.space().stateOf({id, 0});
  }
  return entries;
}

}  // namespace ff::analysis::deep
