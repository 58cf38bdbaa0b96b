#include "compiler/analysis/slice/AbstractInterpreter.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compiler/analysis/slice/RelationalArithmetic.h"
#include "compiler/analysis/slice/TransferFunction.h"
#include "compiler/analysis/slice/Unrolling.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxSteps = 6'000'000;
constexpr std::uint32_t kMaxCallDepthFollowed = 500;
/// This takes some tens of seconds.
constexpr std::int64_t kMaxWork = 1'000'000'000;
constexpr std::int64_t kWorkPerStep = 10;
/// After this many passes over the book, the baseline is widened to any value, to force an end.
constexpr int kMaxPasses = 24;

/// While a section is interpreted: a step in a vector that is doubling, its entry in a hash table,
/// and its share of the states at the targets of jumps.
constexpr std::size_t kWorkingBytesPerStep = (3 * sizeof(FlowStep)) + 100;

struct WorkLimit {
  ReductionBudget& budget;
  std::int64_t work = kMaxWork;
  std::size_t steps = kMaxSteps;
};

std::size_t bytesOf(const FlowGraph& flow) {
  return (flow.steps.size() * sizeof(FlowStep)) + (flow.exits.size() * sizeof(Word));
}

void merge(std::optional<AbstractState>& into, const AbstractState& state) {
  if (into) {
    into->merge(state, false);
  } else {
    into = state;
  }
}

/// Builds the flow graph of one section, or of the set-up.
class SectionInterpreter {
 public:
  SectionInterpreter(const Bytecode& code, const Assumptions& assumptions, Word section,
                     const UnrolledLoops& loops, WorkLimit& limit)
      : code_(code),
        assumptions_(assumptions),
        section_(section),
        limit_(limit),
        lease_(limit.budget),
        turns_(loops, flow_) {}

  /// `atExits` is set to the join of the states in which the flow jumps to a section.
  FlowGraph run(const AbstractState& baseline, std::optional<AbstractState>& atExits) && {
    const Address entry = section_ == 0 ? 0 : code_.book().section(section_ - 1).address();
    follow({}, {entry, kNoTurn, entry}, baseline);
    atExits = std::move(atExits_);
    flow_.steps.shrink_to_fit();
    flow_.exits.assign(exits_.begin(), exits_.end());
    return std::move(flow_);
  }

 private:
  /// An instruction in one turn. The turns of an unrolled loop come in order, at the loop's top.
  struct Point {
    Address position = 0;
    TurnId turn = kNoTurn;
    Address address = 0;

    auto operator<=>(const Point&) const = default;
  };

  /// One call in progress.
  struct CallFrame {
    StepId caller = kNoStep;
    std::uint32_t depth = 0;
    std::map<Point, AbstractState> atTargets;
    /// The worklist. Code is laid out in the order in which it runs, so the lowest goes first.
    std::set<Point> pending;
    std::optional<AbstractState> atReturn;
  };

  /// Interprets one call to a fixed point. Returns the state on return, if the code returns.
  std::optional<AbstractState> follow(CallFrame frame, Point entry, AbstractState state) {
    if (frame.depth > kMaxCallDepthFollowed) throw ReductionFailed(ReductionFailure::TooLarge);
    frame.atTargets.emplace(entry, std::move(state));
    frame.pending.insert(entry);
    while (!frame.pending.empty()) {
      Point point = frame.pending.extract(frame.pending.begin()).value();
      AbstractState current = frame.atTargets.at(point);
      while (takeStep(frame, point, current)) point.address = code_.at(point.address).next;
    }
    return std::move(frame.atReturn);
  }

  StepId stepAt(StepId caller, TurnId turn, Address address) {
    const auto [entry, isNew] = stepIds_.try_emplace({caller, turn, address}, flow_.steps.size());
    if (!isNew) return entry->second;
    if (limit_.steps-- == 0) throw ReductionFailed(ReductionFailure::TooLarge);
    lease_.add(kWorkingBytesPerStep);
    flow_.steps.emplace_back(address, caller, turn);
    return entry->second;
  }

  void spend(std::size_t work) {
    limit_.budget.spend(work);
    limit_.work -= static_cast<std::int64_t>(work);
    if (limit_.work < 0) throw ReductionFailed(ReductionFailure::TooLarge);
  }

  StepId link(StepId from, StepId caller, TurnId turn, Address address) {
    const StepId to = stepAt(caller, turn, address);
    flow_.steps[from].successors.push_back(to);
    return to;
  }

  StepId jump(CallFrame& frame, StepId from, Address target, const AbstractState& state) {
    const FlowStep& step = flow_.steps[from];
    const TurnId turn = turns_.turnAfter(step, target, state);
    const Point point{turns_.outermostTop(frame.caller, turn).value_or(target), turn, target};
    const auto [entry, isNew] = frame.atTargets.try_emplace(point, state);
    const bool isNextTurn = turn != kNoTurn && turn != step.turn && step.turn != kNoTurn &&
                            flow_.turns[turn].outer == flow_.turns[step.turn].outer;
    const bool goesBack = target <= step.address && !isNextTurn;
    if (isNew || entry->second.merge(state, goesBack)) frame.pending.insert(point);
    return link(from, frame.caller, turn, target);
  }

  /// Returns whether to go straight on with the next instruction.
  bool takeStep(CallFrame& frame, Point point, AbstractState& state) {
    spend(kWorkPerStep);
    const Instruction instruction = code_.at(point.address);
    const StepId id = stepAt(frame.caller, point.turn, point.address);
    flow_.steps[id].successors.clear();
    flow_.steps[id].hasPendingOffers = state.hasOffers();
    applyTransferFunction(code_, instruction, flow_.steps[id], state);
    spend(std::min(flow_.steps[id].pointee.size(), kMaxSeparateSlots));
    applyEffect(frame, id, instruction, state);
    if (!applyFlow(frame, id, instruction, state)) return false;

    // A call reaches what follows it only by way of a `Return`.
    const bool isCall = instruction.flow() == ControlFlow::Call;
    if (!code_.isJumpTarget(instruction.next)) {
      if (!isCall) link(id, frame.caller, point.turn, instruction.next);
      return true;
    }
    jump(frame, id, instruction.next, state);
    if (isCall) flow_.steps[id].successors.pop_back();
    return false;
  }

  /// Applies the effects that depend on the section, the menu or the assumptions.
  void applyEffect(const CallFrame& frame, StepId id, const Instruction& instruction,
                   AbstractState& state) {
    const std::span operands = instruction.operands;
    switch (instruction.effect()) {
      case SideEffect::Offers: {
        static_assert(isEvery(SideEffect::Offers, {Opcode::Offer, Opcode::OfferAction}));
        const bool canBeEnabled = instruction.opcode == Opcode::OfferAction ||
                                  state[operands[2]].range != ValueRange{0, 0};
        state.addOffer({id, frame.depth, state[operands.back()], canBeEnabled});
        break;
      }
      case SideEffect::ReadsHere:
        state.set(operands[0],
                  AbstractValue::exactly(currentSectionValue(code_, instruction, section_)));
        break;
      case SideEffect::Settings:
        for (const Assumptions::InitialValue& setting : assumptions_.settings) {
          AbstractValue value = AbstractValue::exactly(setting.value);
          value.textBytes = setting.textBytes;
          state.set(setting.slot, value);
        }
        break;
      // The transfer function has applied these.
      case SideEffect::None:
      case SideEffect::Loads:
      case SideEffect::Stores:
      case SideEffect::MakesText:
      case SideEffect::Rolls:
      case SideEffect::Narrates:
      case SideEffect::Asks: break;
    }
  }

  /// Returns whether the next instruction follows, in `state`. All other successors are queued.
  bool applyFlow(CallFrame& frame, StepId id, const Instruction& instruction,
                 AbstractState& state) {
    switch (instruction.flow()) {
      case ControlFlow::Next: return true;
      case ControlFlow::Jump: jump(frame, id, instruction.operands[0], state); break;
      case ControlFlow::Branch: branch(frame, id, instruction, state); break;
      case ControlFlow::Skip: skip(frame, id, instruction, state); break;
      case ControlFlow::Call: return call(frame, id, instruction.operands[0], state);
      case ControlFlow::Return: {
        const FlowStep& call = flow_.steps[frame.caller];
        link(id, call.caller, call.turn, code_.at(call.address).next);
        merge(frame.atReturn, state);
        break;
      }
      case ControlFlow::Goto: leave(id, instruction, state); break;
      case ControlFlow::Choose: choose(frame, id, instruction, state); break;
      case ControlFlow::End: break;
    }
    return false;
  }

  bool call(const CallFrame& frame, StepId id, Address target, AbstractState& state) {
    const Point entry{target, flow_.steps[id].turn, target};
    link(id, id, entry.turn, target);
    std::optional<AbstractState> atReturn = follow({id, frame.depth + 1}, entry, state);
    if (atReturn) state = std::move(*atReturn);
    return atReturn.has_value();
  }

  void branch(CallFrame& frame, StepId id, const Instruction& instruction,
              const AbstractState& state) {
    const Slot a = instruction.operands[0];
    const Slot b = instruction.operands[1];
    for (const bool jumps : {false, true}) {
      const auto ranges = assuming(instruction.opcode, jumps, state[a].range, state[b].range);
      if (!ranges) continue;
      AbstractState refined = state;
      assumeOrder(instruction.opcode, jumps, a, b, refined);
      refined.narrow(a, ranges->first);
      refined.narrow(b, ranges->second);
      jump(frame, id, jumps ? instruction.operands[2] : instruction.next, refined);
    }
  }

  void skip(CallFrame& frame, StepId id, const Instruction& instruction, AbstractState& state) {
    const auto isOfThisMenu = [&](const AbstractState::PendingOffer& offer) {
      return offer.depth >= frame.depth;
    };
    if (std::ranges::any_of(state.offers(), isOfThisMenu)) jump(frame, id, instruction.next, state);
    state.dropOffers(frame.depth);
    jump(frame, id, instruction.operands[0], state);
  }

  void choose(CallFrame& frame, StepId id, const Instruction& instruction, AbstractState& state) {
    const std::vector<AbstractState::PendingOffer> offers = state.offers();
    spend(kWorkPerStep * offers.size());
    state.dropOffers(frame.depth);
    for (const auto& [offerId, depth, carried, canBeEnabled] : offers) {
      if (depth < frame.depth || !canBeEnabled) continue;
      const Instruction offer = code_.at(flow_.steps[offerId].address);
      const bool isAction = offer.opcode == Opcode::OfferAction;
      AbstractState picked = state;
      picked.set(instruction.operands[0], carried);
      const StepId body = jump(frame, id, isAction ? instruction.next : offer.operands[0], picked);
      flow_.steps[isAction ? id : offerId].body = body;
    }
  }

  void leave(StepId id, const Instruction& instruction, AbstractState& state) {
    const std::vector<Word> destinations =
        destinationsOf(instruction, flow_.steps[id], section_, assumptions_);
    spend(destinations.size());
    exits_.insert(destinations.begin(), destinations.end());
    state.dropOffers(0);
    state.dropRelations();
    merge(atExits_, state);
  }

  const Bytecode& code_;
  const Assumptions& assumptions_;
  Word section_;
  WorkLimit& limit_;
  ReductionBudget::Lease lease_;
  FlowGraph flow_;
  TurnTable turns_;
  absl::flat_hash_map<std::tuple<StepId, TurnId, Address>, StepId> stepIds_;
  std::set<Word> exits_;
  std::optional<AbstractState> atExits_;
};

/// Interprets the sections repeatedly, until the baseline holds at every jump between them.
class BookInterpreter {
 public:
  BookInterpreter(const Bytecode& code, const Assumptions& assumptions, ReductionBudget& budget,
                  ReductionBudget::Lease& lease)
      : code_(code),
        assumptions_(assumptions),
        loops_(findLoopsToUnroll(code)),
        limit_{budget},
        lease_(lease),
        baseline_(code),
        flows_(1 + code.book().data().sections()->size()),
        versions_(flows_.size()),
        isListed_(flows_.size()) {}

  std::vector<FlowGraph> run() && {
    const std::optional<AbstractState> afterSetup = interpretSection(0);
    if (!afterSetup) return std::move(flows_);
    baseline_ = *afterSetup;

    for (int pass = 0; passOverSections(pass > 0); ++pass) {
      if (pass != kMaxPasses) continue;
      baseline_.weakUpdate({0, code_.stateSlots()}, {});
      ++version_;
    }
    return std::move(flows_);
  }

 private:
  /// Returns whether the baseline has grown.
  bool passOverSections(bool widens) {
    const std::size_t before = version_;
    // `reached_` grows during the loop.
    for (std::size_t next = 0; next < reached_.size();) {
      const Word section = reached_[next++];
      if (std::exchange(versions_[section], version_) == version_) continue;
      const std::optional<AbstractState> atExits = interpretSection(section);
      if (atExits && baseline_.merge(*atExits, widens)) ++version_;
    }
    return version_ != before;
  }

  std::optional<AbstractState> interpretSection(Word section) {
    std::optional<AbstractState> atExits;
    limit_.steps += flows_[section].steps.size();
    lease_.release(bytesOf(std::exchange(flows_[section], {})));
    flows_[section] =
        SectionInterpreter(code_, assumptions_, section, loops_, limit_).run(baseline_, atExits);
    lease_.add(bytesOf(flows_[section]));
    for (const Word exit : flows_[section].exits) {
      if (!isListed_[exit]) reached_.push_back(exit);
      isListed_[exit] = true;
    }
    return atExits;
  }

  const Bytecode& code_;
  const Assumptions& assumptions_;
  UnrolledLoops loops_;
  WorkLimit limit_;
  ReductionBudget::Lease& lease_;
  AbstractState baseline_;
  /// It goes up each time that the baseline grows.
  std::size_t version_ = 1;
  std::vector<FlowGraph> flows_;
  /// By section: the version from which it was last interpreted.
  std::vector<std::size_t> versions_;
  std::vector<Word> reached_;
  std::vector<bool> isListed_;
};

}  // namespace

std::vector<FlowGraph> buildFlowGraphs(const Bytecode& code, const Assumptions& assumptions,
                                       ReductionBudget& budget, ReductionBudget::Lease& lease) {
  return BookInterpreter(code, assumptions, budget, lease).run();
}

}  // namespace ff::analysis
