#pragma once

#include "compiler/analysis/reduce/Bytecode.h"

namespace ff::analysis {

/// Slots that tell states apart, and the value from which up they no longer do.
struct Field {
  Run slots;
  Word cap = 0;

  auto operator<=>(const Field&) const = default;
};
using Fields = std::vector<Field>;

/// Any question hands control to the host, and this one asks nothing of it.
inline constexpr Opcode kPause = Opcode::AskText;

using SiteId = std::uint32_t;

/// A needed step, as it stands in a kernel. At all but a `Plain` one the VM pauses for its host.
struct Site {
  enum class Kind : std::uint8_t {
    Plain,
    Entry,
    Roll,
    Offer,
    Skip,
    Choose,
    AskNumber,
    Doubt,
    Leave,
    Finish
  };

  /// The target of an offer that is known to be disabled.
  static constexpr Address kNowhere = ~Address{0};

  Kind kind = Kind::Plain;
  /// The instruction in the book's code, and its operands as the kernel has them.
  Address origin = 0;
  Opcode opcode = Opcode::Jump;
  std::array<std::uint32_t, kMaxOperands> operands{};
  /// In the kernel's code: where to go on, and where an offer, a skip or an action leads.
  Address next = 0;
  Address target = kNowhere;
  /// Of calls, which tells the offers of nested menus apart.
  std::uint32_t depth = 0;
  Word resultCap = 0;
  /// What makes a state here.
  Fields fields;

  auto operator<=>(const Site&) const = default;
};

/// Code that the VM runs in the place of part of a book: calls are unfolded, constants are put in,
/// and all that cannot change the game is gone. It holds no trace of where it is used, so every
/// fight with the same numbers has the same kernel.
struct Kernel {
  std::vector<std::uint32_t> code;
  /// By address.
  std::vector<SiteId> siteAt;
  /// The first is the entry.
  std::vector<Site> sites;

  auto operator<=>(const Kernel&) const = default;
};

}  // namespace ff::analysis
