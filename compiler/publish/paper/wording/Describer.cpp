#include "compiler/publish/paper/wording/Describer.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/NotOnPaper.h"
#include "vm/Dice.h"

namespace ff::paper {

using model::Op;

namespace {

/// The phrase for an operation of two numbers. Empty for any other.
std::string_view phraseOf(Op op) {
  switch (op) {
    case Op::Add: return "plus";
    case Op::Subtract: return "minus";
    case Op::Multiply: return "times";
    case Op::Divide: return "divided";
    case Op::Remainder: return "remainder";
    case Op::Min: return "lower";
    case Op::Max: return "higher";
    default: return "";
  }
}

[[noreturn]] void refuseTypedWord() {
  throw NotOnPaper{
      "a page can check a typed word only where it is asked for, and only against words in the "
      "letters A to Z",
      "under `~ if on_paper`, ask for a number instead, and jump to it with `among`"};
}

void addTerms(const Expr& sum, const Simplifier& simple, std::vector<Expr>& terms) {
  if (sum.op != Op::Add && sum.op != Op::Subtract) {
    if (!isFalse(sum)) terms.push_back(sum);
    return;
  }
  addTerms(sum.operands[0], simple, terms);
  const Expr& last = sum.operands[1];
  if (sum.op == Op::Add) return addTerms(last, simple, terms);
  const auto negative = [&](const Expr& each) {
    return simple.make(Op::Negate, model::kInt, {each});
  };
  terms.push_back(
      last.op == Op::Choose
          ? simple.select(last.operands[0], negative(last.operands[1]), negative(last.operands[2]))
          : negative(last));
}

}  // namespace

void Describer::learn(const Follow& follow) {
  if (follow.result) sources_[*follow.result] = follow.call;
}

const Expr* Describer::sourceOf(const Expr& note) const {
  const auto found = note.op == Op::Variable ? sources_.find(note.value) : sources_.end();
  if (found == sources_.end()) return nullptr;
  const Op op = found->second.op;
  const bool isMadeOnce = op == Op::Roll || op == Op::AskNumber || op == Op::AskText;
  return isMadeOnce || (op == Op::Call && !ledger_.needsLetter(note.value)) ? &found->second
                                                                            : nullptr;
}

// ---- Conditions

Clause Describer::clause(const Expr& condition, bool holds) {
  const std::vector<Expr>& parts = condition.operands;
  switch (condition.op) {
    case Op::Not: return clause(parts.front(), !holds);
    case Op::And:
    case Op::Or: return junction(condition, holds);
    case Op::Has: return {words_("has", thing(parts.front()), holds), true};
    case Op::InSet:
      if (ledger_.isKeptApart(condition)) return flag(condition, holds);
      [[fallthrough]];
    case Op::Contains:
      return {words_("has_among", nounIn(parts[0], parts[1]), noun(parts[0]), holds), true};
    case Op::Matches: refuseTypedWord();
    case Op::Equal: return equality(parts[0], parts[1], holds);
    case Op::GreaterEqual:
      if (parts[1].isConstant()) return bound(parts[0], parts[1].value, holds);
      return {words_(holds ? "at_least" : "less", noun(parts[0]), noun(parts[1]))};
    case Op::LessEqual: return {words_(holds ? "at_most" : "more", noun(parts[0]), noun(parts[1]))};
    case Op::Call: return {result(condition, holds)};
    default: return flag(condition, holds);
  }
}

/// The item or the codeword, if the condition is that the reader has it.
std::optional<Text> Describer::possession(const Expr& condition) {
  if (condition.op == Op::Has) return thing(condition.operands.front());
  const bool isFlag = condition.op == Op::Variable && book_.variables[condition.value].isGlobal();
  const bool isCodeword = (isFlag || ledger_.isKeptApart(condition)) &&
                          ledger_.entryOf(condition).kind == Ledger::Kind::Codeword;
  return isCodeword ? std::optional(noun(condition)) : std::nullopt;
}

Clause Describer::junction(const Expr& condition, bool holds) {
  const std::string_view joint = (condition.op == Op::And) == holds ? "and" : "or";
  std::vector<Text> things;
  for (const Expr& operand : condition.operands) {
    if (std::optional<Text> each = possession(operand)) things.push_back(std::move(*each));
  }
  if (holds && things.size() == condition.operands.size())
    return {words_("has", words_.series(things, joint), true), true};

  std::vector<Text> parts;
  for (const Expr& operand : condition.operands) {
    const Expr& inner = operand.op == Op::Not ? operand.operands.front() : operand;
    const bool isNested = inner.op == Op::And || inner.op == Op::Or;
    const Text part = clause(operand, holds).words;
    parts.push_back(isNested ? words_("group", part) : part);
  }
  return {words_.series(parts, joint)};
}

bool Describer::isStat(const Expr& value) const {
  return value.op == Op::Variable &&
         book_.variables[value.value].kind == model::Variable::Kind::Stat;
}

/// One can have "3 Gold" or "3 Clues", but not "3 Day".
bool Describer::isQuantity(const Expr& value) {
  if (!isStat(value)) return false;
  const model::Variable& stat = book_.variables[value.value];
  return !stat.owner.empty() || stat.minimum == 0 || ledger_.isSpent(*cellOf(value)) ||
         plainTextOf(name(value)).ends_with('s');
}

/// A result whose wording is the difference of two numbers is tested by comparing those.
std::optional<Clause> Describer::comparisonBehind(const Expr& number, Word least, bool holds) {
  const Expr* source = sourceOf(number);
  if (source == nullptr || source->op != Op::Call || (least != 0 && least != 1))
    return std::nullopt;
  const std::optional<Expr> words = read(*source).script.result;
  if (!words || words->op != Op::Show || words->operands.front().op != Op::Subtract)
    return std::nullopt;
  return clause(
      simple_.make(Op::GreaterEqual, model::kBool, {words->operands.front(), numberOf(least)}),
      holds);
}

Clause Describer::bound(const Expr& number, Word least, bool holds) {
  if (std::optional<Clause> comparison = comparisonBehind(number, least, holds)) return *comparison;
  if (number.op == Op::Visits && number.value == kEarlierVisits && least == 1) {
    const auto visited = static_cast<SectionId>(number.operands.front().value - 1);
    mentions.firstVisits.insert(visited);
    if (section == visited) return {words_("first_visit", !holds)};
    return {words_("been_to", numberOfSection(visited, Run::Kind::Number), holds), true};
  }
  const Text limit = noun(numberOf(holds ? least : least - 1));
  if (isStat(number) && least == 1 && simple_.lowestOf(number) == 0)
    return {words_("has_any", name(number), holds), true};
  if (!isQuantity(number)) return {words_(holds ? "at_least" : "at_most", noun(number), limit)};
  return {words_(holds ? "has_at_least" : "has_at_most", limit, name(number)), true};
}

Clause Describer::equality(const Expr& a, const Expr& b, bool holds) {
  const auto isTyped = [&](const Expr& text) {
    return sourceOf(text) != nullptr ||
           (text.op == Op::Variable && ledger_.entryOf(text).kind == Ledger::Kind::Answer);
  };
  if (a.type == model::kText && (isTyped(a) || isTyped(b))) refuseTypedWord();
  return {words_("is", noun(a), nounIn(a, b), holds)};
}

Clause Describer::flag(const Expr& place, bool holds) {
  if (const Expr* source = sourceOf(place)) return {result(*source, holds)};
  const Ledger::Entry& entry = ledger_.entryOf(place);
  if (entry.kind == Ledger::Kind::Letter)
    return {words_("is", name(place), noun(truthOf(holds)), true)};
  if (entry.kind == Ledger::Kind::Codeword) return {words_("has", noun(place), holds), true};
  return {words_("has_ticked", name(place), holds), true};
}

// ---- Values

Text Describer::name(const Expr& place) {
  const Ledger::Entry& entry = ledger_.entryOf(place);
  return emphasised(wordsOf(entry.name),
                    entry.kind == Ledger::Kind::Codeword || entry.kind == Ledger::Kind::Letter
                        ? Emphasis::Italic
                        : Emphasis::None);
}

Text Describer::place(const Expr& place) {
  const Expr* source = sourceOf(place);
  if (source != nullptr && source->op == Op::Call) return result(*source, true);
  if (source != nullptr && !ledger_.needsLetter(place.value))
    return words_(source->op == Op::Roll ? "result" : "answer");
  switch (ledger_.entryOf(place).kind) {
    case Ledger::Kind::Stat:
    case Ledger::Kind::WayBack: return words_("your", name(place));
    case Ledger::Kind::Initial: return words_("initial", name(place));
    case Ledger::Kind::Codeword: return words_("codeword", name(place));
    case Ledger::Kind::Answer: return words_("group", name(place));
    case Ledger::Kind::Track:
    case Ledger::Kind::Letter: break;
  }
  return name(place);
}

Text Describer::thing(const Expr& item) {
  mentions.hasItems = true;
  return item.isConstant() ? words_("thing", item) : words_("thing_named", noun(item));
}

Text Describer::nounIn(const Expr& place, const Expr& value) {
  // A hidden variable's words, like its name, could give it away.
  const bool isSecret = value.isConstant() &&
                        book_.types[value.type].kind == model::TypeKind::Enum && cellOf(place) &&
                        !isStat(place);
  return isSecret ? noun(numberOf(value.value)) : noun(value);
}

Text Describer::operand(const Expr& value, Op parent, bool isFirst) {
  const auto isSum = [](Op op) { return op == Op::Add || op == Op::Subtract; };
  const bool isPlain = value.op == Op::Choose
                           ? isFalse(value.operands[2]) && parent == Op::Add
                           : phraseOf(value.op).empty() && value.op != Op::Negate;
  const bool runsOn = isSum(value.op) && isSum(parent) && (isFirst || parent == Op::Add);
  return isPlain || runsOn ? noun(value) : words_("group", noun(value));
}

Text Describer::choice(const Expr& choice, bool isWhole) {
  const Expr& no = choice.operands[2];
  const Text yes = noun(choice.operands[1]);
  const Text condition = words_("if", clause(choice.operands[0]).words);
  if (isFalse(no) && choice.type == model::kInt) return words_("bracket", yes, condition);
  if (isWhole && no.op != Op::Choose) return words_("or_if", noun(no), yes, condition);
  return words_("or_else", words_("bracket", yes, condition),
                no.op == Op::Choose ? this->choice(no, false) : noun(no));
}

Text Describer::noun(const Expr& value) {
  const std::vector<Expr>& parts = value.operands;
  if (value.isConstant() &&
      (value.type == model::kBool ||
       (value.value == 0 && (value.type == model::kSection || value.type == model::kItem))))
    return wordsOf(std::to_string(value.value));
  if (value.isConstant() && value.type == model::kInt && value.value < 0)
    return wordsOf(fmt::format("−{}", -std::int64_t{value.value}));
  if (isKnown(value) && (value.isConstant() || simple_.shown(value))) return text(value);
  if (const std::string_view phrase = phraseOf(value.op); !phrase.empty())
    return words_(phrase, operand(parts[0], value.op, true), operand(parts[1], value.op, false));
  switch (value.op) {
    case Op::Negate:
      return words_("minus", noun(numberOf(0)), operand(parts[0], Op::Subtract, false));
    case Op::Abs: return words_("unsigned", operand(parts[0], value.op, true));
    case Op::Choose: return choice(value);
    case Op::Count: mentions.hasItems = true; return words_("count", noun(parts[0]));
    case Op::Length:
      return parts[0].op == Op::Carried ? words_("kinds_carried")
                                        : words_("length", noun(parts[0]));
    case Op::Total:
      mentions.totals.insert(value.value);
      return words_("total_carried",
                    wordsOf(absl::StrReplaceAll(book_.facts[value.value].name, {{"_", " "}})));
    case Op::Sum: return words_("sum", noun(parts[0]));
    case Op::Resize:
    case Op::Members: return noun(parts[0]);
    case Op::Default: return text(parts[0]);
    case Op::Call: return result(value, true);
    case Op::Join:
    case Op::Capital:
    case Op::Show: return text(value);
    case Op::Variable:
    case Op::Field:
    case Op::Element: return place(value);
    case Op::InSet:
      if (ledger_.isKeptApart(value)) return place(value);
      break;
    default: break;
  }
  if (value.type == model::kBool)
    return choice({.type = model::kBool, .operands = {value, numberOf(1), numberOf(0)}});
  throw NotOnPaper{"a reader cannot be told how to work this out"};
}

/// It stands as a default does, which is also left to the reader.
Expr Describer::numberCalled(const Text& words) {
  return {.op = Op::Default, .type = model::kInt, .operands = {simple_.text(plainTextOf(words))}};
}

Text Describer::text(const Expr& text) {
  return words_.textOf(text, [&](const Expr& gap) { return noun(gap); });
}

Text Describer::roll(const Expr& roll) {
  const Expr& count = roll.operands[0];
  const Expr& sides = roll.operands[1];
  const auto rule = static_cast<DiceRule>(roll.value);
  const bool isOne = areSame(count, numberOf(1)) && rule == DiceRule::Sum && sides.isConstant();
  if (isOne && (sides.value == 2 || sides.value == 3)) return words_("roll_small", sides.value);

  Text dice = count.isConstant() ? words_("dice", count.value) : words_("dice_by", noun(count));
  if (!areSame(sides, numberOf(6))) {
    dice = words_("dice_with_sides", dice, noun(sides));
    if (sides.isConstant()) mentions.sidesOfDice.insert(sides.value);
  }
  switch (rule) {
    case DiceRule::Sum: break;
    case DiceRule::Exploding: return words_("roll_exploding", dice, noun(sides));
    case DiceRule::AtLeast:
    case DiceRule::AtMost:
      return words_("roll_counting", dice, noun(roll.operands[2]), rule == DiceRule::AtLeast);
    case DiceRule::KeepHighest:
    case DiceRule::KeepLowest:
      return words_("roll_keeping", dice, noun(roll.operands[2]), rule == DiceRule::KeepHighest);
  }
  return words_("roll", dice);
}

// ---- Procedures with wording

Describer::Reading Describer::read(RoutineId wording, std::vector<Expr> arguments) {
  Reading reading;
  reading.script = evaluator_.perform(
      wording, std::move(arguments), {},
      [&](const model::Routine& routine, std::span<const Expr> values) {
        return routine.isInLibrary ? answer(routine, values, reading) : std::nullopt;
      });
  mentions.rules.insert(reading.script.rules.begin(), reading.script.rules.end());
  return reading;
}

Describer::Reading Describer::read(const Expr& call, bool result) {
  return read(wordings_.of(call.value).value(), argumentsOfWording(call, result));
}

Text Describer::result(const Expr& call, bool holds) {
  constexpr std::size_t kMaxDepth = 16;
  const std::string& name = book_.routines[call.value].name;
  if (!wordings_.of(call.value))
    throw NotOnPaper{fmt::format("the default for `{}` cannot be inserted", name)};
  const std::optional<Expr> words = read(call, holds).script.result;
  if (!words || depth_ > kMaxDepth) {
    depth_ = 0;
    throw NotOnPaper{
        fmt::format("the wording of `{}` does not say what its result is called", name),
        fmt::format("end `~ paper {}` with a line like `~ return {}`", name,
                    call.type == model::kBool ? R"("you succeed" if result else "you fail")"
                                              : R"("the total")")};
  }
  ++depth_;
  Text described = text(*words);
  --depth_;
  return described;
}

/// The procedures at the top of stdlib/paper.ff.
std::optional<Expr> Describer::answer(const model::Routine& intrinsic,
                                      std::span<const Expr> arguments, Reading& reading) {
  const std::string& name = intrinsic.name;
  if (name == "paper_is_fixed") return truthOf(arguments[0].isConstant());
  if (name == "paper_is_noted") {
    const bool isConditional = arguments[0].op == Op::Choose && isKnown(arguments[0].operands[1]) &&
                               isKnown(arguments[0].operands[2]);
    return truthOf(!isConditional && ledger_.readsKept(arguments[0]));
  }
  if (name == "paper_is_given") return truthOf(!book_.doesNothing(arguments[0].value));
  if (name == "paper_takes_arguments")
    return truthOf(!book_.routines[arguments[0].value].parameters.empty());
  if (name == "paper_number_called") return numberCalled(text(arguments[0]));
  if (name == "paper_terms") {
    std::vector<Expr> terms;
    addTerms(arguments[0], simple_, terms);
    if (std::ssize(terms) > book_.types[intrinsic.result].capacity) terms = {arguments[0]};
    return simple_.build(intrinsic.result, std::move(terms));
  }
  if (name == "paper_go_on_if") {
    reading.proviso = text(arguments[0]);
    return Expr{};
  }
  if (name != "paper_add_boxes") return std::nullopt;
  mentions.boxes[plainTextOf(text(arguments[0]))] = {plainTextOf(text(arguments[1])),
                                                     std::clamp(arguments[2].value, 1, 24)};
  return Expr{};
}

}  // namespace ff::paper
