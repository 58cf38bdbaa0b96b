#pragma once

#include "compiler/analysis/statespace/RelaxedInterpreter.h"
#include "compiler/analysis/statespace/Segment.h"

namespace ff::analysis {

/// A `RelaxedInterpreter` that runs each segment of code once for each value of what it reads. A
/// shop is then worked through once, and not once for each SKILL and LUCK of the hero.
class RelaxedRunCache {
 public:
  /// It works on these slots and offers, which must outlive it.
  RelaxedRunCache(const Book& book, const Reduction& reduction, State& state,
                  std::vector<KernelOffer>& offers);

  /// Whether the code from here to the next pauses may read a value that is unknown.
  bool readsUnknown(const Kernel& kernel, Address address);

  /// These are as for a `RelaxedInterpreter`.
  bool run(const Kernel& kernel, Address address, const std::function<void(SiteId)>& onPause);
  bool wasStraight() const { return wasStraight_; }
  std::uint64_t steps() const { return interpreter_.steps(); }
  std::size_t bytes() const { return bytes_ + bytesOfPlans_ + interpreter_.bytes(); }

 private:
  struct Plan {
    std::uint32_t id = 0;
    Segment segment;
    /// By the site of a pause: the slots of its state that the segment touches.
    absl::flat_hash_map<SiteId, std::vector<Slot>> outputs;
  };
  struct Run {
    /// A range of `pauses_`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool isWhole = false;
    bool wasStraight = false;
    bool startsLoop = false;
  };

  Plan& planFor(const Kernel& kernel, Address address);
  static const std::vector<Slot>& outputsAt(Plan& plan, const Kernel& kernel, SiteId site);
  Run record(Plan& plan, const Kernel& kernel, Address address,
             const std::function<void(SiteId)>& onPause);
  void replay(Plan& plan, const Run& run, const std::function<void(SiteId)>& onPause);

  const Book& book_;
  const Reduction& reduction_;
  std::vector<Word>& slots_;
  std::vector<KernelOffer>& offers_;
  RelaxedInterpreter interpreter_;
  /// By the address of a word of code.
  absl::flat_hash_map<const std::uint32_t*, Plan> plans_;

  /// Each key is a plan's id, its inputs and the offers so far. Its id is an index into `runs_`.
  KeyTable starts_;
  std::vector<Run> runs_;
  /// For each pause of each run: its site, its outputs, the number of its offers, and those.
  std::vector<Word> pauses_;
  std::size_t bytes_ = 0;
  std::size_t bytesOfPlans_ = 0;
  KeyWriter writer_;
  bool wasStraight_ = false;
};

}  // namespace ff::analysis
