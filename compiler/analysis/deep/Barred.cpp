#include "compiler/analysis/deep/Barred.h"

#include <fmt/format.h>

namespace ff::analysis::deep {
namespace {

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

class BarredFinder {
 public:
  BarredFinder(const Origins& origins, const DeepSearch& search, const GuardExplainer& explainer)
      : book_(origins.book()),
        origins_(origins),
        search_(search),
        coverage_(search.coverage()),
        explainer_(explainer),
        hasSeenEveryGame_(search.exhaustive().hasSeenEveryGame()) {}

  std::vector<Barred> run(const std::vector<bool>& isLinked) && {
    indexProgram();
    indexBytecode();
    checkGoal();
    checkSections(isLinked);
    checkChoices();
    return std::move(barred_);
  }

 private:
  void indexProgram() {
    for (ir::FunctionId id = 0; id < book_.program.functions.size(); ++id) {
      const std::vector<ir::Block>& blocks = book_.program.functions[id].blocks;
      for (ir::BlockId block = 0; block < blocks.size(); ++block) {
        for (const auto& [opcode, range, operands] : blocks[block].instructions) {
          const IrLocation location{id, block, range, opcode};
          if (opcode == Opcode::Goto) jumps_[operands[0].value + 1].push_back(location);
          if (opcode == Opcode::Finish)
            finishes_[static_cast<Outcome>(operands[0].value)].push_back(location);
          if (isOffer(opcode) && origins_.isAuthors(range))
            offers_.try_emplace(range.begin, location);
        }
      }
    }
  }

  void indexBytecode() {
    const Bytecode code(book_.bytecode);
    for (const FlowGraph& flow : search_.exhaustive().exploration().reduction().flows) {
      for (const FlowStep& step : flow.steps) {
        const Opcode opcode = code.at(step.address).opcode;
        const bool isPossible = opcode == Opcode::Offer
                                    ? step.body != kNoStep
                                    : opcode == Opcode::OfferAction || opcode == Opcode::Goto ||
                                          opcode == Opcode::Finish;
        if (isPossible) possible_.emplace(origins_.rangeOf(step.address).begin, opcode);
      }
    }
  }

  // ---- Explanations

  GuardExplainer::Evidence evidenceFor(const IrLocation& location, const Verdict& verdict) const {
    const bool isByCodeAlone = !possible_.contains({location.range.begin, location.opcode});
    return {*verdict.observations, isByCodeAlone, hasSeenEveryGame_};
  }

  /// A guard that is an available choice explains nothing: the game stops somewhere in its body.
  std::optional<GuardExplainer::Explanation> explanationAbove(const IrLocation& location,
                                                              const Verdict& verdict) {
    const std::optional<GuardExplainer::Explanation> explanation = explainer_.above(
        book_.program.functions[location.function], location.block, evidenceFor(location, verdict));
    const auto& choices = coverage_.choices();
    const auto choice = explanation ? choices.find(explanation->guard.begin) : choices.end();
    return choice == choices.end() || choice->second.verdict.isNever() ? explanation : std::nullopt;
  }

  /// Adds the explanation of the first location that has one. False if none has.
  bool explain(Barred& finding, std::span<const IrLocation> locations, const Verdict& verdict) {
    Diagnostic& diagnostic = finding.diagnostic;
    for (const IrLocation& location : locations) {
      if (isNeverReached(location.function)) continue;
      const std::optional<GuardExplainer::Explanation> explanation =
          explanationAbove(location, verdict);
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
      finding.explanation = explanation;
      finding.nearest = location.function;
      return true;
    }
    return false;
  }

  // ---- Findings

  void checkGoal() {
    if (!coverage_.ofGoal().isNever()) return;
    const bool takesEnd = coverage_.goal().takesEnd();
    const std::vector<IrLocation>& goals = finishes_[takesEnd ? Outcome::End : Outcome::Win];
    const bool isShown = !goals.empty() && origins_.isAuthors(goals.front().range);
    Barred finding{{Code::Unwinnable, isShown ? goals.front().range : origins_.headingOf(0),
                    "the book cannot be won: no game {}",
                    takesEnd ? "comes to an ending that is not a loss" : "reaches a `~ win`"}};
    if (!goals.empty()) finding.function = goals.front().function;
    if (!explain(finding, goals, coverage_.ofGoal()))
      finding.diagnostic.message += isShown ? "; open a way to this one" : "; add a `~ win`";
    barred_.push_back(std::move(finding));
  }

  void checkSections(const std::vector<bool>& isLinked) {
    for (Word section = 1; section <= std::ssize(book_.model.sections); ++section) {
      const Verdict& verdict = coverage_.ofSection(section);
      if (!verdict.isNever() || !isLinked[section] || book_.model.sections[section - 1].isStub)
        continue;
      Barred& finding =
          barred_.emplace_back(Barred{{Code::NeverReached, origins_.headingOf(section),
                                       "no game ever reaches {}", origins_.nameOf(section)},
                                      static_cast<ir::FunctionId>(section)});
      if (!explain(finding, jumps_[section], verdict)) blameSources(finding, jumps_[section]);
    }
  }

  void blameSources(Barred& finding, std::span<const IrLocation> jumps) {
    Diagnostic& diagnostic = finding.diagnostic;
    const auto taken = std::ranges::find_if(
        jumps, [&](const IrLocation& jump) { return !isNeverReached(jump.function); });
    if (!jumps.empty() && taken == jumps.end()) {
      diagnostic.message +=
          ", because none reaches a section that leads to it; open a way to one of those";
      diagnostic.addNote(jumps.front().range,
                         fmt::format("{} leads there, and is never reached either",
                                     origins_.nameOf(static_cast<Word>(jumps.front().function))));
      return;
    }
    diagnostic.message += "; add a way there that play can take";
    if (jumps.empty()) return;
    diagnostic.addNote(taken->range, "this leads there, and play never takes it");
    if (book_.program.functions[taken->function].isSection()) finding.nearest = taken->function;
  }

  bool isNeverReached(ir::FunctionId function) const {
    return book_.program.functions[function].isSection() &&
           coverage_.ofSection(static_cast<Word>(function)).isNever();
  }

  void checkChoices() {
    for (const auto& [offset, offer] : offers_) {
      const Verdict& verdict = coverage_.choices().at(offset).verdict;
      if (!verdict.isNever() || isNeverReached(offer.function)) continue;
      Barred& finding = barred_.emplace_back(
          Barred{{Code::ChoiceNeverAvailable, offer.range, "the reader can never take this choice"},
                 offer.function,
                 explainer_.at(offer.range, evidenceFor(offer, verdict))});
      std::string& message = finding.diagnostic.message;
      if (finding.explanation) {
        const std::string& facts = finding.explanation->facts;
        message += facts.empty() ? ", because its condition is never met"
                                 : fmt::format(", because {} here", facts);
        message += kLoosen;
      } else if (!explain(finding, std::span(&offer, 1), verdict)) {
        message += ", because no game gets as far as its menu; open a way to it";
      }
      if (finding.explanation || book_.program.functions[offer.function].isSection())
        finding.nearest = offer.function;
    }
  }

  const CompiledBook& book_;
  const Origins& origins_;
  const DeepSearch& search_;
  const Coverage& coverage_;
  const GuardExplainer& explainer_;
  bool hasSeenEveryGame_;
  std::vector<Barred> barred_;

  /// The jumps, by the section that they lead to.
  std::map<Word, std::vector<IrLocation>> jumps_;
  std::map<Outcome, std::vector<IrLocation>> finishes_;
  /// The offers in the author's own files, by source offset.
  std::map<std::uint32_t, IrLocation> offers_;
  /// The source offsets of the jumps, endings and offers that static analysis does not rule out.
  std::set<std::pair<std::uint32_t, Opcode>> possible_;
};

}  // namespace

std::vector<Barred> findBarred(const Origins& origins, const DeepSearch& search,
                               const GuardExplainer& explainer, const std::vector<bool>& isLinked) {
  return BarredFinder(origins, search, explainer).run(isLinked);
}

}  // namespace ff::analysis::deep
