#include "compiler/analysis/flow/Destinations.h"

#include <algorithm>

namespace ff::analysis {
namespace {

using namespace model;

class DestinationFinder {
 public:
  DestinationFinder(const BookExits& exits, const SectionValues& values,
                    const std::vector<Destinations>& known, RoutineId routine)
      : book_(exits.book()), exits_(exits), values_(values), known_(known), routine_(routine) {}

  Destinations find() && {
    const Exits& own = exits_.of(routine_);
    found_.rolls = own.rolls;
    found_.fights = own.rollsInWhile || own.stagesBout;
    for (const Exit& exit : own.list) add(exit);

    // A book may stage a fight a round at a time, by handing its foe to a library.
    const Routine& routine = book_.routines[routine_];
    const auto isRef = [&](VariableId id) {
      return book_.variables[id].kind == Variable::Kind::Reference;
    };
    found_.fights |=
        routine.isInLibrary && found_.rolls && std::ranges::any_of(routine.parameters, isRef);
    return std::move(found_);
  }

 private:
  void add(const Exit& exit) {
    JumpInfo info{.isComputed = exit.kind != Exit::Kind::Jump || !exit.expr->isConstant(),
                  .isByNumber = exit.kind == Exit::Kind::JumpByNumber,
                  .statements = {exit.statement}};
    for (const Choice* choice : exit.choices) info.choices.push_back(wordsOf(book_, *choice));
    switch (exit.kind) {
      case Exit::Kind::Jump:
      case Exit::Kind::JumpByNumber:
      case Exit::Kind::JumpByElse: addJumps(*exit.expr, info); break;
      case Exit::Kind::Call: addCall(exit, info); break;
      case Exit::Kind::Finish:
        found_.endings.insert(std::get<Finish>(exit.statement->node).outcome);
    }
  }

  void addCall(const Exit& exit, const JumpInfo& outer) {
    const Expr& call = *exit.expr;
    const Routine& callee = book_.routines[call.value];
    const Destinations& further = known_[call.value];
    found_.rolls |= further.rolls;
    found_.fights |= further.fights || (further.rolls && exit.isInWhile);
    // A death that a library's rules may deal out is no ending that the author wrote.
    if (!callee.isInLibrary || !exits_.of(call.value).returns)
      found_.endings.insert(further.endings.begin(), further.endings.end());

    const auto inherited = [&](const JumpInfo& inner) {
      return JumpInfo{inner.isComputed, inner.isByNumber,
                      inner.choices.empty() ? outer.choices : inner.choices, outer.statements};
    };
    if (further.jumps.size() > kMaxJumpsInherited) {
      addJump({Origin::Kind::Procedure, static_cast<RoutineId>(call.value)}, inherited({}));
    } else {
      for (const auto& [origin, inner] : further.jumps) addJump(origin, inherited(inner));
    }
    for (const auto& [origin, inner] : further.jumpsByCaller) {
      const std::optional<Expr> passed = passedFor(origin, call);
      // A call with an error may have left the parameter out.
      if (!passed) continue;
      JumpInfo info = inherited(inner);
      if (callee.isInLibrary && origin.kind == Origin::Kind::Variable)
        info.choices = {book_.variables[origin.id].name};
      addJumps(*passed, info);
    }
  }

  /// What a call gives for its callee's parameter, or for its `here`.
  std::optional<Expr> passedFor(Origin origin, const Expr& call) const {
    if (origin.kind == Origin::Kind::Here) return Expr{.op = Op::HereSection, .type = kSection};
    for (const Expr& argument : call.operands) {
      const VariableId parameter = book_.routines[call.value].parameters[argument.value];
      if (origin == Origin{Origin::Kind::Variable, parameter}) return argument;
    }
    return std::nullopt;
  }

  void addJumps(const Expr& section, const JumpInfo& info) {
    for (const Origin origin : values_.trace(section, routine_)) addJump(origin, info);
  }

  /// `info` is of one statement.
  void addJump(Origin origin, const JumpInfo& info) {
    const bool isByCaller =
        origin.kind == Origin::Kind::Here ||
        (origin.kind == Origin::Kind::Variable && !book_.variables[origin.id].isGlobal());
    auto& jumps = isByCaller ? found_.jumpsByCaller : found_.jumps;
    JumpInfo& all = jumps.try_emplace(origin, info).first->second;
    all.isComputed &= info.isComputed;
    all.isByNumber |= info.isByNumber;
    for (const std::string& choice : info.choices) {
      if (all.choices.size() < kMaxChoicesOfJump && std::ranges::count(all.choices, choice) == 0)
        all.choices.push_back(choice);
    }
    if (all.statements.back() != info.statements.front())
      all.statements.push_back(info.statements.front());
  }

  const model::Book& book_;
  const BookExits& exits_;
  const SectionValues& values_;
  const std::vector<Destinations>& known_;
  RoutineId routine_;
  Destinations found_;
};

}  // namespace

std::vector<Destinations> destinationsOf(const BookExits& exits, const SectionValues& values) {
  std::vector<Destinations> all(exits.book().routines.size());
  for (const RoutineId routine : exits.calleesFirst())
    all[routine] = DestinationFinder(exits, values, all, routine).find();
  return all;
}

}  // namespace ff::analysis
