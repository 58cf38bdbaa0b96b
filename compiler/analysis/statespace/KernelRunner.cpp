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

constexpr std::int64_t kMaxNumbersTried = 1'000'000;
/// Detecting an endless loop takes the whole step limit. After this many, a lower limit is used,
/// and a run that meets it counts as unknown.
constexpr int kMaxEndlessLoops = 8;
constexpr std::int64_t kReducedStepLimit = 100'000;

}  // namespace

KernelRunner::KernelRunner(const Book& book, const Reduction& reduction, TextPool texts)
    : book_(book),
      loopFlag_(reduction.loopFlag),
      windows_(reduction.windows),
      state_{.slots = reduction.slots, .dice = Dice(0), .texts = std::move(texts)},
      observed_(reduction.observed),
      wasOffered_(book.code().size()) {
  if (!windows_.empty()) relaxed_.emplace(book, reduction, state_, offers_);
}

DecisionGraph::Kind KernelRunner::forEachTransition(
    const Kernel& kernel, std::string_view key,
    const std::function<void(const Transition&)>& visit) {
  kernel_ = &kernel;
  visit_ = &visit;
  branches_ = 1;
  decisions_.clear();
  rolls_.trim();
  const SiteId id = ControlState::ofTag(KeyReader(key).take()).site;
  const Kind kind = kernel.sites[id].kind;
  isChoosing_ = kind != Kind::Entry && kind != Kind::Roll;
  if (kind != Kind::Fork) restore(key);
  switch (kind) {
    case Kind::Fork: fork(key); break;
    case Kind::Entry: runFrom(0, 1); return DecisionGraph::Kind::Chance;
    case Kind::Roll: roll(id, 1); return DecisionGraph::Kind::Chance;
    case Kind::Choose: choose(id); break;
    case Kind::AskNumber: askNumber(id); break;
    default:
      if (relaxed_) {
        passTypedText(id);
        break;
      }
      // A reader who picks at random leaves a text as its default. Another might type anything.
      arrive(Role::Unknown, id, 0);
      branches_ = kMaxBranches + 1;
      runFrom(kernel.sites[id].next, 1);
  }
  return DecisionGraph::Kind::Choice;
}

void KernelRunner::addObservationsOf(const KernelRunner& other) {
  for (const Address offer : other.offered_) noteOffered(offer);
  for (const Slot low : observed_) {
    state_.slots[low] = std::min(slot(low), other.slot(low));
    state_.slots[low + 1] = std::max(slot(low + 1), other.slot(low + 1));
  }
}

void KernelRunner::noteOffered(Address offer) {
  if (!wasOffered_[offer]) offered_.push_back(offer);
  wasOffered_[offer] = true;
}

// ---- Keys

std::string_view writeKey(KeyWriter& writer, const Kernel& kernel, ControlState control,
                          const Word* slots, std::span<const KernelOffer> offers) {
  writer.start(control.tag());
  if (control.role <= Role::Leaving) writer.add(kernel.sites[control.site].fields, slots);
  if (control.role != Role::Waiting) return writer.key();
  for (const KernelOffer& offer : offers)
    writer.add((2 * offer.site) + (offer.isEnabled ? 1 : 0)).add(offer.carried);
  return writer.key();
}

ControlState readKey(std::string_view key, const Kernel& kernel, Word* slots,
                     std::vector<KernelOffer>& offers) {
  KeyReader reader(key);
  const ControlState control = ControlState::ofTag(reader.take());
  if (control.role <= Role::Leaving) reader.takeInto(kernel.sites[control.site].fields, slots);
  offers.clear();
  while (!reader.isDone()) {
    const std::uint32_t offer = reader.take();
    offers.push_back({offer / 2, static_cast<Word>(reader.take()), offer % 2 != 0});
  }
  return control;
}

std::string_view KernelRunner::keyAt(ControlState control) {
  if (relaxed_)
    dropValuesOutside(windows_, kernel_->sites[control.site].fields, state_.slots.data());
  return writeKey(writer_, *kernel_, control, state_.slots.data(), offers_);
}

void KernelRunner::restore(std::string_view key) {
  const SiteId id = readKey(key, *kernel_, state_.slots.data(), offers_).site;
  state_.slots[loopFlag_] = 0;
  if (!relaxed_) return;
  for (const auto& [slots, cap] : kernel_->facts[id].forgotten)
    std::ranges::fill(std::span(state_.slots).subspan(slots.begin, slots.size()), kAnyValue);
}

void KernelRunner::arrive(Role role, SiteId site, double weight) {
  (*visit_)({keyAt({role, site}), weight, decisions_,
             static_cast<std::size_t>(kDefaultStepLimit - state_.stepsLeft)});
}

// ---- Running

void KernelRunner::runFrom(Address address, double weight) {
  // Offers that were made before a pause may be those of several paths.
  if (relaxed_ && (!offers_.empty() || relaxed_->readsUnknown(*kernel_, address)))
    return runRelaxed(address, weight);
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
  if (site.kind == Kind::Offer && offers_.size() < kMaxMenuEntries) {
    offers_.push_back(site.opcode == Opcode::Offer ? KernelOffer{id, operand(3), operand(2) != 0}
                                                   : KernelOffer{id, operand(2)});
    return site.next;
  }
  if (site.kind == Kind::Skip)
    return firstOfferOf(site) == offers_.size() ? site.target : site.next;
  if (canMergeRoll(id)) {
    roll(id, weight);
  } else {
    arrive(roleAt(id), id, weight);
  }
  return KernelSite::kNowhere;
}

bool KernelRunner::canMergeRoll(SiteId id) {
  const KernelSite& site = kernel_->sites[id];
  if (site.kind != Kind::Roll || state_.slots[loopFlag_] != 0 || branches_ > kMaxBranches)
    return false;
  const auto* odds = std::get_if<Distribution>(&rolls_.oddsAt(site));
  return odds != nullptr && branches_ * odds->outcomes().size() <= kMaxBranches;
}

/// What a game does that has come to this site and goes no further by itself.
Role KernelRunner::roleAt(SiteId id) const {
  const KernelSite& site = kernel_->sites[id];
  const auto operand = [&](std::size_t index) { return state_.slots[site.operands.at(index)]; };
  const auto isEnabledChoice = [&](const KernelOffer& offer) {
    return offer.isEnabled && kernel_->sites[offer.site].opcode == Opcode::Offer;
  };
  const auto unless = [](bool fails, Role role) { return fails ? Role::Failed : role; };
  switch (site.kind) {
    case Kind::Offer: return Role::Failed;
    case Kind::Choose:
      return unless(
          std::ranges::none_of(std::span(offers_).subspan(firstOfferOf(site)), isEnabledChoice),
          Role::Waiting);
    case Kind::AskNumber:
      return unless(operand(2) > operand(3) && (!relaxed_ || operand(3) != kAnyValue),
                    Role::Waiting);
    case Kind::Leave:
      if (site.opcode != Opcode::GotoValue) return Role::Leaving;
      // A relaxation can make up a value that no game has.
      return unless(relaxed_
                        ? !std::ranges::binary_search(kernel_->facts[id].destinations, operand(0))
                        : operand(0) == 0,
                    Role::Leaving);
    case Kind::Finish: return Role::Finished;
    default: return Role::Waiting;
  }
}

std::size_t KernelRunner::firstOfferOf(const KernelSite& menu) const {
  std::size_t first = offers_.size();
  while (first > 0 && kernel_->sites[offers_[first - 1].site].depth >= menu.depth) --first;
  return first;
}

// ---- Relaxations

/// Where several states can come next, the reader picks. After a roll that takes a state of its
/// own, a fork, whose key is a list of theirs.
void KernelRunner::runRelaxed(Address address, double weight) {
  std::vector<std::string> keys;
  const auto add = [&](Role role, SiteId id) { keys.emplace_back(keyAt({role, id})); };
  const std::uint64_t earlierSteps = relaxed_->steps();
  const bool isWhole = relaxed_->run(*kernel_, address, [&](SiteId id) { add(roleAt(id), id); });
  if (keys.empty()) add(isWhole ? Role::Failed : Role::Unknown, kernel_->siteAt[address]);
  if (keys.size() == 1 && isWhole && relaxed_->wasStraight()) {
    const ControlState control = ControlState::ofTag(KeyReader(keys.front()).take());
    if (control.role == Role::Waiting && canMergeRoll(control.site)) {
      restore(keys.front());
      return roll(control.site, weight);
    }
  }
  const std::size_t steps = relaxed_->steps() - earlierSteps;
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  if (keys.size() == 1 || isChoosing_) {
    for (const std::string& key : keys) (*visit_)({key, weight, decisions_, steps});
    return;
  }
  const ControlState control{.site = static_cast<SiteId>(kernel_->sites.size() - 1)};
  std::string list(writer_.start(control.tag()).key());
  for (const std::string& key : keys) list.append(writer_.start(key.size()).key()).append(key);
  (*visit_)({list, weight, decisions_, steps});
}

void KernelRunner::fork(std::string_view key) {
  // A visit can move the key.
  const std::string list(key);
  KeyReader reader(list);
  for (reader.take(); !reader.isDone();) (*visit_)({reader.takeBytes(reader.take()), 1, {}});
}

/// The step after the site looks into a text that may have been typed, so all that it reads is
/// unknown.
void KernelRunner::passTypedText(SiteId id) {
  const KernelSite& step = kernel_->sites[id + 1];
  const Instruction instruction{step.opcode,
                                std::span(step.operands).first(infoOf(step.opcode).size() - 1)};
  const auto forget = [&](SlotRange read) {
    for (const auto& [live, cap] : kernel_->sites[id].fields) {
      for (Slot slot = std::max(live.begin, read.begin); slot < std::min(live.end, read.end);
           ++slot)
        state_.slots[slot] = kAnyValue;
    }
  };
  forget(kernel_->facts[id + 1].pointee);
  for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
    if (isInput(instruction.kinds()[index])) forget(slotsOf(book_, instruction, index));
  }
  runRelaxed(kernel_->sites[id].next, 1);
}

/// If a roll or a number question has an unknown operand, it goes on with an unknown result.
bool KernelRunner::skipsUnknownQuestion(SiteId id, double weight) {
  if (!relaxed_) return false;
  const KernelSite& site = kernel_->sites[id];
  const std::span kinds = infoOf(site.opcode).operands();
  // A question's prompt comes first, and decides nothing.
  for (std::size_t index = site.kind == Kind::Roll ? 1 : 2; index < kinds.size(); ++index) {
    if (!isInput(kinds[index]) || state_.slots[site.operands.at(index)] != kAnyValue) continue;
    state_.slots[site.operands[0]] = kAnyValue;
    runRelaxed(site.next, weight);
    return true;
  }
  return false;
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

void KernelRunner::roll(SiteId id, double weight) {
  if (skipsUnknownQuestion(id, weight)) return;
  const KernelSite& site = kernel_->sites[id];
  const RollOdds& odds = rolls_.oddsAt(site);
  const auto* distribution = std::get_if<Distribution>(&odds);
  if (distribution == nullptr)
    return arrive(std::holds_alternative<CannotRoll>(odds) ? Role::Failed : Role::Unknown, id,
                  weight);
  if (rolls_.hasNoDice(site)) {
    state_.slots[site.operands[0]] = 0;
    return runFrom(site.next, weight);
  }

  const std::string key(keyAt({Role::Waiting, id}));
  if (rollByBlock(site, key, weight)) return;
  const std::size_t earlierBranches =
      std::exchange(branches_, branches_ * distribution->outcomes().size());
  const double remainder =
      forEachTotal(*distribution, site.resultCap,
                   [&](Word total, double chance) { decide(key, {id, total}, weight * chance); });
  if (remainder > 0) arrive(Role::Unknown, id, weight * remainder);
  branches_ = earlierBranches;
}

/// False if the roll has to be followed total by total.
bool KernelRunner::rollByBlock(const KernelSite& site, const std::string& key, double weight) {
  if (!site.block) return false;
  const RollBlock& block = kernel_->blocks[*site.block];
  const auto isUnknown = [&](const StateField& field) {
    const std::span values = std::span(state_.slots).subspan(field.slots.begin, field.slots.size());
    return std::ranges::count(values, kAnyValue) > 0;
  };
  if (relaxed_ && std::ranges::any_of(block.sites.front().fields, isUnknown)) {
    // Each combination of several rolls would need a run on unknown values, to little purpose.
    if (std::ranges::count(block.sites, Kind::Roll, &KernelSite::kind) < 2) return false;
    state_.slots[site.operands[0]] = kAnyValue;
    runRelaxed(site.next, weight);
    return true;
  }
  const auto& [outcomes, combinations] = rolls_.outcomesOf(block);
  if (outcomes.empty() || branches_ * outcomes.size() > kMaxBranches) return false;

  const std::size_t earlierBranches = std::exchange(branches_, branches_ * combinations);
  const std::size_t earlierDecisions = decisions_.size();
  for (const Rolls::Outcome& outcome : outcomes) {
    restore(key);
    for (const auto& [roll, total] : outcome.totals) decisions_.push_back({roll, total});
    runFrom(rolls_.apply(block, outcome), weight * outcome.chance);
    decisions_.resize(earlierDecisions);
  }
  branches_ = earlierBranches;
  return true;
}

void KernelRunner::choose(SiteId id) {
  const KernelSite& menu = kernel_->sites[id];
  const std::string key(keyAt({Role::Waiting, id}));
  const std::size_t first = firstOfferOf(menu);
  const std::vector<KernelOffer> offers(offers_.begin() + static_cast<std::ptrdiff_t>(first),
                                        offers_.end());
  branches_ = kMaxBranches + 1;
  for (Word position = 0; position < std::ssize(offers); ++position) {
    if (!offers[position].isEnabled) continue;
    const KernelSite& offer = kernel_->sites[offers[position].site];
    noteOffered(offer.origin);
    restore(key);
    offers_.resize(first);
    state_.slots[menu.operands[0]] = offers[position].carried;
    decisions_.push_back({id, position, offers[position]});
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
  if (skipsUnknownQuestion(id, 1)) return;
  for (std::int64_t number = first; number <= last; ++number) {
    const auto left = static_cast<double>(last - number + 1);
    if (number - first == kMaxNumbersTried) return arrive(Role::Unknown, id, left);
    if (number >= site.resultCap) return decide(key, {id, static_cast<Word>(number)}, left);
    decide(key, {id, static_cast<Word>(number)}, 1);
  }
}

}  // namespace ff::analysis
