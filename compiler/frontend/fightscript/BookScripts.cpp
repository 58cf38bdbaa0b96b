#include "compiler/frontend/fightscript/BookScripts.h"

#include <fmt/core.h>

#include "compiler/frontend/fightscript/Lints.h"
#include "compiler/frontend/fightscript/ScriptReader.h"
#include "compiler/frontend/fightscript/Translate.h"
#include "compiler/frontend/import/LegalNames.h"
#include "vm/arena/ScriptHost.h"

namespace ff::fight {
namespace {

using ast::Operator;

// These have spaces in them, so that no name of a book's can hide them.
std::string nameOfRules(std::size_t number) { return fmt::format("script {}", number); }
std::string nameOfCard(std::size_t number) { return fmt::format("card of script {}", number); }

/// "old-tom" gives "Old Tom".
std::string titleOf(std::string stem) {
  bool startsWord = true;
  for (char& letter : stem) {
    if (letter == '-' || letter == '_') letter = ' ';
    if (startsWord && letter >= 'a' && letter <= 'z')
      letter = static_cast<char>(letter - 'a' + 'A');
    startsWord = letter == ' ';
  }
  return stem;
}

bool testsFightersHeading(const Expansion& expansion) {
  if (expansion.reachability != Expansion::Reachability::Live ||
      expansion.trigger != Trigger::Sight)
    return false;
  const arena::Sighting pattern = patternOf(expansion);
  return pattern.heading != arena::Direction::None && pattern.kind != arena::Kind::Projectile;
}

void listLines(const ActionLine& line, std::uint8_t level, ScriptSummary& summary) {
  summary.lines.push_back({line.range, level});
}

template <typename Value, typename Child>
void listLines(const Line<Value, Child>& line, std::uint8_t level, ScriptSummary& summary) {
  summary.lines.push_back({line.range, level});
  for (const Child& child : line.children) listLines(child, level + 1, summary);
}

}  // namespace

std::string scriptNameOf(const std::filesystem::path& file) {
  return LegalNames().make(file.stem().string(), "script");
}

BookScripts::Translated BookScripts::translate(const SourceFile& source) {
  const SourceRange start = starts_.emplace_back(source.whole().slice(0, 0).range());
  const Script script = readScript(source.whole(), diagnostics_);
  const Rules rules = expand(script);
  lintScript(script, rules, start, diagnostics_);
  std::ranges::move(translateRules(rules, nameOfRules(starts_.size()), start, sources_),
                    std::back_inserter(procedures_));

  ScriptSummary summary{rules.character, rules.stage};
  for (const TriggerLine& trigger : script.triggers) listLines(trigger, 0, summary);
  return {std::move(summary), std::ranges::any_of(rules.expansions, testsFightersHeading)};
}

ast::Declaration BookScripts::add(const SourceFile& source, SourceRange use) {
  const auto [summary, watchesHeadings] = translate(source);
  const std::size_t number = starts_.size();
  const std::string stem = source.path.stem().string();
  const AstBuilder at(use);
  ast::ExprPtr card =
      at.call("Script", at.text(titleOf(stem)), at.name(std::string(nameOf(summary.character))),
              at.name(std::string(nameOf(summary.stage))), at.number(static_cast<Word>(number)),
              at.name(watchesHeadings ? "true" : "false"));
  procedures_.push_back(procedureAt(use, nameOfCard(number), {}, "Script",
                                    blockOf(at.statement(ast::Return{std::move(card)}))));
  return at.global(ast::Global::Kind::Const, scriptNameOf(source.path),
                   at.call(nameOfCard(number)));
}

void BookScripts::addAsWholeBook(const SourceFile& source, ast::Book::Module& authors,
                                 ast::Book& book) {
  book.script = translate(source).summary;
  const SourceRange start = starts_.back();
  const AstBuilder at(start);
  const std::string bout(arena::kBoutVariable);
  const std::string order(arena::kOrderVariable);
  authors.declarations.push_back(at.global(ast::Global::Kind::Var, bout,
                                           at.call("start_bout", at.name("DOJO"), at.number(0))));
  authors.declarations.push_back(at.global(ast::Global::Kind::Var, order, at.call("Order")));

  ast::ExprPtr hasTurn =
      at.binary(at.call("ask_number", at.text(""), at.number(0), at.number(arena::kTakeTurn)),
                Operator::Equal, at.number(arena::kTakeTurn));
  ast::Block turn = blockOf(at.assign(order, at.call(nameOfRules(starts_.size()), at.name(bout))));
  book.sections.push_back(
      {.name = {"script", start},
       .body = blockOf(at.statement(ast::While{std::move(hasTurn), std::move(turn)}),
                       at.finish(Outcome::End))});
}

void BookScripts::finish(ast::Book& book) && {
  if (starts_.empty()) return;
  ast::Block dispatch;
  for (std::size_t number = 1; number <= starts_.size(); ++number) {
    const AstBuilder at(starts_[number - 1]);
    ast::Block call =
        blockOf(at.statement(ast::Return{at.call(nameOfRules(number), at.name("bout"))}));
    append(dispatch, at.branch(at.binary(at.name("number"), Operator::Equal,
                                         at.number(static_cast<Word>(number))),
                               std::move(call)));
  }
  const AstBuilder at(starts_.front());
  append(dispatch, at.statement(ast::Return{at.call("Order")}));
  procedures_.push_back(procedureAt(starts_.front(), "order_of_script",
                                    {{"number", "int"}, {"bout", "Bout"}}, "Order",
                                    std::move(dispatch)));
  procedures_.back().isOverride = true;

  const auto base =
      std::ranges::find(book.modules, ast::kFightScriptModule, &ast::Book::Module::library);
  book.modules.insert(std::next(base), {"scripts", std::move(procedures_)});
}

}  // namespace ff::fight
