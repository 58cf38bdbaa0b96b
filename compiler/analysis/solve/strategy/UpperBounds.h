#pragma once

#include "compiler/analysis/solve/ValueFunction.h"

namespace ff::analysis {

/// An upper bound on the chance of winning from any state of a book, which is the chance from the
/// same state in a relaxation. Within a region it is worked out when it is first asked for.
///
/// A search of the book itself can stand in for the relaxation. It gives the chance that it has
/// proved, so that play is not drawn to the states that it knows nothing of. Nothing is added to
/// such a search, so threads may share it, each with bounds of its own. Only one of them may call
/// `mayWinAfter`.
class UpperBounds {
 public:
  /// A region, with the values of its context that the relaxation keeps.
  using ContextId = std::uint32_t;

  /// The arguments must outlive it. It adds nodes to the relaxation's kernels, so `values` then
  /// serves only for arrivals.
  UpperBounds(Exploration& relaxation, const Goal& goal, const ValueFunction& values);

  bool isOfRelaxation() const { return !reduction_.windows.empty(); }

  /// These two take the values of a state of the book.
  ContextId contextOf(RegionId region, const Word* slots);
  NodeId nodeOf(KernelId kernel, ControlState control, const Word* slots,
                std::span<const KernelOffer> offers);

  double at(ContextId context, NodeId node) {
    if (node == kUnlisted) return 0;
    const double* known = bounds_[context].find(node);
    return known != nullptr ? *known : workOut(context, node, 0);
  }

  /// False only if no game is won after taking one of these offers, wherever the region makes it.
  /// The states that it looks at are taken from `workLeft`.
  bool mayWinAfter(RegionId region, const std::function<bool(const KernelOffer&)>& isWanted,
                   std::size_t& workLeft);

  /// An estimate of the memory that `clear` would free.
  std::size_t bytes() const { return bytes_; }
  /// Forgets the contexts, and the bounds that have been worked out in them.
  void clear();

 private:
  /// A state that a search of the book itself has not come to.
  static constexpr NodeId kUnlisted = ~NodeId{0};

  NodeId nodeWith(KernelId kernel, std::string_view key);
  const Word* projected(const StateFields& fields, const Word* slots);
  double workOut(ContextId context, NodeId root, int depth);
  std::optional<double> walk(ContextId context, KernelId kernel, NodeId node, int depth,
                             int edgesLeft);
  double solvePart(ContextId context, KernelId kernel, NodeId root, int depth);
  double atLeaf(ContextId context, NodeId node, int depth);
  double boundOf(ChanceBounds chance) const { return isOfRelaxation() ? chance.high : chance.low; }
  RegionId regionOf(ContextId context) const { return KeyReader(contexts_[context]).take(); }

  StateSpace& space_;
  const Reduction& reduction_;
  const Goal& goal_;
  const ValueFunction& values_;
  std::vector<std::optional<std::uint32_t>> distances_;
  std::size_t lastTransition_;
  /// By kernel: whether a walk has gone on too long, as it does in a cycle.
  std::vector<bool> isTooDeep_;
  KeyTable contexts_;
  /// By context: the search's group, if it has one.
  std::vector<std::optional<GroupId>> groups_;
  StateSpace::Cursor cursor_;
  /// By context and node.
  std::deque<IdMap<double, -1.0>> bounds_;
  std::size_t bytes_ = 0;
  std::vector<Word> slots_;
  std::vector<KernelOffer> offers_;
  KeyWriter writer_;
};

}  // namespace ff::analysis
