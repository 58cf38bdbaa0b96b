#pragma once

#include <deque>

#include "compiler/analysis/slice/Jobs.h"
#include "compiler/analysis/statespace/KernelGraph.h"

namespace ff::analysis {

/// Expands kernels' graphs on a queue's threads. Any thread may work out the transitions of a
/// batch of nodes, while the caller's adds those of earlier batches to the graphs, in order.
class ParallelExpander {
 public:
  /// The arguments must outlive it. `runner` lends its texts, and is told what the batches observe.
  ParallelExpander(const Book& book, const Reduction& reduction, std::vector<KernelGraph>& graphs,
                   KernelRunner& runner)
      : book_(book), reduction_(reduction), graphs_(graphs), runner_(runner) {}

  /// Expands the waiting nodes of these kernels, and all that they lead to. It uses about
  /// `allowance` at most, and adds about `maxNodes` to a kernel at most. What it adds does not
  /// depend on the threads. It may throw `BudgetSpent`.
  void expand(std::span<const KernelId> kernels, SearchUsage allowance, std::size_t maxNodes,
              JobQueue& queue);

  SearchUsage usage() const { return usage_; }

 private:
  /// How far the expansion of a kernel has come.
  struct Frontier {
    KernelId kernel = 0;
    /// The first node that has not been considered for a batch.
    NodeId next = 0;
    std::size_t maxNodes = 0;
  };
  /// It has one batch at a time. Batches are always dealt out alike, so what its caches hold, and
  /// what it counts, does not depend on the threads.
  struct alignas(kCacheLineBytes) Lane {
    Lane(const Book& book, const Reduction& reduction, const TextPool& texts)
        : expander(book, reduction, texts) {}

    GraphExpander expander;
    /// As it was after the last batch.
    SearchUsage usage;
    /// That of its batch, if it has one.
    const Frontier* frontier = nullptr;
  };

  /// False if there is nothing for the lane to do.
  bool takeBatch(std::size_t lane, std::span<Frontier> frontiers);
  void endBatch(Lane& lane, const SearchUsage& limit);

  const Book& book_;
  const Reduction& reduction_;
  std::vector<KernelGraph>& graphs_;
  KernelRunner& runner_;
  std::deque<Lane> lanes_;
  SearchUsage usage_;
};

}  // namespace ff::analysis
