#include "compiler/analysis/deep/DeepCheck.h"

#include <fmt/format.h>

#include "compiler/analysis/deep/Coverage.h"
#include "compiler/analysis/deep/GuardExplainer.h"
#include "compiler/analysis/deep/Traps.h"
#include "compiler/analysis/deep/Witness.h"
#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/backend/emit/Assemble.h"
#include "vm/Faults.h"

namespace ff::analysis {
namespace {

/// A witness (a path to a finding) takes time to find, so only the first findings get one.
constexpr std::size_t kMaxWitnesses = 200;
constexpr std::size_t kMaxNamesListed = 8;
constexpr std::string_view kLoosen = "; loosen the condition, or add a way to meet it";

/// The location of an instruction in the IR.
struct IrLocation {
  ir::FunctionId function = 0;
  ir::BlockId block = 0;
  SourceRange range;
  Opcode opcode = Opcode::Goto;
};

// The checks look for these opcodes by name.
static_assert(isEvery(SideEffect::Offers, {Opcode::Offer, Opcode::OfferAction}));
static_assert(isEvery(ControlFlow::Goto, {Opcode::Goto, Opcode::GotoValue}));
static_assert(isEvery(ControlFlow::End, {Opcode::Finish, Opcode::Fail}));

bool isOffer(Opcode opcode) { return has(opcode, SideEffect::Offers); }

class DeepChecker {
 public:
  DeepChecker(const CompiledBook& book, const SearchBudget& budget)
      : book_(book),
        assembly_(backend::assemble(book.program, book.sources)),
        graph_(book.model),
        input_{book.bytecode, {}, graph_.storedSections()},
        explainer_(book.bytecode, [this](Address address) { return sourceOffsetOf(address); }),
        exploration_(Exploration::begin(input_, budget, &explainer_.probes())) {}

  Diagnostics run() && {
    if (!exploration_) {
      diagnostics_.report(
          Code::Undecided, headingOf(book_.model.start),
          "the deep check can decide nothing, because the book's code is too large to follow");
      return std::move(diagnostics_);
    }
    const Explorer::Status status = exploration_->explorer().run();
    const Coverage coverage(*exploration_);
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

  std::optional<std::uint32_t> sourceOffsetOf(Address address) const {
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
          const IrLocation location{id, block, range, opcode};
          if (opcode == Opcode::Goto) jumps_[operands[0].value + 1].push_back(location);
          if (opcode == Opcode::Finish)
            finishes_[static_cast<Outcome>(operands[0].value)].push_back(location);
          if (isOffer(opcode) && isAuthors(range)) offers_.try_emplace(range.begin, location);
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
      Reachability& reachability = reachabilityOfOffers_[assembly_.originOf(address).begin];
      reachability = std::max(reachability, coverage.ofOffer(address));
    }
    for (const FlowGraph& flow : exploration_->reduction().flows) {
      for (const FlowStep& step : flow.steps) {
        const Opcode opcode = code.at(step.address).opcode;
        const bool isPossible = opcode == Opcode::Offer
                                    ? step.body != kNoStep
                                    : opcode == Opcode::OfferAction || opcode == Opcode::Goto ||
                                          opcode == Opcode::Finish;
        if (isPossible) possible_.emplace(assembly_.originOf(step.address).begin, opcode);
      }
    }
  }

  // ---- Witnesses and explanations

  Trace playTo(StateId state) {
    return exploration_->replayPath(pathTo(exploration_->space(), state));
  }

  /// Adds a path to `function`, if that is a section which play reaches.
  void addWitness(Diagnostic& diagnostic, ir::FunctionId function, const Coverage& coverage) {
    if (!book_.program.functions[function].isSection() || witnesses_ >= kMaxWitnesses) return;
    const std::optional<StateId> entry = coverage.firstEntry(static_cast<Word>(function));
    if (!entry) return;
    ++witnesses_;
    std::vector<Trace::SectionVisit> visits = playTo(*entry).visits;
    while (visits.size() > 1 && visits.back().section != static_cast<Word>(function))
      visits.pop_back();
    diagnostic.details.push_back(describePath(book_.bytecode, visits));
  }

  std::vector<std::string> pathAndCommand(const Trace& trace) const {
    const bool isDraft = std::ranges::any_of(book_.model.sections,
                                             [](const auto& section) { return section.isStub; });
    return {describePath(book_.bytecode, trace.visits),
            describeReplay(trace, book_.sources.files().front().path, isDraft)};
  }

  GuardExplainer::Evidence evidenceFor(const IrLocation& location, const Coverage& coverage) {
    return {exploration_->space().runner(),
            !possible_.contains({location.range.begin, location.opcode}), coverage.isComplete()};
  }

  /// A guard that is an available choice explains nothing: the game stops somewhere in its body.
  std::optional<GuardExplainer::Explanation> explanationAbove(const IrLocation& location,
                                                              const Coverage& coverage) {
    const std::optional<GuardExplainer::Explanation> explanation =
        explainer_.above(book_.program.functions[location.function], location.block,
                         evidenceFor(location, coverage));
    const auto offer = explanation ? reachabilityOfOffers_.find(explanation->guard.begin)
                                   : reachabilityOfOffers_.end();
    return offer == reachabilityOfOffers_.end() || offer->second == Reachability::Never
               ? explanation
               : std::nullopt;
  }

  /// Adds the explanation of the first location that has one. False if none has.
  bool explain(Diagnostic& diagnostic, std::span<const IrLocation> locations,
               const Coverage& coverage) {
    for (const IrLocation& location : locations) {
      const std::optional<GuardExplainer::Explanation> explanation =
          explanationAbove(location, coverage);
      if (!explanation) continue;
      const std::uint32_t line = book_.sources.lineAt(explanation->guard.begin);
      if (explanation->facts.empty()) {
        diagnostic.message +=
            fmt::format(", because the condition on line {} never allows it", line);
        diagnostic.addNote(explanation->guard, "this bars the way");
      } else {
        diagnostic.message += fmt::format(", because {} on line {}", explanation->facts, line);
        diagnostic.addNote(explanation->guard, fmt::format("{} here", explanation->facts));
      }
      diagnostic.message += kLoosen;
      addWitness(diagnostic, location.function, coverage);
      return true;
    }
    return false;
  }

  // ---- What can go wrong

  /// The source range of a state. For a state in library code, it is the author's call.
  SourceRange rangeOf(StateId state) {
    const Region& region = exploration_->space().regionOf(state.group);
    const std::vector<FlowStep>& steps = exploration_->reduction().flows[region.section].steps;
    for (StepId id = region.steps[exploration_->space().controlOf(state).site]; id != kNoStep;
         id = steps[id].caller) {
      if (sourceOffsetOf(steps[id].address)) return assembly_.originOf(steps[id].address);
    }
    return headingOf(region.section);
  }

  void checkFailures() {
    std::map<std::uint32_t, StateId> firstByOffset;
    for (const auto& [key, state] : exploration_->explorer().terminalStates()) {
      if (exploration_->space().controlOf(state).role != ControlState::Role::Failed) continue;
      StateId& first = firstByOffset.try_emplace(rangeOf(state).begin, state).first->second;
      first = std::min(first, state);
    }
    for (const auto& [offset, state] : firstByOffset) {
      const Trace trace = playTo(state);
      const std::string& problem = trace.game.state().endMessage;
      Diagnostic& diagnostic =
          problem == fault::kEndlessLoop
              ? diagnostics_.report(Code::EndlessLoop, rangeOf(state),
                                    "play can go round here for ever without reaching a menu; make "
                                    "sure that the loop ends")
              : diagnostics_.report(Code::RuntimeError, rangeOf(state),
                                    "a game can stop here with an error: {}", problem);
      diagnostic.details = pathAndCommand(trace);
    }
  }

  bool checkTraps() {
    const Traps traps = findTraps(*exploration_);
    for (const auto& [entrance, sections] : traps.found) {
      const SourceRange heading = headingOf(exploration_->space().regionOf(entrance.group).section);
      Diagnostic& diagnostic = diagnostics_.report(
          Code::EndlessLoop, heading,
          "play can be caught in {} for ever; add a way out that is always open", listOf(sections));
      if (witnesses_++ < kMaxWitnesses) diagnostic.details = pathAndCommand(playTo(entrance));
    }
    return traps.isComplete;
  }

  // ---- What never happens

  void checkGoal(const Coverage& coverage) {
    const Goal goal(book_.bytecode);
    if (!exploration_->goalsFound(goal).empty()) return;
    const auto distances = exploration_->distancesTo(goal);
    for (const RegionId region : exploration_->explorer().openRegions())
      isGoalUndecided_ |= distances[region].has_value();
    if (isGoalUndecided_) return;

    const std::vector<IrLocation>& goals = finishes_[goal.takesEnd() ? Outcome::End : Outcome::Win];
    const bool isShown = !goals.empty() && isAuthors(goals.front().range);
    Diagnostic& diagnostic = diagnostics_.report(
        Code::Unwinnable, isShown ? goals.front().range : headingOf(0),
        "the book cannot be won: no game {}",
        goal.takesEnd() ? "comes to an ending that is not a loss" : "reaches a `~ win`");
    if (explain(diagnostic, goals, coverage)) return;
    diagnostic.message += isShown ? "; open a way to this one" : "; add a `~ win`";
  }

  void checkSections(const Coverage& coverage) {
    // A section that nothing links to has already been reported as unreachable.
    const std::vector<bool> isLinked = graph_.reachedFromStart();
    for (Word section = 1; section <= std::ssize(book_.model.sections); ++section) {
      const Reachability reachability = coverage.ofSection(section);
      if (reachability == Reachability::Seen || !isLinked[section] ||
          book_.model.sections[section - 1].isStub)
        continue;
      if (reachability == Reachability::Undecided) {
        undecidedSections_.push_back(section);
        continue;
      }
      Diagnostic& diagnostic = diagnostics_.report(Code::NeverReached, headingOf(section),
                                                   "no game ever reaches `{}`", nameOf(section));
      if (!explain(diagnostic, jumps_[section], coverage))
        blameSources(diagnostic, jumps_[section], coverage);
    }
  }

  void blameSources(Diagnostic& diagnostic, std::span<const IrLocation> jumps,
                    const Coverage& coverage) {
    const auto taken = std::ranges::find_if(
        jumps, [&](const IrLocation& jump) { return !isNeverReached(jump.function, coverage); });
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
    addWitness(diagnostic, taken->function, coverage);
  }

  bool isNeverReached(ir::FunctionId function, const Coverage& coverage) const {
    return book_.program.functions[function].isSection() &&
           coverage.ofSection(static_cast<Word>(function)) == Reachability::Never;
  }

  void checkChoices(const Coverage& coverage) {
    for (const auto& [offset, offer] : offers_) {
      const Reachability reachability = reachabilityOfOffers_[offset];
      if (reachability == Reachability::Undecided) ++undecidedChoices_;
      if (reachability != Reachability::Never || isNeverReached(offer.function, coverage)) continue;
      Diagnostic& diagnostic = diagnostics_.report(Code::ChoiceNeverAvailable, offer.range,
                                                   "the reader can never take this choice");
      if (const std::optional<GuardExplainer::Explanation> explanation =
              explainer_.at(offer.range, evidenceFor(offer, coverage))) {
        diagnostic.message += explanation->facts.empty()
                                  ? ", because its condition is never met"
                                  : fmt::format(", because {} here", explanation->facts);
        diagnostic.message += kLoosen;
      } else if (explain(diagnostic, std::span(&offer, 1), coverage)) {
        continue;
      } else {
        diagnostic.message += ", because no game gets as far as its menu; open a way to it";
      }
      addWitness(diagnostic, offer.function, coverage);
    }
  }

  // ---- What is left

  std::string reasonFor(Explorer::Status status) {
    const std::size_t states = exploration_->space().states();
    if (status == Explorer::Status::OutOfStates)
      return fmt::format("the check stopped after {} states, which `--max-states` can raise",
                         states);
    if (status == Explorer::Status::OutOfMemory)
      return "the check ran out of memory, which `--max-memory` can raise";
    if (status == Explorer::Status::Interrupted) return "the check was interrupted";
    return exploration_->hasMetTypedText() ? "the book looks at a text that the reader types"
                                           : "some rolls, numbers or loops go too far to follow";
  }

  void reportUndecided(Explorer::Status status, bool hasSoughtAllTraps) {
    if (exploration_->explorer().openRegions().empty() && hasSoughtAllTraps) return;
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
  backend::Assembly assembly_;
  StoryGraph graph_;
  AnalysisInput input_;
  GuardExplainer explainer_;
  std::unique_ptr<Exploration> exploration_;
  Diagnostics diagnostics_;

  /// The jumps, by the section that they lead to.
  std::map<Word, std::vector<IrLocation>> jumps_;
  std::map<Outcome, std::vector<IrLocation>> finishes_;
  /// The offers in the author's own files, by source offset.
  std::map<std::uint32_t, IrLocation> offers_;
  std::map<std::uint32_t, Reachability> reachabilityOfOffers_;
  /// The source offsets of the jumps, endings and offers that static analysis does not rule out.
  std::set<std::pair<std::uint32_t, Opcode>> possible_;

  std::size_t witnesses_ = 0;
  bool isGoalUndecided_ = false;
  std::vector<Word> undecidedSections_;
  std::size_t undecidedChoices_ = 0;
};

}  // namespace

Diagnostics checkDeeply(const CompiledBook& book, const SearchBudget& budget) {
  return DeepChecker(book, budget).run();
}

}  // namespace ff::analysis
