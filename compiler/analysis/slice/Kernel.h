#pragma once

#include <tuple>

#include "compiler/analysis/slice/AbstractValue.h"
#include "compiler/analysis/slice/SiteFields.h"

namespace ff::analysis {

/// Kernels use this opcode to return control to their host. Its operands mean nothing.
inline constexpr Opcode kPause = Opcode::AskText;

using SiteId = std::uint32_t;

/// A needed step of the flow graph, as written in a kernel. The VM pauses for its host at every
/// kind but `Plain`.
struct KernelSite {
  enum class Kind : std::uint8_t {
    Plain,
    Entry,
    Roll,
    Offer,
    Skip,
    Choose,
    AskNumber,
    TypedText,
    Leave,
    Finish,
    /// Only in a relaxation: the reader picks among the states that unknown values allow.
    Fork,
  };

  /// The target of an offer that is known to be disabled.
  static constexpr Address kNowhere = ~Address{0};

  Kind kind = Kind::Plain;
  /// For an offer, its address in the book's code. This and any target among the operands are 0
  /// unless the reduction has probes; a region's `steps` always give them.
  Address origin = 0;
  /// The book's instruction, with its operands as the kernel has them.
  Opcode opcode = Opcode::Jump;
  std::array<std::uint32_t, kMaxOperands> operands{};
  /// In the kernel's code: where to go on, and where an offer, a skip or an action leads.
  Address next = 0;
  Address target = kNowhere;
  /// The call depth, which tells the offers of nested menus apart.
  std::uint32_t depth = 0;
  Word resultCap = 0;
  /// The kernel's cells that are live here, and so make up a state.
  SiteFields fields;
  /// For a roll, perhaps an index into the kernel's `blocks`.
  std::optional<std::uint32_t> block;

  std::strong_ordering operator<=>(const KernelSite& other) const {
    const auto keyOf = [](const KernelSite& site) {
      return std::tie(site.kind, site.origin, site.opcode, site.operands, site.next, site.target,
                      site.depth, site.resultCap, site.block);
    };
    // The fields of a plain site follow from the code and from those of the others.
    const std::strong_ordering order = keyOf(*this) <=> keyOf(other);
    return order != 0 || kind == Kind::Plain ? order : fields <=> other.fields;
  }
  bool operator==(const KernelSite& other) const { return (*this <=> other) == 0; }
};

/// A copy of a kernel's code from a roll to where the totals are dead. It reads few cells and ends
/// in few ways: 2d6 against 2d6 reads SKILL, and its 121 combinations are a hit, a miss or a tie.
/// So it is worth running once for each value of what it reads.
struct RollBlock {
  std::vector<std::uint32_t> code;
  std::vector<SiteId> siteAt;
  /// As in a kernel, but their fields are only the cells that the block touches. The `target` of a
  /// roll is its site in the kernel, and that of a `Leave` is where the kernel's code goes on.
  std::vector<KernelSite> sites;

  auto operator<=>(const RollBlock&) const = default;
};

/// What a relaxation has to know of a site, to run it on values that are unknown.
struct SiteFacts {
  /// These three are as in the site's `FlowStep`.
  std::array<ValueRange, kMaxOperands> ranges;
  SlotRange pointee;
  bool takesIndex = false;
  /// Where a computed jump may lead.
  std::vector<Word> destinations;
  /// The live cells that have been taken out of the site's `fields`.
  SiteFields forgotten;

  std::strong_ordering operator<=>(const SiteFacts&) const = default;
};

/// Code that the VM runs in place of one region of a book: calls are inlined, constants are
/// propagated, and all that cannot change the game is gone. It does not depend on where it is used,
/// so every fight with the same numbers has the same kernel.
struct Kernel {
  std::vector<std::uint32_t> code;
  /// The site that each word of the code belongs to.
  std::vector<SiteId> siteAt;
  /// The first is the entry.
  std::vector<KernelSite> sites;
  /// By site, if the reduction is relaxable.
  std::vector<SiteFacts> facts;
  std::vector<RollBlock> blocks;
  /// Those that its sites' fields are drawn from.
  SiteFields::Cells cells;

  std::strong_ordering operator<=>(const Kernel& other) const {
    return std::tie(code, siteAt, sites, facts, blocks) <=>
           std::tie(other.code, other.siteAt, other.sites, other.facts, other.blocks);
  }
};

}  // namespace ff::analysis
