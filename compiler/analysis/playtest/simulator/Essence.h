#pragma once

#include "compiler/analysis/reduce/Bytecode.h"

namespace ff::playtest {

/// The instructions that decide how a game goes. The rest are *idle*: narration, jumps forward,
/// writes to slots that nothing reads, branches whose two ways meet with nothing done, and calls of
/// procedures that hold only such things.
class Essence {
 public:
  /// The code must be the compiler's, whose pointers stay within what they were made to point to.
  explicit Essence(const analysis::Bytecode& code);

  /// The first instruction, on the way from this one, that is not idle.
  Address landing(Address address) const { return ways_[address].landing; }
  /// No game takes more steps over this instruction and the idle ones that lead to it, leaving
  /// aside what its handler charges. A count in the millions stands for any more.
  std::uint32_t stepsOf(Address landing) const { return 1 + longestWays_[landing]; }

 private:
  struct Way {
    Address landing = 0;
    std::uint32_t steps = 0;
  };

  bool isIdle(Address address) const { return landing(address) != address; }
  void findReads();
  bool isRead(analysis::Run run) const { return readsBefore_[run.end] > readsBefore_[run.begin]; }
  bool sweep();
  Way wayFrom(Address address) const;
  Way through(std::uint32_t steps, Address next) const;

  const analysis::Bytecode& code_;
  std::vector<Address> instructions_;
  /// By address.
  std::vector<Way> ways_;
  std::vector<std::uint32_t> longestWays_;
  /// For each slot, how many of those before it are read by an instruction that is not idle.
  std::vector<std::uint32_t> readsBefore_;
};

}  // namespace ff::playtest
