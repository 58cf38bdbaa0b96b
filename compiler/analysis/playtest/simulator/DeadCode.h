#pragma once

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::playtest {

/// Finds the instructions that cannot affect how a game goes: narration, jumps forward, writes to
/// slots that nothing reads, branches whose two sides meet with nothing done, and calls of
/// procedures that hold only such things.
class DeadCode {
 public:
  /// The code must come from the compiler, whose pointers stay within the variables they point
  /// into.
  explicit DeadCode(const analysis::Bytecode& code);

  /// The first live instruction that runs from this address on.
  Address nextLive(Address address) const { return skips_[address].nextLive; }
  /// An upper bound on the steps for this live instruction and the dead ones that lead to it, apart
  /// from what its handler charges. The count saturates in the millions.
  std::uint32_t stepsOf(Address live) const { return 1 + longestSkips_[live]; }

 private:
  /// The next live instruction, and an upper bound on the steps of the dead code before it.
  struct Skip {
    Address nextLive = 0;
    std::uint32_t steps = 0;
  };

  bool isDead(Address address) const { return nextLive(address) != address; }
  void findReads();
  bool isRead(analysis::SlotRange range) const {
    return readsBefore_[range.end] > readsBefore_[range.begin];
  }
  bool sweep();
  Skip skipFrom(Address address) const;
  Skip through(std::uint32_t steps, Address next) const;

  const analysis::Bytecode& code_;
  std::vector<Address> instructions_;
  /// By address.
  std::vector<Skip> skips_;
  std::vector<std::uint32_t> longestSkips_;
  /// For each slot, how many of the slots before it are read by a live instruction.
  std::vector<std::uint32_t> readsBefore_;
};

}  // namespace ff::playtest
