#include "compiler/analysis/playtest/optimiser/Lowering.h"

#include <numeric>

#include "compiler/analysis/flow/PostOrder.h"
#include "compiler/analysis/playtest/optimiser/InstructionLowering.h"
#include "compiler/analysis/playtest/optimiser/StepCosts.h"

namespace ff::playtest {
namespace {

using analysis::FlowGraph;
using analysis::FlowStep;
using analysis::StepId;

std::vector<StepId> stepsInOrder(const FlowGraph& flow) {
  const auto successorsOf = [&](StepId id) -> const auto& { return flow.steps[id].successors; };
  std::vector order = analysis::postOrder(flow.steps.size(), successorsOf, [](StepId /*loop*/) {});
  std::ranges::reverse(order);
  return order;
}

/// Cuts one flow graph into blocks, and writes their exits and menus.
class GraphLowerer {
 public:
  GraphLowerer(const LoweringContext& context, const FlowGraph& flow, Word section)
      : context_(context),
        program_(context.program),
        flow_(flow),
        section_(section),
        order_(stepsInOrder(flow)),
        costs_(context.code, context.assumptions, flow, order_),
        predecessors_(flow.steps.size()),
        blocks_(flow.steps.size()),
        placeInMenu_(flow.steps.size()) {}

  Graph run() && {
    for (const StepId id : order_) {
      const bool isMenu = instructionAt(id).flow() == ControlFlow::Choose;
      for (std::uint32_t place = 0; const StepId next : flow_.steps[id].successors) {
        ++predecessors_[next];
        if (isMenu) placeInMenu_[next] = ++place;
      }
    }
    graph_.emplace_back();
    const Operation enter = program_.isSection(section_) ? Operation::Enter : Operation::Charge;
    Block entry{{{enter, true, {costs_.ofEntry()}}}};
    if (predecessors_.front() == 0) {
      lowerInto(entry, 0);
    } else {
      entry.instructions.push_back({Operation::Jump});
      entry.successors = {blockAt(0)};
    }
    graph_.front() = std::move(entry);
    // Each step that begins a block has an earlier one that leads to it.
    for (const StepId id : order_) {
      if (blocks_[id] == 0) continue;
      Block block;
      lowerInto(block, id);
      graph_[blocks_[id]] = std::move(block);
    }
    return std::move(graph_);
  }

 private:
  analysis::Instruction instructionAt(StepId id) const {
    return context_.code.at(flow_.steps[id].address);
  }

  BlockId add(Block block) {
    graph_.push_back(std::move(block));
    return graph_.size() - 1;
  }

  BlockId blockAt(StepId id) {
    if (blocks_[id] == 0) blocks_[id] = add({});
    return blocks_[id];
  }

  BlockId follow(StepId from, StepId to) {
    if (!costs_.isBackEdge(from, to)) return blockAt(to);
    const Instruction charge{Operation::Charge, true, {costs_.ofBackEdge(from, to)}};
    return add({{charge, {Operation::Jump}}, {blockAt(to)}});
  }

  void lowerInto(Block& block, StepId id) {
    for (; leadsStraightOn(id); id = flow_.steps[id].successors.front()) {
      if (instructionAt(id).effect() == SideEffect::Offers) {
        lowerOffer(id, block.instructions);
      } else if (instructionAt(id).flow() == ControlFlow::Next) {
        lowerInstruction(context_, flow_.steps[id], block.instructions);
      }
      const StepId next = flow_.steps[id].successors.front();
      if (predecessors_[next] > 1 || next == 0) {
        block.instructions.push_back({Operation::Jump});
        block.successors = {follow(id, next)};
        return;
      }
    }
    lowerExit(id, block);
  }

  bool leadsStraightOn(StepId id) const {
    return flow_.steps[id].successors.size() == 1 &&
           instructionAt(id).flow() != ControlFlow::Choose && !callsSharedProcedure(id);
  }

  /// An inlined call leads to a step that runs under it.
  bool callsSharedProcedure(StepId id) const {
    return instructionAt(id).flow() == ControlFlow::Call &&
           flow_.steps[flow_.steps[id].successors.front()].caller != id;
  }

  void lowerExit(StepId id, Block& block) {
    const FlowStep& step = flow_.steps[id];
    const analysis::Instruction instruction = instructionAt(id);
    std::vector<Instruction>& out = block.instructions;
    for (const StepId next : step.successors) block.successors.push_back(follow(id, next));
    if (instruction.flow() == ControlFlow::Goto) return lowerGoto(step, block);
    if (instruction.opcode == Opcode::Finish) {
      out.push_back({Operation::Finish, true, {instruction.operands[0], program_.constant(0)}});
    } else if (instruction.flow() == ControlFlow::Call) {
      const auto found = std::ranges::lower_bound(context_.shared, instruction.operands[0]);
      const std::uint32_t graph = program_.graphs.size() - (context_.shared.end() - found);
      out.push_back({Operation::Call, true, {graph}});
    } else if (instruction.flow() == ControlFlow::Return) {
      out.push_back({Operation::Return});
    } else if (step.successors.empty()) {
      out.push_back({Operation::Fail, true, {program_.constant(0)}});
    } else if (instruction.flow() == ControlFlow::Skip) {
      out.push_back({Operation::JumpIfNoOffer, true, {depthOfMenu(id)}});
    } else if (instruction.flow() == ControlFlow::Choose) {
      const std::uint32_t depth = depthOfMenu(id);
      out.push_back({depth == 0 ? Operation::TakeOffer : Operation::TakeNested,
                     true,
                     {instruction.operands[0], depth}});
      const bool hasActions = step.body != analysis::kNoStep;
      const BlockId ofActions = hasActions ? follow(id, step.body) : block.successors.front();
      block.successors.insert(block.successors.begin(), ofActions);
    } else {
      out.push_back(lowerBranch(context_, step));
    }
  }

  void lowerGoto(const FlowStep& step, Block& block) {
    if (step.hasPendingOffers) block.instructions.push_back({Operation::DropOffers});
    const Instruction jump = withConstants(context_, step);
    const Word opening = section_ == 0 ? context_.assumptions.firstSection : 0;
    if (opening == 0) return block.instructions.push_back(jump);

    const Instruction open{Operation::Goto, true, {static_cast<std::uint32_t>(opening - 1)}};
    if (jump.operation == Operation::Goto) return block.instructions.push_back(open);
    // A jump to `none` fails even so.
    const Slot none = program_.constant(0);
    block.instructions.push_back({Operation::JumpIfEqual, true, {jump.operands[0], none}});
    block.successors = {add({{open}}), add({{{Operation::Fail, true, {none}}}})};
  }

  // ---- Menus

  std::uint32_t callDepthOf(StepId id) const { return flow_.callsAbove(id).size(); }

  /// It is 0, which saves a search, unless the offers of an outer menu may be waiting.
  std::uint32_t depthOfMenu(StepId id) const {
    const bool isNested = flow_.steps[flow_.steps[id].successors.back()].hasPendingOffers;
    return isNested ? callDepthOf(id) : 0;
  }

  void lowerOffer(StepId id, std::vector<Instruction>& out) {
    const FlowStep& step = flow_.steps[id];
    const Instruction offer = withConstants(context_, step);
    const auto number = static_cast<std::uint32_t>(program_.offers.size());
    if (offer.operation == Operation::OfferAction) {
      const auto position = static_cast<std::uint32_t>(step.ranges[2].low);
      program_.offers.push_back({0, callDepthOf(id), position, true});
      const Slot yes = program_.constant(1);
      return out.push_back({Operation::OfferOne, true, {number, yes, offer.operands[2]}});
    }
    const std::uint32_t place = step.body == analysis::kNoStep ? 0 : placeInMenu_[step.body];
    program_.offers.push_back({place, callDepthOf(id), offer.operands[0]});
    out.push_back({Operation::OfferOne, true, {number, offer.operands[2], offer.operands[3]}});
  }

  const LoweringContext& context_;
  Program& program_;
  const FlowGraph& flow_;
  Word section_;
  std::vector<StepId> order_;
  StepCosts costs_;
  Graph graph_;
  // These are by step.
  std::vector<std::uint32_t> predecessors_;
  /// The block that it begins, or 0.
  std::vector<BlockId> blocks_;
  /// For the body of a choice: which successor of its menu it is.
  std::vector<std::uint32_t> placeInMenu_;
};

analysis::Assumptions assumptionsAbout(const Book& book, const Opening& opening, TextPool& texts) {
  analysis::Assumptions assumptions{opening.section, analysis::initialValuesOf(opening, texts)};
  assumptions.storedSections.resize(book.data().sections()->size());
  std::iota(assumptions.storedSections.begin(), assumptions.storedSections.end(), 1);
  return assumptions;
}

}  // namespace

Program lower(const analysis::Bytecode& code, const Opening& opening,
              const analysis::SharedProcedures& shared, analysis::ReductionBudget& budget) {
  Program program(code.book());
  const analysis::Assumptions assumptions = assumptionsAbout(code.book(), opening, program.texts);
  analysis::ReductionBudget::Lease lease(budget);
  std::vector<FlowGraph> flows = buildFlowGraphs(code, assumptions, budget, lease, shared);

  const auto exitsOf = [&](std::uint32_t graph) -> const auto& { return flows[graph].exits; };
  program.order = analysis::postOrder(flows.size(), exitsOf, [](std::uint32_t /*loop*/) {});
  std::ranges::reverse(program.order);
  std::ranges::stable_partition(
      program.order, [&](std::uint32_t graph) { return graph == 0 || program.isSection(graph); });

  program.graphs.resize(flows.size());
  program.exits.resize(flows.size());
  program.hasChanged.resize(flows.size(), true);
  const LoweringContext context{code, assumptions, shared, program};
  for (const std::uint32_t graph : program.order) {
    const FlowGraph flow = std::move(flows[graph]);
    program.exits[graph].assign(flow.exits.begin(), flow.exits.end());
    program.graphs[graph] = GraphLowerer(context, flow, static_cast<Word>(graph)).run();
  }
  return program;
}

}  // namespace ff::playtest
