#include "compiler/publish/paper/layout/Puzzles.h"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/publish/paper/StepWalk.h"

namespace ff::paper {
namespace {

class Pinner {
 public:
  explicit Pinner(Edition& edition) : edition_(edition) {
    for (SectionId section = 0; edition.isAuthored(section); ++section) {
      Section& each = edition.sections[section];
      const Word number = edition.book.sections[section].number;
      if (each.isPinned) each.number = number;
      if (number != 0) taken_.insert(number);
    }
    taken_.insert(1);
    count_ = std::ranges::count_if(edition.sections, &Section::isPrinted);
  }

  /// The sections that it has to add are left in `added`.
  void pin(Puzzle& puzzle, const Origin& origin, RoutineId owner) {
    puzzle.offset = offsetFor(puzzle);
    for (auto& [answer, section, spelling] : puzzle.answers) {
      const Word number = answer + puzzle.offset;
      const SectionId target = behind(section);
      const bool canTakeIt = fixedNumberOf(target) == 0 || fixedNumberOf(target) == number;
      if (canTakeIt && target != section) dropped.push_back(section);
      if (canTakeIt) section = target;
      taken_.insert(number);
      if (!canTakeIt && fixedNumberOf(section) != 0) {
        added.push_back({owner, {{origin, Turn{section}}}, true, true, true, number});
        section = edition_.sections.size() + added.size() - 1;
      } else {
        edition_.sections[section].isPinned = true;
        edition_.sections[section].number = number;
      }
    }
  }

  std::vector<Section> added;
  std::vector<SectionId> dropped;

 private:
  /// 0 if it is free to take any.
  Word fixedNumberOf(SectionId section) const {
    if (edition_.sections[section].isPinned) return edition_.sections[section].number;
    if (!edition_.isAuthored(section)) return 0;
    const Word number = edition_.book.sections[section].number;
    return number == 0 && section == edition_.start() ? 1 : number;
  }

  /// The author's section that a block leads straight to, or else the block.
  SectionId behind(SectionId block) const {
    const Turn* turn = soleTurnOf(edition_.sections[block].steps);
    const bool isRelay =
        !edition_.isAuthored(block) && turn != nullptr && edition_.isAuthored(turn->section);
    return isRelay ? turn->section : block;
  }

  bool fits(const Puzzle& puzzle, std::int64_t offset, std::int64_t highest) const {
    return std::ranges::all_of(puzzle.answers, [&](const Puzzle::Answer& answer) {
      const std::int64_t number = answer.number + offset;
      // An author who lists the answers has chosen their numbers.
      const bool isChosen = offset == 0 && edition_.isAuthored(answer.section);
      return number >= 1 && std::in_range<Word>(number) &&
             (fixedNumberOf(behind(answer.section)) == number ||
              (!taken_.contains(static_cast<Word>(number)) && (isChosen || number < highest)));
    });
  }

  /// The roundest that keeps the answers inside the book, or else just past its end.
  Word offsetFor(const Puzzle& puzzle) const {
    const std::int64_t least = std::ranges::min(puzzle.answers, {}, &Puzzle::Answer::number).number;
    if (fits(puzzle, 0, count_)) return 0;
    for (const std::int64_t step : {100, 10, 1}) {
      for (std::int64_t offset = -least / step * step; offset + least < count_; offset += step) {
        if (fits(puzzle, offset, count_)) return static_cast<Word>(offset);
      }
    }
    if (fits(puzzle, 0, INT32_MAX)) return 0;
    return static_cast<Word>((*taken_.rbegin() - least) / 10 * 10 + 10);
  }

  Edition& edition_;
  std::set<Word> taken_;
  std::int64_t count_ = 0;
};

}  // namespace

void pinPuzzles(Edition& edition) {
  Pinner pinner(edition);
  const auto pinAll = [&](Steps& steps, RoutineId owner) {
    forEachStep(steps, [&](Step& step) {
      if (auto* puzzle = std::get_if<Puzzle>(&step.node)) pinner.pin(*puzzle, step.origin, owner);
    });
  };
  pinAll(edition.opening.steps, edition.opening.owner);
  for (Section& section : edition.sections) pinAll(section.steps, section.owner);
  for (const SectionId relay : pinner.dropped)
    edition.sections[relay] = {edition.sections[relay].owner};
  std::ranges::move(pinner.added, std::back_inserter(edition.sections));
}

}  // namespace ff::paper
