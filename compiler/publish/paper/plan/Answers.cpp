#include "compiler/publish/paper/plan/Answers.h"

#include <span>

#include "runtime/support/Unicode.h"
#include "vm/Letters.h"

namespace ff::paper {

using model::Op;

namespace {

std::optional<Word> sumOfLetters(std::string_view word) {
  Word sum = 0;
  while (!word.empty()) {
    const auto [code, size] = unicode::first(word);
    const std::string_view character = word.substr(0, size);
    word.remove_prefix(size);
    if (unicode::isPunctuation(code) || areSpeltAlike(character, "")) continue;
    char letter = 'a';
    while (letter <= 'z' && !areSpeltAlike(character, {&letter, 1})) ++letter;
    if (letter > 'z') return std::nullopt;
    sum += letter - 'a' + 1;
  }
  return sum > 0 ? std::optional(sum) : std::nullopt;
}

std::optional<Word> numberFor(const Expr& answer, const Simplifier& simple) {
  if (answer.type == model::kText) return sumOfLetters(simple.shown(answer).value_or(""));
  return answer.isConstant() ? std::optional(answer.value) : std::nullopt;
}

}  // namespace

std::optional<Riddle> riddleOf(const Expr& condition, const Simplifier& simple) {
  Riddle riddle;
  for (const Expr& test :
       condition.op == Op::Or ? std::span(condition.operands) : std::span(&condition, 1)) {
    if (test.op != Op::Equal && test.op != Op::Matches) return std::nullopt;
    const Expr& given = test.operands.front();
    if (given.op != Op::Variable || (!riddle.answers.empty() && !areSame(given, riddle.given)))
      return std::nullopt;
    riddle.given = given;

    for (const Expr& answer : std::span(test.operands).subspan(1)) {
      const std::optional<Word> number = numberFor(answer, simple);
      if (!number) return std::nullopt;
      Expr& isGiven = riddle.answers.try_emplace(*number, truthOf(false)).first->second;
      isGiven = simple.either(isGiven, simple.make(test.op, model::kBool, {given, answer}));
    }
  }
  return riddle;
}

}  // namespace ff::paper
