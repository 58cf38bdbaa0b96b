#include "compiler/analysis/solve/strategy/Blame.h"

#include <algorithm>

namespace ff::analysis {
namespace {

constexpr std::size_t kShortfallsTried = 300;
/// Trying one takes whole games.
constexpr std::size_t kStallsTried = 6;
constexpr std::uint64_t kGamesFromStall = 6;
/// What all the cells at hand share, if no one of them makes a shortfall good.
constexpr double kShareOfSuspects = 0.2;

constexpr std::size_t kConcessionsTried = 30;
constexpr std::size_t kMaxCellsBlamedAlike = 3;
constexpr int kMaxConcessionsInRow = 4;

bool isStall(const Shortfall& shortfall) { return shortfall.kind == Shortfall::Kind::Stall; }

/// By cell: the fraction of a shortfall that another value would have made good.
using Shares = std::map<Slot, double>;

class Blamer {
 public:
  Blamer(PlayGraph& graph, Strategy& strategy, const Abstraction& odds, const Abstraction& gates,
         const SeenValues& seen)
      : graph_(graph),
        strategy_(strategy),
        odds_(odds),
        gates_(gates),
        seen_(seen),
        cellsOfFights_(graph.reduction().cellsOfDiceLoops) {}

  void add(const Shortfall& shortfall, Blame& blame) {
    const double upper = graph_.upperAt(shortfall.at);
    const double value = valueAt(shortfall.at, isStall(shortfall));
    if (upper - value <= kLeastShortfall) return;
    const KernelId kernel = graph_.reduction().regions[graph_.regionOf(shortfall.at)].kernel;
    if (odds_.coarseKernels.contains(kernel)) blame.loops[kernel] += shortfall.amount;

    const Shares shares = sharesOf(shortfall, upper, value);
    const bool isOutright = isStall(shortfall) || value <= kLeastShortfall;
    const bool isGate = isOutright && std::ranges::none_of(shares, [&](auto share) {
                          return std::ranges::binary_search(cellsOfFights_, share.first);
                        });
    for (const auto& [cell, share] : shares) {
      (isGate ? blame.forGates : blame.forOdds)[cell] += share * shortfall.amount;
      blame.places[cell][graph_.regionOf(shortfall.at)] += share * shortfall.amount;
    }
  }

 private:
  Shares sharesOf(const Shortfall& shortfall, double upper, double value) {
    const PlayGraph::Unpacked state = graph_.unpack(shortfall.at);
    const bool playsOn = isStall(shortfall);
    const std::vector<Slot> suspects =
        playsOn ? suspectsOfStall(shortfall.at, state) : suspectsAt(state);
    Shares shares = sharesMadeGood(state, suspects, {value, upper}, playsOn);
    if (!playsOn && value <= kLeastShortfall && shares.size() > kMaxCellsBlamedAlike)
      return narrowed(state, shares, upper);
    if (!shares.empty()) return shares;
    for (const Slot cell : suspects)
      shares[cell] = kShareOfSuspects / static_cast<double>(suspects.size());
    return shares;
  }

  /// `range` goes from the value that the state has to the bound that it should have.
  Shares sharesMadeGood(PlayGraph::Unpacked state, const std::vector<Slot>& suspects,
                        ChanceBounds range, bool playsOn) {
    Shares shares;
    double most = 0;
    for (const Slot cell : suspects) {
      const Word original = state.slots[cell];
      double best = range.low;
      for (const Word other : seen_.alternativesTo(cell, original)) {
        state.slots[cell] = other;
        const Position changed =
            graph_.pack(state.region, state.control, state.slots.data(), state.offers);
        best = std::max(best, valueAt(changed, playsOn));
      }
      state.slots[cell] = original;
      if (best - range.low <= kLeastShortfall) continue;
      shares[cell] = std::min((best - range.low) / (range.high - range.low), 1.0);
      most = std::max(most, shares[cell]);
    }
    // One change does not end a circle, though it may show which cell keeps it going.
    for (auto& [cell, share] : shares) share /= playsOn ? most : 1;
    return shares;
  }

  /// When a hub has run out of errands, to have any one of them back would put off the loss.
  /// Playing on shows which would avert it.
  Shares narrowed(const PlayGraph::Unpacked& state, const Shares& shares, double upper) {
    std::vector<Slot> cells;
    cells.reserve(shares.size());
    for (const auto& [cell, share] : shares) cells.push_back(cell);
    if (!narrowed_.contains(cells) && narrowed_.size() < kStallsTried)
      narrowed_[cells] = sharesMadeGood(state, cells, {0, upper}, true);
    const auto found = narrowed_.find(cells);
    return found != narrowed_.end() && !found->second.empty() ? found->second : shares;
  }

  /// The next step reads only the kernel's own cells. But the two guides can also disagree about a
  /// cell that only one of them knows.
  std::vector<Slot> suspectsAt(const PlayGraph::Unpacked& state) const {
    std::vector<Slot> cells = liveCellsOf(state);
    const std::set<Slot> own = ownCellsOf(state.region, state.control.site);
    std::erase_if(cells, [&](Slot cell) {
      return isKnownToOdds(state, cell) || !(own.contains(cell) || gates_.keeps(cell));
    });
    return cells;
  }

  /// Play goes round in circles for something that a relaxation can get there again and again. So
  /// the suspects are the cells that the circle touches, and first those that no guide knows.
  std::vector<Slot> suspectsOfStall(Position at, const PlayGraph::Unpacked& state) {
    std::set<RegionId> circle;
    for (const Position each : playTrial(graph_, strategy_, at, Generator(0)).positions)
      circle.insert(graph_.regionOf(each));
    std::set<Slot> touched;
    for (const RegionId region : circle) {
      for (SiteId site = 0; site < graph_.reduction().regions[region].steps.size(); ++site)
        touched.merge(ownCellsOf(region, site));
    }
    std::vector<Slot> cells = liveCellsOf(state);
    std::erase_if(cells, [&](Slot cell) { return isKnownToOdds(state, cell); });
    std::vector<Slot> likely;
    std::ranges::copy_if(cells, std::back_inserter(likely),
                         [&](Slot cell) { return touched.contains(cell) && !gates_.keeps(cell); });
    return likely.empty() ? cells : likely;
  }

  std::set<Slot> ownCellsOf(RegionId region, SiteId site) const {
    const Reduction& reduction = graph_.reduction();
    std::set<Slot> cells;
    for (const StateField& field :
         reduction.kernels[reduction.regions[region].kernel].sites[site].fields)
      cells.insert(field.slots.begin);
    return cells;
  }

  std::vector<Slot> liveCellsOf(const PlayGraph::Unpacked& state) const {
    const std::set<Slot> own = ownCellsOf(state.region, state.control.site);
    std::vector<Slot> cells(own.begin(), own.end());
    for (const StateField& field : graph_.reduction().regions[state.region].context)
      cells.push_back(field.slots.begin);
    return cells;
  }

  bool isKnownToOdds(const PlayGraph::Unpacked& state, Slot cell) const {
    const auto window = odds_.precision.find(cell);
    return odds_.isInScope(cell, state.region) &&
           (window != odds_.precision.end() ? window->second : kUsualWindow)
               .holds(state.slots[cell]);
  }

  double valueAt(Position at, bool playsOn) {
    if (!playsOn) {
      graph_.lookAhead(at, outlook_);
      return outlook_.upper;
    }
    double total = 0;
    for (std::uint64_t game = 0; game < kGamesFromStall; ++game)
      total += playTrial(graph_, strategy_, at, Generator(game)).value;
    return total / kGamesFromStall;
  }

  PlayGraph& graph_;
  Strategy& strategy_;
  const Abstraction& odds_;
  const Abstraction& gates_;
  const SeenValues& seen_;
  const std::vector<Slot>& cellsOfFights_;
  Outlook outlook_;
  std::map<std::vector<Slot>, Shares> narrowed_;
};

/// At most `count` of them, each as often as its amount deserves, with the amounts that they stand
/// for. This is systematic sampling.
std::vector<Shortfall> sampleOf(std::span<const Shortfall> all, std::size_t count) {
  if (all.size() <= count) return {all.begin(), all.end()};
  double stride = 0;
  for (const Shortfall& each : all) stride += each.amount / static_cast<double>(count);
  std::vector<Shortfall> sample;
  double passed = stride / 2;
  for (const Shortfall& each : all) {
    passed += each.amount;
    if (passed < stride) continue;
    const double strides = std::floor(passed / stride);
    sample.push_back({each.at, strides * stride, each.kind});
    passed -= strides * stride;
  }
  return sample;
}

std::vector<Shortfall> sampleOf(std::vector<Shortfall> all, Shortfall::Kind kind,
                                std::size_t count) {
  std::erase_if(all, [&](const Shortfall& each) { return each.kind != kind; });
  return sampleOf(all, count);
}

/// A concession hides what the guides have wrong. A game that does not make it shows that, and its
/// shortfalls take the concession's place.
void replaceConcessions(PlayGraph& graph, Strategy& strategy, std::vector<Shortfall>& shortfalls,
                        const SearchBudget& budget) {
  std::uint64_t seed = 0;
  for (int round = 0; round < kMaxConcessionsInRow && !budget.isSpent(); ++round) {
    const std::vector<Shortfall> conceded =
        sampleOf(shortfalls, Shortfall::Kind::Concession, kConcessionsTried);
    std::erase_if(shortfalls, [](auto& each) { return each.kind == Shortfall::Kind::Concession; });
    for (const Shortfall& each : conceded) {
      const TrialGame game = playTrial(graph, strategy, each.at, Generator(seed++));
      double total = 0;
      for (const Shortfall& later : game.shortfalls) total += later.amount;
      for (Shortfall later : game.shortfalls) {
        later.amount *= each.amount / total;
        shortfalls.push_back(later);
      }
    }
  }
}

}  // namespace

Blame blame(PlayGraph& graph, Strategy& strategy, const Abstraction& odds, const Abstraction& gates,
            const SeenValues& seen, std::vector<Shortfall> shortfalls, const SearchBudget& budget) {
  replaceConcessions(graph, strategy, shortfalls, budget);
  Blamer blamer(graph, strategy, odds, gates, seen);
  Blame result;
  for (const auto& sample : {sampleOf(shortfalls, Shortfall::Kind::Drop, kShortfallsTried),
                             sampleOf(shortfalls, Shortfall::Kind::Stall, kStallsTried)}) {
    for (const Shortfall& each : sample) {
      if (budget.isSpent()) return result;
      blamer.add(each, result);
    }
  }
  return result;
}

}  // namespace ff::analysis
