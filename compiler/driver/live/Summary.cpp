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
      exits_(book),
      firstNameNode_(analysis::StoryGraph::countNodes(book)),
      procedureNumbers_(book.routines.size()),
      procedures_(listProcedures(book)) {
  for (const Section& section : book.sections)
    names_.push_back(directory.idOf(book.routines[section.routine].name));
  for (std::uint32_t number = 0; number < procedures_.size(); ++number)
    procedureNumbers_[procedures_[number]] = number;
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

  summary.links = analysis::linksOf(exits_.of(book_.sections[section - 1].routine));
  for (StoryLink& link : summary.links) {
    if (leadsToSection(link)) link.to = nameOf(static_cast<Word>(link.to));
    if (link.kind == StoryLink::Kind::Calls) link.to = procedureNumbers_[link.to];
  }
  return summary;
}

StoryLink Summariser::inGraph(StoryLink link) const {
  if (leadsToSection(link)) link.to = nodeOf(link.to);
  if (link.kind == StoryLink::Kind::Calls) link.to = procedures_[link.to];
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
