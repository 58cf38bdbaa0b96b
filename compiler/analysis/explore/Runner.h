#pragma once

#include <functional>
#include <map>

#include "compiler/analysis/explore/Graph.h"
#include "compiler/analysis/explore/Keys.h"
#include "compiler/analysis/reduce/Reduction.h"
#include "compiler/odds/DiceOdds.h"
#include "vm/State.h"

namespace ff::analysis {

/// What a key stands for. Its first number holds this and a site.
struct Spot {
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
  static Spot ofTag(std::uint32_t tag) { return {static_cast<Role>(tag % kRoles), tag / kRoles}; }
};

/// A roll's total, a position in a menu from 0, or a number that the reader gave.
struct Decision {
  SiteId site = 0;
  Word value = 0;
};

/// One way in which a game goes on from a waiting state to the next state.
struct Move {
  std::string_view key;
  double weight = 0;
  std::span<const Decision> decisions;
};

/// Runs kernels on the VM, and answers each roll and menu in every way.
class Runner {
 public:
  Runner(const Book& book, const Reduction& reduction, TextPool texts);

  /// Visits each move from a waiting state, and says who decides between them.
  Graph::Kind forEachMove(const Kernel& kernel, std::string_view key,
                          const std::function<void(const Move&)>& visit);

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
  std::string_view keyAt(Spot spot);
  void arrive(Spot::Role role, SiteId site, double weight);
  void runFrom(Address address, double weight);
  /// Gives where to go on, which is nowhere if the move has ended.
  Address handlePause(SiteId id, double weight);
  void fail(SiteId id, double weight);
  void decide(const std::string& key, Decision decision, double weight);
  void roll(SiteId id, double weight);
  void choose(SiteId id);
  void askNumber(SiteId id);
  std::size_t firstOfferOf(const Site& menu) const;
  const RollOdds& oddsAt(const Site& site);

  const Book& book_;
  Slot loopFlag_;
  State state_;
  Narration narration_;
  std::map<std::tuple<Opcode, Word, Word, Word, Word>, RollOdds> odds_;
  std::vector<bool> wasOffered_;
  int endlessLoops_ = 0;

  // Of the moves at hand.
  const Kernel* kernel_ = nullptr;
  const std::function<void(const Move&)>* visit_ = nullptr;
  std::vector<Offer> offers_;
  std::vector<Decision> decisions_;
  /// How many ways the rolls so far could have gone.
  std::size_t ways_ = 1;
  KeyWriter writer_;
};

}  // namespace ff::analysis
