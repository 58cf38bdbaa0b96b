#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/analysis/playtest/simulator/TranslatedCode.h"
#include "vm/State.h"

namespace ff::playtest {

/// A simulated game, and what is kept from one to the next. Its stacks have fixed sizes, so that
/// the common handlers call no function. A game that needs more is given up.
struct SimulatorState {
  /// A `MenuEntry` without its label.
  struct Offer {
    Address target = 0;
    /// Its number in `TranslatedCode::choices`, unless it is an action.
    std::uint32_t choice = 0;
    Word carried = 0;
    std::uint8_t depth = 0;
    bool isEnabled = true;
    bool isAction = false;
  };

  /// All of this is zero at the start of a game.
  struct Counts {
    std::size_t calls = 0;
    std::size_t offers = 0;
    std::size_t sections = 0;
    Count answers = 0;
    /// The size of the texts that the game has made.
    std::size_t textBytes = 0;
  };

  const Book& book;
  const TranslatedCode& translation;
  /// A copy of `translation.code.data()`, which saves a load.
  const std::uint32_t* code;
  std::size_t stateSlots;
  Count maxAnswers;
  /// For the VM's own handlers. Its dice, calls and menu are not used.
  State state;
  Narration narration;

  Generator dice{0};
  Generator picks{0};
  std::int64_t stepLimit = 0;
  /// The steps that are left until the next answer, beyond those granted to the dispatcher.
  std::int64_t spareSteps = 0;
  Counts counts;
  std::array<const std::uint32_t*, 64> returns{};
  std::array<Offer, 256> offers{};
  /// In order. It has room for one section for each step granted to the dispatcher.
  std::vector<std::uint32_t> sectionsEntered;

  /// Parallel to `TranslatedCode::choices`.
  std::vector<std::uint8_t> choicesTaken;
  std::array<bool, 256> actionsTaken{};
};

}  // namespace ff::playtest
