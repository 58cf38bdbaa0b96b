#include "compiler/analysis/statespace/Exploration.h"

#include <algorithm>
#include <set>

#include "compiler/analysis/statespace/GroupComponents.h"

namespace ff::analysis {
namespace {

Assumptions assumptionsOf(const AnalysisInput& input, TextPool& texts) {
  Assumptions assumptions{input.opening.section, initialValuesOf(input.opening, texts)};
  std::set<Word> stored(input.storedSections.begin(), input.storedSections.end());
  for (const auto& [slot, word, textBytes] : assumptions.settings) {
    // Settings carry no type, so any number in range may be a section.
    if (word > 0 && static_cast<std::size_t>(word) <= input.book.data().sections()->size())
      stored.insert(word);
  }
  assumptions.storedSections.assign(stored.begin(), stored.end());
  assumptions.isRelaxable = input.isRelaxable;
  assumptions.trustsCounters = input.trustsCounters;
  assumptions.distrusted = input.distrusted;
  return assumptions;
}

}  // namespace

Goal::Goal(const Book& book) {
  const Bytecode code(book);
  for (Address address = 0; address < book.code().size(); address = code.at(address).next) {
    const Instruction instruction = code.at(address);
    if (instruction.opcode == Opcode::Finish &&
        static_cast<Outcome>(instruction.operands[0]) == Outcome::Win)
      takesEnd_ = false;
  }
}

bool Goal::isMetAt(Word section, const KernelSite& site) const {
  return site.kind == KernelSite::Kind::Finish &&
         isMetBy(static_cast<Outcome>(site.operands[0]), section);
}

bool Goal::isMetBy(Outcome outcome, Word section) const {
  return (outcome == Outcome::Win || (outcome == Outcome::End && takesEnd_)) &&
         (sections_.empty() || std::ranges::find(sections_, section) != sections_.end());
}

std::unique_ptr<Exploration> Exploration::begin(const AnalysisInput& input,
                                                const SearchBudget& budget, Probes* probes,
                                                ReductionFailure* failure) {
  TextPool texts(input.book);
  texts.keepEverything();
  std::variant<Reduction, ReductionFailure> result =
      reduce(Bytecode(input.book), assumptionsOf(input, texts), budget, probes);
  if (auto* reduction = std::get_if<Reduction>(&result)) {
    return std::make_unique<Exploration>(input, std::make_shared<Reduction>(std::move(*reduction)),
                                         std::move(texts), budget);
  }
  if (failure != nullptr) *failure = std::get<ReductionFailure>(result);
  return nullptr;
}

Exploration::Exploration(const AnalysisInput& input, std::shared_ptr<const Reduction> reduction,
                         TextPool texts, const SearchBudget& budget)
    : input_(input),
      maxBytes_(budget.bytes),
      reduction_(std::move(reduction)),
      space_(input.book, *reduction_, std::move(texts)),
      explorer_(space_, budget) {}

std::unique_ptr<Exploration> Exploration::restarted(const SearchBudget& budget) {
  return std::make_unique<Exploration>(input_, reduction_, space_.runner().texts(), budget);
}

std::unique_ptr<Exploration> Exploration::restartedWith(Reduction reduction,
                                                        const SearchBudget& budget) {
  return std::make_unique<Exploration>(input_, std::make_shared<Reduction>(std::move(reduction)),
                                       space_.runner().texts(), budget);
}

bool Exploration::canMeet(const Goal& goal, const Region& region) const {
  const auto meetsGoal = [&](const KernelSite& site) { return goal.isMetAt(region.section, site); };
  return !region.steps.empty() &&
         std::ranges::any_of(reduction_->kernels[region.kernel].sites, meetsGoal);
}

std::vector<Word> Exploration::endsThatMeet(const Goal& goal) const {
  std::set<Word> sections;
  for (const Region& region : reduction_->regions) {
    if (canMeet(goal, region)) sections.insert(region.section);
  }
  return {sections.begin(), sections.end()};
}

std::vector<std::optional<std::uint32_t>> Exploration::distancesTo(const Goal& goal) const {
  const std::vector<Region>& regions = reduction_->regions;
  std::vector<std::optional<std::uint32_t>> distances(regions.size());
  std::vector<std::vector<RegionId>> sources(regions.size());
  std::deque<std::pair<RegionId, std::uint32_t>> queue;
  for (RegionId id = 0; id < regions.size(); ++id) {
    const Region& region = regions[id];
    for (const RegionId successor : region.successors) sources[successor].push_back(id);
    if (canMeet(goal, region)) queue.emplace_back(id, 0);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const auto [id, distance] = queue.front();
    if (distances[id]) continue;
    distances[id] = distance;
    for (const RegionId source : sources[id]) queue.emplace_back(source, distance + 1);
  }
  return distances;
}

std::vector<Word> Exploration::goalsFound(const Goal& goal) const {
  std::set<Word> sections;
  for (const auto& [key, state] : explorer_.terminalStates()) {
    const Word section = space_.regionOf(state.group).section;
    const bool isFinished = space_.controlOf(state).role == ControlState::Role::Finished;
    if (isFinished && goal.isMetAt(section, space_.siteOf(state))) sections.insert(section);
  }
  return {sections.begin(), sections.end()};
}

bool Exploration::mayBeEndless() const {
  const auto leadsToItself = [&](const Region& region) {
    return std::ranges::count(region.successors, &region - reduction_->regions.data()) > 0;
  };
  return componentsOf(*reduction_).size() < reduction_->regions.size() ||
         std::ranges::any_of(reduction_->regions, leadsToItself);
}

bool Exploration::hasMetTypedText() const {
  const auto isTypedText = [&](const auto& end) {
    return space_.siteOf(end.second).kind == KernelSite::Kind::TypedText;
  };
  return std::ranges::any_of(explorer_.terminalStates(), isTypedText);
}

bool Exploration::entersSection(StateId state) const {
  const Region& region = space_.regionOf(state.group);
  const bool isEntry = space_.controlOf(state).tag() == ControlState().tag();
  return isEntry && &region == &reduction_->regions[region.section];
}

Trace Exploration::replayPath(const StatePath& path) {
  const auto sections =
      std::ranges::count_if(path, [&](StateId each) { return entersSection(each); });
  return replay(input_.book, input_.opening, inputsAlong(space_, path), sections);
}

}  // namespace ff::analysis
