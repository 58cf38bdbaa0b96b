#include "compiler/analysis/solve/strategy/StrategyReader.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// After so many, it picks at random among equally good moves, which leaves any loop that can be
/// left.
constexpr std::size_t kMaxAnswersInRegion = 500;

}  // namespace

StrategyReader::StrategyReader(const Book& book, GuidedStrategy& play)
    : graph_(play.graph), strategy_(play.strategy), maxBytes_(play.bytesForPlay) {
  const Bytecode code(book);
  for (RegionId id = 0; id < graph_.reduction().regions.size(); ++id) addQuestions(code, id);
}

void StrategyReader::addQuestions(const Bytecode& code, RegionId id) {
  using Kind = KernelSite::Kind;
  const Reduction& reduction = graph_.reduction();
  const Region& region = reduction.regions[id];
  const FlowGraph& flow = reduction.flows[region.section];
  const std::vector<KernelSite>& sites = reduction.kernels[region.kernel].sites;
  // Choices are offered in the same call and turn as their menu, and actions by a call just before
  // it.
  absl::flat_hash_map<std::pair<StepId, TurnId>, std::vector<SiteId>> choicesByCall;
  absl::flat_hash_map<std::tuple<StepId, TurnId, Address>, std::vector<SiteId>> actionsByMenu;
  for (SiteId site = 0; site < region.steps.size(); ++site) {
    const FlowStep& step = flow.steps[region.steps[site]];
    if (sites[site].opcode == Opcode::Offer)
      choicesByCall[{step.caller, step.turn}].push_back(site);
    if (sites[site].opcode != Opcode::OfferAction || step.caller == kNoStep) continue;
    const FlowStep& call = flow.steps[step.caller];
    actionsByMenu[{call.caller, call.turn, code.at(call.address).next}].push_back(site);
  }
  for (SiteId site = 0; site < region.steps.size(); ++site) {
    if (sites[site].kind != Kind::Choose && sites[site].kind != Kind::AskNumber) continue;
    const FlowStep& step = flow.steps[region.steps[site]];
    std::vector<Address> key = {static_cast<Address>(region.section)};
    for (const Address call : flow.callsAbove(region.steps[site]))
      key.push_back(code.at(call).next);
    key.push_back(code.at(step.address).next);
    QuestionSite question{id, site, flow.turnsAround(region.steps[site])};
    for (const SiteId offer : choicesByCall[{step.caller, step.turn}]) {
      const Address body = code.at(flow.steps[region.steps[offer]].address).operands[0];
      question.offers[{false, static_cast<Word>(body)}] = offer;
    }
    for (const SiteId offer : actionsByMenu[{step.caller, step.turn, step.address}])
      question.offers[{true, reduction.slots[sites[offer].operands[2]]}] = offer;
    questions_[key].push_back(std::move(question));
  }
}

void StrategyReader::beginGame(std::uint64_t seed) {
  generator_ = Generator(seed);
  counts_.clear();
  region_ = kSetup;
  answersInRegion_ = 0;
}

std::optional<Position> StrategyReader::positionOf(const Machine& game) {
  const State& state = game.state();
  key_.assign(1, static_cast<Address>(state.section));
  key_.insert(key_.end(), state.calls.begin(), state.calls.end());
  key_.push_back(state.next);
  const auto found = questions_.find(key_);
  if (found == questions_.end() || state.menu.size() > game.menu().size()) return std::nullopt;
  const auto question = std::ranges::find_if(
      found->second, [&](const QuestionSite& each) { return isInTurns(each.turns, state.slots); });
  if (question == found->second.end()) return std::nullopt;
  const auto& [region, site, turns, offers] = *question;
  offers_.clear();
  for (const MenuEntry& entry : game.menu()) {
    const auto offer = offers.find(
        {entry.isAction, entry.isAction ? entry.carried : static_cast<Word>(entry.target)});
    if (offer == offers.end()) return std::nullopt;
    offers_.push_back({offer->second, entry.carried, entry.isEnabled});
  }
  if (graph_.bytes() > maxBytes_) graph_.clear();
  return graph_.pack(region, {.site = site}, state.slots.data(), offers_);
}

Word StrategyReader::anyAnswerTo(const Machine& game) {
  if (game.state().signal != Signal::Menu) return game.state().question.min;
  while (true) {
    const std::size_t index = generator_.below(game.menu().size());
    if (game.menu()[index].isEnabled) return static_cast<Word>(index);
  }
}

Word StrategyReader::answerTo(const Machine& game) {
  const std::optional<Position> at = position_ = positionOf(game);
  if (at) graph_.lookAhead(*at, outlook_);
  if (!at || outlook_.moves.empty()) return anyAnswerTo(game);

  const RegionId region = graph_.regionOf(*at);
  if (!graph_.canReturn(region_, region)) counts_.clear();
  answersInRegion_ = region == region_ ? answersInRegion_ + 1 : 0;
  region_ = region;
  const std::span picks = answersInRegion_ < kMaxAnswersInRegion
                              ? strategy_.picksAt(graph_, *at, outlook_, counts_)
                              : strategy_.candidatesAt(graph_, *at, outlook_, counts_);
  const Strategy::Candidate& taken = picks[generator_.below(picks.size())];
  Strategy::count(taken, counts_);
  return outlook_.moves[taken.move].decision.value;
}

}  // namespace ff::analysis
