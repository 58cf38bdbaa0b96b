#include "compiler/analysis/Lints.h"

#include <algorithm>
#include <set>

#include "compiler/analysis/StoryGraph.h"
#include "compiler/check/Walk.h"

namespace ff {

using namespace model;

namespace {

bool isProseWithArrow(const Book& book, const Routine& section, SourceRange range) {
  bool hasArrow = false;
  const auto visit = [&](const Statement& statement) {
    const auto* say = std::get_if<Say>(&statement.node);
    if (say == nullptr || statement.range != range) return;
    hasArrow = std::ranges::any_of(say->text, [&](const TextPart& part) {
      const auto* words = std::get_if<Slice>(&part.content);
      return words != nullptr && book.string(*words).find("->") != std::string_view::npos;
    });
  };
  Walk{visit, [](const Expr& /*expr*/, const Expr* /*parent*/) {}}(section.body);
  return hasArrow;
}

void reportDeadEnd(const Book& book, const Routine& section, SourceRange last, bool isReached,
                   const Phrasing& phrasing, Diagnostics& diagnostics) {
  Diagnostic& deadEnd =
      diagnostics.report(Code::DeadEnd, section.range, "play can run off the end of `{}`; {}",
                         section.name, phrasing.forDeadEnd);
  if (!isReached) deadEnd.severity = Severity::Warning;
  if (!phrasing.hasPaths) return;
  if (isProseWithArrow(book, section, last)) {
    deadEnd.addNote(last,
                    "a path runs out after this, which is prose; a jump's line starts with `->`, "
                    "and a choice's with `* `");
  } else if (last != section.range) {
    deadEnd.addNote(last, "a path runs out after this");
  }
}

void lintSections(const Book& book, const ir::Program& program, const Phrasing& phrasing,
                  Diagnostics& diagnostics) {
  const analysis::StoryGraph graph(program);
  const std::vector<bool> isReached = graph.reachedFromStart();
  const std::vector<bool> canEnd = graph.leadsToEnding();
  const bool isWhole = !book.isDamaged && !program.isDamaged;

  for (Word value = 1; value <= std::ssize(book.sections); ++value) {
    const Section& section = book.sections[value - 1];
    const Routine& routine = book.routineOf(value);
    if (const std::optional<SourceRange>& last = program.functions[value].runsOutAfter) {
      reportDeadEnd(book, routine, *last, isReached[value] || !isWhole, phrasing, diagnostics);
    }
    if (!isWhole || section.isStub || section.isDuplicate) continue;
    if (!isReached[value]) {
      diagnostics.report(Code::UnreachableSection, routine.range,
                         "nothing leads from the start to `{}`; {}", routine.name,
                         phrasing.forUnreachable);
    } else if (!canEnd[value]) {
      diagnostics.report(Code::NoEnding, routine.range, "no ending can be reached from `{}`; {}",
                         routine.name, phrasing.forNoEnding);
    }
  }
}

void lintProcedures(const Book& book, const ir::Program& program, Diagnostics& diagnostics) {
  std::set<const Routine*> reported;
  for (const ir::Function& function : program.functions) {
    const Routine* routine = function.routine;
    if (!function.runsOutAfter || routine->kind != Routine::Kind::Procedure ||
        !reported.insert(routine).second)
      continue;
    Diagnostic& missing =
        diagnostics.report(Code::MissingReturn, routine->range,
                           "`{}` can finish without giving {}; end every path with `~ return`",
                           routine->name, book.types.describe(routine->result));
    if (function.runsOutAfter != routine->range)
      missing.addNote(*function.runsOutAfter, "a path runs out after this");
  }
}

/// Any use of an item but these may pass it on to a `give`.
bool onlyLooksAtItem(const Expr* parent) {
  using enum Op;
  const Op op = parent != nullptr ? parent->op : Constant;
  return op == Count || op == Take || op == Equal || op == NotEqual || op == Contains || op == Show;
}

void lintItems(const Book& book, const Phrasing& phrasing, Diagnostics& diagnostics) {
  std::vector<std::optional<SourceRange>> firstTests(book.items.size() + 1);
  std::vector<bool> mayBeGiven(firstTests.size());
  Walk{.onExpr = [&](const Expr& expr, const Expr* parent) {
    if (expr.type != kItem || !expr.isConstant()) return;
    std::optional<SourceRange>& first = firstTests[expr.value];
    if (!onlyLooksAtItem(parent)) mayBeGiven[expr.value] = true;
    if (parent != nullptr && parent->op == Op::Count && (!first || expr.range.begin < first->begin))
      first = expr.range;
  }}(book);

  for (std::size_t value = 1; value < firstTests.size(); ++value) {
    const std::optional<SourceRange>& test = firstTests[value];
    if (!test || mayBeGiven[value]) continue;
    const Item& item = book.items[value - 1];
    diagnostics.report(Code::ItemNeverGiven, *test,
                       "the reader can never have `{}`, since nothing gives it; {}",
                       phrasing.knowsItemsByLabel ? item.label : item.name, phrasing.forNeverGiven);
  }
}

}  // namespace

void lint(const Book& book, const ir::Program& program, const Phrasing& phrasing,
          Diagnostics& diagnostics) {
  if (program.functions.empty()) return;
  lintSections(book, program, phrasing, diagnostics);
  lintProcedures(book, program, diagnostics);
  if (!book.isDamaged && !program.isDamaged) lintItems(book, phrasing, diagnostics);
}

}  // namespace ff
