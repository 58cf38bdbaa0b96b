#include "compiler/analysis/playtest/optimiser/Inlining.h"

#include <map>

#include "compiler/analysis/flow/PostOrder.h"

namespace ff::playtest {
namespace {

struct Function {
  /// With its calls inlined.
  double size = 0;
  std::vector<std::uint32_t> callees;
  /// Then it returns in the middle of a menu, and cannot be shared.
  bool offersActions = false;
  /// Games that run it together drift apart, so it helps that those of all its callers are there.
  bool loops = false;
};

/// The first function stands for the set-up and all the sections.
struct CallGraph {
  explicit CallGraph(const analysis::Bytecode& code) {
    const std::size_t end = code.book().code().size();
    for (const format::Section* section : *code.book().data().sections())
      entries[section->address()] = 0;
    for (Address address = 0; address < end; address = code.at(address).next) {
      const analysis::Instruction call = code.at(address);
      if (call.opcode == Opcode::Call && entries.emplace(call.operands[0], functions.size()).second)
        functions.emplace_back();
    }
    for (auto entry = entries.begin(); entry != entries.end();) {
      const auto [begin, id] = *entry++;
      read(code, begin, entry != entries.end() ? entry->first : end, functions[id]);
    }
    const auto calleesOf = [&](std::uint32_t id) -> const auto& { return functions[id].callees; };
    for (const std::uint32_t id : analysis::postOrder(functions.size(), calleesOf, [](auto) {})) {
      for (const std::uint32_t callee : calleesOf(id)) {
        functions[id].size += functions[callee].size;
        functions[id].loops |= functions[callee].loops;
      }
    }
  }

  void read(const analysis::Bytecode& code, Address address, Address end, Function& function) {
    while (address < end) {
      const auto [opcode, operands, next] = code.at(address);
      ++function.size;
      function.offersActions |= opcode == Opcode::OfferAction;
      function.loops |= opcode == Opcode::Jump && operands[0] <= address;
      if (opcode == Opcode::Call) function.callees.push_back(entries[operands[0]]);
      address = next;
    }
  }

  std::vector<Function> functions{1};
  /// The function that starts at each address.
  std::map<Address, std::uint32_t> entries = {{0, 0}};
};

}  // namespace

InliningPlan planInlining(const Book& book, InliningLimits limits) {
  const CallGraph graph{analysis::Bytecode(book)};
  std::vector<double> calls(graph.functions.size());
  for (const std::uint32_t callee : graph.functions.front().callees) ++calls[callee];

  InliningPlan plan{.size = graph.functions.front().size};
  for (const auto& [address, id] : graph.entries) {
    const Function& function = graph.functions[id];
    const double copies = (calls[id] - 1) * function.size;
    const bool isWorthACall = function.size >= limits.size || function.loops;
    if (!isWorthACall || copies < limits.copies || function.offersActions) continue;
    plan.shared.push_back(address);
    plan.size -= copies;
  }
  return plan;
}

}  // namespace ff::playtest
