#include "compiler/analysis/reduce/KernelWriter.h"

#include <algorithm>
#include <set>

namespace ff::analysis {
namespace {

using Kind = Site::Kind;

Kind kindOf(Opcode opcode) {
  switch (opcode) {
    case Opcode::Roll:
    case Opcode::RollByRule:
    case Opcode::Pick: return Kind::Roll;
    case Opcode::Offer:
    case Opcode::OfferAction: return Kind::Offer;
    case Opcode::SkipIfNoChoice: return Kind::Skip;
    case Opcode::Choose: return Kind::Choose;
    case Opcode::AskNumber: return Kind::AskNumber;
    case Opcode::Goto:
    case Opcode::GotoValue: return Kind::Leave;
    case Opcode::Finish: return Kind::Finish;
    default: return Kind::Plain;
  }
}

class KernelWriter {
 public:
  KernelWriter(const Bytecode& code, const Premises& premises, const SlicedFlow& sliced,
               KernelSlots& slots, Passage& passage)
      : code_(code),
        premises_(premises),
        sliced_(sliced),
        parts_(sliced.slice.parts),
        slots_(slots),
        passage_(passage) {}

  Kernel write(StepId start, std::span<const Slot> kept) && {
    start_ = start;
    own_.insert(kept.begin(), kept.end());
    addSite(Kind::Entry, start);
    for (waiting_.push_back(start); !waiting_.empty();) {
      const StepId next = waiting_.back();
      waiting_.pop_back();
      if (!addresses_.contains(next)) writeStep(next);
    }
    for (const auto& [place, step] : jumps_) kernel_.code[place] = addresses_.at(step);
    for (const auto& [site, step] : targets_) kernel_.sites[site].target = addresses_.at(step);
    for (SiteId id = 0; id < kernel_.sites.size(); ++id) {
      Site& site = kernel_.sites[id];
      if (site.kind != Kind::Plain && site.kind != Kind::Offer)
        site.fields = fieldsAt(passage_.steps[id], true);
    }
    passage_.section = sliced_.section;
    passage_.rest = fieldsAt(start, false);
    passage_.successors.assign(successors_.begin(), successors_.end());
    return std::move(kernel_);
  }

 private:
  Fields fieldsAt(StepId id, bool isOwn) const {
    Fields fields;
    for (const auto& [cell, cap] : parts_[id].needs.all()) {
      if (own_.contains(cell) == isOwn) fields.push_back({code_.cellOf(cell), cap});
    }
    return fields;
  }

  Site& addSite(Kind kind, StepId id) {
    passage_.steps.push_back(id);
    passage_.leads.push_back(kComputed);
    return kernel_.sites.emplace_back(Site{kind});
  }

  /// Its words belong to the latest site.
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

  /// Gives the needed step that `id` leads to, which will be written.
  StepId await(StepId id) { return waiting_.emplace_back(parts_[id].firstNeeded); }

  void aimLastWordAt(StepId id) { jumps_.emplace_back(kernel_.code.size() - 1, await(id)); }

  void goOnTo(StepId id) {
    if (addresses_.contains(await(id))) {
      emit(Opcode::Jump, 0);
      aimLastWordAt(id);
    }
  }

  void leaveFor(PassageId lead) {
    passage_.leads.back() = lead;
    successors_.insert(lead);
  }

  void writeStep(StepId id) {
    addresses_[id] = kernel_.code.size();
    if (const auto cut = sliced_.cuts.find(id); cut != sliced_.cuts.end() && id != start_) {
      addSite(Kind::Leave, id);
      leaveFor(cut->second);
      return pause();
    }
    const Step& step = sliced_.flow.steps[id];
    const Slice::Part& part = parts_[id];
    addSite(Kind::Plain, id).origin = step.address;
    if (part.startsLoop) emit(Opcode::Move, slots_.loopFlag(), slots_.constant(1));
    if (!part.duty.isNeeded) return goOnTo(step.successors.front());

    own_.insert(part.duty.touched.begin(), part.duty.touched.end());
    writeWatches(id);
    if (step.isDoubtful) {
      addSite(Kind::Doubt, id).origin = step.address;
      pause();
    }
    const Instruction instruction = code_.at(step.address);
    Site& site = addSite(kindOf(instruction.opcode), id);
    site.origin = step.address;
    site.opcode = instruction.opcode;
    site.operands = operandsOf(instruction, step);
    if (site.kind == Kind::Plain) {
      writePlain(instruction, step, site);
    } else {
      writePause(instruction, id, site);
    }
    const bool goesOn = !neverFallsThrough(instruction.opcode) && site.kind != Kind::Choose;
    if (goesOn) goOnTo(step.successors.front());
  }

  void writeWatches(StepId id) {
    const auto watches = sliced_.watches.find(id);
    if (watches == sliced_.watches.end()) return;
    for (const auto& [variable, seen] : watches->second) {
      emit(Opcode::Min, seen, seen, variable);
      emit(Opcode::Max, seen + 1, seen + 1, variable);
    }
  }

  std::array<std::uint32_t, kMaxOperands> operandsOf(const Instruction& instruction,
                                                     const Step& step) {
    std::array<std::uint32_t, kMaxOperands> operands{};
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
      const Range range = step.ranges.at(index);
      const bool isKnown = instruction.kinds()[index] == OperandKind::In && range.isSingle();
      operands.at(index) = isKnown ? slots_.constant(range.low) : instruction.operands[index];
    }
    return operands;
  }

  void writePlain(const Instruction& instruction, const Step& step, const Site& site) {
    const Slot result = site.operands[0];
    switch (instruction.opcode) {
      case Opcode::AskText: return emit(Opcode::Move, result, site.operands[2]);
      case Opcode::CurrentSection:
      case Opcode::CurrentNumber:
        return emit(Opcode::Move, result,
                    slots_.constant(whereabouts(code_, instruction, sliced_.section)));
      case Opcode::ApplySettings:
        for (const auto& [slot, value] : premises_.settings)
          emit(Opcode::Move, slot, slots_.constant(value));
        return;
      default:
        emit(instruction.opcode, std::span(site.operands).first(instruction.operands.size()));
    }
    if (instruction.isConditionalJump()) aimLastWordAt(step.successors.back());
  }

  void writePause(const Instruction& instruction, StepId id, Site& site) {
    const Step& step = sliced_.flow.steps[id];
    pause();
    site.depth = sliced_.flow.callsAbove(id).size();
    site.resultCap = step.mayFail ? kUncapped : parts_[id].duty.resultCap;

    const StepId target = site.kind == Kind::Skip ? step.successors.back() : step.body;
    if (target != kNoStep && parts_[target].firstNeeded != kNoStep)
      targets_.emplace_back(kernel_.sites.size() - 1, await(target));
    if (site.kind != Kind::Leave) return;
    const std::vector<Word> exits = destinationsOf(instruction, step, sliced_.section, premises_);
    successors_.insert(exits.begin(), exits.end());
    if (exits.size() == 1) leaveFor(exits.front());
  }

  const Bytecode& code_;
  const Premises& premises_;
  const SlicedFlow& sliced_;
  const std::vector<Slice::Part>& parts_;
  KernelSlots& slots_;
  Passage& passage_;

  Kernel kernel_;
  StepId start_ = 0;
  /// The last is written next, so a step runs straight on into the one that it awaits last.
  std::vector<StepId> waiting_;
  absl::flat_hash_map<StepId, Address> addresses_;
  /// Words of the code, and sites, that wait for a step's address.
  std::vector<std::pair<std::size_t, StepId>> jumps_;
  std::vector<std::pair<SiteId, StepId>> targets_;
  std::set<Slot> own_;
  std::set<PassageId> successors_;
};

}  // namespace

KernelSlots::KernelSlots(const Bytecode& code) : slots_(code.stateSlots()) {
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

Kernel writeKernel(const Bytecode& code, const Premises& premises, const SlicedFlow& sliced,
                   StepId start, std::span<const Slot> kept, KernelSlots& slots, Passage& passage) {
  return KernelWriter(code, premises, sliced, slots, passage).write(start, kept);
}

}  // namespace ff::analysis
