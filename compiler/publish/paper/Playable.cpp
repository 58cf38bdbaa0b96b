#include "compiler/publish/paper/Playable.h"

#include <fmt/format.h>

#include "compiler/backend/emit/Emit.h"
#include "compiler/backend/lower/Lower.h"
#include "compiler/frontend/sema/Effects.h"
#include "compiler/frontend/sema/Fold.h"
#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {
namespace {

using model::Block;
using model::kBool;
using model::kInt;
using model::kText;
using model::Op;
using model::Routine;

/// Writes an edition's steps as the statements of a book again.
class BookWriter {
 public:
  explicit BookWriter(const Edition& edition) : edition_(edition), book_(edition.book) {}

  model::Book write(std::vector<SectionId>& owners) && {
    addSections(owners);
    book_.whens.clear();
    book_.actions.clear();
    for (const StandingRule& rule : edition_.rules) addRule(rule);
    book_.routines[edition_.opening.owner].body = bodyOf(edition_.opening);
    book_.setups = {edition_.opening.owner};

    for (const auto& [section, value] : valueOf_) {
      const RoutineId owner = edition_.sections[section].owner;
      enter(owner, kSectionsPool);
      Block body = blockOf(edition_.sections[section].steps);
      if (body.empty())
        body.push_back(
            {book_.routines[owner].range, model::Finish{Outcome::Lose, {.type = kText}}});
      book_.routines[book_.sections[value - 1].routine].body = std::move(body);
    }
    return std::move(book_);
  }

 private:
  /// No two sections are ever in play at once, so their notes can share variables.
  static constexpr RoutineId kSectionsPool = ~RoutineId{0};

  void addSections(std::vector<SectionId>& owners) {
    std::unordered_map<RoutineId, SectionId> authored;
    for (SectionId section = 0; section < edition_.sections.size(); ++section) {
      const Section& each = edition_.sections[section];
      if (edition_.isAuthored(section)) {
        authored[each.owner] = section;
      } else if (each.isPrinted && authored.contains(each.owner)) {
        const Routine& owner = book_.routines[each.owner];
        const Routine piece{Routine::Kind::Section,
                            fmt::format("{} (at {})", owner.name, each.number), owner.range};
        book_.sections.push_back({.routine = book_.add(piece)});
      } else {
        if (each.isPrinted) piecesOf_[each.owner].push_back(section);
        continue;
      }
      owners.push_back(authored.at(each.owner));
      valueOf_[section] = static_cast<Word>(owners.size());
    }
  }

  void addRule(const StandingRule& rule) {
    book_.routines[rule.owner].body = bodyOf(rule);
    range_ = rule.origin.range;
    if (!rule.label) return book_.whens.push_back({convert(rule.condition), rule.owner});
    book_.actions.push_back({.key = book_.handleOf(book_.routines[rule.owner].name),
                             .label = {{convert(*rule.label)}},
                             .condition = convert(rule.condition),
                             .body = rule.owner});
  }

  /// A rule must come back to where it was set off, so its sections are the arms of one loop.
  Block bodyOf(const StandingRule& rule) {
    enter(rule.owner, rule.owner);
    range_ = rule.origin.range;
    const std::vector<SectionId>& pieces = piecesOf_[rule.owner];
    if (pieces.empty()) return blockOf(rule.steps);
    place_ = book_.add(model::Variable{.type = kInt, .range = range_});
    const auto isAt = [&](Word number) {
      return make(Op::Equal, kBool, read(place_), constantOf(number));
    };
    model::If arms{{{isAt(0), blockOf(rule.steps)}}};
    for (const SectionId piece : pieces)
      arms.branches.push_back(
          {isAt(edition_.sections[piece].number), blockOf(edition_.sections[piece].steps)});
    return {{range_, model::Let{place_, constantOf(0)}},
            {range_, model::While{convert(truthOf(true)), {{range_, std::move(arms)}}}}};
  }

  // ---- Values

  void enter(RoutineId owner, RoutineId pool) {
    owner_ = owner;
    pool_ = pool;
  }

  /// A note outlives the section that it is made in, so it becomes a global.
  VariableId globalFor(VariableId variable) {
    if (book_.variables[variable].isGlobal()) return variable;
    const auto [entry, isNew] = globals_.try_emplace(variable);
    if (!isNew) return entry->second;
    const model::TypeId type = book_.variables[variable].type;
    std::vector<VariableId>& pool = pools_[{pool_, type}];
    const std::size_t index = notesOf_[{owner_, type}]++;
    if (index == pool.size()) {
      pool.push_back(
          book_.add(model::Variable{model::Variable::Kind::Hidden,
                                    fmt::format("note {}", book_.globals.size()), type, range_}));
      book_.globals.push_back(pool.back());
    }
    return entry->second = pool[index];
  }

  template <typename... Operands>
  Expr make(Op op, model::TypeId type, Operands... operands) const {
    return model::makeUnfolded(op, type, range_, model::operandsOf(std::move(operands)...));
  }
  Expr read(VariableId variable) const { return model::read(book_, variable, range_); }
  Expr constantOf(Word value) const { return model::constant(kInt, value, range_); }

  Expr convert(const Expr& expr) {
    if (expr.op == Op::Variable) return read(globalFor(expr.value));
    if (expr.op == Op::Part) return convert(expr.operands.front());
    std::vector<Expr> operands;
    for (const Expr& operand : expr.operands) {
      operands.push_back(expr.op == Op::Call || expr.op == Op::Build ? partOf(operand)
                                                                     : convert(operand));
      if (expr.op == Op::Join && operands.size() == 2)
        operands =
            model::operandsOf(model::makeUnfolded(Op::Join, kText, range_, std::move(operands)));
    }
    if (expr.op == Op::Join) return std::move(operands.front());
    Expr converted =
        model::makeUnfolded(expr.op, expr.type, range_, std::move(operands), expr.value);
    // A page tells a `{first: …}` by the visits, though the screen does not count them for it.
    book_.asksAboutVisits |= expr.op == Op::Visits;
    if (expr.op != Op::Visits || expr.value != kEarlierVisits) return converted;
    converted.value = 0;
    return make(Op::Subtract, kInt, std::move(converted), constantOf(1));
  }

  Expr partOf(const Expr& part) {
    Expr converted = make(Op::Part, part.type, convert(part.operands.back()));
    converted.value = part.value;
    if (part.operands.size() > 1)
      book_.variables[*converted.operands.front().root()].isShared = true;
    return converted;
  }

  // ---- Steps

  Block blockOf(const Steps& steps) {
    Block block;
    for (const Step& step : steps) {
      range_ = step.origin.range;
      std::visit([&](const auto& node) { add(node, block); }, step.node);
    }
    return block;
  }

  template <typename Node>
  void put(Node node, Block& block) const {
    block.push_back({range_, std::move(node)});
  }

  void add(const Tell& /*tell*/, Block& /*block*/) {}

  void add(const Change& change, Block& block) {
    using enum Change::Kind;
    if (change.kind == Pick) return addPicks(change, block);
    Expr place = convert(change.place);
    Expr amount = convert(change.amount);
    const Op op = change.kind == Add ? Op::Add : Op::Subtract;
    if (place.op == Op::Count) {
      const Op transfer = change.kind == Add ? Op::Give : Op::Take;
      return put(model::Evaluate{make(transfer, model::kNothing, place.operands.front(), amount)},
                 block);
    }
    if (change.kind == Append)
      return put(model::Evaluate{make(Op::Append, model::kNothing, place, amount)}, block);
    if (change.limitKind == Change::Limit::Soft) {
      const Expr room = make(Op::Subtract, kInt, convert(change.limit), place);
      amount = make(Op::Max, kInt, constantOf(0), make(Op::Min, kInt, amount, room));
    }
    if (change.kind != Set) amount = make(op, kInt, place, amount);
    if (change.limitKind == Change::Limit::Hard)
      amount = make(change.kind == Add ? Op::Min : Op::Max, kInt, amount, convert(change.limit));
    put(model::Assign{place, std::nullopt, amount}, block);
    if (change.isStart && place.op == Op::Variable &&
        book_.variables[place.value].kind == model::Variable::Kind::Stat)
      put(model::Assign{read(place.value + 1), std::nullopt, place}, block);
  }

  void addPicks(const Change& change, Block& block) {
    const model::TypeId enumeration = book_.types[change.place.type].element();
    Options menu{.allowsActions = change.allowsActions, .otherwise = Steps{}};
    for (const Expr& label : change.limit.operands) {
      const Expr member =
          model::constant(enumeration, static_cast<Word>(menu.options.size()), range_);
      const Expr isIn = make(Op::InSet, kBool, change.place, member);
      const Step adding{{range_}, Change{Change::Kind::Set, isIn, truthOf(true)}};
      menu.options.push_back({{range_}, make(Op::Not, kBool, isIn), std::nullopt, label, {adding}});
    }
    for (Word pick = 0; pick < change.amount.value; ++pick) add(menu, block);
  }

  void add(const Note& note, Block& block) {
    put(model::Assign{read(globalFor(note.variable)), std::nullopt, convert(note.value)}, block);
  }

  void add(const Follow& follow, Block& block) {
    if (follow.result) return add(Note{*follow.result, follow.call}, block);
    put(model::Evaluate{convert(follow.call)}, block);
  }

  void add(const Cases& cases, Block& block) {
    model::If chain;
    for (const auto& [condition, steps] : cases.cases) {
      model::Branch& branch = chain.branches.emplace_back();
      if (condition) branch.condition = convert(*condition);
      branch.body = blockOf(steps);
    }
    put(std::move(chain), block);
  }

  /// The menu only picks a number. It is in a procedure of its own if it must offer no actions.
  void add(const Options& options, Block& block) {
    const Expr picked = read(globalFor(book_.add(model::Variable{.type = kInt})));
    model::Menu menu;
    model::If chain;
    for (const Option& option : options.options) {
      range_ = option.origin.range;
      const Expr number = constantOf(static_cast<Word>(menu.choices.size() + 1));
      model::Choice& choice =
          menu.choices.emplace_back(model::Choice{.range = range_, .once = option.once});
      choice.condition = convert(option.condition);
      choice.label = {{convert(option.label)}};
      put(model::Assign{picked, std::nullopt, number}, choice.body);
      chain.branches.push_back({make(Op::Equal, kBool, picked, number), blockOf(option.steps)});
    }
    chain.branches.push_back(
        {std::nullopt, blockOf(options.otherwise.value_or(Steps{{{range_}, Fault{}}}))});

    put(model::Assign{picked, std::nullopt, constantOf(0)}, block);
    if (options.allowsActions) {
      put(std::move(menu), block);
    } else {
      Routine asking{.name = "choose", .range = range_};
      put(std::move(menu), asking.body);
      Expr call = make(Op::Call, model::kNothing);
      call.value = static_cast<Word>(book_.add(std::move(asking)));
      put(model::Evaluate{std::move(call)}, block);
    }
    put(std::move(chain), block);
  }

  void add(const Turn& turn, Block& block) {
    if (const auto value = valueOf_.find(turn.section); value != valueOf_.end())
      return put(model::Goto{model::constant(model::kSection, value->second, range_)}, block);
    put(model::Assign{read(place_), std::nullopt,
                      constantOf(edition_.sections[turn.section].number)},
        block);
    put(model::Continue{}, block);
  }

  void add(const TurnToNoted& turn, Block& block) {
    put(model::Goto{convert(turn.section)}, block);
  }

  /// It goes by the numbers that the sections are printed with.
  void add(const Puzzle& puzzle, Block& block) {
    model::If chain;
    for (const Puzzle::Answer& answer : puzzle.answers) {
      const Expr number = constantOf(edition_.sections[answer.section].number - puzzle.offset);
      const Expr isGiven = answer.spelling ? convert(*answer.spelling)
                                           : make(Op::Equal, kBool, convert(puzzle.number), number);
      add(Turn{answer.section}, chain.branches.emplace_back(model::Branch{isGiven}).body);
    }
    chain.branches.push_back({std::nullopt, blockOf(puzzle.otherwise)});
    put(std::move(chain), block);
  }

  void add(const End& end, Block& block) {
    put(model::Finish{end.outcome, convert(end.summary)}, block);
  }
  void add(const GoBack& /*back*/, Block& block) { put(model::Return{}, block); }

  void add(const Fault& /*fault*/, Block& block) {
    const Expr message =
        model::constant(kText, book_.handleOf("the page gives no way on from here"), range_);
    put(model::Evaluate{make(Op::Fail, model::kNothing, message)}, block);
  }

  const Edition& edition_;
  model::Book book_;
  /// As a value of type `section`, for those that are sections of the new book.
  std::map<SectionId, Word> valueOf_;
  std::unordered_map<RoutineId, std::vector<SectionId>> piecesOf_;
  std::unordered_map<VariableId, VariableId> globals_;
  std::map<std::pair<RoutineId, model::TypeId>, std::vector<VariableId>> pools_;
  std::map<std::pair<RoutineId, model::TypeId>, std::size_t> notesOf_;
  RoutineId owner_ = 0;
  RoutineId pool_ = 0;
  /// The local that holds the number of the section that a rule has reached.
  VariableId place_ = 0;
  SourceRange range_;
};

}  // namespace

Playable playableOf(const Edition& edition, const Sources& sources) {
  std::vector<SectionId> owners;
  model::Book book = BookWriter(edition).write(owners);
  Diagnostics diagnostics;
  sema::checkEffects(book, {}, diagnostics);
  const ir::Program program = lower(book, diagnostics);
  if (diagnostics.count(Severity::Error) > 0)
    throw std::runtime_error("the paper edition cannot be played: " +
                             diagnostics.all().front().message);
  Book bytecode = std::get<Book>(Book::load(emit(book, program, sources)));
  return {std::move(book), std::move(bytecode), std::move(owners)};
}

}  // namespace ff::paper
