#pragma once

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::analysis {

/// A cell that is part of a state. Values from `cap` up are treated as equal.
struct StateField {
  SlotRange slots;
  Word cap = 0;

  auto operator<=>(const StateField&) const = default;
};
using StateFields = std::vector<StateField>;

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
  /// The call depth, which tells the offers of nested menus apart.
  std::uint32_t depth = 0;
  Word resultCap = 0;
  /// The kernel's cells that are live here, and so make up a state.
  StateFields fields;

  auto operator<=>(const KernelSite&) const = default;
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

  auto operator<=>(const Kernel&) const = default;
};

}  // namespace ff::analysis
