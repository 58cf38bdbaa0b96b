#include "compiler/analysis/explore/Runner.h"

#include <algorithm>
#include <utility>

#include "vm/Faults.h"
#include "vm/Interpreter.h"

namespace ff::analysis {
namespace {

using Role = Spot::Role;
using Kind = Site::Kind;

/// Rolls that follow one another make one move, and so no states in between, up to so many ways.
constexpr std::size_t kMaxWaysInOneMove = 2'000;
constexpr std::int64_t kMaxNumbersTried = 1'000'000;
/// It takes the whole step limit to be sure of an endless loop. After a few, a run that is only
/// long is given up instead.
constexpr int kMaxEndlessLoops = 8;
constexpr std::int64_t kImpatientStepLimit = 100'000;

}  // namespace

Runner::Runner(const Book& book, const Reduction& reduction, TextPool texts)
    : book_(book),
      loopFlag_(reduction.loopFlag),
      state_{.slots = reduction.slots, .dice = Dice(0), .texts = std::move(texts)},
      wasOffered_(book.code().size()) {}

Graph::Kind Runner::forEachMove(const Kernel& kernel, std::string_view key,
                                const std::function<void(const Move&)>& visit) {
  kernel_ = &kernel;
  visit_ = &visit;
  ways_ = 1;
  const SiteId id = Spot::ofTag(KeyReader(key).take()).site;
  restore(key);
  switch (kernel.sites[id].kind) {
    case Kind::Entry: runFrom(0, 1); return Graph::Kind::Chance;
    case Kind::Roll: roll(id, 1); return Graph::Kind::Chance;
    case Kind::Choose: choose(id); break;
    case Kind::AskNumber: askNumber(id); break;
    default:
      // A reader who picks at random leaves a text as its default. Another might type anything.
      arrive(Role::Unknown, id, 0);
      ways_ = kMaxWaysInOneMove + 1;
      runFrom(kernel.sites[id].next, 1);
  }
  return Graph::Kind::Choice;
}

// ---- Keys

std::string_view Runner::keyAt(Spot spot) {
  writer_.start(spot.tag());
  if (spot.role <= Role::Leaving)
    writer_.add(kernel_->sites[spot.site].fields, state_.slots.data());
  if (spot.role != Role::Waiting) return writer_.key();
  for (const Offer& offer : offers_)
    writer_.add((2 * offer.site) + (offer.isEnabled ? 1 : 0)).add(offer.carried);
  return writer_.key();
}

void Runner::restore(std::string_view key) {
  KeyReader reader(key);
  reader.takeInto(kernel_->sites[Spot::ofTag(reader.take()).site].fields, state_.slots.data());
  offers_.clear();
  while (!reader.isDone()) {
    const std::uint32_t offer = reader.take();
    offers_.push_back({offer / 2, static_cast<Word>(reader.take()), offer % 2 != 0});
  }
  state_.slots[loopFlag_] = 0;
}

void Runner::arrive(Role role, SiteId site, double weight) {
  (*visit_)({keyAt({role, site}), weight, decisions_});
}

// ---- Running

void Runner::runFrom(Address address, double weight) {
  state_.stepsLeft = endlessLoops_ < kMaxEndlessLoops ? kDefaultStepLimit : kImpatientStepLimit;
  const std::uint32_t* code = kernel_->code.data();
  while (address != Site::kNowhere) {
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

void Runner::fail(SiteId id, double weight) {
  const bool isGivenUp = state_.stepsLeft < 0 && ++endlessLoops_ > kMaxEndlessLoops;
  // The pool holds the texts of all games at once, so it fills sooner than in any one of them.
  arrive(isGivenUp || state_.lastWords == fault::kTooManyTexts ? Role::Unknown : Role::Failed, id,
         weight);
}

Address Runner::handlePause(SiteId id, double weight) {
  const Site& site = kernel_->sites[id];
  const auto operand = [&](std::size_t index) { return state_.slots[site.operands.at(index)]; };
  const auto isWayOn = [&](const Offer& offer) {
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
      if (state_.slots[loopFlag_] != 0 || ways_ > kMaxWaysInOneMove) break;
      if (const auto* odds = std::get_if<Distribution>(&oddsAt(site));
          odds == nullptr || ways_ * odds->outcomes().size() > kMaxWaysInOneMove)
        break;
      roll(id, weight);
      return Site::kNowhere;
    case Kind::Choose:
      fails = std::ranges::none_of(std::span(offers_).subspan(firstOfferOf(site)), isWayOn);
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
  return Site::kNowhere;
}

std::size_t Runner::firstOfferOf(const Site& menu) const {
  std::size_t first = offers_.size();
  while (first > 0 && kernel_->sites[offers_[first - 1].site].depth >= menu.depth) --first;
  return first;
}

// ---- Deciding

/// For a roll or a number, which goes into the site's first operand.
void Runner::decide(const std::string& key, Decision decision, double weight) {
  const Site& site = kernel_->sites[decision.site];
  restore(key);
  state_.slots[site.operands[0]] = decision.value;
  decisions_.push_back(decision);
  runFrom(site.next, weight);
  decisions_.pop_back();
}

const RollOdds& Runner::oddsAt(const Site& site) {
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

void Runner::roll(SiteId id, double weight) {
  const Site& site = kernel_->sites[id];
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
  const std::size_t earlierWays = std::exchange(ways_, ways_ * outcomes.size());
  const auto capped = std::ranges::lower_bound(outcomes, site.resultCap, {}, &Possibility::value);
  for (const Possibility& each : std::span(outcomes.begin(), capped))
    decide(key, {id, each.value}, weight * each.chance);

  double rest = distribution->cutOff();
  for (const Possibility& each : std::span(capped, outcomes.end())) rest += each.chance;
  if (capped != outcomes.end()) {
    decide(key, {id, capped->value}, weight * rest);
  } else if (rest > 0) {
    arrive(Role::Unknown, id, weight * rest);
  }
  ways_ = earlierWays;
}

void Runner::choose(SiteId id) {
  const Site& menu = kernel_->sites[id];
  const std::string key(keyAt({Role::Waiting, id}));
  const std::size_t first = firstOfferOf(menu);
  const std::vector<Offer> offers(offers_.begin() + static_cast<std::ptrdiff_t>(first),
                                  offers_.end());
  ways_ = kMaxWaysInOneMove + 1;
  for (Word position = 0; position < std::ssize(offers); ++position) {
    if (!offers[position].isEnabled) continue;
    const Site& offer = kernel_->sites[offers[position].site];
    wasOffered_[offer.origin] = true;
    restore(key);
    offers_.resize(first);
    state_.slots[menu.operands[0]] = offers[position].carried;
    decisions_.push_back({id, position});
    runFrom(offer.opcode == Opcode::Offer ? offer.target : menu.target, 1);
    decisions_.pop_back();
  }
}

void Runner::askNumber(SiteId id) {
  const Site& site = kernel_->sites[id];
  const std::string key(keyAt({Role::Waiting, id}));
  const std::int64_t first = state_.slots[site.operands[2]];
  const std::int64_t last = state_.slots[site.operands[3]];
  ways_ = kMaxWaysInOneMove + 1;
  for (std::int64_t number = first; number <= last; ++number) {
    const auto left = static_cast<double>(last - number + 1);
    if (number - first == kMaxNumbersTried) return arrive(Role::Unknown, id, left);
    if (number >= site.resultCap) return decide(key, {id, static_cast<Word>(number)}, left);
    decide(key, {id, static_cast<Word>(number)}, 1);
  }
}

}  // namespace ff::analysis
