#pragma once

#include <functional>

#include "compiler/analysis/statespace/DecisionGraph.h"
#include "compiler/analysis/statespace/RelaxedRunCache.h"
#include "compiler/analysis/statespace/Rolls.h"

namespace ff::analysis {

/// Where in a kernel a state is, and why the game has stopped there. Its tag is the first number of
/// the state's key.
struct ControlState {
  enum class Role : std::uint8_t {
    /// The game waits here for dice or an answer, or has just entered the kernel.
    Waiting,
    Leaving,
    Finished,
    Failed,
    /// What comes next cannot be worked out.
    Unknown,
  };

  Role role = Role::Waiting;
  SiteId site = 0;

  static constexpr std::uint32_t kRoles = 8;
  std::uint32_t tag() const { return (site * kRoles) + static_cast<std::uint32_t>(role); }
  static ControlState ofTag(std::uint32_t tag) {
    return {static_cast<Role>(tag % kRoles), tag / kRoles};
  }
};

/// A roll's total, a position in a menu from 0, or a number that the reader gave.
struct Decision {
  SiteId site = 0;
  Word value = 0;
  /// For a menu, the entry at that position.
  KernelOffer offer;
};

/// Writes the key of a state, whose values are in `slots`.
std::string_view writeKey(KeyWriter& writer, const Kernel& kernel, ControlState control,
                          const Word* slots, std::span<const KernelOffer> offers);
/// The reverse of `writeKey`.
ControlState readKey(std::string_view key, const Kernel& kernel, Word* slots,
                     std::vector<KernelOffer>& offers);

/// An edge from a waiting state to the state that has this key.
struct Transition {
  std::string_view key;
  double weight = 0;
  std::span<const Decision> decisions;
  /// About how many instructions it took.
  std::size_t steps = 0;
};

/// Generates successor states: it runs a kernel on the VM with each result of each roll, menu and
/// number question.
class KernelRunner {
 public:
  KernelRunner(const Book& book, const Reduction& reduction, TextPool texts);
  KernelRunner(const KernelRunner&) = delete;
  KernelRunner& operator=(const KernelRunner&) = delete;

  /// Visits each transition from a waiting state. Returns whether the dice or the reader pick one.
  DecisionGraph::Kind forEachTransition(const Kernel& kernel, std::string_view key,
                                        const std::function<void(const Transition&)>& visit);

  /// Whether a menu has been shown in which the offer at this address of the book was enabled.
  bool wasOffered(Address address) const { return wasOffered_[address]; }
  Word slot(Slot slot) const { return state_.slots[slot]; }
  const TextPool& texts() const { return state_.texts; }
  /// Takes in what another runner of the same reduction has seen: its offers and its probes.
  void addObservationsOf(const KernelRunner& other);

  /// What has been done beside the transitions, as a number of them that would take as long.
  std::size_t work() const {
    constexpr std::size_t kStepsPerTransition = 10;
    return rolls_.combinationsRun() + (relaxed_ ? relaxed_->steps() / kStepsPerTransition : 0);
  }
  /// An estimate of the memory that its caches use.
  std::size_t bytes() const { return rolls_.bytes() + (relaxed_ ? relaxed_->bytes() : 0); }

 private:
  void noteOffered(Address offer);
  void restore(std::string_view key);
  std::string_view keyAt(ControlState control);
  void arrive(ControlState::Role role, SiteId site, double weight);
  void runFrom(Address address, double weight);
  /// Returns the address to continue at, or `kNowhere` if the transition has ended.
  Address handlePause(SiteId id, double weight);
  ControlState::Role roleAt(SiteId id) const;
  bool canMergeRoll(SiteId id);
  void fail(SiteId id, double weight);

  void runRelaxed(Address address, double weight);
  void fork(std::string_view key);
  void passTypedText(SiteId id);
  bool skipsUnknownQuestion(SiteId id, double weight);
  void decide(const std::string& key, Decision decision, double weight);
  void roll(SiteId id, double weight);
  bool rollByBlock(const KernelSite& site, const std::string& key, double weight);
  void choose(SiteId id);
  void askNumber(SiteId id);
  std::size_t firstOfferOf(const KernelSite& menu) const;

  const Book& book_;
  Slot loopFlag_;
  const std::vector<ValueRange>& windows_;
  State state_;
  Narration narration_;
  Rolls rolls_{book_, state_};
  const std::vector<Slot>& observed_;
  std::vector<bool> wasOffered_;
  std::vector<Address> offered_;
  int endlessLoops_ = 0;

  // For the current call of `forEachTransition`.
  const Kernel* kernel_ = nullptr;
  const std::function<void(const Transition&)>* visit_ = nullptr;
  std::vector<KernelOffer> offers_;
  std::vector<Decision> decisions_;
  /// The number of combinations of the rolls merged into this transition so far.
  std::size_t branches_ = 1;
  KeyWriter writer_;

  // For a relaxation.
  std::optional<RelaxedRunCache> relaxed_;
  /// The reader picks among the current transitions, so a fork needs no state of its own.
  bool isChoosing_ = false;
};

}  // namespace ff::analysis
