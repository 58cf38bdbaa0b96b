#include "compiler/frontend/sema/Statements.h"

#include <algorithm>
#include <utility>

#include "compiler/frontend/sema/Interface.h"
#include "compiler/frontend/sema/Paper.h"
#include "compiler/frontend/sema/TextScope.h"
#include "compiler/frontend/syntax/ForeignWords.h"
#include "compiler/frontend/syntax/Keywords.h"

namespace ff::sema {

using namespace model;

namespace {

/// By its form alone, whatever the values.
bool alwaysLeaves(const ast::Statement& statement) {
  const auto endsByLeaving = [](const ast::Choice& choice) {
    return choice.options.stays || (!choice.body.empty() && alwaysLeaves(choice.body.back()));
  };
  if (const auto* menu = std::get_if<ast::Menu>(&statement.node)) {
    return std::ranges::all_of(menu->choices, endsByLeaving) &&
           !std::ranges::all_of(menu->choices, canBeHidden);
  }
  if (const auto* jump = std::get_if<ast::Jump>(&statement.node))
    return !(jump->alternatives.empty() ? *jump : jump->alternatives.back()).condition;
  return std::holds_alternative<ast::Finish>(statement.node) ||
         std::holds_alternative<ast::Return>(statement.node);
}

bool isSeenByReader(const ast::Statement& statement) {
  return std::holds_alternative<ast::Paragraph>(statement.node) ||
         std::holds_alternative<ast::Menu>(statement.node);
}

void reportUnknownStatement(const std::string& word, SourceRange range, Diagnostics& diagnostics) {
  Diagnostic& unknown =
      diagnostics.report(Code::UnknownName, range, "no statement starts with `{}`", word);
  if (const ForeignWord* foreign = findForeignWord(word)) {
    unknown.suggest(std::nullopt, foreign->advice);
    if (foreign->start == "") unknown.offer(Fix::remove(range));
    if (foreign->start == "~ else") unknown.offer(Fix::replace(range, "else"));
  } else {
    Speller speller(word);
    for (const Keyword& keyword : keywordsAt(Keyword::Statement)) {
      if (keyword.has(Keyword::StandsAlone) && !keyword.has(Keyword::OpensBlock))
        speller.consider(keyword.word);
    }
    unknown.suggest(speller.guess(), "a call has brackets, like `~ give(rope)`");
  }
}

}  // namespace

void StatementChecker::checkBody(const ast::Block& body) {
  expressions_.locals().enterBlock();
  for (const VariableId id : routine_.parameters) {
    if (book_.variables[id].isIgnored) continue;
    expressions_.locals().declare(
        {{book_.variables[id].name, book_.variables[id].range}, id, true});
  }
  routine_.body = checkBlock(body);
  leaveBlock();
}

Block StatementChecker::checkBlock(const ast::Block& block) {
  Block checked;
  checked.reserve(block.size());
  expressions_.locals().enterBlock();
  const ast::Statement* exit = nullptr;
  bool hasWarned = false;
  for (const ast::Statement& statement : block) {
    if (exit != nullptr && isSeenByReader(statement) && !std::exchange(hasWarned, true)) {
      context_.diagnostics
          .report(Code::UnreachableText, statement.range,
                  "the reader never sees this, because play has always left by now; move it up, or "
                  "remove it")
          .addNote(exit->range, "play leaves here");
    }
    if (exit == nullptr && alwaysLeaves(statement)) exit = &statement;
    std::visit([&](const auto& node) { add(node, statement.range, checked); }, statement.node);
  }
  leaveBlock();
  return checked;
}

void StatementChecker::leaveBlock() {
  for (const LocalScope::Local& local : expressions_.locals().leaveBlock()) {
    if (local.isUsed) continue;
    context_.noteFault();
    if (!book_.isDamaged) context_.reportUnused(local.name);
  }
}

VariableId StatementChecker::declare(const ast::Name& name, Variable::Kind kind, TypeId type,
                                     bool mustBeUsed) {
  const VariableId variable = book_.add(Variable{kind, name.text, type, name.range});
  if (const LocalScope::Local* first =
          expressions_.locals().declare({name, variable, !mustBeUsed})) {
    context_.reportDuplicate(name, first->name.range);
    book_.isDamaged = true;
  }
  return variable;
}

Let StatementChecker::remember(Expr value) {
  const VariableId variable = book_.add(Variable{.type = value.type, .range = value.range});
  return {variable, std::move(value)};
}

// ---- Story

Text StatementChecker::checkText(const ast::Text& original, SourceText::Kind kind,
                                 SourceRange range) {
  TextScope scope(expressions_, {kind, range, &original});
  const ast::Text& text = scope.translation() != nullptr ? *scope.translation() : original;
  Text checked;
  checked.reserve(text.size());
  for (Expr& early : scope.takeEarlyParts()) checked.push_back({std::move(early)});
  for (const ast::TextPart& part : text) {
    if (part.insert) {
      checked.push_back({expressions_.shown(*part.insert), part.emphasis});
    } else {
      checked.push_back({book_.addString(part.words), part.emphasis});
    }
  }
  return checked;
}

void StatementChecker::add(const ast::Paragraph& paragraph, SourceRange range, Block& into) {
  const bool isPicture = paragraph.layout == Layout::Picture;
  const auto kind = isPicture ? SourceText::Kind::Picture : SourceText::Kind::Paragraph;
  Say say{paragraph.layout, checkText(paragraph.text, kind, range)};
  if (isPicture) {
    if (say.text.empty()) {
      context_.diagnostics.report(Code::BadPicture, range,
                                  "this picture has no description, for readers who cannot see it; "
                                  "write one between the `[` and the `]`");
    }
    say.picture = book_.addString(context_.findPicture(paragraph.picture));
  }
  into.push_back({range, std::move(say)});
}

// ---- Leaving

void StatementChecker::add(const ast::Finish& finish, SourceRange range, Block& into) {
  into.push_back(
      {range, Finish{finish.outcome, finish.summary ? expressions_.check(*finish.summary, kText)
                                                    : expressions_.text("", range)}});
}

void StatementChecker::add(const ast::Return& leave, SourceRange range, Block& into) {
  if (routine_.kind == Routine::Kind::Section) return addSceneReturn(leave, range, into);
  Return checked;
  if (leave.value && routine_.result == kNothing) {
    const TypeId type = expressions_.infer(*leave.value).type;
    expressions_.refuse(
        Code::TypeMismatch, leave.value->range,
        "nothing here takes a returned value; remove it, or end the `def` line with `-> {}`",
        book_.types[type > kNothing ? type : kInt].name);
  } else if (leave.value) {
    checked.value = expressions_.check(*leave.value, routine_.result);
  } else if (routine_.result > kNothing) {
    expressions_.refuse(Code::TypeMismatch, range, "`{}` must give {}; write it after `return`",
                        routine_.name, book_.types.describe(routine_.result));
  }
  into.push_back({range, std::move(checked)});
}

void StatementChecker::add(const ast::Break& /*leave*/, SourceRange range, Block& into) {
  addInLoop({range, Break{}}, "break", into);
}

void StatementChecker::add(const ast::Continue& /*leave*/, SourceRange range, Block& into) {
  addInLoop({range, Continue{}}, "continue", into);
}

void StatementChecker::addInLoop(Statement statement, std::string_view word, Block& into) {
  if (loopDepth_ == 0) {
    context_.diagnostics
        .report(Code::Misplaced, statement.range,
                "`{}` is not inside a `while` or a `for`; remove it", word)
        .offer(Fix::remove(statement.range));
    statement.node = Broken{};
  }
  into.push_back(std::move(statement));
}

// ---- Variables

void StatementChecker::add(const ast::Let& let, SourceRange range, Block& into) {
  Expr value = expressions_.startingValue(let.binding);
  const VariableId variable = declare(let.binding.name, Variable::Kind::Local, value.type, true);
  into.push_back({range, Let{variable, std::move(value)}});
}

void StatementChecker::add(const ast::Assign& assign, SourceRange range, Block& into) {
  Assign checked{expressions_.place(*assign.target)};
  if (const Type& set = book_.types[checked.target.type]; assign.op && set.isSet()) {
    checked.target = expressions_.inSet(std::move(checked.target),
                                        expressions_.check(*assign.value, set.element()), range);
    checked.value = constant(kBool, Word{assign.op == ast::Operator::Add}, range);
    if (checked.target.type != kUnknown) into.push_back({range, std::move(checked)});
    return;
  }
  if (assign.op) {
    const Op plus = checked.target.type == kText ? Op::Join : Op::Add;
    checked.op = assign.op == ast::Operator::Subtract ? Op::Subtract : plus;
    if (checked.op != Op::Join)
      checked.target = expressions_.coerce(std::move(checked.target), kInt);
  }
  checked.value = expressions_.checkAfter(*assign.value, checked.target.type);
  if (checked.target.type != kUnknown) into.push_back({range, std::move(checked)});
}

void StatementChecker::add(const ast::Evaluate& evaluate, SourceRange range, Block& into) {
  const ast::Expr& source = *evaluate.expression;
  if (const auto* call = std::get_if<ast::Call>(&source.node);
      call != nullptr && call->callee.text == "choose" && expressions_.namesBuiltin("choose"))
    return addChoosing(*call, range, into);
  const auto* word = std::get_if<ast::NameRef>(&source.node);
  Expr checked = unknown(range);
  if (word != nullptr && !expressions_.namesValue(word->name)) {
    reportUnknownStatement(word->name, range, context_.diagnostics);
  } else if (checked = expressions_.infer(source);
             checked.type != kUnknown && !std::holds_alternative<ast::Call>(source.node)) {
    expressions_.refuse(Code::Misplaced, range,
                        "this value is not used for anything; assign to it with `=`, or show it in "
                        "prose with braces");
  }
  if (checked.type == kUnknown) into.push_back({range, Broken{}});
  addCall(std::move(checked), range, into);
}

/// A library may follow up the book's own `give` and `take`.
void StatementChecker::addCall(Expr call, SourceRange range, Block& into) {
  const Op op = call.op;
  into.push_back({range, Evaluate{std::move(call)}});
  if (routine_.isInLibrary || (op != Op::Give && op != Op::Take)) return;
  context_.noteLookUp(kHooksName);
  if (const auto hook = op == Op::Give ? book_.hooks.afterGive : book_.hooks.afterTake)
    into.push_back(
        {range, Evaluate{makeUnfolded(Op::Call, kNothing, range, {}, static_cast<Word>(*hook))}});
}

void StatementChecker::add(const ast::Broken& broken, SourceRange range, Block& into) {
  for (const ast::Name& name : broken.names) {
    if (!expressions_.namesValue(name.text)) declare(name, Variable::Kind::Local, kUnknown, false);
  }
  into.push_back({range, Broken{}});
  // It may have opened a loop.
  if (!broken.body.empty())
    into.push_back({range, While{unknown(range), checkLoopBody(broken.body)}});
}

// ---- Branches and loops

void StatementChecker::add(const ast::If& chain, SourceRange range, Block& into) {
  If checked;
  bool isSettled = false;
  for (const ast::Branch& branch : chain.branches) {
    Branch added;
    if (branch.condition) added.condition = expressions_.check(*branch.condition, kBool);
    added.body = checkBlock(branch.body);
    // The other edition's passages are checked, and then left out.
    const bool isPassage = branch.condition && picksEdition(*branch.condition, *added.condition);
    book_.hasOtherEdition |= isPassage;
    if (isSettled || (isPassage && added.condition->value == 0)) continue;
    if (isPassage) added.condition.reset();
    isSettled = isPassage;
    checked.branches.push_back(std::move(added));
  }
  if (!checked.branches.empty()) into.push_back({range, std::move(checked)});
}

void StatementChecker::add(const ast::Match& match, SourceRange range, Block& into) {
  Match checked{remember(expressions_.value(*match.subject))};
  for (const ast::Arm& arm : match.arms) {
    Arm& added = checked.arms.emplace_back();
    added.cases.reserve(arm.cases.size());
    for (const ast::Span& span : arm.cases)
      added.cases.push_back(checkCase(span, checked.subject.value.type));
    added.body = checkBlock(arm.body);
  }
  checked.noMatch = {book_.handleOf("this `match` has no arm for "),
                     book_.handleOf("; add a `case` or an `else`")};
  into.push_back({range, std::move(checked)});
}

Expr StatementChecker::checkCase(const ast::Span& span, TypeId subject) {
  const SourceRange range = span.first->range;
  if (!span.last)
    return expressions_.make(Op::Case, kBool, range, expressions_.checkAfter(*span.first, subject));
  if (subject != kInt && subject != kUnknown) {
    return expressions_.refuse(Code::TypeMismatch, range,
                               "only numbers have ranges; list the values with commas");
  }
  Expr first = expressions_.check(*span.first, kInt);
  Expr last = expressions_.check(*span.last, kInt);
  return expressions_.make(Op::Case, kBool, range, std::move(first), std::move(last));
}

void StatementChecker::add(const ast::While& loop, SourceRange range, Block& into) {
  into.push_back(
      {range, While{expressions_.check(*loop.condition, kBool), checkLoopBody(loop.body)}});
}

void StatementChecker::add(const ast::For& loop, SourceRange range, Block& into) {
  expressions_.locals().enterBlock();
  into.push_back({range, For{checkLoop(loop.loop), checkLoopBody(loop.body)}});
  leaveBlock();
}

Loop StatementChecker::checkLoop(const ast::Loop& loop) {
  Loop checked;
  TypeId element = kInt;
  if (loop.over.last) {
    checked.first = expressions_.check(*loop.over.first, kInt);
    checked.last = expressions_.check(*loop.over.last, kInt);
    if (loop.isRef) {
      context_.diagnostics
          .report(Code::NotAssignable, loop.variable.range,
                  "a range has no elements to share; remove the `ref`")
          .offer(Fix::removeWord("ref"));
    }
  } else {
    checked.first = expressions_.list(*loop.over.first);
    if (loop.isRef)
      checked.first = expressions_.share(expressions_.asPlace(std::move(checked.first)));
    element = checked.first.type == kUnknown ? kUnknown : book_.types[checked.first.type].element();
  }
  const bool isShared = loop.isRef && !loop.over.last;
  checked.variable = declare(
      loop.variable, isShared ? Variable::Kind::Reference : Variable::Kind::Local, element, false);
  return checked;
}

Block StatementChecker::checkLoopBody(const ast::Block& body) {
  ++loopDepth_;
  Block checked = checkBlock(body);
  --loopDepth_;
  return checked;
}

}  // namespace ff::sema
