#include "compiler/analysis/slice/Reduction.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "compiler/analysis/slice/AbstractInterpreter.h"
#include "compiler/analysis/slice/DecisionLoops.h"
#include "compiler/analysis/slice/FixedSlots.h"
#include "compiler/analysis/slice/KernelWriter.h"

namespace ff::analysis {
namespace {

/// By step: whether a jump to a section can follow it.
std::vector<bool> findStepsThatLeave(const Bytecode& code, const FlowGraph& flow,
                                     const ProgramSlice& slice) {
  std::vector<bool> leaves(flow.steps.size());
  for (const StepId id : slice.order | std::views::reverse) {
    const FlowStep& step = flow.steps[id];
    // A loop is taken to be left, which spares a second pass.
    const auto leadsOn = [&](StepId next) { return leaves[next] || slice.byStep[next].startsLoop; };
    leaves[id] = code.at(step.address).flow() == ControlFlow::Goto ||
                 std::ranges::any_of(step.successors, leadsOn);
  }
  return leaves;
}

template <typename... Items>
std::size_t bytesOfVectors(const std::vector<Items>&... vectors) {
  return ((vectors.capacity() * sizeof(Items)) + ...);
}

std::size_t bytesOf(const Region& region) {
  return sizeof(Region) +
         bytesOfVectors(region.context, region.steps, region.exitTargets, region.successors);
}

/// Of a kernel or a roll's block.
std::size_t bytesOfCode(const auto& kernel) {
  std::size_t bytes = sizeof(kernel) + bytesOfVectors(kernel.code, kernel.siteAt, kernel.sites);
  for (const KernelSite& site : kernel.sites) bytes += site.fields.bytes();
  return bytes;
}

std::size_t bytesOf(const Kernel& kernel) {
  std::size_t bytes = bytesOfCode(kernel) + bytesOfVectors(kernel.facts, *kernel.cells);
  for (const RollBlock& block : kernel.blocks) bytes += bytesOfCode(block);
  for (const SiteFacts& facts : kernel.facts) bytes += bytesOfVectors(facts.destinations);
  return bytes;
}

class Reducer {
 public:
  Reducer(const Bytecode& code, const Assumptions& assumptions, Probes* probes,
          const SearchBudget& budget)
      : code_(code),
        assumptions_(assumptions),
        probes_(probes),
        budget_(budget),
        lease_(budget_),
        flows_(std::make_shared<std::vector<FlowGraph>>(
            buildFlowGraphs(code, assumptions, budget_, lease_))),
        result_{*flows_, flows_},
        drift_(code, assumptions, *flows_),
        slicer_(code, assumptions, *flows_, budget_),
        slots_(code,
               findFixedSlots(code, assumptions, *flows_, slicer_.sliceOf(0).byStep.front().live)) {
    result_.regions.resize(result_.flows.size());
  }

  Reduction run() && {
    findCellsOfDiceLoops();
    if (!result_.cellsOfDiceLoops.empty()) findSharedCells();
    if (probes_ != nullptr) findActionCalls();
    for (Word section = 0; section < std::ssize(result_.flows); ++section) {
      if (!result_.flows[section].steps.empty()) reduceSection(section);
    }
    for (RegionId id = 0; id < result_.regions.size(); ++id) {
      Region& region = result_.regions[id];
      if (!region.steps.empty()) region.drift = drift_.driftIn(region.section);
      if (id >= result_.flows.size()) region.drift.perVisit = 0;
    }
    result_.uncheckedSteps = drift_.uncheckedSteps();
    result_.kernels.resize(kernelIds_.size());
    while (!kernelIds_.empty()) {
      auto entry = kernelIds_.extract(kernelIds_.begin());
      result_.kernels[entry.mapped()] = std::move(entry.key());
    }
    result_.longCells = code_.longCells();
    result_.bytes = budget_.bytes();
    result_.loopFlag = slots_.loopFlag();
    result_.slots = std::move(slots_).take();
    return std::move(result_);
  }

 private:
  void findCellsOfDiceLoops() {
    constexpr std::size_t kSectionsSampled = 32;
    constexpr std::size_t kLeastLoops = 32;
    std::vector<Word> sections;
    for (Word section = 1; section < std::ssize(result_.flows); ++section) {
      if (mayHaveDiceLoop(code_, result_.flows[section])) sections.push_back(section);
    }
    std::map<Slot, std::size_t> counts;
    std::size_t diceLoops = 0;
    // Once it has seen some loops, a sample of the other sections will do.
    for (std::size_t index = 0; index < sections.size();
         index += diceLoops < kLeastLoops ? 1 : 1 + (sections.size() / kSectionsSampled)) {
      const Word section = sections[index];
      const ProgramSlice slice = slicer_.sliceOf(section);
      const DecisionLoops loops = findDecisionLoops(code_, result_.flows[section], slice);
      std::map<StepId, std::set<Slot>> cells;
      for (const StepId id : slice.order) {
        const auto& touched = slice.byStep[id].demand.touched;
        const StepId header = loops.headers[id];
        if (header != kNoStep && loops.rolls[header])
          cells[header].insert(touched.begin(), touched.end());
      }
      diceLoops += cells.size();
      for (const auto& [header, touched] : cells) {
        for (const Slot cell : touched) ++counts[cell];
      }
    }
    for (const auto& [cell, count] : counts) {
      if (2 * count > diceLoops) result_.cellsOfDiceLoops.push_back(cell);
    }
  }

  /// Finds the cells that the regions outside dice loops treat as their own, whether they touch
  /// them or not. Then a state's context stays the same from one region to the next, and states
  /// fall into a few large groups instead of many small ones. They are those of the dice loops,
  /// unless many sections use some of those by themselves, as with a meal at every menu: then their
  /// kernels would be run for each value of all the rest too.
  void findSharedCells() {
    constexpr Word kSectionsSampled = 16;
    std::map<Slot, std::size_t> counts;
    std::size_t sections = 0;
    const auto end = static_cast<Word>(result_.flows.size());
    for (Word section = 1; section < end; section += 1 + (end / kSectionsSampled)) {
      const FlowGraph& flow = result_.flows[section];
      if (flow.steps.empty() || mayHaveDiceLoop(code_, flow)) continue;
      const ProgramSlice slice = slicer_.sliceOf(section);
      std::set<Slot> cells;
      for (const StepId id : slice.order)
        cells.insert(slice.byStep[id].demand.touched.begin(),
                     slice.byStep[id].demand.touched.end());
      for (const Slot cell : cells) ++counts[cell];
      ++sections;
    }
    for (const auto& [cell, count] : counts) {
      if (3 * count > sections) sharedCells_.push_back(cell);
    }
    if (std::ranges::find_first_of(sharedCells_, result_.cellsOfDiceLoops) == sharedCells_.end())
      sharedCells_ = result_.cellsOfDiceLoops;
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
    SlicedSection sliced{section, result_.flows[section], slicer_.sliceOf(section)};
    drift_.addSection(section, sliced.flow, sliced.slice);
    sliced.isAnonymous = probes_ == nullptr;
    const auto [loops, rolls] = findDecisionLoops(code_, sliced.flow, sliced.slice);
    const std::vector<bool> leaves = findStepsThatLeave(code_, sliced.flow, sliced.slice);
    const StepId entry = sliced.slice.byStep.front().firstNeeded;
    std::map<StepId, RegionId> starts = {{entry, section}};
    for (const StepId id : sliced.slice.order) {
      if (probes_ != nullptr) probe(sliced, id, loops[id] != kNoStep);
      // The set-up stays whole, so that the odds can be split by what it rolls.
      if (section == 0) continue;
      for (const StepId next : sliced.flow.steps[id].successors) {
        const StepId start = sliced.slice.byStep[next].firstNeeded;
        const bool isCut = loops[next] != loops[id] && leaves[start] &&
                           !neverFallsThrough(code_.at(sliced.flow.steps[start].address).opcode);
        if (!isCut || sliced.flow.steps[start].hasPendingOffers || starts.contains(start)) continue;
        starts[start] = sliced.cuts[start] = result_.regions.size();
        result_.regions.emplace_back();
      }
    }
    for (const auto& [start, id] : starts) {
      const bool isDiceLoop = loops[start] != kNoStep && rolls[loops[start]];
      const std::span kept = isDiceLoop ? std::span<Slot>() : std::span(sharedCells_);
      result_.regions[id].isDiceLoop = isDiceLoop;
      Kernel kernel = writeKernel(code_, assumptions_, sliced, start, kept, slots_,
                                  result_.regions[id], budget_);
      budget_.spend(kernel.code.size() + result_.regions[id].context.size());
      const auto [entry, isNew] = kernelIds_.try_emplace(std::move(kernel), kernelIds_.size());
      result_.regions[id].kernel = entry->second;
      lease_.add(bytesOf(result_.regions[id]) + (isNew ? bytesOf(entry->first) : 0));
    }
  }

  /// A read in library code is attributed to the line that called it. The exceptions are a loop
  /// with decisions, where that would give each fight a kernel of its own, and an action, which
  /// belongs to no choice of its menu.
  std::optional<std::uint32_t> sourceOffsetOf(const FlowGraph& flow, StepId id,
                                              bool isInLoop) const {
    std::optional<std::uint32_t> offset = probes_->sourceOffsetOf(flow.steps[id].address);
    while (!offset && !isInLoop && (id = flow.steps[id].caller) != kNoStep &&
           !actionCalls_.contains(flow.steps[id].address))
      offset = probes_->sourceOffsetOf(flow.steps[id].address);
    return offset;
  }

  void probe(SlicedSection& sliced, StepId id, bool isInLoop) {
    const FlowStep& step = sliced.flow.steps[id];
    const Instruction instruction = code_.at(step.address);
    const ProgramSlice::StepInfo& info = sliced.slice.byStep[id];
    const bool isGuard =
        instruction.isConditionalJump() || instruction.effect() == SideEffect::Offers;
    if (const auto offset = isGuard ? probes_->sourceOffsetOf(step.address) : std::nullopt) {
      Probes::Probe& probe = probes_->all[{*offset, Probes::kNoVariable}];
      if (info.demand.isNeeded) watch(sliced, id, probe, slots_.loopFlag());
    }
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
      const Slot variable = instruction.operands[index];
      if (instruction.kinds()[index] != OperandKind::In || !probes_->isNamed(variable)) continue;
      const std::optional<std::uint32_t> offset = sourceOffsetOf(sliced.flow, id, isInLoop);
      if (!offset) return;

      Probes::Probe& probe = probes_->all[{*offset, variable}];
      const ValueRange range = step.ranges.at(index);
      const bool isRead = std::ranges::count(info.demand.touched, variable) > 0 &&
                          info.live.capOf(variable) != kDead;
      if (range.isSingle() || !isRead) {
        probe.staticRange = hull(probe.staticRange.value_or(range), range);
        continue;
      }
      probe.cap = std::min(probe.cap, info.live.capOf(variable));
      probe.possible = hull(probe.possible, range);
      watch(sliced, id, probe, variable);
    }
  }

  void watch(SlicedSection& sliced, StepId id, Probes::Probe& probe, Slot variable) {
    if (!probe.observed) {
      probe.observed = result_.observed.emplace_back(slots_.add(ValueRange().high));
      slots_.add(ValueRange().low);
    }
    sliced.watches[id].push_back({variable, *probe.observed});
  }

  const Bytecode& code_;
  const Assumptions& assumptions_;
  Probes* probes_;
  ReductionBudget budget_;
  /// For all that goes into the result.
  ReductionBudget::Lease lease_;
  std::shared_ptr<std::vector<FlowGraph>> flows_;
  Reduction result_;
  DriftAnalysis drift_;
  Slicer slicer_;
  KernelSlots slots_;
  std::vector<Slot> sharedCells_;
  std::set<Address> actionCalls_;
  std::map<Kernel, KernelId> kernelIds_;
};

}  // namespace

std::variant<Reduction, ReductionFailure> reduce(const Bytecode& code,
                                                 const Assumptions& assumptions,
                                                 const SearchBudget& budget, Probes* probes) try {
  SearchBudget share = budget;
  // A relaxation is a copy, for which there has to be room.
  if (assumptions.isRelaxable) share.bytes /= 2;
  return Reducer(code, assumptions, probes, share).run();
} catch (const BudgetSpent&) {
  return ReductionFailure::Stopped;
} catch (const ReductionFailed& failed) {
  return failed.failure;
}

}  // namespace ff::analysis
