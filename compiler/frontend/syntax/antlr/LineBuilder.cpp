#include "compiler/frontend/syntax/antlr/LineBuilder.h"

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

[[noreturn]] void throwWithFix(Diagnostic error, Fix fix) {
  error.offer(std::move(fix));
  throw Diagnostic(std::move(error));
}

/// As a case, `1-3` would quietly mean -2.
void refuseHyphenatedRange(const ast::Expr& value) {
  const auto* difference = std::get_if<ast::Binary>(&value.node);
  if (difference == nullptr || difference->op != ast::Operator::Subtract) return;
  const auto* first = std::get_if<ast::Number>(&difference->left->node);
  const auto* last = std::get_if<ast::Number>(&difference->right->node);
  if (first != nullptr && last != nullptr && first->value < last->value) {
    const std::string span = fmt::format("{}..{}", first->value, last->value);
    throwWithFix({Code::Syntax, value.range, "`-` subtracts; write `{}` for a range", span},
                 Fix::replace(value.range, span));
  }
}

}  // namespace

ast::Section LineBuilder::heading(Tree::HeadingLineContext* tree) const {
  ast::Section section{name(tree->section)};
  for (Tree::LintCodeContext* lint : tree->lints) section.allowed.push_back(name(lint));
  return section;
}

ast::Choice LineBuilder::choice(Tree::ChoiceLineContext* tree) const {
  ProseBuilder label;
  prose(tree->text(), label);
  label.trimEnd();
  return {.options = options(tree->choiceOption()), .label = label.finish()};
}

ast::Jump LineBuilder::jump(Tree::JumpLineContext* tree) const {
  const std::vector<Tree::WayContext*> ways = tree->way();
  ast::Jump jump = way(ways.front());
  for (std::size_t index = 1; index < ways.size(); ++index) {
    if (ways[index - 1]->expression() == nullptr) {
      throw Diagnostic(
          Code::Syntax, excerpt(tree->ELSE(index - 1)->getSymbol()).range(),
          "this `else` has no `if`; write it like `-> hoard if test_luck() else brawl`");
    }
    jump.alternatives.push_back(way(ways[index]));
  }
  for (Tree::AnswerContext* answer : tree->answer()) {
    jump.among.push_back(name(answer->start));
    if (answer->sectionName() == nullptr) continue;
    jump.answers.resize(jump.among.size());
    jump.answers.back() = name(answer->sectionName());
  }
  if (!jump.among.empty() && (jump.then || jump.condition)) {
    throw Diagnostic(Code::Syntax, range(ways.front()),
                     "a jump with `among` takes no `if` or `then`; indent it under `~ if`");
  }
  if (tree->otherwise != nullptr) jump.otherwise = target(tree->otherwise);
  if (const auto* named = std::get_if<ast::Name>(&jump.target);
      named != nullptr && !jump.among.empty()) {
    throwWithFix({Code::Syntax, named->range,
                  "a computed jump has its number in brackets; write `({})`", named->text},
                 Fix::enclose(named->range, "(", ")"));
  }
  return jump;
}

CodeLine LineBuilder::code(Tree::CodeLineContext* tree) const {
  if (tree->declaration() != nullptr) return declaration(tree->declaration());
  return statement(tree->statement());
}

ast::Binding LineBuilder::binding(Tree::NameContext* bound, Tree::TypeAndValueContext* tree) const {
  return {name(bound), type(tree->type()), expression(tree->expression())};
}

// ---- Declarations

ast::Declaration LineBuilder::declaration(Tree::DeclarationContext* tree) const {
  ast::Declaration result{range(tree), ast::Setup{}, tree->start->getType() == Tree::OVERRIDE,
                          tree->start->getType() == Tree::PRIVATE};
  if (auto* about = as<Tree::AboutDeclarationContext>(tree)) {
    result.node = ast::About{unicode::folded(excerpt(about->about).text), quoted(about->quoted())};
  } else if (auto* start = as<Tree::StartDeclarationContext>(tree)) {
    result.node = ast::Start{name(start->sectionName())};
  } else if (auto* history = as<Tree::HistoryDeclarationContext>(tree)) {
    result.node = ast::History{names(history->name())};
  } else if (auto* use = as<Tree::UseDeclarationContext>(tree)) {
    result.node = use->quoted() != nullptr ? ast::Use{quotedPath(use->quoted()), true}
                                           : ast::Use{name(use->module)};
    std::get<ast::Use>(result.node).without = names(use->out);
  } else if (auto* variable = as<Tree::VariableDeclarationContext>(tree)) {
    result.node = ast::Global{
        variable->CONST() != nullptr ? ast::Global::Kind::Const : ast::Global::Kind::Var,
        binding(variable->name(), variable->typeAndValue())};
  } else if (auto* statTree = as<Tree::StatDeclarationContext>(tree)) {
    result.node = stat(statTree);
  } else if (auto* items = as<Tree::ItemDeclarationContext>(tree)) {
    result.node = ast::Items{entries(items->entry())};
  } else if (auto* enumTree = as<Tree::EnumDeclarationContext>(tree)) {
    result.node = ast::Enum{name(enumTree->name()), entries(enumTree->entry())};
  } else if (auto* fact = as<Tree::FactDeclarationContext>(tree)) {
    result.node = ast::Fact{name(fact->owner), binding(fact->fact, fact->typeAndValue())};
  } else if (auto* record = as<Tree::RecordDeclarationContext>(tree)) {
    result.node = ast::Record{name(record->name())};
  } else if (auto* def = as<Tree::ProcedureDeclarationContext>(tree)) {
    result.node = procedure(def);
  } else if (auto* rule = as<Tree::RuleDeclarationContext>(tree)) {
    result.node = ast::Procedure{.name = name(rule->name()), .heading = quoted(rule->quoted())};
  } else if (auto* wording = as<Tree::WordingDeclarationContext>(tree)) {
    result.node = ast::Wording{name(wording->name())};
  } else if (auto* actionTree = as<Tree::ActionDeclarationContext>(tree)) {
    result.node = action(actionTree);
  } else if (auto* when = as<Tree::WhenDeclarationContext>(tree)) {
    result.node = ast::When{expression(when->expression())};
  }
  return result;
}

ast::Global LineBuilder::stat(Tree::StatDeclarationContext* tree) const {
  ast::Global stat{ast::Global::Kind::Stat,
                   {name(tree->name()), type(tree->type()), expression(tree->expression())}};
  if (!stat.binding.type && !stat.binding.value) {
    throwWithFix({Code::Syntax, stat.binding.name.range,
                  "this stat has no starting value; add one, like `= 0`"},
                 Fix::insert(range(tree).end, " = 0"));
  }
  for (Tree::StatOptionContext* option : tree->statOption()) {
    ast::ExprPtr* value = &stat.minimum;
    if (option->LABEL() != nullptr) value = &stat.label;
    if (option->GROUP() != nullptr) value = &stat.group;
    if (option->SUFFIX() != nullptr) value = &stat.suffix;
    if (option->IF() != nullptr) value = &stat.shownIf;
    refuseRepeat(*value != nullptr, option);
    *value = expression(option->expression());
  }
  return stat;
}

ast::Procedure LineBuilder::procedure(Tree::ProcedureDeclarationContext* tree) const {
  ast::Procedure procedure{.name = name(tree->name()), .result = type(tree->type())};
  for (Tree::ParameterContext* parameter : tree->parameter()) {
    procedure.parameters.push_back(binding(parameter->name(), parameter->typeAndValue()));
    procedure.parameters.back().isRef = parameter->REF() != nullptr;
  }
  return procedure;
}

ast::Action LineBuilder::action(Tree::ActionDeclarationContext* tree) const {
  for (Tree::ChoiceOptionContext* option : tree->choiceOption()) {
    if (option->start->getType() != Tree::IF && option->start->getType() != Tree::KEY) {
      throw Diagnostic(
          Code::Syntax, range(option),
          "an action's only options are `[key word]` and `[if condition]`; remove this one");
    }
  }
  return {name(tree->name()), quotedText(tree->quoted()), options(tree->choiceOption())};
}

// ---- Statements

CodeLine LineBuilder::statement(Tree::StatementContext* tree) const {
  if (auto* changed = as<Tree::EffectStatementContext>(tree)) return effect(changed);
  if (auto* tested = as<Tree::TestStatementContext>(tree)) return test(tested);
  if (auto* left = as<Tree::LeaveStatementContext>(tree)) return leave(left);
  if (auto* let = as<Tree::LetStatementContext>(tree)) {
    return ast::Statement{range(tree), ast::Let{binding(let->name(), let->typeAndValue())}};
  }
  if (auto* loop = as<Tree::ForStatementContext>(tree)) {
    return ast::Statement{
        range(tree), ast::For{{name(loop->name()), loop->REF() != nullptr, span(loop->span())}}};
  }
  if (auto* cases = as<Tree::CaseStatementContext>(tree)) {
    ast::Arm arm;
    for (Tree::SpanContext* each : cases->span()) {
      arm.cases.push_back(span(each));
      if (!arm.cases.back().last) refuseHyphenatedRange(*arm.cases.back().first);
    }
    return arm;
  }
  if (tree->start->getType() == Tree::ELSE) return ast::Branch{};
  if (tree->start->getType() == Tree::BREAK) return ast::Statement{range(tree), ast::Break{}};
  return ast::Statement{range(tree), ast::Continue{}};
}

CodeLine LineBuilder::test(Tree::TestStatementContext* tree) const {
  ast::ExprPtr value = expression(tree->expression());
  switch (tree->kind->getType()) {
    case Tree::ELIF: return ast::Branch{std::move(value)};
    case Tree::WHILE: return ast::Statement{range(tree), ast::While{std::move(value)}};
    case Tree::MATCH: return ast::Statement{range(tree), ast::Match{std::move(value)}};
    default: break;
  }
  ast::If chain;
  chain.branches.push_back({std::move(value)});
  return ast::Statement{range(tree), std::move(chain)};
}

ast::Statement LineBuilder::leave(Tree::LeaveStatementContext* tree) const {
  ast::ExprPtr value = expression(tree->expression());
  switch (tree->kind->getType()) {
    case Tree::WIN: return {range(tree), ast::Finish{Outcome::Win, std::move(value)}};
    case Tree::LOSE: return {range(tree), ast::Finish{Outcome::Lose, std::move(value)}};
    case Tree::END: return {range(tree), ast::Finish{Outcome::End, std::move(value)}};
    default: return {range(tree), ast::Return{std::move(value)}};
  }
}

ast::Statement LineBuilder::effect(Tree::EffectStatementContext* tree) const {
  ast::ExprPtr subject = reference(tree->reference());
  if (tree->op == nullptr) return {range(tree), ast::Evaluate{std::move(subject)}};
  std::optional<ast::Operator> op;
  if (tree->PLUS_ASSIGN() != nullptr) op = ast::Operator::Add;
  if (tree->MINUS_ASSIGN() != nullptr) op = ast::Operator::Subtract;
  return {range(tree), ast::Assign{std::move(subject), op, expression(tree->expression())}};
}

// ---- Parts

ast::ChoiceOptions LineBuilder::options(
    const std::vector<Tree::ChoiceOptionContext*>& trees) const {
  ast::ChoiceOptions options;
  for (Tree::ChoiceOptionContext* tree : trees) {
    if (auto* condition = as<Tree::IfOptionContext>(tree)) {
      options.conditions.push_back(expression(condition->expression()));
    } else if (auto* need = as<Tree::NeedsOptionContext>(tree)) {
      options.needs.push_back({expression(need->expression()), quoted(need->reason)});
    } else if (auto* until = as<Tree::UntilOptionContext>(tree)) {
      options.untils.push_back(expression(until->expression()));
    } else if (auto* price = as<Tree::CostsOptionContext>(tree)) {
      options.costs.push_back(cost(price));
    } else if (auto* key = as<Tree::KeyOptionContext>(tree)) {
      refuseRepeat(options.key.has_value(), tree);
      options.key = key->quoted() != nullptr ? quotedName(key->quoted()) : name(key->sectionName());
    } else if (auto* loop = as<Tree::ForOptionContext>(tree)) {
      refuseRepeat(options.loop != nullptr, tree);
      options.loop =
          std::make_unique<ast::Loop>(ast::Loop{name(loop->name()), false, span(loop->span())});
    } else {
      options.isOnce |= tree->start->getType() == Tree::ONCE;
      options.stays |= tree->start->getType() == Tree::STAY;
      options.isFallback |= tree->start->getType() == Tree::ELSE;
    }
  }
  return options;
}

ast::Cost LineBuilder::cost(Tree::CostsOptionContext* tree) const {
  ast::Cost cost{excerpt(tree->start).range(), expression(tree->expression()), nullptr,
                 quoted(tree->reason)};
  cost.subject =
      tree->reference() != nullptr ? reference(tree->reference()) : std::move(cost.amount);
  return cost;
}

std::vector<ast::Item> LineBuilder::entries(const std::vector<Tree::EntryContext*>& trees) const {
  std::vector<ast::Item> entries;
  entries.reserve(trees.size());
  for (Tree::EntryContext* tree : trees) {
    ast::Item& entry = entries.emplace_back(ast::Item{name(tree->name()), quoted(tree->quoted())});
    for (Tree::EntryFactContext* fact : tree->entryFact()) {
      if (fact->name()->start->getType() == Tree::LABEL) {
        throw Diagnostic(Code::Syntax, range(fact),
                         R"(a label stands straight after its name; write it like `{} "…"`)",
                         entry.name.text);
      }
      entry.facts.push_back({name(fact->name()), expression(fact->expression())});
    }
  }
  return entries;
}

ast::Jump LineBuilder::way(Tree::WayContext* tree) const {
  ast::Jump jump{.target = target(tree->to), .condition = expression(tree->expression())};
  if (tree->after != nullptr) jump.then = target(tree->after);
  return jump;
}

ast::Target LineBuilder::target(Tree::TargetContext* tree) const {
  if (tree->section != nullptr) return name(tree->section);
  return expression(tree->expression());
}

ast::Span LineBuilder::span(Tree::SpanContext* tree) const {
  return {expression(tree->expression(0)), expression(tree->expression(1))};
}

std::unique_ptr<ast::Type> LineBuilder::type(Tree::TypeContext* tree) const {
  if (tree == nullptr) return nullptr;
  if (tree->type() != nullptr && tree->expression() == nullptr &&
      name(tree->name()).text == "list") {
    throw Diagnostic(Code::Syntax, range(tree),
                     "a list's type also says how much room it has; write it like `list(int, 10)`");
  }
  return std::make_unique<ast::Type>(
      ast::Type{name(tree->name()), type(tree->type()), expression(tree->expression())});
}

std::vector<ast::Name> LineBuilder::names(const std::vector<Tree::NameContext*>& trees) const {
  std::vector<ast::Name> result;
  result.reserve(trees.size());
  for (Tree::NameContext* tree : trees) result.push_back(name(tree));
  return result;
}

void LineBuilder::refuseRepeat(bool isRepeat, antlr4::ParserRuleContext* option) const {
  if (isRepeat)
    throw Diagnostic(Code::Syntax, range(option), "this option is given twice; remove one");
}

}  // namespace ff
