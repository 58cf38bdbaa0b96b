#include "compiler/analysis/playtest/optimiser/Menus.h"

#include <ranges>
#include <set>

namespace ff::playtest {
namespace {

bool isNested(const Instruction& exit) {
  return exit.operation == Operation::TakeNested ||
         (exit.operation == Operation::JumpIfNoOffer && exit.operands[0] > 0);
}

/// Whether offers may be waiting when a game leaves the block for this successor.
bool leavesOffers(const Block& block, std::size_t side, bool hasOffersAtEntry) {
  const Instruction& exit = block.exit();
  const bool endsMenu =
      exit.flow() == ControlFlow::Choose || (exit.flow() == ControlFlow::Skip && side == 1);
  if (endsMenu && !isNested(exit)) return false;
  return hasOffersAtEntry ||
         std::ranges::count(block.instructions, Operation::OfferOne, &Instruction::operation) > 0;
}

class MenuFuser {
 public:
  MenuFuser(Program& program, Graph& graph)
      : program_(program),
        graph_(graph),
        waysIn_(graph.size()),
        no_(program.constant(0)),
        yes_(program.constant(1)) {
    while (spreadOffers()) continue;
  }

  void run() {
    for (BlockId id = 0; id < graph_.size(); ++id) {
      if (graph_[id].exit().operation == Operation::TakeOffer) fuse(graph_[id], sitesOf(id));
    }
    for (Block& block : graph_) {
      std::erase_if(block.instructions, [](const Instruction& each) {
        return !each.hasEffect && infoOf(each.operation).effect() == SideEffect::Offers;
      });
    }
  }

 private:
  /// An `OfferOne`, and whether every game that gets to its menu has it, enabled.
  struct Site {
    Instruction* offer = nullptr;
    bool isFixed = false;
  };
  using Sites = std::vector<Site>;

  struct WaysIn {
    /// The blocks from which a game may bring offers.
    std::vector<BlockId> withOffers;
    bool hasOthers = false;
  };

  /// True if they have gone round a loop, and so may spread further.
  bool spreadOffers() {
    bool isStale = false;
    for (BlockId id = 0; id < graph_.size(); ++id) {
      for (std::size_t side = 0; const BlockId next : graph_[id].successors) {
        std::vector<BlockId>& sources = waysIn_[next].withOffers;
        if (!leavesOffers(graph_[id], side++, !waysIn_[id].withOffers.empty())) {
          waysIn_[next].hasOthers = true;
          continue;
        }
        isStale |= next <= id && sources.empty();
        sources.push_back(id);
      }
    }
    return isStale;
  }

  /// The offers of the menu that this block asks, in order. None if they are made in a loop, or
  /// around another menu.
  Sites sitesOf(BlockId menu) {
    Sites sites;
    bool canBeFixed = true;
    for (std::set<BlockId, std::greater<>> open = {menu}; !open.empty();) {
      const BlockId id = open.extract(open.begin()).value();
      Block& block = graph_[id];
      const auto& [withOffers, hasOthers] = waysIn_[id];
      const auto goesBack = [&](BlockId source) { return source >= id; };
      if (isNested(block.exit()) || std::ranges::any_of(withOffers, goesBack)) return {};
      // That test must see every offer before it.
      canBeFixed &= block.exit().operation != Operation::JumpIfNoOffer;
      addSites(block, canBeFixed && open.empty(), sites);
      canBeFixed &= !hasOthers;
      open.insert(withOffers.begin(), withOffers.end());
    }
    std::ranges::reverse(sites);
    return sites;
  }

  void addSites(Block& block, bool isOnEveryPath, Sites& sites) const {
    for (Instruction& each : block.instructions | std::views::reverse) {
      if (each.operation == Operation::OfferOne)
        sites.push_back({&each, isOnEveryPath && each.operands[1] == yes_});
    }
  }

  void fuse(Block& block, const Sites& sites) {
    const auto carriesConstant = [&](Site site) {
      return program_.isConstant(site.offer->operands[2]);
    };
    const auto isPlain = [&](Site site) {
      return site.isFixed && site.offer->operands[2] == no_ &&
             !program_.offers[site.offer->operands[0]].isAction;
    };
    if (sites.empty() || !std::ranges::all_of(sites, carriesConstant)) return;
    const bool varies = !std::ranges::all_of(sites, isPlain);
    if (varies && sites.size() > kMaxMarkedOffers) return;

    const Slot answer = block.exit().operands[0];
    const std::uint32_t first = renumber(block, sites);
    if (varies) {
      block.instructions.back() = writeMarks(sites, answer, first);
    } else {
      for (const Site site : sites) site.offer->hasEffect = false;
      const auto count = static_cast<std::uint32_t>(sites.size());
      block.instructions.back() = {Operation::Menu, true, {answer, first, count}};
    }
  }

  /// Gives the offers new, consecutive numbers, and each a successor. Returns the first number.
  std::uint32_t renumber(Block& block, const Sites& sites) {
    const auto first = static_cast<std::uint32_t>(program_.offers.size());
    const auto bodies = std::exchange(block.successors, {});
    for (const Site site : sites) {
      Offer offer = program_.offers[site.offer->operands[0]];
      offer.carried = program_.image()[site.offer->operands[2]];
      block.successors.push_back(bodies[offer.successor]);
      program_.offers.push_back(offer);
    }
    return first;
  }

  /// Returns the instruction that asks.
  Instruction writeMarks(const Sites& sites, Slot answer, std::uint32_t first) {
    std::uint32_t fixed = 0;
    std::uint32_t choices = 0;
    for (std::uint32_t place = 0; const auto [offer, isFixed] : sites) {
      const std::uint32_t mark = 1U << place;
      fixed |= isFixed ? mark : 0;
      choices |= program_.offers[first + place++].isAction ? 0 : mark;
      const Slot isEnabled = offer->operands[1];
      *offer = isEnabled == yes_ ? Instruction{Operation::Mark, !isFixed, {mark}}
                                 : Instruction{Operation::MarkEnabled, true, {mark, isEnabled}};
    }
    return {Operation::TakeMarked, true, {answer, first, fixed, choices}};
  }

  Program& program_;
  Graph& graph_;
  /// By block.
  std::vector<WaysIn> waysIn_;
  Slot no_;
  Slot yes_;
};

}  // namespace

void fuseMenus(Program& program, Graph& graph) { MenuFuser(program, graph).run(); }

}  // namespace ff::playtest
