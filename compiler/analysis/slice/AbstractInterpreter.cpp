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
/// Enough for most sections.
constexpr std::size_t kUsualSteps = 50;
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

/// What holds where a flow graph is left.
struct ExitStates {
  /// Where it jumps to a section, or returns as a shared procedure.
  std::optional<AbstractState> atJumps;
  /// By position in `SharedProcedures`.
  std::map<std::size_t, std::optional<AbstractState>> atCalls;
};

/// What is the same for all of a book's flow graphs.
struct BookContext {
  const Bytecode& code;
  const Assumptions& assumptions;
  const SharedProcedures& shared;
  UnrolledLoops loops;
  WorkLimit limit;
  AbstractState baseline;

  Word sections() const { return static_cast<Word>(code.book().data().sections()->size()); }
  bool isProcedure(Word graph) const { return graph > sections(); }

  Address entryOf(Word graph) const {
    if (isProcedure(graph)) return shared[graph - sections() - 1];
    return graph == 0 ? 0 : code.book().section(graph - 1).address();
  }
};

/// Builds the flow graph of one section, of the set-up, or of a shared procedure.
class SectionInterpreter {
 public:
  SectionInterpreter(BookContext& book, Word section, ExitStates& exitStates)
      : book_(book),
        code_(book.code),
        assumptions_(book.assumptions),
        section_(section),
        limit_(book.limit),
        lease_(book.limit.budget),
        turns_(book.loops, flow_),
        exitStates_(exitStates) {}

  FlowGraph run(const AbstractState& atEntry) && {
    const Address entry = book_.entryOf(section_);
    flow_.steps.reserve(kUsualSteps);
    stepIds_.reserve(kUsualSteps);
    follow({}, {entry, kNoTurn, entry}, atEntry);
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

    // An inlined call reaches what follows it only by way of a `Return`.
    const bool isCall = instruction.flow() == ControlFlow::Call && !sharedCallee(id);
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
        if (book_.isProcedure(section_)) break;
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
      case ControlFlow::Return: goBack(frame, id, state); break;
      case ControlFlow::Goto: leave(id, instruction, state); break;
      case ControlFlow::Choose: choose(frame, id, instruction, state); break;
      case ControlFlow::End: break;
    }
    return false;
  }

  /// The position of a `Call`'s procedure among the shared ones, unless it is inlined.
  std::optional<std::size_t> sharedCallee(StepId id) const {
    const FlowStep& step = flow_.steps[id];
    const auto found = std::ranges::equal_range(book_.shared, code_.at(step.address).operands[0]);
    const bool isPlain = step.caller == kNoStep && step.turn == kNoTurn && !step.hasPendingOffers;
    if (found.empty() || !isPlain || section_ == 0 || book_.isProcedure(section_))
      return std::nullopt;
    return found.begin() - book_.shared.begin();
  }

  void goBack(CallFrame& frame, StepId id, AbstractState& state) {
    if (frame.caller == kNoStep) {
      state.dropRelations();
      return merge(exitStates_.atJumps, state);
    }
    const FlowStep& call = flow_.steps[frame.caller];
    link(id, call.caller, call.turn, code_.at(call.address).next);
    merge(frame.atReturn, state);
  }

  bool call(const CallFrame& frame, StepId id, Address target, AbstractState& state) {
    if (const std::optional<std::size_t> shared = sharedCallee(id)) {
      exits_.insert(book_.sections() + 1 + static_cast<Word>(*shared));
      merge(exitStates_.atCalls[*shared], std::exchange(state, book_.baseline));
      return true;
    }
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
    merge(exitStates_.atJumps, state);
  }

  const BookContext& book_;
  const Bytecode& code_;
  const Assumptions& assumptions_;
  Word section_;
  WorkLimit& limit_;
  ReductionBudget::Lease lease_;
  FlowGraph flow_;
  TurnTable turns_;
  absl::flat_hash_map<std::tuple<StepId, TurnId, Address>, StepId> stepIds_;
  std::set<Word> exits_;
  ExitStates& exitStates_;
};

/// Interprets the sections repeatedly, until the baseline holds at every jump between them.
class BookInterpreter {
 public:
  BookInterpreter(BookContext book, ReductionBudget::Lease& lease)
      : book_(std::move(book)),
        lease_(lease),
        atProcedures_(book_.shared.size()),
        flows_(1 + book_.sections() + book_.shared.size()),
        versions_(flows_.size()),
        grownAt_(book_.code.stateSlots()),
        isListed_(flows_.size()) {}

  std::vector<FlowGraph> run() && {
    const std::optional<AbstractState> afterSetup = interpretSection(0).atJumps;
    if (!afterSetup) return std::move(flows_);
    book_.baseline = *afterSetup;

    for (int pass = 0; passOverSections(pass > 0); ++pass) {
      if (pass != kMaxPasses) continue;
      const AbstractState before = book_.baseline;
      book_.baseline.weakUpdate({0, book_.code.stateSlots()}, {});
      noteGrowthSince(before);
    }
    return std::move(flows_);
  }

 private:
  /// Returns whether any flow graph has to be built again.
  bool passOverSections(bool widens) {
    // `reached_` grows during the loop.
    for (std::size_t next = 0; next < reached_.size();) update(reached_[next++], widens);
    // By now their calls are all known, which saves a pass.
    for (const Word procedure : std::vector(reached_)) {
      if (book_.isProcedure(procedure)) update(procedure, widens);
    }
    return std::ranges::any_of(reached_,
                               [&](Word section) { return versions_[section] != version_; });
  }

  void update(Word section, bool widens) {
    const std::size_t version = std::exchange(versions_[section], version_);
    if (version == version_ || (version > 0 && !isOutdated(flows_[section], version))) return;
    const auto [atJumps, atCalls] = interpretSection(section);
    const AbstractState before = book_.baseline;
    if (atJumps && book_.baseline.merge(*atJumps, widens)) noteGrowthSince(before);
    for (const auto& [procedure, state] : atCalls) {
      std::optional<AbstractState>& atEntry = atProcedures_[procedure];
      if (atEntry && !atEntry->merge(*state, false)) continue;
      if (!atEntry) atEntry = state;
      versions_[book_.sections() + 1 + procedure] = 0;
    }
  }

  void noteGrowthSince(const AbstractState& before) {
    ++version_;
    book_.baseline.forEachDifference(before, [&](Slot cell) { grownAt_[cell] = version_; });
  }

  /// Whether a flow graph reads what has grown in the baseline since this version, or may hand that
  /// on to a shared procedure. All else passes through it unchanged.
  bool isOutdated(const FlowGraph& flow, std::size_t version) const {
    book_.limit.budget.spend(flow.steps.size());
    bool hasGrown = !flow.exits.empty() && book_.isProcedure(flow.exits.back());
    const auto check = [&](SlotRange cell) { hasGrown |= grownAt_[cell.begin] > version; };
    for (const FlowStep& step : flow.steps) {
      if (hasGrown) break;
      const Instruction instruction = book_.code.at(step.address);
      for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
        if (isInput(instruction.kinds()[index]) &&
            !book_.code.isConstant(instruction.operands[index]))
          book_.code.forEachCell(book_.code.slotsOf(instruction, index), check);
      }
      book_.code.forEachCell(step.pointee, check);
    }
    return hasGrown;
  }

  ExitStates interpretSection(Word section) {
    ExitStates exitStates;
    book_.limit.steps += flows_[section].steps.size();
    lease_.release(bytesOf(std::exchange(flows_[section], {})));
    const AbstractState& atEntry = book_.isProcedure(section)
                                       ? *atProcedures_[section - book_.sections() - 1]
                                       : book_.baseline;
    flows_[section] = SectionInterpreter(book_, section, exitStates).run(atEntry);
    lease_.add(bytesOf(flows_[section]));
    for (const Word exit : flows_[section].exits) {
      if (!isListed_[exit]) reached_.push_back(exit);
      isListed_[exit] = true;
    }
    return exitStates;
  }

  BookContext book_;
  ReductionBudget::Lease& lease_;
  /// What holds at the entry of each shared procedure that is called.
  std::vector<std::optional<AbstractState>> atProcedures_;
  /// It goes up each time that the baseline grows.
  std::size_t version_ = 1;
  std::vector<FlowGraph> flows_;
  /// By section: the version from which it was last interpreted.
  std::vector<std::size_t> versions_;
  /// By the first slot of a cell: the version in which it last grew.
  std::vector<std::size_t> grownAt_;
  std::vector<Word> reached_;
  std::vector<bool> isListed_;
};

}  // namespace

std::vector<FlowGraph> buildFlowGraphs(const Bytecode& code, const Assumptions& assumptions,
                                       ReductionBudget& budget, ReductionBudget::Lease& lease,
                                       const SharedProcedures& shared) {
  BookContext book{code,     assumptions,        shared, findLoopsToUnroll(code),
                   {budget}, AbstractState(code)};
  return BookInterpreter(std::move(book), lease).run();
}

}  // namespace ff::analysis
