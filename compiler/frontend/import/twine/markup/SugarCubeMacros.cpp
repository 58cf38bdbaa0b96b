#include "compiler/frontend/import/twine/markup/SugarCubeMacros.h"

#include <algorithm>

#include "compiler/frontend/import/twine/Words.h"
#include "compiler/frontend/import/twine/markup/SugarCubeCode.h"
#include "runtime/support/Unicode.h"

namespace ff::twine::sugarcube {
namespace {

constexpr std::string_view kLinkMacros = "link button click linkappend linkprepend linkreplace";
constexpr std::string_view kDroppedMacros =
    "addclass audio cacheaudio masteraudio playlist removeaudiogroup removeclass removeplaylist "
    "stop toggleclass track waitforaudio";

Node dropTag(const Clause& macro) { return dropped(macro.place, "`<<" + macro.name + ">>`"); }

Expr selectorIn(const Clause& macro, Markup& markup) {
  const std::vector<Expr> values = parseArguments(macro.code, macro.place, markup).values;
  return {.op = Op::HookName, .text = values.empty() ? "" : values[0].text};
}

// ---- Conditions and loops

Node chainOf(std::vector<Clause> clauses) {
  Node chain{Kind::If, clauses[0].place};
  for (Clause& clause : clauses) {
    chain.body.push_back({Kind::Branch, clause.place, {}, std::move(clause.body)});
    if (clause.name == "else" && unicode::trim(clause.code).empty()) break;
    // SugarCube refuses `<<else if …>>`.
    if (clause.name == "else") {
      chain.body.back().values = {unknown(Reach::Values)};
      continue;
    }
    chain.body.back().values = {parseSugarCubeValue(clause.code)};
  }
  return chain;
}

Nodes switchOf(std::vector<Clause> clauses, Markup& markup) {
  const Place place = clauses[0].place;
  Nodes nodes;
  Expr subject = parseSugarCubeValue(clauses[0].code);
  if (subject.op != Op::Variable) {
    const Expr kept = variableOf("_subject#" + std::to_string(place.range.begin));
    nodes.push_back(setAt(place, kept, std::exchange(subject, kept)));
  }
  Node chain{Kind::If, place};
  for (auto clause = clauses.begin() + 1; clause != clauses.end(); ++clause) {
    chain.body.push_back({Kind::Branch, clause->place, {}, std::move(clause->body)});
    if (clause->name == "default") break;
    std::optional<Expr> any;
    for (Expr& value : parseArguments(clause->code, clause->place, markup).values) {
      Expr one = make(Op::Equal, subject, std::move(value));
      any = any ? make(Op::Or, std::move(*any), std::move(one)) : std::move(one);
    }
    chain.body.back().values = {any.value_or(Expr())};
  }
  if (!chain.body.empty()) nodes.push_back(std::move(chain));
  return nodes;
}

/// Puts the loop's step before each `continue` of its own.
void stepBeforeContinuing(Nodes& body, const Nodes& step) {
  for (Node& node : body) {
    if (node.kind == Kind::Continue) {
      Nodes both = step;
      both.push_back(node);
      node = {Kind::Hook, node.place, {}, std::move(both)};
    } else if (node.kind != Kind::While && node.kind != Kind::ForEach) {
      stepBeforeContinuing(node.body, step);
    }
  }
}

/// `<<for _i, _name range $names>>`, with or without the `_i`.
Nodes loopOverRange(Clause loop, const std::vector<Expr>& head) {
  const Place place = loop.place;
  Nodes nodes;
  if (head.size() == 2) {
    nodes.push_back(setAt(place, head[0], numberOf(-1)));
    loop.body.insert(loop.body.begin(), setAt(place, head[0], make(Op::Add, head[0], numberOf(1))));
  }
  nodes.push_back({Kind::ForEach, place, head.back().operands, std::move(loop.body)});
  return nodes;
}

Nodes loopOf(Clause loop) {
  const Place place = loop.place;
  const std::size_t first = loop.code.find(';');
  const std::size_t last = loop.code.rfind(';');
  if (first == last) {
    std::vector<Expr> head = parseSugarCubeCode(loop.code);
    if (!head.empty() && head.back().op == Op::Each) return loopOverRange(std::move(loop), head);
    Expr condition = head.empty() ? booleanOf(true) : parseSugarCubeValue(loop.code);
    return nodesOf(Node{Kind::While, place, {std::move(condition)}, std::move(loop.body)});
  }
  Nodes nodes = statementsOf(parseSugarCubeCode(loop.code.substr(0, first)), place);
  Nodes step = statementsOf(parseSugarCubeCode(loop.code.substr(last + 1)), place);
  Expr condition = parseSugarCubeValue(loop.code.substr(first + 1, last - first - 1));
  // Without its step, the loop would never end.
  if (runs(step, Kind::Untranslated)) condition = unknown(Reach::Values);
  stepBeforeContinuing(loop.body, step);
  append(loop.body, std::move(step));
  nodes.push_back({Kind::While, place, {std::move(condition)}, std::move(loop.body)});
  return nodes;
}

// ---- Links and questions

Node linkOf(Clause macro, Markup& markup) {
  auto [values, links] = parseArguments(macro.code, macro.place, markup);
  const bool written = links.contains(0);
  Node link = written ? std::move(links.at(0)) : Node{Kind::Link, macro.place};
  link.repeats = isAmong(macro.name, "link button click");
  if (!written && !values.empty()) link.label = markup.labelOf(values[0], macro.place);
  if (link.repeats && link.values.empty() && values.size() > 1 && !markup.isAddress(values[1].text))
    link.values = {values[1]};
  append(link.body, std::move(macro.body));
  return link;
}

Node wayBack(const Clause& macro, Markup& markup) {
  Node link = linkOf(macro, markup);
  if (link.label.empty())
    link.label = nodesOf(textAt(macro.place, macro.name == "back" ? "Back" : "Return"));
  if (link.values.empty()) link.values = {Expr{Op::Previous}};
  if (macro.name == "back") {
    link.body.push_back(untranslated(macro.place, Reach::Values,
                                     "it goes back to the last passage, but undoes nothing"));
  }
  return link;
}

/// Each link of `<<actions>>` can be taken once, and one of a passage's `<<choice>>`s.
Nodes linksForOnce(const Clause& macro, Markup& markup) {
  const Place place = macro.place;
  const bool isChoice = macro.name == "choice";
  auto [values, links] = parseArguments(macro.code, place, markup);
  Nodes nodes;
  for (std::size_t at = 0; at < values.size() && (at == 0 || !isChoice); ++at) {
    const Expr& label = isChoice ? values.back() : values[at];
    Node link =
        links.contains(at) ? links.at(at) : linkAt(place, markup.labelOf(label, place), values[at]);
    const Expr isTaken = variableOf((isChoice ? "$chose" : "$took " + values[at].text) + kOfPage);
    link.body.push_back(setAt(place, isTaken, booleanOf(true)));
    nodes.push_back(ifAt(place, make(Op::Not, isTaken), nodesOf(std::move(link))));
    if (!isChoice) nodes.push_back({Kind::LineBreak, place});
  }
  return nodes;
}

/// A variable is given by its name, in quotes.
Expr receiverOf(const std::vector<Expr>& values) {
  return !values.empty() && values[0].op == Op::Text ? parseSugarCubeValue(values[0].text) : Expr();
}

Node listOfOptions(const std::vector<Clause>& clauses, Markup& markup) {
  const Place place = clauses[0].place;
  Node input{
      Kind::Input, place, {receiverOf(parseArguments(clauses[0].code, place, markup).values), {}}};
  for (auto clause = clauses.begin() + 1; clause != clauses.end(); ++clause) {
    std::vector<Expr> values = parseArguments(clause->code, clause->place, markup).values;
    const bool isSelected = values.size() > 1 && std::erase(values, textOf("selected")) > 0;
    if (clause->name != "option" || values.empty()) return untranslated(place, Reach::Values);
    if (isSelected || input.values.size() == 2) input.values[1] = values.back();
    input.values.insert(input.values.end(), {values.front(), values.back()});
  }
  return clauses.size() > 1 ? input : untranslated(place, Reach::Values);
}

Nodes questionOf(const Clause& macro, Markup& markup) {
  const Place place = macro.place;
  const std::vector<Expr> values = parseArguments(macro.code, place, markup).values;
  if (values.size() < (macro.name == "checkbox" ? 3 : 2))
    return nodesOf(untranslated(place, Reach::Values));
  const bool isChecked = values.back() == textOf("checked");
  Node input{Kind::Input, place, {receiverOf(values), values[1]}};
  if (macro.name == "checkbox") {
    input.values[1] = values[isChecked ? 2 : 1];
    input.values.insert(input.values.end(), {textOf("☐ "), values[1], textOf("☑ "), values[2]});
  } else if (macro.name == "radiobutton") {
    if (!isChecked) input.values[1] = input.values[0];
    input.values.insert(input.values.end(), {textOf(""), values[1]});
  } else if (macro.name == "numberbox") {
    input.values[1] = make(Op::ToNumber, values[1]);
  } else if (values[1].op != Op::Text) {
    input.values[1] = make(Op::ToText, values[1]);
  }
  Nodes nodes = nodesOf(std::move(input));
  if (macro.name.ends_with("box") && macro.name != "checkbox" && values.size() > 2 &&
      values[2] != textOf("autofocus"))
    nodes.push_back({Kind::Timer, place, {}, nodesOf(Node{Kind::Goto, place, {values[2]}})});
  return nodes;
}

// ---- Others

/// Each clause of `<<timed>>` comes after the one before.
Nodes timersOf(std::vector<Clause> clauses) {
  Nodes nodes = nodesOf(dropTag(clauses[0]));
  for (Clause& clause : clauses) {
    nodes.push_back({.kind = Kind::Timer,
                     .place = clause.place,
                     .body = std::move(clause.body),
                     .repeats = clause.name == "repeat"});
  }
  return nodes;
}

Node widgetOf(Clause macro, Markup& markup) {
  const std::vector<Expr> values = parseArguments(macro.code, macro.place, markup).values;
  // One that is a container, with `_contents`, is left to be reported where it is used.
  if (values.size() != 1) return {Kind::Hook, macro.place};
  return {Kind::Widget, macro.place, {}, std::move(macro.body), values[0].text};
}

Node callOfWidget(const Clause& macro, Markup& markup) {
  return {Kind::Include,
          macro.place,
          parseArguments(macro.code, macro.place, markup).values,
          {},
          macro.name};
}

Nodes unsetting(const Clause& macro) {
  std::string names(macro.code);
  std::ranges::replace(names, ',', ' ');
  Nodes nodes;
  for (const std::string& name : wordsIn(names))
    nodes.push_back(setAt(macro.place, parseSugarCubeValue(name), {Op::Undefined}));
  return nodes;
}

}  // namespace

bool isContainer(std::string_view name) {
  return isAmong(name, kLinkMacros) ||
         isAmong(name,
                 "if switch for nobr silently silent capture do done replace append prepend timed "
                 "repeat type widget listbox cycle createaudiogroup createplaylist");
}

bool isClauseOf(std::string_view tag, std::string_view container) {
  if (container == "if") return isAmong(tag, "elseif else");
  if (container == "switch") return isAmong(tag, "case default");
  if (container == "timed") return tag == "next";
  return isAmong(container, "listbox cycle") && isAmong(tag, "option optionsfrom");
}

Nodes performContainer(std::vector<Clause> clauses, Markup& markup) {
  Clause& macro = clauses[0];
  const std::string name = macro.name;
  const Place place = macro.place;
  if (name == "if") return nodesOf(chainOf(std::move(clauses)));
  if (name == "switch") return switchOf(std::move(clauses), markup);
  if (name == "for") return loopOf(std::move(macro));
  if (name == "widget") return nodesOf(widgetOf(std::move(macro), markup));
  if (name == "timed" || name == "repeat") return timersOf(std::move(clauses));
  if (name == "listbox" || name == "cycle") return nodesOf(listOfOptions(clauses, markup));
  if (isAmong(name, kLinkMacros)) return nodesOf(linkOf(std::move(macro), markup));
  if (name.starts_with("silent"))
    return nodesOf(Node{Kind::Silent, place, {}, std::move(macro.body)});
  if (name == "replace")
    return nodesOf(Node{Kind::Replace, place, {selectorIn(macro, markup)}, std::move(macro.body)});
  if (name == "nobr") collapse(macro.body);
  if (name == "type" || name.starts_with("create")) macro.body.push_back(dropTag(macro));
  return std::move(macro.body);
}

Nodes perform(const Clause& macro, Markup& markup) {
  const auto& [name, code, place, body] = macro;
  if (name == "set" || name == "run") return statementsOf(parseSugarCubeCode(code), place);
  if (isAmong(name, "print = -"))
    return nodesOf(Node{Kind::Print, place, {parseSugarCubeValue(code)}});
  if (isAmong(name, "goto include display")) {
    std::vector<Expr> values = parseArguments(code, place, markup).values;
    values.resize(1);
    return nodesOf(Node{name == "goto" ? Kind::Goto : Kind::Include, place, std::move(values)});
  }
  if (markup.widgets.contains(name)) return nodesOf(callOfWidget(macro, markup));
  if (name == "unset") return unsetting(macro);
  if (name == "return" || name == "back") return nodesOf(wayBack(macro, markup));
  if (name == "choice" || name == "actions") return linksForOnce(macro, markup);
  if (name == "break") return nodesOf(Node{Kind::Break, place});
  if (name == "continue") return nodesOf(Node{Kind::Continue, place});
  if (name == "remove") return nodesOf(Node{Kind::Replace, place, {selectorIn(macro, markup)}});
  if (isAmong(name, "textbox textarea numberbox checkbox radiobutton"))
    return questionOf(macro, markup);
  if (isAmong(name, kDroppedMacros)) return nodesOf(dropTag(macro));
  return nodesOf(untranslated(place, Reach::Links));
}

Nodes performScript(std::string_view script, Place place) {
  // Here `$gold` is no variable of the story's, so only the engine's own commands are translated.
  std::vector<Expr> code = parseSugarCubeCode(script);
  const bool isAllCommands = std::ranges::all_of(code, [](const Expr& each) {
    return isStyling(each) ||
           (each.op == Op::Command && std::ranges::all_of(each.operands, &Expr::isLiteral));
  });
  Nodes nodes = statementsOf(std::move(code), place);
  if (isAllCommands && !runs(nodes, Kind::Untranslated)) return nodes;
  return nodesOf(untranslated(place, Reach::Links));
}

}  // namespace ff::twine::sugarcube
