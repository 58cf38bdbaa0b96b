#include "compiler/analysis/statespace/KernelRunner.h"

#include <algorithm>
#include <utility>

#include "vm/Faults.h"
#include "vm/Interpreter.h"

namespace ff::analysis {
namespace {

using Role = ControlState::Role;
using Kind = KernelSite::Kind;

// The runner stands in for the handlers of these opcodes.
static_assert(isEvery(SideEffect::Rolls, {Opcode::Roll, Opcode::RollByRule, Opcode::Pick}));
static_assert(isEvery(SideEffect::Offers, {Opcode::Offer, Opcode::OfferAction}));
static_assert(isEvery(ControlFlow::Goto, {Opcode::Goto, Opcode::GotoValue}));

/// Consecutive rolls are merged into one transition, with no states between them, as long as they
/// have at most this many combinations.
constexpr std::size_t kMaxBranches = 2'000;
constexpr std::int64_t kMaxNumbersTried = 1'000'000;
/// Detecting an endless loop takes the whole step limit. After this many, a lower limit is used,
/// and a run that meets it counts as unknown.
constexpr int kMaxEndlessLoops = 8;
constexpr std::int64_t kReducedStepLimit = 100'000;

}  // namespace

KernelRunner::KernelRunner(const Book& book, const Reduction& reduction, TextPool texts)
    : book_(book),
      loopFlag_(reduction.loopFlag),
      state_{.slots = reduction.slots, .dice = Dice(0), .texts = std::move(texts)},
      wasOffered_(book.code().size()) {}

DecisionGraph::Kind KernelRunner::forEachTransition(
    const Kernel& kernel, std::string_view key,
    const std::function<void(const Transition&)>& visit) {
  kernel_ = &kernel;
  visit_ = &visit;
  branches_ = 1;
  decisions_.clear();
  const SiteId id = ControlState::ofTag(KeyReader(key).take()).site;
  restore(key);
  switch (kernel.sites[id].kind) {
    case Kind::Entry: runFrom(0, 1); return DecisionGraph::Kind::Chance;
    case Kind::Roll: roll(id, 1); return DecisionGraph::Kind::Chance;
    case Kind::Choose: choose(id); break;
    case Kind::AskNumber: askNumber(id); break;
    default:
      // A reader who picks at random leaves a text as its default. Another might type anything.
      arrive(Role::Unknown, id, 0);
      branches_ = kMaxBranches + 1;
      runFrom(kernel.sites[id].next, 1);
  }
  return DecisionGraph::Kind::Choice;
}

// ---- Keys

std::string_view KernelRunner::keyAt(ControlState control) {
  writer_.start(control.tag());
  if (control.role <= Role::Leaving)
    writer_.add(kernel_->sites[control.site].fields, state_.slots.data());
  if (control.role != Role::Waiting) return writer_.key();
  for (const Offer& offer : offers_)
    writer_.add((2 * offer.site) + (offer.isEnabled ? 1 : 0)).add(offer.carried);
  return writer_.key();
}

void KernelRunner::restore(std::string_view key) {
  KeyReader reader(key);
  reader.takeInto(kernel_->sites[ControlState::ofTag(reader.take()).site].fields,
                  state_.slots.data());
  offers_.clear();
  while (!reader.isDone()) {
    const std::uint32_t offer = reader.take();
    offers_.push_back({offer / 2, static_cast<Word>(reader.take()), offer % 2 != 0});
  }
  state_.slots[loopFlag_] = 0;
}

void KernelRunner::arrive(Role role, SiteId site, double weight) {
  (*visit_)({keyAt({role, site}), weight, decisions_,
             static_cast<std::size_t>(kDefaultStepLimit - state_.stepsLeft)});
}

// ---- Running

void KernelRunner::runFrom(Address address, double weight) {
  state_.stepsLeft = endlessLoops_ < kMaxEndlessLoops ? kDefaultStepLimit : kReducedStepLimit;
  const std::uint32_t* code = kernel_->code.data();
  while (address != KernelSite::kNowhere) {
    // Offers often stand one after another, with nothing for the VM to do in between.
    if (code[address] != static_cast<std::uint32_t>(kPause)) {
      state_.next = address;
      interpret<Mode::TextFree>(book_, code, state_, narration_);
      address = state_.next - 1;
      if (state_.signal == Signal::Failed) return fail(kernel_->siteAt[address], weight);
    }
    address = handlePause(kernel_->siteAt[address], weight);
  }
}

void KernelRunner::fail(SiteId id, double weight) {
  const bool isGivenUp = state_.stepsLeft < 0 && ++endlessLoops_ > kMaxEndlessLoops;
  // The pool holds the texts of all games at once, so it fills sooner than in any one of them.
  arrive(isGivenUp || state_.endMessage == fault::kTooManyTexts ? Role::Unknown : Role::Failed, id,
         weight);
}

Address KernelRunner::handlePause(SiteId id, double weight) {
  const KernelSite& site = kernel_->sites[id];
  const auto operand = [&](std::size_t index) { return state_.slots[site.operands.at(index)]; };
  const auto isEnabledChoice = [&](const Offer& offer) {
    return offer.isEnabled && kernel_->sites[offer.site].opcode == Opcode::Offer;
  };
  bool fails = false;
  Role role = Role::Waiting;
  switch (site.kind) {
    case Kind::Offer:
      fails = offers_.size() >= kMaxMenuEntries;
      if (fails) break;
      offers_.push_back(site.opcode == Opcode::Offer ? Offer{id, operand(3), operand(2) != 0}
                                                     : Offer{id, operand(2)});
      return site.next;
    case Kind::Skip: return firstOfferOf(site) == offers_.size() ? site.target : site.next;
    case Kind::Roll:
      if (state_.slots[loopFlag_] != 0 || branches_ > kMaxBranches) break;
      if (const auto* odds = std::get_if<Distribution>(&oddsAt(site));
          odds == nullptr || branches_ * odds->outcomes().size() > kMaxBranches)
        break;
      roll(id, weight);
      return KernelSite::kNowhere;
    case Kind::Choose:
      fails = std::ranges::none_of(std::span(offers_).subspan(firstOfferOf(site)), isEnabledChoice);
      break;
    case Kind::AskNumber: fails = operand(2) > operand(3); break;
    case Kind::Leave:
      fails = site.opcode == Opcode::GotoValue && operand(0) == 0;
      role = Role::Leaving;
      break;
    case Kind::Finish: role = Role::Finished; break;
    default: break;
  }
  arrive(fails ? Role::Failed : role, id, weight);
  return KernelSite::kNowhere;
}

std::size_t KernelRunner::firstOfferOf(const KernelSite& menu) const {
  std::size_t first = offers_.size();
  while (first > 0 && kernel_->sites[offers_[first - 1].site].depth >= menu.depth) --first;
  return first;
}

// ---- Deciding

/// Continues from a roll or a number question, with the value in the site's first operand.
void KernelRunner::decide(const std::string& key, Decision decision, double weight) {
  const KernelSite& site = kernel_->sites[decision.site];
  restore(key);
  state_.slots[site.operands[0]] = decision.value;
  decisions_.push_back(decision);
  runFrom(site.next, weight);
  decisions_.pop_back();
}

const RollOdds& KernelRunner::oddsAt(const KernelSite& site) {
  const auto operand = [&](std::size_t index) { return state_.slots[site.operands.at(index)]; };
  Roll roll{.count = 1, .sides = operand(1), .isPick = true};
  if (site.opcode != Opcode::Pick)
    roll = {static_cast<DiceRule>(site.operands[4]), operand(1), operand(2)};
  if (site.opcode == Opcode::RollByRule) roll.threshold = operand(3);

  const auto [entry, isNew] = odds_.try_emplace(
      {site.opcode, site.operands[4], roll.count, roll.sides, roll.threshold}, CannotRoll{});
  if (isNew && (!roll.isPick || roll.sides > 0)) entry->second = oddsOf(roll);
  return entry->second;
}

void KernelRunner::roll(SiteId id, double weight) {
  const KernelSite& site = kernel_->sites[id];
  const RollOdds& odds = oddsAt(site);
  const auto* distribution = std::get_if<Distribution>(&odds);
  if (distribution == nullptr)
    return arrive(std::holds_alternative<CannotRoll>(odds) ? Role::Failed : Role::Unknown, id,
                  weight);

  // The VM does not stop for a roll without dice, so a replay must not wait for it.
  const auto operand = [&](std::size_t index) { return state_.slots[site.operands.at(index)]; };
  if (site.opcode != Opcode::Pick && std::min(operand(1), operand(2)) <= 0) {
    state_.slots[site.operands[0]] = 0;
    return runFrom(site.next, weight);
  }

  const std::string key(keyAt({Role::Waiting, id}));
  const std::span outcomes = distribution->outcomes();
  const std::size_t earlierBranches = std::exchange(branches_, branches_ * outcomes.size());
  const auto capped = std::ranges::lower_bound(outcomes, site.resultCap, {}, &ValueChance::value);
  for (const ValueChance& each : std::span(outcomes.begin(), capped))
    decide(key, {id, each.value}, weight * each.chance);

  double remainder = distribution->cutOff();
  for (const ValueChance& each : std::span(capped, outcomes.end())) remainder += each.chance;
  if (capped != outcomes.end()) {
    decide(key, {id, capped->value}, weight * remainder);
  } else if (remainder > 0) {
    arrive(Role::Unknown, id, weight * remainder);
  }
  branches_ = earlierBranches;
}

void KernelRunner::choose(SiteId id) {
  const KernelSite& menu = kernel_->sites[id];
  const std::string key(keyAt({Role::Waiting, id}));
  const std::size_t first = firstOfferOf(menu);
  const std::vector<Offer> offers(offers_.begin() + static_cast<std::ptrdiff_t>(first),
                                  offers_.end());
  branches_ = kMaxBranches + 1;
  for (Word position = 0; position < std::ssize(offers); ++position) {
    if (!offers[position].isEnabled) continue;
    const KernelSite& offer = kernel_->sites[offers[position].site];
    wasOffered_[offer.origin] = true;
    restore(key);
    offers_.resize(first);
    state_.slots[menu.operands[0]] = offers[position].carried;
    decisions_.push_back({id, position});
    runFrom(offer.opcode == Opcode::Offer ? offer.target : menu.target, 1);
    decisions_.pop_back();
  }
}

void KernelRunner::askNumber(SiteId id) {
  const KernelSite& site = kernel_->sites[id];
  const std::string key(keyAt({Role::Waiting, id}));
  const std::int64_t first = state_.slots[site.operands[2]];
  const std::int64_t last = state_.slots[site.operands[3]];
  branches_ = kMaxBranches + 1;
  for (std::int64_t number = first; number <= last; ++number) {
    const auto left = static_cast<double>(last - number + 1);
    if (number - first == kMaxNumbersTried) return arrive(Role::Unknown, id, left);
    if (number >= site.resultCap) return decide(key, {id, static_cast<Word>(number)}, left);
    decide(key, {id, static_cast<Word>(number)}, 1);
  }
}

}  // namespace ff::analysis
