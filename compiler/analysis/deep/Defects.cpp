#include "compiler/analysis/deep/Defects.h"

#include <ranges>

#include "compiler/analysis/deep/Counters.h"
#include "compiler/analysis/deep/Traps.h"

namespace ff::analysis::deep {
namespace {

/// A trace takes time to make, so only the first traps get one.
constexpr std::size_t kMaxTrapsTraced = 200;
/// It takes the whole step limit to tell whether a long loop is endless.
constexpr std::size_t kMaxStallsTried = 3;
constexpr std::size_t kStatesPerSuspect = 20'000;
constexpr std::size_t kStatesOfAllSuspects = 300'000;
/// What it costs to begin a search.
constexpr std::size_t kStatesPerSetUp = 1'000;
/// A search that keeps the counters may have so many states, and so many for each of the first.
constexpr std::size_t kLeastStatesForCounters = 300'000;
constexpr std::size_t kGrowthByCounters = 4;
/// An unfinished search holds few whole cycles, so they are worth only a little time.
constexpr std::size_t kBytesOfCyclesIfGivenUp = 64 * kMebibyte;

class DefectFinder {
 public:
  DefectFinder(const Origins& origins, Exploration& exploration, const SearchBudget& budget,
               WitnessMaker& witnesses, BudgetWatch& watch, Defects& defects)
      : origins_(origins),
        exploration_(exploration),
        budget_(budget),
        witnesses_(witnesses),
        watch_(watch),
        defects_(defects) {}

  void addFailuresOf(Exploration& exploration) {
    StateSpace& space = exploration.space();
    std::map<Key, StateId> firsts;
    for (const auto& [where, state] : exploration.explorer().terminalStates()) {
      if (space.controlOf(state).role != ControlState::Role::Failed) continue;
      const Key key = keyOf(addressOf(space, state), space.regionOf(state.group).section);
      StateId& first = firsts.try_emplace(key, state).first->second;
      first = std::min(first, state);
    }
    for (const auto& [key, state] : firsts) {
      if (defects_.failures.contains(key)) continue;
      watch_.spend(kWorkOfWitness);
      defects_.failures.emplace(
          key, Defects::Failure{addressOf(space, state), playTo(exploration, state)});
    }
  }

  /// Searches the book again, without taking it on trust that its counters stay within their
  /// limits.
  void addOverflows(AnalysisInput input, std::size_t maxBytes) {
    input.distrusted = doubtfulCountersOf(exploration_.reduction(), origins_);
    if (input.distrusted.empty()) return;
    input.isRelaxable = false;
    SearchBudget budget = budget_;
    budget.bytes = maxBytes;
    budget.states =
        std::min(budget.states,
                 kLeastStatesForCounters + (kGrowthByCounters * exploration_.space().states()));
    const std::unique_ptr<Exploration> wary = Exploration::begin(input, budget);
    if (wary) {
      wary->explorer().run();
      addFailuresOf(*wary);
    }
    if (!wary || !wary->explorer().openRegions().empty()) defects_.counters = input.distrusted;
  }

  void addPlayedFailures(const GuidedPlay& play) {
    std::map<Key, const GamePath*> shortest;
    for (const GamePath* path : play.failures() | std::views::values) {
      watch_.spend(kWorkOfWitness);
      const GamePath*& kept = shortest[keyOf(witnesses_.stateAfter(movesOf(path)))];
      if (kept == nullptr || path->length < kept->length) kept = path;
    }
    for (const auto& [key, path] : shortest) {
      if (defects_.failures.contains(key)) continue;
      addFailure(path, [&, wanted = key](const State& game) {
        return game.signal == Signal::Failed && !game.stalledAt && keyOf(game) == wanted;
      });
    }
  }

  void addStalls(const GuidedPlay& play) {
    std::set<Word> known;
    for (const Defects::Failure& failure : defects_.failures | std::views::values) {
      if (const State& game = failure.trace.game.state(); game.stalledAt)
        known.insert(game.section);
    }
    for (std::size_t tried = 0; const auto& [section, path] : play.stalls()) {
      if (known.contains(section) || tried++ >= kMaxStallsTried) continue;
      addFailure(path, [wanted = section](const State& game) {
        return game.stalledAt && game.section == wanted;
      });
    }
  }

  /// False if there was too little memory to look everywhere.
  bool addExploredTraps(TrapLimits limits) {
    const Traps traps = findTraps(exploration_.space(), limits, watch_);
    for (const Trap& trap : traps.found)
      addTrap(exploration_.space(), trap, [&] { return playTo(exploration_, trap.entrance); });
    return traps.isComplete;
  }

  /// Each set of sections has its turn before any has a second.
  void addSuspects(const GuidedPlay& play) {
    std::multimap<std::pair<std::size_t, std::size_t>, const GamePath*> queue;
    for (const std::vector<GuidedPlay::Suspect>& suspects : play.suspects() | std::views::values) {
      for (std::size_t rank = 0; rank < suspects.size(); ++rank)
        queue.emplace(std::pair(rank, suspects[rank].states), suspects[rank].path);
    }
    std::size_t spent = 0;
    for (const GamePath* path : queue | std::views::values) {
      if (spent >= std::min(kStatesOfAllSuspects, budget_.states)) return;
      watch_.spend(kWorkOfWitness);
      spent += kStatesPerSetUp + examine(witnesses_.untilLastEntry(movesOf(path)));
    }
  }

 private:
  using Key = decltype(Defects::failures)::key_type;

  Key keyOf(std::optional<Address> address, Word section) const {
    return address ? Key{origins_.offsetOf(*address), 0} : Key{std::nullopt, section};
  }
  Key keyOf(const State& game) const { return keyOf(addressOf(game), game.section); }

  /// `next` and each return address lie just past the instruction that is running.
  std::optional<Address> addressOf(const State& game) const {
    if (origins_.offsetOf(game.next - 1)) return game.next - 1;
    for (const Address call : game.calls | std::views::reverse) {
      if (origins_.offsetOf(call - 1)) return call - 1;
    }
    return std::nullopt;
  }

  std::optional<Address> addressOf(const StateSpace& space, StateId state) const {
    const Region& region = space.regionOf(state.group);
    const std::vector<FlowStep>& steps = space.reduction().flows[region.section].steps;
    for (StepId id = region.steps[space.controlOf(state).site]; id != kNoStep;
         id = steps[id].caller) {
      if (origins_.offsetOf(steps[id].address)) return steps[id].address;
    }
    return std::nullopt;
  }

  static Trace playTo(Exploration& exploration, StateId state) {
    return exploration.replayPath(pathTo(exploration.space(), state));
  }

  /// It counts only if the game fails on a `Machine` too.
  void addFailure(const GamePath* path, const WitnessMaker::IsWanted& fails) {
    watch_.spend(kWorkOfWitness);
    Trace trace = witnesses_.traceOf(witnesses_.shorten(movesOf(path), fails));
    const State& game = trace.game.state();
    if (game.signal != Signal::Failed) return;
    const Key key = keyOf(game);
    defects_.failures.emplace(key, Defects::Failure{addressOf(game), std::move(trace)});
  }

  void addTrap(const StateSpace& space, const Trap& trap, const std::function<Trace()>& playThere) {
    const auto [entry, isNew] = defects_.traps.try_emplace(trap.sections);
    if (!isNew) return;
    entry->second.section = space.regionOf(trap.entrance.group).section;
    if (defects_.traps.size() > kMaxTrapsTraced) return;
    watch_.spend(kWorkOfWitness);
    entry->second.trace = playThere();
  }

  /// Searches on from the section that the moves enter last. Returns how many states that took.
  std::size_t examine(const Moves& moves) {
    const State start = witnesses_.stateAfter(moves);
    TextPool texts = start.texts;
    texts.keepEverything();
    StateSpace space(origins_.book().bytecode, exploration_.reduction(), std::move(texts), &start);
    const auto shouldContinue = [&](std::size_t /*states*/) { return !budget_.isInterrupted(); };
    const std::size_t bytes = exploration_.reduction().bytes + (budget_.bytes / 8);
    Explorer(space, {std::min(kStatesPerSuspect, budget_.states), bytes, shouldContinue}).run();

    for (const Trap& trap : findTraps(space, {bytes}, watch_).found) {
      addTrap(space, trap, [&] {
        // If the start is in the trap then so is every state here, and any of them will do.
        const bool startsInside = trap.entrance == StateId();
        const auto willDo = [&](const State& game) {
          // The same handle may stand for different texts in two games.
          if (game.signal != Signal::Section || game.texts.bytes() > 0) return false;
          KeyWriter writer;
          const std::optional<ArrivalId> arrival =
              space.findArrival(game.section, game.slots.data(), writer);
          return arrival && (startsInside || arrival == ArrivalId());
        };
        Trace trace = witnesses_.traceOf(witnesses_.shorten(moves, willDo));
        const StatePath path = pathTo(space, trap.entrance);
        const std::size_t sections = trace.visits.size() + path.size();
        return replay(std::move(trace), inputsAlong(space, path), sections);
      });
    }
    return space.states();
  }

  const Origins& origins_;
  Exploration& exploration_;
  const SearchBudget& budget_;
  WitnessMaker& witnesses_;
  BudgetWatch& watch_;
  Defects& defects_;
};

}  // namespace

Defects findDefects(const Origins& origins, const DeepSearch& search, const SearchBudget& budget,
                    WitnessMaker& witnesses, BudgetWatch& watch) {
  Defects defects;
  DefectFinder finder(origins, search.exhaustive().exploration(), budget, witnesses, watch,
                      defects);
  // A state's share of the budget includes what valuing it would take, and none is valued here.
  const std::size_t spare =
      std::max(search.exhaustive().exploration().spareBytes(), budget.bytes / 4);
  const Explorer::Status status = search.exhaustive().status();
  TrapLimits limits{spare};
  if (status != Explorer::Status::Complete)
    limits.bytesOfAll = status == Explorer::Status::Paused ? kBytesOfCyclesIfGivenUp : budget.bytes;
  const GuidedPlay* play = search.play();
  try {
    finder.addFailuresOf(search.exhaustive().exploration());
    if (play != nullptr) finder.addPlayedFailures(*play);
    const bool isComplete = finder.addExploredTraps(limits);
    if (play != nullptr) finder.addSuspects(*play);
    if (play != nullptr && !budget.isInterrupted()) finder.addStalls(*play);
    if (search.exhaustive().hasSeenEveryGame()) finder.addOverflows(search.input(), spare);
    defects.isComplete = isComplete;
  } catch (const BudgetSpent&) {
    defects.isComplete = false;
  }
  return defects;
}

}  // namespace ff::analysis::deep
