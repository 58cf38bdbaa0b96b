// The arena's instructions as built-in procedures. They exist only in a book that uses the module
// which declares their types.

#include <algorithm>

#include "compiler/frontend/sema/Expressions.h"
#include "vm/Opcode.h"
#include "vm/arena/Sight.h"

namespace ff::sema {

using namespace model;

namespace {

struct Entry {
  std::string_view name;
  Opcode opcode;
  /// Each one's name, and its type's.
  std::vector<std::pair<std::string_view, std::string>> parameters;
  std::string result;
};

const std::vector<Entry>& entries() {
  static const std::vector<Entry> kEntries = {
      {"start_bout", Opcode::StartBout, {{"stage", "Stage"}, {"turns", "int"}}, "Bout"},
      {"join_bout", Opcode::JoinBout, {{"bout", "Bout"}, {"character", "Character"}}, "Bout"},
      {"next_fighter", Opcode::NextFighter, {{"bout", "Bout"}}, "int"},
      {"content_at",
       Opcode::ContentAt,
       {{"bout", "Bout"}, {"x", "int"}, {"y", "int"}},
       "TileContent"},
      {"look_around", Opcode::LookAround, {{"bout", "Bout"}}, "Sighting"},
      {"aim_order", Opcode::AimOrder, {{"bout", "Bout"}}, "Direction"},
      {"take_turn", Opcode::TakeTurn, {{"bout", "Bout"}}, "TurnTaken"},
  };
  return kEntries;
}

}  // namespace

std::optional<Expr> ExpressionChecker::callArenaBuiltin(const ast::Call& call, SourceRange range) {
  const auto entry = std::ranges::find(entries(), call.callee.text, &Entry::name);
  const std::vector<ast::Book::Module>& modules = context_.source.modules;
  const auto base =
      std::ranges::find(modules, ast::kFightScriptModule, &ast::Book::Module::library);
  if (entry == entries().end() || base == modules.end()) return std::nullopt;

  ExpressionChecker library(context_, base - modules.begin());
  const auto typeNamed = [&](const std::string& name) { return library.type({{name, range}}); };
  std::vector<Parameter> parameters;
  for (const auto& [name, type] : entry->parameters) parameters.push_back({name, typeNamed(type)});
  std::vector<Expr> parts = bind(parameters, call);
  if (parts.size() != parameters.size()) return unknown(range);

  std::vector<Expr> operands(parts.size());
  for (Expr& each : parts) operands[each.value] = std::move(each.operands.front());
  TypeId result = typeNamed(entry->result);
  if (entry->opcode == Opcode::LookAround)
    result = book_.types.listOf(result, arena::kMaxSightings);
  return model::make(book_, Op::Arena, result, range, std::move(operands),
                     static_cast<Word>(entry->opcode));
}

}  // namespace ff::sema
