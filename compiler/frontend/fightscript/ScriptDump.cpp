#include "compiler/frontend/fightscript/ScriptDump.h"

#include <fmt/format.h>

namespace ff::fight {
namespace {

constexpr std::array kLevels = {"trigger", "  event", "    condition"};

std::string describe(const Test& test) {
  if (test.subject == Test::Subject::Name) return fmt::format("(name {})", test.name);
  if (test.subject == Test::Subject::Distance) return fmt::format("(distance {})", test.distance);
  return fmt::format("(direction {})", nameOf(test.direction));
}

std::string describe(const Condition& condition) {
  std::vector<std::string> tests;
  tests.reserve(condition.size());
  for (const Test& test : condition) tests.push_back(describe(test));
  return tests.empty() ? "DEFAULT" : fmt::to_string(fmt::join(tests, " & "));
}

std::string describe(auto word) { return std::string(nameOf(word)); }

void dump(const ActionLine& line, std::size_t /*level*/, std::string& out) {
  out += fmt::format("      action {}{}{}\n", line.action ? nameOf(*line.action) : "SELECT",
                     line.aim == arena::Direction::None ? "" : " ", nameOf(line.aim));
}

template <typename Value, typename Child>
void dump(const Line<Value, Child>& line, std::size_t level, std::string& out) {
  std::vector<std::string> alternatives;
  alternatives.reserve(line.alternatives.size());
  for (const auto& alternative : line.alternatives)
    alternatives.push_back(describe(alternative.value));
  out += fmt::format("{} {}\n", kLevels.at(level), fmt::join(alternatives, " | "));
  for (const Child& child : line.children) dump(child, level + 1, out);
}

}  // namespace

std::string dumpScript(const Script& script) {
  std::string out;
  for (const TriggerLine& trigger : script.triggers) dump(trigger, 0, out);
  return out;
}

}  // namespace ff::fight
