#include "compiler/analysis/statespace/Segment.h"

#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <set>

namespace ff::analysis {
namespace {

/// An instruction of a kernel. A pause stands for the book's own instruction.
struct KernelStep {
  std::vector<SlotRange> reads;
  std::vector<SlotRange> writes;
  absl::InlinedVector<Address, 2> successors;
  /// Its site lists the live cells.
  bool hasFields = false;
};

KernelStep kernelStepAt(const Book& book, const Kernel& kernel, Address at) {
  using Kind = KernelSite::Kind;
  const KernelSite& site = kernel.sites[kernel.siteAt[at]];
  const bool isPause = kernel.code[at] == static_cast<std::uint32_t>(kPause);
  const Opcode opcode = isPause ? site.opcode : static_cast<Opcode>(kernel.code[at]);
  const Instruction instruction{
      opcode, {isPause ? site.operands.data() : &kernel.code[at + 1], infoOf(opcode).size() - 1}};
  KernelStep step{
      .reads = {kernel.facts[kernel.siteAt[at]].pointee},
      .hasFields = isPause ? site.kind != Kind::Offer : instruction.isConditionalJump()};
  for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
    const OperandKind kind = instruction.kinds()[index];
    if (isInput(kind)) step.reads.push_back(slotsOf(book, instruction, index));
    if (isPause) continue;
    if (isOutput(kind)) step.writes.push_back(slotsOf(book, instruction, index));
    if (kind == OperandKind::Target) step.successors.push_back(instruction.operands[index]);
  }
  if (isPause && site.kind == Kind::Skip) step.successors.push_back(site.target);
  if (isPause ? site.kind == Kind::Offer || site.kind == Kind::Skip : !neverFallsThrough(opcode))
    step.successors.push_back(at + kOpcodes.at(kernel.code[at]).size());
  return step;
}

void forEachSlot(const std::vector<SlotRange>& ranges, auto visit) {
  for (const SlotRange range : ranges) {
    for (Slot slot = range.begin; slot < range.end; ++slot) visit(slot);
  }
}

std::set<Slot> slotsTouchedFrom(const Book& book, const Kernel& kernel, Address start) {
  std::set<Slot> touched;
  absl::flat_hash_set<Address> seen = {start};
  for (std::vector<Address> pending = {start}; !pending.empty();) {
    const KernelStep step = kernelStepAt(book, kernel, pending.back());
    pending.pop_back();
    for (const auto* ranges : {&step.reads, &step.writes})
      forEachSlot(*ranges, [&](Slot slot) { touched.insert(slot); });
    for (const Address next : step.successors) {
      if (seen.insert(next).second) pending.push_back(next);
    }
  }
  return touched;
}

}  // namespace

/// The code runs straight as far as the first site that lists its live cells.
Segment segmentAt(const Book& book, const Kernel& kernel, Address start) {
  const std::set<Slot> touched = slotsTouchedFrom(book, kernel, start);
  std::set<Slot> inputs;
  std::set<Slot> written;
  const auto read = [&](Slot slot) {
    if (touched.contains(slot) && !written.contains(slot)) inputs.insert(slot);
  };
  absl::flat_hash_set<Address> seen;
  for (Address at = start; seen.insert(at).second;) {
    const KernelStep step = kernelStepAt(book, kernel, at);
    forEachSlot(step.reads, read);
    if (step.hasFields) {
      const SiteId id = kernel.siteAt[at];
      for (const StateFields* fields :
           {&kernel.sites[id].fields.list(), &kernel.facts[id].forgotten.list()}) {
        for (const StateField& field : *fields) forEachSlot({field.slots}, read);
      }
    }
    if (step.hasFields || step.successors.empty()) break;
    forEachSlot(step.writes, [&](Slot slot) { written.insert(slot); });
    at = step.successors.front();
  }
  return {{touched.begin(), touched.end()}, {inputs.begin(), inputs.end()}};
}

}  // namespace ff::analysis
