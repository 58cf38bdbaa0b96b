#include "compiler/analysis/flow/StoryGraph.h"

#include <numeric>

namespace ff::analysis {

namespace {

std::vector<bool> flood(std::span<const std::pair<ir::FunctionId, ir::FunctionId>> edges,
                        std::vector<ir::FunctionId> pending, std::size_t nodes) {
  // A counting sort, after which a node's targets lie from its start to the next node's.
  std::vector<std::uint32_t> starts(nodes + 1);
  for (const auto& [from, to] : edges) ++starts[from];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<ir::FunctionId> targets(edges.size());
  for (const auto& [from, to] : edges) targets[--starts[from]] = to;

  std::vector<bool> isReached(nodes);
  while (!pending.empty()) {
    const ir::FunctionId node = pending.back();
    pending.pop_back();
    if (isReached[node]) continue;
    isReached[node] = true;
    for (std::uint32_t at = starts[node]; at < starts[node + 1]; ++at)
      pending.push_back(targets[at]);
  }
  return isReached;
}

bool isLibraryWhen(const ir::Function& function) {
  const model::Routine* routine = function.routine;
  return routine != nullptr && routine->kind == model::Routine::Kind::When && routine->isInLibrary;
}

void appendLinksOf(const ir::Instruction& instruction, std::vector<StoryLink>& links) {
  using enum StoryLink::Kind;
  static_assert(isEvery(ControlFlow::Goto, {Opcode::Goto, Opcode::GotoValue}) &&
                isEvery(ControlFlow::End, {Opcode::Finish, Opcode::Fail}) &&
                isEvery(SideEffect::ReadsHere, {Opcode::CurrentSection, Opcode::CurrentNumber}));
  const auto first = static_cast<ir::FunctionId>(instruction.operands[0].value);
  switch (instruction.opcode) {
    case Opcode::Goto: links.push_back({JumpsTo, first + 1}); break;
    case Opcode::Call: links.push_back({Calls, first}); break;
    case Opcode::GotoValue: links.push_back({JumpsToValue}); break;
    case Opcode::CurrentSection: links.push_back({StoresAnySection}); break;
    case Opcode::Finish: links.push_back({Ends}); break;
    // Other instructions only look at a section, and cannot keep it for a jump.
    case Opcode::Move:
    case Opcode::Store:
      for (const ir::Operand& operand : instruction.operands) {
        if (operand.kind == ir::Operand::Kind::Section)
          links.push_back({Stores, static_cast<ir::FunctionId>(operand.value)});
      }
      break;
    default: break;
  }
}

}  // namespace

void appendLinksOf(const ir::Function& function, std::vector<StoryLink>& links) {
  // A dead end is reported as that, and not again in every section that leads to it.
  if (function.runsOutAfter) links.push_back({StoryLink::Kind::Ends});
  if (function.readsStoredSection) links.push_back({StoryLink::Kind::ReadsStoredSection});
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& instruction : block.instructions) appendLinksOf(instruction, links);
  }
}

StoryGraph::StoryGraph(const ir::Program& program, std::size_t moreSections)
    : program_(program), nodes_(program.functions.size() + moreSections), isLibraryWhen_(nodes_) {
  std::vector<StoryLink> links;
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    isLibraryWhen_[id] = isLibraryWhen(program.functions[id]);
    links.clear();
    appendLinksOf(program.functions[id], links);
    for (const StoryLink& link : links) add(id, link);
  }
}

void StoryGraph::add(ir::FunctionId from, StoryLink link) {
  switch (link.kind) {
    case StoryLink::Kind::JumpsTo: edges_.emplace_back(from, link.to); break;
    case StoryLink::Kind::Calls:
      if (!program_.functions[link.to].runsDeferredWhens) edges_.emplace_back(from, link.to);
      break;
    case StoryLink::Kind::Stores: mentions_.emplace_back(from, link.to); break;
    case StoryLink::Kind::Ends: endings_.push_back(from); break;
    case StoryLink::Kind::JumpsToValue: hasComputedJump_ = true; break;
    case StoryLink::Kind::StoresAnySection: storesAnySection_ = true; break;
    case StoryLink::Kind::ReadsStoredSection: readersOfStored_.push_back(from); break;
  }
}

std::vector<Word> StoryGraph::storedSections() const {
  std::vector<Word> sections;
  sections.reserve(mentions_.size());
  for (const auto& [from, section] : mentions_) sections.push_back(static_cast<Word>(section));
  for (ir::FunctionId id = 0; storesAnySection_ && id < nodes_; ++id) {
    if (id >= program_.functions.size() || program_.functions[id].isSection())
      sections.push_back(static_cast<Word>(id));
  }
  return sections;
}

StoryGraph::Edges StoryGraph::possibleEdges() const {
  Edges edges = edges_;
  if (hasComputedJump_) edges.insert(edges.end(), mentions_.begin(), mentions_.end());
  return edges;
}

std::vector<bool> StoryGraph::reachedFromStart() const {
  return flood(possibleEdges(), {ir::kStart}, nodes_);
}

std::vector<bool> StoryGraph::leadsToEnding() const {
  Edges backwards = possibleEdges();
  std::erase_if(backwards, [&](const auto& edge) { return isLibraryWhen_[edge.second]; });
  for (auto& [from, to] : backwards) std::swap(from, to);
  // One further node stands for all the variables in which a section can wait for a later jump.
  const ir::FunctionId stored = nodes_;
  if (hasComputedJump_) {
    for (const Word section : storedSections()) backwards.emplace_back(section, stored);
    for (const ir::FunctionId reader : readersOfStored_) backwards.emplace_back(stored, reader);
  }
  return flood(backwards, endings_, stored + 1);
}

}  // namespace ff::analysis
