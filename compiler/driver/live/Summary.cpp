#include "compiler/driver/live/Summary.h"

#include <algorithm>

#include "compiler/analysis/lint/Lints.h"
#include "compiler/frontend/sema/Walk.h"

namespace ff::live {

using analysis::StoryLink;
using namespace model;

namespace {

bool leadsToSection(StoryLink link) {
  return link.kind == StoryLink::Kind::JumpsTo || link.kind == StoryLink::Kind::Stores;
}

}  // namespace

std::vector<RoutineId> listProcedures(const model::Book& book) {
  std::vector<RoutineId> procedures;
  for (RoutineId id = 0; id < book.routines.size(); ++id) {
    if (book.routines[id].kind == Routine::Kind::Procedure) procedures.push_back(id);
  }
  return procedures;
}

Summariser::Summariser(const model::Book& book, const ir::Program& program,
                       sema::SectionDirectory& directory)
    : book_(book),
      program_(program),
      firstNameNode_(program.functions.size()),
      procedureNumbers_(book.routines.size()),
      calleeNumbers_(program.functions.size()) {
  for (const Section& section : book.sections)
    names_.push_back(directory.idOf(book.routines[section.routine].name));

  for (const RoutineId procedure : listProcedures(book)) {
    const auto found = program.storyFunctions.find(procedure);
    const ir::FunctionId function =
        found != program.storyFunctions.end() ? found->second : ir::kStart;
    procedureNumbers_[procedure] = calleeNumbers_[function] = procedures_.size();
    procedures_.push_back(function);
  }
  for (ir::FunctionId id = 0; id < program.functions.size(); ++id) {
    if (program.functions[id].routine != nullptr) continue;
    calleeNumbers_[id] = kFirstOwnCallee + ownFunctions_.size();
    ownFunctions_.push_back(id);
  }
}

Summary Summariser::summarise(Word section, const sema::DependencySet& dependencySet) const {
  const ir::Function& function = program_.functions[section];
  Summary summary{.frameSlots = function.frameSlots};

  std::vector<Fact>& facts = summary.facts;
  for (const NameId name : dependencySet.names) facts.push_back({Fact::Kind::AsksForName, name});
  for (const std::uint32_t symbol : dependencySet.symbols)
    facts.push_back({Fact::Kind::UsesSymbol, symbol});
  Walk{[&](const Statement& statement) { note(statement, summary); },
       [&](const Expr& expr, const Expr* parent) { note(expr, parent, summary); }}(
      function.routine->body);
  std::ranges::sort(facts);
  facts.erase(std::ranges::unique(facts).begin(), facts.end());

  analysis::appendLinksOf(function, summary.links);
  for (StoryLink& link : summary.links) {
    if (leadsToSection(link)) link.to = nameOf(static_cast<Word>(link.to));
    if (link.kind == StoryLink::Kind::Calls) link.to = calleeNumbers_[link.to];
  }
  return summary;
}

StoryLink Summariser::inGraph(StoryLink link) const {
  if (leadsToSection(link)) link.to = nodeOf(link.to);
  if (link.kind == StoryLink::Kind::Calls) {
    link.to =
        link.to < kFirstOwnCallee ? procedures_[link.to] : ownFunctions_[link.to - kFirstOwnCallee];
  }
  return link;
}

void Summariser::noteSharing(VariableId bound, const Expr& place, Summary& summary) const {
  const std::optional<VariableId> root = place.root();
  if (book_.variables[bound].kind == Variable::Kind::Reference && root &&
      book_.variables[*root].isGlobal())
    summary.facts.push_back({Fact::Kind::SharesVariable, *root});
}

void Summariser::note(const Statement& statement, Summary& summary) const {
  if (const auto* loop = std::get_if<For>(&statement.node))
    noteSharing(loop->loop.variable, loop->loop.first, summary);
  if (const auto* menu = std::get_if<Menu>(&statement.node)) {
    for (const Choice& choice : menu->choices) summary.onceFlags += choice.once ? 1 : 0;
  }
}

void Summariser::note(const Expr& expr, const Expr* parent, Summary& summary) const {
  if (const ItemUse use = itemUseOf(expr, parent); use != ItemUse::None) {
    summary.facts.push_back(
        {use == ItemUse::Tests ? Fact::Kind::TestsItem : Fact::Kind::MayGiveItem,
         static_cast<std::uint32_t>(expr.value)});
  }
  if (expr.op != Op::Call) return;
  summary.facts.push_back({Fact::Kind::CallsProcedure, procedureNumbers_[expr.value]});
  for (const Expr& part : expr.operands)
    noteSharing(book_.routines[expr.value].parameters[part.value], part.operands.front(), summary);
}

}  // namespace ff::live
