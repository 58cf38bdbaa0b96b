#pragma once

#include "compiler/analysis/solve/strategy/Guide.h"

namespace ff::analysis {

/// A state of a `PlayGraph`.
struct Position {
  /// Stands for a region and the values of its context.
  std::uint32_t context = 0;
  NodeId node = 0;

  bool operator==(const Position&) const = default;
};

/// A way on from a position.
struct Move {
  Position to;
  /// Its chance, if the dice pick.
  double weight = 0;
  /// The upper bound where it leads.
  double upper = 0;
  /// The reader's answer, if the reader picks.
  Decision decision;
  /// The product of the guides' bounds there, which tells apart moves that tie in the lowest one.
  double promise = 0;
  /// An earlier answer leads to the same place.
  bool isDuplicate = false;
  /// It leaves for a region that has fewer links between it and the goal.
  bool isNearerGoal = false;
};

/// What can happen next at a position.
struct Outlook {
  bool isChoice = false;
  /// There are none if the game is over.
  std::vector<Move> moves;
  /// The upper bound that follows from the moves' own. Where it is below the position's, the
  /// relaxation has counted on something that the book does not allow.
  double upper = 0;
};

/// The states of a book that a strategy comes to, each with an upper bound on its chance. They are
/// made as play finds them.
class PlayGraph {
 public:
  /// A position, with the values of its live cells in their slots.
  struct Unpacked {
    RegionId region = 0;
    ControlState control;
    std::vector<Word> slots;
    std::vector<KernelOffer> offers;
  };

  static constexpr std::size_t kMaxGuides = 2;
  using Guides = absl::InlinedVector<std::shared_ptr<Guide>, kMaxGuides>;

  /// The references must outlive it. A state's upper bound is the lowest that a guide gives, and 1
  /// if there is none.
  PlayGraph(const Book& book, Exploration& whole, const Goal& goal, Guides guides);

  const Reduction& reduction() const { return reduction_; }
  const Guides& guides() const { return guides_; }
  KernelRunner& runner() { return runner_; }
  RegionId regionOf(Position at) const { return contexts_[at.context].region; }
  const Region& regionAt(Position at) const { return reduction_.regions[regionOf(at)]; }
  const KernelSite& siteAt(Position at) const {
    return reduction_.kernels[kernelOf(at)].sites[controlOf(at).site];
  }
  ControlState controlOf(Position at) const { return graphOf(at).nodes[at.node].control; }
  /// It is valid until the next non-const call.
  std::string_view keyOf(Position at) const { return graphOf(at).keys[at.node]; }
  /// The most instructions that a transition of its kernel has taken.
  std::size_t mostStepsAt(Position at) const { return graphOf(at).mostSteps; }
  bool entersSection(Position at) const;
  /// Whether play can come back to a region once it has reached another.
  bool canReturn(RegionId to, RegionId from) const {
    return components_.indexOf(to) == components_.indexOf(from);
  }

  Position start() { return pack(kSetup, {}, reduction_.slots.data(), {}); }
  Position pack(RegionId region, ControlState control, const Word* slots,
                std::span<const KernelOffer> offers);
  /// The result is valid until the next non-const call.
  const Unpacked& unpack(Position at);

  /// The same state in a guide, as a context and a node of its `UpperBounds`.
  std::pair<std::uint32_t, NodeId> relaxed(Position at, std::size_t guide);
  double upperAt(Position at) { return moveTo(at).upper; }
  void lookAhead(Position at, Outlook& outlook);

  /// How much code it has run so far, in about as many instructions.
  std::uint64_t work() const { return work_; }
  /// It counts what `clear` would free, and so not the guides themselves.
  std::size_t bytes() const;
  /// Frees the memory. No earlier position is valid any more.
  void clear();

 private:
  static constexpr NodeId kNotYet = ~NodeId{0};

  struct Context {
    RegionId region = 0;
    std::array<UpperBounds::ContextId, kMaxGuides> relaxed{};
  };
  struct Edge {
    NodeId target = 0;
    Decision decision;
    bool isDuplicate = false;
    double weight = 0;
  };
  struct Node {
    ControlState control;
    std::array<NodeId, kMaxGuides> relaxed = {kNotYet, kNotYet};
    std::uint32_t firstEdge = kNotYet;
    std::uint32_t edges = 0;
    bool isChoice = false;
  };
  /// What the regions of one kernel share.
  struct Graph {
    KeyTable keys;
    std::vector<Node> nodes;
    std::vector<Edge> edges;
    std::size_t mostSteps = 0;
  };

  KernelId kernelOf(Position at) const { return reduction_.regions[regionOf(at)].kernel; }
  const Graph& graphOf(Position at) const { return graphs_[kernelOf(at)]; }
  NodeId intern(Graph& graph, std::string_view key);
  void expand(KernelId kernel, NodeId node);
  Position enterNext(Position leaving);
  Move moveTo(Position to);
  bool leavesTowardsGoal(Position at) const;

  const Reduction& reduction_;
  const Goal& goal_;
  Guides guides_;
  std::vector<std::optional<std::uint32_t>> distances_;
  StrongComponents components_;
  KernelRunner runner_;
  /// By kernel.
  std::vector<Graph> graphs_;
  KeyTable contextKeys_;
  std::vector<Context> contexts_;
  /// Where a leaving position leads.
  absl::flat_hash_map<std::pair<std::uint32_t, NodeId>, Position> entered_;
  std::uint64_t work_ = 0;
  std::size_t bytes_ = 0;
  Unpacked unpacked_;
  KeyWriter writer_;
  absl::flat_hash_map<NodeId, std::size_t> edgesByTarget_;
};

}  // namespace ff::analysis
