#include "compiler/analysis/slice/KernelWriter.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <map>
#include <set>

#include "compiler/analysis/slice/RollBlock.h"

namespace ff::analysis {
namespace {

using Kind = KernelSite::Kind;

/// A site in a vector that is doubling, with its facts and its code.
constexpr std::size_t kWorkingBytesPerSite = (3 * sizeof(KernelSite)) + sizeof(SiteFacts);
constexpr std::size_t kWorkPerSite = 10;

Kind kindOf(Opcode opcode) {
  using enum Opcode;
  static_assert(isEvery(ControlFlow::End, {Finish, Fail}) &&
                isEvery(SideEffect::Asks, {Choose, AskText, AskNumber}));
  if (has(opcode, ControlFlow::Goto)) return Kind::Leave;
  if (has(opcode, ControlFlow::Skip)) return Kind::Skip;
  if (opcode == Finish) return Kind::Finish;
  switch (infoOf(opcode).effect()) {
    case SideEffect::Rolls: return Kind::Roll;
    case SideEffect::Offers: return Kind::Offer;
    case SideEffect::Asks:
      // A text is taken to be its default, until something looks into it.
      if (opcode == AskText) break;
      return opcode == Choose ? Kind::Choose : Kind::AskNumber;
    case SideEffect::None:
    case SideEffect::Loads:
    case SideEffect::Stores:
    case SideEffect::ReadsHere:
    case SideEffect::Settings:
    case SideEffect::MakesText:
    case SideEffect::Narrates: break;
  }
  return Kind::Plain;
}

/// Drops what only says where in the book the site stands.
void anonymize(KernelSite& site) {
  const std::span kinds = infoOf(site.opcode).operands();
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    if (kinds[index] == OperandKind::Target) site.operands.at(index) = 0;
  }
  site.origin = 0;
  // The key that picks it.
  if (site.opcode == Opcode::Offer) site.operands[1] = 0;
}

class KernelWriter {
 public:
  KernelWriter(const Bytecode& code, const Assumptions& assumptions, const SlicedSection& sliced,
               KernelSlots& slots, Region& region, ReductionBudget& budget)
      : code_(code),
        assumptions_(assumptions),
        sliced_(sliced),
        byStep_(sliced.slice.byStep),
        cuts_(&sliced.cuts),
        slots_(slots),
        region_(region),
        budget_(budget),
        lease_(budget) {}

  Kernel write(StepId start, std::span<const Slot> kept) && {
    own_.insert(kept.begin(), kept.end());
    writeCode(start, assumptions_.isRelaxable);
    addRollBlocks();
    region_.section = sliced_.section;
    region_.context = contextAt(start);
    region_.successors.assign(successors_.begin(), successors_.end());
    return std::move(kernel_);
  }

 private:
  void writeCode(StepId start, bool isRelaxable) {
    start_ = start;
    addSite(Kind::Entry, start);
    for (worklist_.push_back(start); !worklist_.empty();) {
      const StepId next = worklist_.back();
      worklist_.pop_back();
      if (!addresses_.contains(next)) writeStep(next);
    }
    for (const auto& [word, step] : jumps_) kernel_.code[word] = addresses_.at(step);
    for (const auto& [site, step] : targets_) kernel_.sites[site].target = addresses_.at(step);
    kernel_.cells = slots_.share(ownCells());
    kernel_.sites.shrink_to_fit();
    if (isRelaxable) kernel_.facts.reserve(kernel_.sites.size());
    for (SiteId id = 0; id < kernel_.sites.size(); ++id) {
      KernelSite& site = kernel_.sites[id];
      if (isRelaxable) kernel_.facts.push_back(factsOf(id));
      // A relaxation's paths can part at a branch or an index, and need a state there.
      const bool splits =
          isRelaxable && (has(site.opcode, ControlFlow::Branch) || kernel_.facts.back().takesIndex);
      if (splits || (site.kind != Kind::Plain && site.kind != Kind::Offer))
        site.fields = {byStep_[region_.steps[id]].live, kernel_.cells};
      lease_.add(site.fields.bytes());
      budget_.spend(kWorkPerSite);
    }
  }

  void addRollBlocks() {
    absl::flat_hash_map<StepId, SiteId> rolls;
    for (SiteId id = 0; id < kernel_.sites.size(); ++id) {
      if (kernel_.sites[id].kind == Kind::Roll) rolls[region_.steps[id]] = id;
    }
    for (SiteId id = 0; id < kernel_.sites.size(); ++id) {
      if (kernel_.sites[id].kind != Kind::Roll) continue;
      const std::vector<StepId> ends = endsOfRollBlock(code_, sliced_, region_.steps[id]);
      if (ends.empty()) continue;
      kernel_.sites[id].block = kernel_.blocks.size();
      kernel_.blocks.push_back(blockFrom(region_.steps[id], ends, rolls));
    }
  }

  /// A block is written like a kernel whose region is cut at its ends.
  RollBlock blockFrom(StepId roll, std::span<const StepId> ends,
                      const absl::flat_hash_map<StepId, SiteId>& rolls) const {
    absl::flat_hash_map<StepId, RegionId> cuts;
    for (const StepId end : ends) cuts[end] = kComputedRegion;
    Region region;
    KernelWriter writer(code_, assumptions_, sliced_, slots_, region, budget_);
    writer.cuts_ = &cuts;
    writer.writeCode(roll, false);
    Kernel& block = writer.kernel_;
    for (SiteId id = 0; id < block.sites.size(); ++id) {
      KernelSite& site = block.sites[id];
      if (site.kind == Kind::Roll) site.target = rolls.at(region.steps[id]);
      if (site.kind == Kind::Leave) site.target = addresses_.at(region.steps[id]);
    }
    return {std::move(block.code), std::move(block.siteAt), std::move(block.sites)};
  }

  std::vector<SlotRange> ownCells() const {
    std::vector<SlotRange> cells;
    for (const Slot cell : own_) {
      if (!slots_.isFixed(cell)) cells.push_back(code_.cellOf(cell));
    }
    std::ranges::sort(cells);
    return cells;
  }

  StateFields contextAt(StepId id) const {
    StateFields fields;
    for (const auto& [cell, cap] : byStep_[id].live.all()) {
      if (!own_.contains(cell) && !slots_.isFixed(cell))
        fields.push_back({code_.cellOf(cell), cap});
    }
    fields.shrink_to_fit();
    return fields;
  }

  SiteFacts factsOf(SiteId id) const {
    const KernelSite& site = kernel_.sites[id];
    const FlowStep& step = sliced_.flow.steps[region_.steps[id]];
    if (site.opcode == Opcode::GotoValue)
      return {.destinations =
                  destinationsOf(code_.at(step.address), step, sliced_.section, assumptions_)};
    // Any other site's code is not the step's own instruction.
    const bool runsStep =
        site.kind == Kind::Plain && site.opcode != Opcode::Jump && site.opcode != Opcode::AskText;
    return runsStep ? SiteFacts{step.ranges, step.pointee, step.takesIndex} : SiteFacts();
  }

  KernelSite& addSite(Kind kind, StepId id) {
    lease_.add(kWorkingBytesPerSite);
    budget_.spend(kWorkPerSite + byStep_[id].demand.touched.size());
    region_.steps.push_back(id);
    region_.exitTargets.push_back(kComputedRegion);
    return kernel_.sites.emplace_back(KernelSite{kind});
  }

  /// The instruction belongs to the latest site.
  void emit(Opcode opcode, std::span<const std::uint32_t> operands) {
    kernel_.code.push_back(static_cast<std::uint32_t>(opcode));
    kernel_.code.insert(kernel_.code.end(), operands.begin(), operands.end());
    kernel_.siteAt.resize(kernel_.code.size(), kernel_.sites.size() - 1);
  }

  template <typename... Operands>
  void emit(Opcode opcode, Slot first, Operands... rest) {
    emit(opcode, std::array{first, static_cast<std::uint32_t>(rest)...});
  }

  void pause() {
    emit(kPause, slots_.scratch(), slots_.scratch(), slots_.scratch());
    kernel_.sites.back().next = kernel_.code.size();
  }

  /// Queues the first needed step from `id` on to be written, and returns it.
  StepId enqueue(StepId id) { return worklist_.emplace_back(byStep_[id].firstNeeded); }

  void patchLastWordTo(StepId id) { jumps_.emplace_back(kernel_.code.size() - 1, enqueue(id)); }

  void continueTo(StepId id) {
    if (addresses_.contains(enqueue(id))) {
      emit(Opcode::Jump, 0);
      patchLastWordTo(id);
    }
  }

  void leaveFor(RegionId exitTarget) {
    region_.exitTargets.back() = exitTarget;
    successors_.insert(exitTarget);
  }

  void writeStep(StepId id) {
    addresses_[id] = kernel_.code.size();
    if (const auto cut = cuts_->find(id); cut != cuts_->end() && id != start_) {
      addSite(Kind::Leave, id);
      leaveFor(cut->second);
      return pause();
    }
    const FlowStep& step = sliced_.flow.steps[id];
    const ProgramSlice::StepInfo& info = byStep_[id];
    addSite(Kind::Plain, id);
    if (info.startsLoop) emit(Opcode::Move, slots_.loopFlag(), slots_.constant(1));
    if (!info.demand.isNeeded) return continueTo(step.successors.front());

    own_.insert(info.demand.touched.begin(), info.demand.touched.end());
    writeWatches(id);
    if (step.inspectsTypedText) {
      addSite(Kind::TypedText, id);
      pause();
    }
    const Instruction instruction = code_.at(step.address);
    if (jumpsToEqualExit(id, instruction)) return;
    KernelSite& site = addSite(kindOf(instruction.opcode), id);
    if (site.kind == Kind::Offer) site.origin = step.address;
    site.opcode = instruction.opcode;
    // The region says where a jump leads, so kernels that differ only in that are one.
    if (site.opcode != Opcode::Goto) site.operands = operandsOf(instruction, step);
    if (site.kind == Kind::Plain) {
      writePlain(instruction, step, site);
    } else {
      writePause(instruction, id, site);
    }
    if (sliced_.isAnonymous) anonymize(site);
    const bool goesOn = !neverFallsThrough(instruction.opcode) && site.kind != Kind::Choose;
    if (goesOn) continueTo(step.successors.front());
  }

  /// The turns of an unrolled loop share each way out, so that its states are not stored for each.
  bool jumpsToEqualExit(StepId id, const Instruction& instruction) {
    const FlowStep& step = sliced_.flow.steps[id];
    const ControlFlow flow = instruction.flow();
    if (step.turn == kNoTurn || (flow != ControlFlow::Goto && flow != ControlFlow::End))
      return false;
    const ValueRange destinations =
        instruction.opcode == Opcode::GotoValue ? step.ranges[0] : kNoValues;
    const auto [exit, isNew] = exitsOfTurns_.try_emplace(
        {sliced_.flow.callsAbove(id), step.address, destinations}, kernel_.code.size());
    if (!isNew) emit(Opcode::Jump, exit->second);
    return !isNew;
  }

  void writeWatches(StepId id) {
    const auto watches = sliced_.watches.find(id);
    if (watches == sliced_.watches.end()) return;
    for (const auto& [variable, observed] : watches->second) {
      emit(Opcode::Min, observed, observed, variable);
      emit(Opcode::Max, observed + 1, observed + 1, variable);
    }
  }

  std::array<std::uint32_t, kMaxOperands> operandsOf(const Instruction& instruction,
                                                     const FlowStep& step) {
    std::array<std::uint32_t, kMaxOperands> operands{};
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
      const ValueRange range = step.ranges.at(index);
      const bool isKnown = instruction.kinds()[index] == OperandKind::In && range.isSingle();
      operands.at(index) = isKnown ? slots_.constant(range.low) : instruction.operands[index];
    }
    return operands;
  }

  void writePlain(const Instruction& instruction, const FlowStep& step, const KernelSite& site) {
    const Slot result = site.operands[0];
    if (instruction.opcode == Opcode::AskText) {
      emit(Opcode::Move, result, site.operands[2]);
    } else if (instruction.effect() == SideEffect::ReadsHere) {
      emit(Opcode::Move, result,
           slots_.constant(currentSectionValue(code_, instruction, sliced_.section)));
    } else if (instruction.effect() == SideEffect::Settings) {
      for (const auto& [slot, value, textBytes] : assumptions_.settings)
        emit(Opcode::Move, slot, slots_.constant(value));
    } else {
      emit(instruction.opcode, std::span(site.operands).first(instruction.operands.size()));
    }
    if (instruction.isConditionalJump()) patchLastWordTo(step.successors.back());
  }

  void writePause(const Instruction& instruction, StepId id, KernelSite& site) {
    const FlowStep& step = sliced_.flow.steps[id];
    pause();
    site.depth = sliced_.flow.callsAbove(id).size();
    site.resultCap = step.mayFail ? kUncapped : byStep_[id].demand.resultCap;

    const StepId target = site.kind == Kind::Skip ? step.successors.back() : step.body;
    if (target != kNoStep && byStep_[target].firstNeeded != kNoStep)
      targets_.emplace_back(kernel_.sites.size() - 1, enqueue(target));
    if (site.kind != Kind::Leave) return;
    const std::vector<Word> exits =
        destinationsOf(instruction, step, sliced_.section, assumptions_);
    successors_.insert(exits.begin(), exits.end());
    if (exits.size() == 1) leaveFor(exits.front());
  }

  const Bytecode& code_;
  const Assumptions& assumptions_;
  const SlicedSection& sliced_;
  const std::vector<ProgramSlice::StepInfo>& byStep_;
  const absl::flat_hash_map<StepId, RegionId>* cuts_;
  KernelSlots& slots_;
  Region& region_;
  ReductionBudget& budget_;
  ReductionBudget::Lease lease_;

  Kernel kernel_;
  StepId start_ = 0;
  /// A stack: the last is written next, so a step falls through to the one that it queues last.
  std::vector<StepId> worklist_;
  absl::flat_hash_map<StepId, Address> addresses_;
  /// The words of code, and the sites, that are to be patched with a step's address.
  std::vector<std::pair<std::size_t, StepId>> jumps_;
  std::vector<std::pair<SiteId, StepId>> targets_;
  /// By calls, address and destinations.
  std::map<std::tuple<std::vector<Address>, Address, ValueRange>, Address> exitsOfTurns_;
  absl::flat_hash_set<Slot> own_;
  std::set<RegionId> successors_;
};

}  // namespace

KernelSlots::KernelSlots(const Bytecode& code, std::vector<std::optional<Word>> fixed)
    : fixed_(std::move(fixed)) {
  for (const std::optional<Word> value : fixed_) slots_.push_back(value.value_or(0));
  slots_.insert(slots_.end(), code.book().data().constants()->begin(),
                code.book().data().constants()->end());
  loopFlag_ = add(0);
  scratch_ = add(0);
}

Slot KernelSlots::add(Word value) {
  slots_.push_back(value);
  return slots_.size() - 1;
}

Slot KernelSlots::constant(Word value) {
  const auto [entry, isNew] = constants_.try_emplace(value);
  if (isNew) entry->second = add(value);
  return entry->second;
}

SiteFields::Cells KernelSlots::share(std::vector<SlotRange> cells) {
  SiteFields::Cells& shared = cells_[cells];
  if (!shared) shared = std::make_shared<const std::vector<SlotRange>>(std::move(cells));
  return shared;
}

Kernel writeKernel(const Bytecode& code, const Assumptions& assumptions,
                   const SlicedSection& sliced, StepId start, std::span<const Slot> kept,
                   KernelSlots& slots, Region& region, ReductionBudget& budget) {
  return KernelWriter(code, assumptions, sliced, slots, region, budget).write(start, kept);
}

}  // namespace ff::analysis
