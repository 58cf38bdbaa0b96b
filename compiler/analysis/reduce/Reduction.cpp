#include "compiler/analysis/reduce/Reduction.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/analysis/reduce/KernelWriter.h"
#include "compiler/analysis/reduce/Unfold.h"

namespace ff::analysis {
namespace {

bool takesTurn(Opcode opcode) {
  using enum Opcode;
  return opcode == Roll || opcode == RollByRule || opcode == Pick || opcode == Choose ||
         opcode == TakeTurn;
}

/// For each step, the outermost call above it that has a loop of its own and takes turns, as a
/// fight does.
std::vector<StepId> findLongCalls(const Bytecode& code, const Flow& flow, const Slice& slice) {
  std::vector<bool> loops(flow.steps.size());
  std::vector<bool> hasTurns(flow.steps.size());
  for (const StepId id : slice.order) {
    const Step& step = flow.steps[id];
    if (slice.parts[id].startsLoop && step.caller != kNoStep) loops[step.caller] = true;
    if (!slice.parts[id].duty.isNeeded || !takesTurn(code.at(step.address).opcode)) continue;
    for (StepId call = step.caller; call != kNoStep; call = flow.steps[call].caller)
      hasTurns[call] = true;
  }
  std::vector<StepId> longCalls(flow.steps.size(), kNoStep);
  for (const StepId id : slice.order) {
    const StepId call = flow.steps[id].caller;
    if (call == kNoStep) continue;
    const bool isLong = loops[call] && hasTurns[call] && !flow.steps[call].hasPendingOffers;
    longCalls[id] = longCalls[call] == kNoStep && isLong ? call : longCalls[call];
  }
  return longCalls;
}

class Reducer {
 public:
  Reducer(const Bytecode& code, const Premises& premises, Probes* probes, std::vector<Flow> flows)
      : code_(code),
        premises_(premises),
        probes_(probes),
        result_{std::move(flows)},
        slicer_(code, premises, result_.flows),
        slots_(code) {
    result_.passages.resize(result_.flows.size());
  }

  Reduction run() && {
    findCellsOfLongCalls();
    if (probes_ != nullptr) findActionCalls();
    for (Word section = 0; section < std::ssize(result_.flows); ++section) {
      if (!result_.flows[section].steps.empty()) reduceSection(section);
    }
    result_.kernels.resize(kernelIds_.size());
    for (const auto& [kernel, id] : kernelIds_) result_.kernels[id] = kernel;
    result_.loopFlag = slots_.loopFlag();
    result_.slots = std::move(slots_).take();
    return std::move(result_);
  }

 private:
  /// The other passages keep these cells as their own too. Then a state's rest stays the same from
  /// one passage to the next, and states fall into a few large groups instead of many small ones.
  void findCellsOfLongCalls() {
    std::map<Slot, std::size_t> counts;
    std::size_t calls = 0;
    for (Word section = 1; section < std::ssize(result_.flows); ++section) {
      if (result_.flows[section].steps.empty()) continue;
      const Slice slice = slicer_.sliceOf(section);
      const std::vector<StepId> longCalls = findLongCalls(code_, result_.flows[section], slice);
      std::map<StepId, std::set<Slot>> cells;
      for (const StepId id : slice.order) {
        const std::vector<Slot>& touched = slice.parts[id].duty.touched;
        if (longCalls[id] != kNoStep) cells[longCalls[id]].insert(touched.begin(), touched.end());
      }
      calls += cells.size();
      for (const auto& [call, touched] : cells) {
        for (const Slot cell : touched) ++counts[cell];
      }
    }
    for (const auto& [cell, count] : counts) {
      if (2 * count > calls) cellsOfLongCalls_.push_back(cell);
    }
  }

  /// A `Choose` stands between the call that offers the actions and the call that runs one.
  void findActionCalls() {
    for (Address address = 0, previous = 0; address < code_.book().code().size();
         previous = std::exchange(address, code_.at(address).next)) {
      if (code_.at(address).opcode == Opcode::Choose)
        actionCalls_.insert({previous, code_.at(address).next});
    }
  }

  void reduceSection(Word section) {
    SlicedFlow sliced{section, result_.flows[section], slicer_.sliceOf(section)};
    const std::vector<StepId> longCalls = findLongCalls(code_, sliced.flow, sliced.slice);
    const StepId entry = sliced.slice.parts.front().firstNeeded;
    std::map<StepId, PassageId> starts = {{entry, section}};
    for (const StepId id : sliced.slice.order) {
      if (probes_ != nullptr) probe(sliced, id, longCalls[id] != kNoStep);
      // The set-up stays whole, so that the odds can be split by what it rolls.
      if (section == 0) continue;
      for (const StepId next : sliced.flow.steps[id].successors) {
        const StepId start = sliced.slice.parts[next].firstNeeded;
        const bool isCut = longCalls[next] != longCalls[id] &&
                           !neverFallsThrough(code_.at(sliced.flow.steps[start].address).opcode);
        if (!isCut || sliced.flow.steps[start].hasPendingOffers || starts.contains(start)) continue;
        starts[start] = sliced.cuts[start] = result_.passages.size();
        result_.passages.emplace_back();
      }
    }
    for (const auto& [start, id] : starts) {
      const std::span kept =
          longCalls[start] == kNoStep ? std::span(cellsOfLongCalls_) : std::span<Slot>();
      Kernel kernel =
          writeKernel(code_, premises_, sliced, start, kept, slots_, result_.passages[id]);
      result_.passages[id].kernel =
          kernelIds_.try_emplace(std::move(kernel), kernelIds_.size()).first->second;
    }
  }

  /// A library's reads are put down to the line that called it, unless that would give each fight
  /// a kernel of its own, or they are those of an action, which belongs to no choice of its menu.
  std::optional<std::uint32_t> placeOf(const Flow& flow, StepId id, bool isInLongCall) const {
    std::optional<std::uint32_t> place = probes_->placeOf(flow.steps[id].address);
    while (!place && !isInLongCall && (id = flow.steps[id].caller) != kNoStep &&
           !actionCalls_.contains(flow.steps[id].address))
      place = probes_->placeOf(flow.steps[id].address);
    return place;
  }

  void probe(SlicedFlow& sliced, StepId id, bool isInLongCall) {
    const Step& step = sliced.flow.steps[id];
    const Instruction instruction = code_.at(step.address);
    const Slice::Part& part = sliced.slice.parts[id];
    const bool isGuard = instruction.isConditionalJump() || instruction.opcode == Opcode::Offer ||
                         instruction.opcode == Opcode::OfferAction;
    if (const auto place = isGuard ? probes_->placeOf(step.address) : std::nullopt) {
      Probes::Probe& probe = probes_->all[{*place, Probes::kNoVariable}];
      if (part.duty.isNeeded) watch(sliced, id, probe, slots_.loopFlag());
    }
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
      const Slot variable = instruction.operands[index];
      if (instruction.kinds()[index] != OperandKind::In || !probes_->isNamed(variable)) continue;
      const std::optional<std::uint32_t> place = placeOf(sliced.flow, id, isInLongCall);
      if (!place) return;

      Probes::Probe& probe = probes_->all[{*place, variable}];
      const Range range = step.ranges.at(index);
      const bool isRead = std::ranges::count(part.duty.touched, variable) > 0 &&
                          part.needs.capOf(variable) != kUnneeded;
      if (range.isSingle() || !isRead) {
        probe.foreseen = hull(probe.foreseen.value_or(range), range);
        continue;
      }
      probe.cap = std::min(probe.cap, part.needs.capOf(variable));
      probe.possible = hull(probe.possible, range);
      watch(sliced, id, probe, variable);
    }
  }

  void watch(SlicedFlow& sliced, StepId id, Probes::Probe& probe, Slot variable) {
    if (!probe.seen) {
      probe.seen = slots_.add(Range().high);
      slots_.add(Range().low);
    }
    sliced.watches[id].push_back({variable, *probe.seen});
  }

  const Bytecode& code_;
  const Premises& premises_;
  Probes* probes_;
  Reduction result_;
  Slicer slicer_;
  KernelSlots slots_;
  std::vector<Slot> cellsOfLongCalls_;
  std::set<Address> actionCalls_;
  std::map<Kernel, KernelId> kernelIds_;
};

}  // namespace

std::optional<Reduction> reduce(const Bytecode& code, const Premises& premises, Probes* probes) {
  std::optional<std::vector<Flow>> flows = unfold(code, premises);
  if (!flows) return std::nullopt;
  return Reducer(code, premises, probes, std::move(*flows)).run();
}

}  // namespace ff::analysis
