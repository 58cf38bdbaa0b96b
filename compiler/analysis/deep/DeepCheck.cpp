#include "compiler/analysis/deep/DeepCheck.h"

#include <fmt/format.h>

#include "compiler/analysis/StoryGraph.h"
#include "compiler/analysis/deep/Clues.h"
#include "compiler/analysis/deep/Coverage.h"
#include "compiler/analysis/deep/Traps.h"
#include "compiler/analysis/deep/Witness.h"
#include "compiler/codegen/Assemble.h"
#include "vm/Faults.h"

namespace ff::analysis {
namespace {

/// Finding a way takes time, so a book with very many findings gets ways for only the first.
constexpr std::size_t kMaxWays = 200;
constexpr std::size_t kMaxNamesListed = 8;
constexpr std::string_view kLoosen = "; loosen the condition, or add a way to meet it";

/// Where something stands in the IR.
struct Mention {
  ir::FunctionId function = 0;
  ir::BlockId block = 0;
  SourceRange range;
  Opcode opcode = Opcode::Goto;
};

bool isOffer(Opcode opcode) { return opcode == Opcode::Offer || opcode == Opcode::OfferAction; }

class DeepChecker {
 public:
  DeepChecker(const CompiledBook& book, const Budget& budget)
      : book_(book),
        assembly_(codegen::assemble(book.program, book.sources)),
        graph_(book.program),
        subject_{book.bytecode, {}, graph_.storedSections()},
        clues_(book.bytecode, [this](Address address) { return placeOf(address); }),
        survey_(Survey::begin(subject_, budget, &clues_.probes())) {}

  Diagnostics run() && {
    if (!survey_) {
      diagnostics_.report(
          Code::Undecided, headingOf(book_.model.start),
          "the deep check can decide nothing, because the book's code is too large to follow");
      return std::move(diagnostics_);
    }
    const Explorer::Status status = survey_->explorer().run();
    const Coverage coverage(*survey_);
    indexProgram();
    indexBytecode(coverage);
    checkFailures();
    const bool hasSoughtAllTraps = checkTraps();
    checkGoal(coverage);
    checkSections(coverage);
    checkChoices(coverage);
    reportUndecided(status, hasSoughtAllTraps);
    return std::move(diagnostics_);
  }

 private:
  bool isAuthors(SourceRange range) const {
    return book_.sources.fileAt(range.begin).library.empty();
  }
  SourceRange headingOf(Word section) const {
    return book_.model.routineOf(section == 0 ? book_.model.start : section).range;
  }
  const std::string& nameOf(Word section) const { return book_.model.routineOf(section).name; }

  std::optional<std::uint32_t> placeOf(Address address) const {
    const SourceRange range = assembly_.originOf(address);
    return isAuthors(range) ? std::optional(range.begin) : std::nullopt;
  }

  std::string listOf(std::span<const Word> sections) const {
    std::vector<std::string> names;
    for (const Word section : sections.first(std::min(sections.size(), kMaxNamesListed))) {
      names.push_back(section == 0 ? "the set-up" : fmt::format("`{}`", nameOf(section)));
    }
    if (sections.size() > names.size())
      names.push_back(fmt::format("{} more", sections.size() - names.size()));
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : fmt::format("{} and {}", fmt::join(names, ", "), last);
  }

  void indexProgram() {
    for (ir::FunctionId id = 0; id < book_.program.functions.size(); ++id) {
      const std::vector<ir::Block>& blocks = book_.program.functions[id].blocks;
      for (ir::BlockId block = 0; block < blocks.size(); ++block) {
        for (const auto& [opcode, range, operands] : blocks[block].instructions) {
          const Mention mention{id, block, range, opcode};
          if (opcode == Opcode::Goto) jumps_[operands[0].value + 1].push_back(mention);
          if (opcode == Opcode::Finish)
            finishes_[static_cast<Outcome>(operands[0].value)].push_back(mention);
          if (isOffer(opcode) && isAuthors(range)) offers_.try_emplace(range.begin, mention);
        }
      }
    }
  }

  void indexBytecode(const Coverage& coverage) {
    const Bytecode code(book_.bytecode);
    // A procedure's choice has a copy for each of the procedure's functions.
    for (Address address = 0; address < book_.bytecode.code().size();
         address = code.at(address).next) {
      if (!isOffer(code.at(address).opcode)) continue;
      Verdict& verdict = verdictsOfOffers_[assembly_.originOf(address).begin];
      verdict = std::max(verdict, coverage.ofOffer(address));
    }
    for (const Flow& flow : survey_->reduction().flows) {
      for (const Step& step : flow.steps) {
        const Opcode opcode = code.at(step.address).opcode;
        const bool isPossible = opcode == Opcode::Offer
                                    ? step.body != kNoStep
                                    : opcode == Opcode::OfferAction || opcode == Opcode::Goto ||
                                          opcode == Opcode::Finish;
        if (isPossible) possible_.emplace(assembly_.originOf(step.address).begin, opcode);
      }
    }
  }

  // ---- Ways and clues

  Playthrough playTo(Point point) { return survey_->playOut(pathTo(survey_->space(), point)); }

  /// To the section that the function is, if it is one that play reaches.
  void addWay(Diagnostic& diagnostic, ir::FunctionId function, const Coverage& coverage) {
    if (!book_.program.functions[function].isSection() || ways_ >= kMaxWays) return;
    const std::optional<Point> entry = coverage.firstEntry(static_cast<Word>(function));
    if (!entry) return;
    ++ways_;
    std::vector<Playthrough::Visit> visits = playTo(*entry).visits;
    while (visits.size() > 1 && visits.back().section != static_cast<Word>(function))
      visits.pop_back();
    diagnostic.details.push_back(describeWay(book_.bytecode, visits));
  }

  std::vector<std::string> wayAndCommand(const Playthrough& playthrough) const {
    const bool isDraft = std::ranges::any_of(book_.model.sections,
                                             [](const auto& section) { return section.isStub; });
    return {describeWay(book_.bytecode, playthrough.visits),
            describeReplay(playthrough, book_.sources.files().front().path, isDraft)};
  }

  Clues::Proof proofOf(const Mention& mention, const Coverage& coverage) {
    return {survey_->space().runner(), !possible_.contains({mention.range.begin, mention.opcode}),
            coverage.isWhole()};
  }

  /// A choice that the reader can take bars nothing: the game stops somewhere in its body.
  std::optional<Clues::Clue> clueAbove(const Mention& mention, const Coverage& coverage) {
    const std::optional<Clues::Clue> clue = clues_.above(book_.program.functions[mention.function],
                                                         mention.block, proofOf(mention, coverage));
    const auto offer = clue ? verdictsOfOffers_.find(clue->guard.begin) : verdictsOfOffers_.end();
    return offer == verdictsOfOffers_.end() || offer->second == Verdict::Never ? clue
                                                                               : std::nullopt;
  }

  /// Explains by the first of the mentions that has a clue. False if none has.
  bool explain(Diagnostic& diagnostic, std::span<const Mention> mentions,
               const Coverage& coverage) {
    for (const Mention& mention : mentions) {
      const std::optional<Clues::Clue> clue = clueAbove(mention, coverage);
      if (!clue) continue;
      const std::uint32_t line = book_.sources.lineAt(clue->guard.begin);
      if (clue->facts.empty()) {
        diagnostic.message +=
            fmt::format(", because the condition on line {} never allows it", line);
        diagnostic.addNote(clue->guard, "this bars the way");
      } else {
        diagnostic.message += fmt::format(", because {} on line {}", clue->facts, line);
        diagnostic.addNote(clue->guard, fmt::format("{} here", clue->facts));
      }
      diagnostic.message += kLoosen;
      addWay(diagnostic, mention.function, coverage);
      return true;
    }
    return false;
  }

  // ---- What can go wrong

  /// The author's line that a state is at, or that called the library's.
  SourceRange rangeOf(Point point) {
    const Passage& passage = survey_->space().passageOf(point.group);
    const std::vector<Step>& steps = survey_->reduction().flows[passage.section].steps;
    for (StepId id = passage.steps[survey_->space().spotOf(point).site]; id != kNoStep;
         id = steps[id].caller) {
      if (placeOf(steps[id].address)) return assembly_.originOf(steps[id].address);
    }
    return headingOf(passage.section);
  }

  void checkFailures() {
    std::map<std::uint32_t, Point> firstByPlace;
    for (const auto& [key, point] : survey_->explorer().ends()) {
      if (survey_->space().spotOf(point).role != Spot::Role::Failed) continue;
      Point& first = firstByPlace.try_emplace(rangeOf(point).begin, point).first->second;
      first = std::min(first, point);
    }
    for (const auto& [place, point] : firstByPlace) {
      const Playthrough playthrough = playTo(point);
      const std::string& problem = playthrough.game.state().lastWords;
      Diagnostic& diagnostic =
          problem == fault::kEndlessLoop
              ? diagnostics_.report(Code::EndlessLoop, rangeOf(point),
                                    "play can go round here for ever without reaching a menu; make "
                                    "sure that the loop ends")
              : diagnostics_.report(Code::RuntimeError, rangeOf(point),
                                    "a game can stop here with an error: {}", problem);
      diagnostic.details = wayAndCommand(playthrough);
    }
  }

  bool checkTraps() {
    const Traps traps = findTraps(*survey_);
    for (const auto& [entrance, sections] : traps.found) {
      const SourceRange heading = headingOf(survey_->space().passageOf(entrance.group).section);
      Diagnostic& diagnostic = diagnostics_.report(
          Code::EndlessLoop, heading,
          "play can be caught in {} for ever; add a way out that is always open", listOf(sections));
      if (ways_++ < kMaxWays) diagnostic.details = wayAndCommand(playTo(entrance));
    }
    return traps.isWhole;
  }

  // ---- What never happens

  void checkGoal(const Coverage& coverage) {
    const Goal goal(book_.bytecode);
    if (!survey_->goalsFound(goal).empty()) return;
    const auto distances = survey_->distancesTo(goal);
    for (const PassageId passage : survey_->explorer().openPassages())
      isGoalUndecided_ |= distances[passage].has_value();
    if (isGoalUndecided_) return;

    const std::vector<Mention>& goals = finishes_[goal.takesEnd() ? Outcome::End : Outcome::Win];
    const bool isShown = !goals.empty() && isAuthors(goals.front().range);
    Diagnostic& diagnostic = diagnostics_.report(
        Code::Unwinnable, isShown ? goals.front().range : headingOf(0),
        "the book cannot be won: no game {}",
        goal.takesEnd() ? "comes to an ending that is not a loss" : "reaches a `~ win`");
    if (explain(diagnostic, goals, coverage)) return;
    diagnostic.message += isShown ? "; open a way to this one" : "; add a `~ win`";
  }

  void checkSections(const Coverage& coverage) {
    // One that nothing leads to has been reported as unreachable.
    const std::vector<bool> isLinked = graph_.reachedFromStart();
    for (Word section = 1; section <= std::ssize(book_.model.sections); ++section) {
      const Verdict verdict = coverage.ofSection(section);
      if (verdict == Verdict::Seen || !isLinked[section] ||
          book_.model.sections[section - 1].isStub)
        continue;
      if (verdict == Verdict::Undecided) {
        undecidedSections_.push_back(section);
        continue;
      }
      Diagnostic& diagnostic = diagnostics_.report(Code::NeverReached, headingOf(section),
                                                   "no game ever reaches `{}`", nameOf(section));
      if (!explain(diagnostic, jumps_[section], coverage))
        blameSources(diagnostic, jumps_[section], coverage);
    }
  }

  void blameSources(Diagnostic& diagnostic, std::span<const Mention> jumps,
                    const Coverage& coverage) {
    const auto taken = std::ranges::find_if(
        jumps, [&](const Mention& jump) { return !isNeverReached(jump.function, coverage); });
    if (!jumps.empty() && taken == jumps.end()) {
      diagnostic.message +=
          ", because none reaches a section that leads to it; open a way to one of those";
      diagnostic.addNote(jumps.front().range,
                         fmt::format("`{}` leads there, and is never reached either",
                                     nameOf(static_cast<Word>(jumps.front().function))));
      return;
    }
    diagnostic.message += "; add a way there that play can take";
    if (jumps.empty()) return;
    diagnostic.addNote(taken->range, "this leads there, and play never takes it");
    addWay(diagnostic, taken->function, coverage);
  }

  bool isNeverReached(ir::FunctionId function, const Coverage& coverage) const {
    return book_.program.functions[function].isSection() &&
           coverage.ofSection(static_cast<Word>(function)) == Verdict::Never;
  }

  void checkChoices(const Coverage& coverage) {
    for (const auto& [place, offer] : offers_) {
      const Verdict verdict = verdictsOfOffers_[place];
      if (verdict == Verdict::Undecided) ++undecidedChoices_;
      if (verdict != Verdict::Never || isNeverReached(offer.function, coverage)) continue;
      Diagnostic& diagnostic = diagnostics_.report(Code::ChoiceNeverAvailable, offer.range,
                                                   "the reader can never take this choice");
      if (const std::optional<Clues::Clue> clue =
              clues_.at(offer.range, proofOf(offer, coverage))) {
        diagnostic.message += clue->facts.empty() ? ", because its condition is never met"
                                                  : fmt::format(", because {} here", clue->facts);
        diagnostic.message += kLoosen;
      } else if (explain(diagnostic, std::span(&offer, 1), coverage)) {
        continue;
      } else {
        diagnostic.message += ", because no game gets as far as its menu; open a way to it";
      }
      addWay(diagnostic, offer.function, coverage);
    }
  }

  // ---- What is left

  std::string reasonFor(Explorer::Status status) {
    const std::size_t states = survey_->space().states();
    if (status == Explorer::Status::OutOfStates)
      return fmt::format("the check stopped after {} states, which `--max-states` can raise",
                         states);
    if (status == Explorer::Status::OutOfMemory)
      return "the check ran out of memory, which `--max-memory` can raise";
    if (status == Explorer::Status::Interrupted) return "the check was interrupted";
    return survey_->hasMetTypedText() ? "the book looks at a text that the reader types"
                                      : "some rolls, numbers or loops go too far to follow";
  }

  void reportUndecided(Explorer::Status status, bool hasSoughtAllTraps) {
    if (survey_->explorer().openPassages().empty() && hasSoughtAllTraps) return;
    std::vector<std::string> open;
    if (isGoalUndecided_) open.emplace_back("whether the book can be won");
    if (!undecidedSections_.empty())
      open.push_back(fmt::format("whether play reaches {}", listOf(undecidedSections_)));
    if (undecidedChoices_ > 0)
      open.push_back(fmt::format("whether {} of the choices can be taken", undecidedChoices_));
    open.emplace_back("whether there are further errors or endless loops");
    diagnostics_.report(Code::Undecided,
                        headingOf(undecidedSections_.empty() ? 0 : undecidedSections_.front()),
                        "{}, so it is undecided {}", reasonFor(status), fmt::join(open, ", and "));
  }

  const CompiledBook& book_;
  codegen::Assembly assembly_;
  StoryGraph graph_;
  Subject subject_;
  Clues clues_;
  std::unique_ptr<Survey> survey_;
  Diagnostics diagnostics_;

  /// By the section that they lead to.
  std::map<Word, std::vector<Mention>> jumps_;
  std::map<Outcome, std::vector<Mention>> finishes_;
  /// The author's, by place.
  std::map<std::uint32_t, Mention> offers_;
  std::map<std::uint32_t, Verdict> verdictsOfOffers_;
  /// The places of the jumps, endings and offers that the code alone does not rule out.
  std::set<std::pair<std::uint32_t, Opcode>> possible_;

  std::size_t ways_ = 0;
  bool isGoalUndecided_ = false;
  std::vector<Word> undecidedSections_;
  std::size_t undecidedChoices_ = 0;
};

}  // namespace

Diagnostics checkDeeply(const CompiledBook& book, const Budget& budget) {
  return DeepChecker(book, budget).run();
}

}  // namespace ff::analysis
