#pragma once

#include <functional>
#include <map>

#include "compiler/analysis/dice/DiceOdds.h"
#include "compiler/analysis/slice/Reduction.h"
#include "compiler/analysis/statespace/DecisionGraph.h"
#include "compiler/analysis/statespace/KeyTable.h"
#include "vm/State.h"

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
};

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

  /// Visits each transition from a waiting state. Returns whether the dice or the reader pick one.
  DecisionGraph::Kind forEachTransition(const Kernel& kernel, std::string_view key,
                                        const std::function<void(const Transition&)>& visit);

  /// Whether a menu has been shown in which the offer at this address of the book was enabled.
  bool wasOffered(Address address) const { return wasOffered_[address]; }
  Word slot(Slot slot) const { return state_.slots[slot]; }

 private:
  struct Offer {
    SiteId site = 0;
    Word carried = 0;
    bool isEnabled = true;
  };

  void restore(std::string_view key);
  std::string_view keyAt(ControlState control);
  void arrive(ControlState::Role role, SiteId site, double weight);
  void runFrom(Address address, double weight);
  /// Returns the address to continue at, or `kNowhere` if the transition has ended.
  Address handlePause(SiteId id, double weight);
  void fail(SiteId id, double weight);
  void decide(const std::string& key, Decision decision, double weight);
  void roll(SiteId id, double weight);
  void choose(SiteId id);
  void askNumber(SiteId id);
  std::size_t firstOfferOf(const KernelSite& menu) const;
  const RollOdds& oddsAt(const KernelSite& site);

  const Book& book_;
  Slot loopFlag_;
  State state_;
  Narration narration_;
  std::map<std::tuple<Opcode, Word, Word, Word, Word>, RollOdds> odds_;
  std::vector<bool> wasOffered_;
  int endlessLoops_ = 0;

  // For the current call of `forEachTransition`.
  const Kernel* kernel_ = nullptr;
  const std::function<void(const Transition&)>* visit_ = nullptr;
  std::vector<Offer> offers_;
  std::vector<Decision> decisions_;
  /// The number of combinations of the rolls merged into this transition so far.
  std::size_t branches_ = 1;
  KeyWriter writer_;
};

}  // namespace ff::analysis
