#include "compiler/analysis/StoryGraph.h"

#include <algorithm>

namespace ff::analysis {

namespace {

using Edges = std::vector<std::pair<ir::FunctionId, ir::FunctionId>>;

std::vector<bool> flood(Edges edges, std::vector<ir::FunctionId> pending, std::size_t nodes) {
  std::ranges::sort(edges);
  std::vector<bool> isReached(nodes);
  while (!pending.empty()) {
    const ir::FunctionId node = pending.back();
    pending.pop_back();
    if (isReached[node]) continue;
    isReached[node] = true;
    for (const auto& [from, to] :
         std::ranges::equal_range(edges, node, {}, &Edges::value_type::first))
      pending.push_back(to);
  }
  return isReached;
}

bool isLibraryWhen(const ir::Function& function) {
  const model::Routine* routine = function.routine;
  return routine != nullptr && routine->kind == model::Routine::Kind::When && routine->isInLibrary;
}

}  // namespace

StoryGraph::StoryGraph(const ir::Program& program) : program_(program) {
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    // A dead end is reported as that, and not again in every section that leads to it.
    if (program.functions[id].runsOutAfter) endings_.push_back(id);
    for (const ir::Block& block : program.functions[id].blocks) {
      for (const ir::Instruction& instruction : block.instructions) add(id, instruction);
    }
  }
  if (hasComputedJump_) edges_.insert(edges_.end(), mentions_.begin(), mentions_.end());
}

void StoryGraph::add(ir::FunctionId from, const ir::Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::Goto: edges_.emplace_back(from, instruction.operands[0].value + 1); break;
    case Opcode::Call: edges_.emplace_back(from, instruction.operands[0].value); break;
    case Opcode::GotoValue: hasComputedJump_ = true; break;
    case Opcode::CurrentSection: storesAnySection_ = true; break;
    case Opcode::Finish: endings_.push_back(from); break;
    // Other instructions only look at a section, and cannot keep it for a jump.
    case Opcode::Move:
    case Opcode::Store:
      for (const ir::Operand& operand : instruction.operands) {
        if (operand.kind == ir::Operand::Kind::Section) mentions_.emplace_back(from, operand.value);
      }
      break;
    default: break;
  }
}

std::vector<Word> StoryGraph::storedSections() const {
  std::vector<Word> sections;
  sections.reserve(mentions_.size());
  for (const auto& [from, section] : mentions_) sections.push_back(static_cast<Word>(section));
  for (Word id = 1; storesAnySection_ && program_.functions[id].isSection(); ++id)
    sections.push_back(id);
  return sections;
}

std::vector<bool> StoryGraph::reachedFromStart() const {
  return flood(edges_, {ir::kStart}, program_.functions.size());
}

std::vector<bool> StoryGraph::leadsToEnding() const {
  Edges backwards;
  for (const auto& [from, to] : edges_) {
    if (!isLibraryWhen(program_.functions[to])) backwards.emplace_back(to, from);
  }
  // One further node stands for all the variables in which a section can wait for a later jump.
  const auto stored = static_cast<ir::FunctionId>(program_.functions.size());
  for (const Word section : storedSections()) backwards.emplace_back(section, stored);
  for (ir::FunctionId id = 0; id < stored; ++id) {
    if (hasComputedJump_ && program_.functions[id].readsStoredSection)
      backwards.emplace_back(stored, id);
  }
  return flood(std::move(backwards), endings_, stored + 1);
}

}  // namespace ff::analysis
