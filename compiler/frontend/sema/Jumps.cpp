// Jumps, with their conditions, their numbers and their scenes.

#include <algorithm>
#include <map>

#include "compiler/frontend/sema/Statements.h"
#include "runtime/support/Numbers.h"

namespace ff::sema {

using namespace model;

namespace {

/// A scene that is left by a plain jump stays on the stack, until later ones push it off the end.
constexpr int kScenesKept = 8;

/// Gives the variable for the latest scene's.
VariableId wayBackIn(Book& book, SourceRange range) {
  while (book.waysBack.size() < kScenesKept) {
    const std::size_t earlier = book.waysBack.size();
    Variable way{Variable::Kind::Hidden,
                 earlier == 0 ? "then" : fmt::format("then{}", earlier + 1),
                 kSection,
                 range,
                 "~ then",
                 constant(kSection, 0, range)};
    book.waysBack.push_back(book.add(std::move(way)));
    book.globals.push_back(book.waysBack.back());
  }
  return book.waysBack.front();
}

}  // namespace

void StatementChecker::add(const ast::Jump& jump, SourceRange range, Block& into) {
  if (!jump.among.empty()) return into.push_back({range, checkAmong(jump)});
  if (!jump.condition) return into.push_back({range, checkGoto(jump, range)});

  If chain;
  const auto addBranch = [&](const ast::Jump& way) {
    Branch& branch = chain.branches.emplace_back();
    branch.body.push_back({range, checkGoto(way, range)});
    if (way.condition) branch.condition = expressions_.check(*way.condition, kBool);
  };
  addBranch(jump);
  std::ranges::for_each(jump.alternatives, addBranch);
  into.push_back({range, std::move(chain)});
}

Goto StatementChecker::checkGoto(const ast::Jump& jump, SourceRange range) {
  Goto checked{checkTarget(jump.target)};
  if (!jump.then) return checked;
  context_.note(&DependencySet::callsScene);
  context_.callsScene = true;
  wayBackIn(book_, range);
  const auto* name = std::get_if<ast::Name>(&*jump.then);
  checked.then = name != nullptr && name->text == "here" && !context_.sections.contains("here")
                     ? expressions_.check({name->range, ast::NameRef{name->text}}, kSection)
                     : checkTarget(*jump.then);
  return checked;
}

void StatementChecker::addSceneReturn(const ast::Return& leave, SourceRange range, Block& into) {
  if (leave.value) {
    expressions_.refuse(
        Code::Misplaced, range,
        "a section gives no value; leave it with `->`, `~ win`, `~ lose` or `~ end`");
    return into.push_back({range, Broken{}});
  }
  context_.note(&DependencySet::returnsFromScene);
  context_.sceneReturns.push_back(range);
  into.push_back(
      {range, Goto{.section = read(book_, wayBackIn(book_, range), range), .isReturn = true}});
}

void reportReturnsWithoutScene(Context& context) {
  if (context.callsScene || context.book.isDamaged) return;
  for (const SourceRange range : context.sceneReturns) {
    context.diagnostics.report(
        Code::Misplaced, range,
        "this section has nothing to return to; lead to it with `-> scene then here`, or leave it "
        "with `->`, `~ win`, `~ lose` or `~ end`");
    context.book.isDamaged = true;
  }
}

GotoAmong StatementChecker::checkAmong(const ast::Jump& jump) {
  GotoAmong checked{remember(expressions_.check(*std::get<ast::ExprPtr>(jump.target), kInt))};
  std::map<std::string_view, std::string_view> sectionsByNumber;
  for (std::size_t index = 0; index < jump.among.size(); ++index) {
    const ast::Name& number = jump.among[index];
    const bool isNamed = index < jump.answers.size() && jump.answers[index];
    const ast::Name& section = isNamed ? *jump.answers[index] : number;
    const std::optional<Word> value = parseInteger<Word>(number.text);
    checked.targets.push_back({value.value_or(0), checkTarget(section)});
    if (isNamed && !value) {
      expressions_.refuse(
          Code::Limit, number.range,
          "a number must lie between -2147483648 and 2147483647; use a smaller one");
    }
    if (sectionsByNumber.emplace(number.text, section.text).first->second != section.text) {
      expressions_.refuse(Code::DuplicateName, number.range,
                          "{} already leads to `{}`; remove one of the two", number.text,
                          sectionsByNumber[number.text]);
    }
    if (!isNamed && context_.log != nullptr && context_.sections.contains(number.text))
      context_.logNumbering(number.range, context_.sections.resolve(number).value);
  }
  if (jump.otherwise) {
    checked.otherwise = checkTarget(*jump.otherwise);
  } else {
    checked.otherwise =
        NoMatchMessage{book_.handleOf("this jump comes to "),
                       book_.handleOf(", which is not among its sections, and it has no `else`")};
  }
  return checked;
}

Expr StatementChecker::checkTarget(const ast::Target& target) {
  if (const auto* computed = std::get_if<ast::ExprPtr>(&target))
    return expressions_.check(**computed, kSection);
  const auto& name = std::get<ast::Name>(target);
  const bool isValue =
      !context_.sections.contains(name.text) && expressions_.namesVariable(name.text);
  // The variable is not to be called unused as well.
  if (isValue) expressions_.infer({name.range, ast::NameRef{name.text}});
  return context_.sections.resolve(name, isValue);
}

}  // namespace ff::sema
