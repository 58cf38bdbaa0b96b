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

/// The function has been pruned.
bool neverReturns(const ir::Function& function) {
  return std::ranges::none_of(function.blocks, [](const ir::Block& block) {
    return block.instructions.back().opcode == Opcode::Return;
  });
}

}  // namespace

DeclaredIds::DeclaredIds(const sema::PartialBook& partialBook)
    : ids_(partialBook.directory.countIds()) {
  const sema::Interface& interface = partialBook.interface;
  for (const auto* keys : {&interface.variables, &interface.procedures, &interface.items}) {
    for (const auto& [id, key] : *keys) ids_[key] = id;
  }
}

std::vector<std::uint32_t> DeclaredIds::of(std::span<const Key> keys) const {
  std::vector<std::uint32_t> ids;
  for (const Key key : keys) {
    if (const std::optional<std::uint32_t> id = of(key)) ids.push_back(*id);
  }
  return ids;
}

Summariser::Summariser(const model::Book& book, const ir::Program& program,
                       const sema::PartialBook& partialBook, const DeclaredIds& ids)
    : book_(book),
      program_(program),
      partialBook_(partialBook),
      interface_(partialBook.interface),
      ids_(ids),
      exits_(book),
      firstNameNode_(analysis::StoryGraph::countNodes(book)),
      anyShared_(partialBook.directory.idOf("~ ref")),
      alwaysLeaves_(book.routines.size()) {
  for (const Section& section : book.sections)
    names_.push_back(partialBook.directory.idOf(book.routines[section.routine].name));
  std::unordered_map<const Routine*, RoutineId> procedures;
  for (const auto& [id, key] : interface_.procedures) procedures[&book.routines[id]] = id;
  for (const ir::Function& function : program.functions) {
    if (const auto found = procedures.find(function.routine); found != procedures.end())
      alwaysLeaves_[found->second] = neverReturns(function);
  }
}

std::optional<Summary> Summariser::summarise(Word section) const {
  const ir::Function& function = program_.functions[section];
  const sema::DependencySet& asked = partialBook_.dependencySets[section];
  if (asked.mayHideFault || asked.missesSection || asked.needsCopy || function.runsOutAfter)
    return std::nullopt;
  Summary summary{.frameSlots = function.frameSlots};

  std::vector<Fact>& facts = summary.facts;
  for (const Key name : asked.names) facts.push_back({Fact::Kind::AsksForName, name});
  for (const Key name : asked.used) facts.push_back({Fact::Kind::UsesName, name});
  if (asked.callsScene) facts.push_back({Fact::Kind::CallsScene});
  if (asked.returnsFromScene) facts.push_back({Fact::Kind::ReturnsFromScene});
  Walk{[&](const Statement& statement) { note(statement, summary); },
       [&](const Expr& expr, const Expr* parent) { note(expr, parent, summary); }}(
      function.routine->body);
  noteLinks(exits_.of(book_.sections[section - 1].routine), summary);
  std::ranges::sort(facts);
  facts.erase(std::ranges::unique(facts).begin(), facts.end());
  return summary;
}

void Summariser::noteLinks(const analysis::Exits& exits, Summary& summary) const {
  for (StoryLink link : analysis::linksOf(exits)) {
    if (leadsToSection(link)) link.to = nameOf(static_cast<Word>(link.to));
    if (link.kind == StoryLink::Kind::Calls) link.to = interface_.procedures.at(link.to);
    if (link.kind != StoryLink::Kind::FiresWhens) summary.links.push_back(link);
  }
  for (const VariableId id : exits.changes) {
    const bool isRef = book_.variables[id].kind == Variable::Kind::Reference;
    summary.links.push_back(
        {StoryLink::Kind::FiresWhens, isRef ? anyShared_ : interface_.variables.at(id)});
  }
}

bool Summariser::stillHolds(Fact fact) const {
  const std::optional<RoutineId> id = ids_.of(fact.key);
  switch (fact.kind) {
    case Fact::Kind::CallsReturning: return !id || exits_.of(*id).returns;
    case Fact::Kind::CallsLeaving: return id && !exits_.of(*id).returns;
    case Fact::Kind::ReliesOnLeaving: return id && alwaysLeaves_[*id];
    default: return true;
  }
}

void Summariser::addLinks(Key name, const Summary& summary, analysis::StoryGraph& graph) const {
  const analysis::StoryGraph::Node from = nodeOf(name);
  if (book_.variables[kVisits].isWatched) graph.add(from, {StoryLink::Kind::FiresWhens});
  for (const StoryLink link : summary.links) {
    if (leadsToSection(link)) {
      graph.add(from, {link.kind, nodeOf(link.to)});
    } else if (link.kind == StoryLink::Kind::Calls) {
      if (const std::optional<RoutineId> id = ids_.of(link.to)) graph.add(from, {link.kind, *id});
    } else if (link.kind != StoryLink::Kind::FiresWhens || isWatched(link.to)) {
      graph.add(from, link);
    }
  }
}

bool Summariser::isWatched(Key variable) const {
  if (variable == anyShared_) return exits_.areRefsWatched();
  const std::optional<VariableId> id = ids_.of(variable);
  return id && book_.variables[*id].isWatched;
}

void Summariser::noteCall(RoutineId procedure, Summary& summary) const {
  const Key key = interface_.procedures.at(procedure);
  summary.facts.push_back(
      {exits_.of(procedure).returns ? Fact::Kind::CallsReturning : Fact::Kind::CallsLeaving, key});
  if (alwaysLeaves_[procedure]) summary.facts.push_back({Fact::Kind::ReliesOnLeaving, key});
}

void Summariser::noteSharing(VariableId bound, const Expr& place, Summary& summary) const {
  const std::optional<VariableId> root = place.root();
  if (book_.variables[bound].kind == Variable::Kind::Reference && root &&
      book_.variables[*root].isGlobal())
    summary.facts.push_back({Fact::Kind::SharesVariable, interface_.variables.at(*root)});
}

void Summariser::note(const Statement& statement, Summary& summary) const {
  if (const auto* loop = std::get_if<For>(&statement.node))
    noteSharing(loop->loop.variable, loop->loop.first, summary);
  if (const auto* menu = std::get_if<Menu>(&statement.node)) {
    for (const Choice& choice : menu->choices) summary.onceFlags += choice.once ? 1 : 0;
  }
}

void Summariser::note(const Expr& expr, const Expr* parent, Summary& summary) const {
  if (const ItemUse use = itemUseOf(expr, parent); use != ItemUse::None && expr.value != 0) {
    summary.facts.push_back(
        {use == ItemUse::Tests ? Fact::Kind::TestsItem : Fact::Kind::MayGiveItem,
         interface_.items.at(expr.value)});
  }
  if (expr.op != Op::Call) return;
  noteCall(expr.value, summary);
  for (const Expr& part : expr.operands)
    noteSharing(book_.routines[expr.value].parameters[part.value], part.operands.front(), summary);
}

}  // namespace ff::live
