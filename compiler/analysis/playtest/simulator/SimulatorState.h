#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/analysis/playtest/simulator/Queues.h"
#include "compiler/analysis/playtest/simulator/TranslatedCode.h"
#include "vm/State.h"

namespace ff::playtest {

enum class StopReason : std::uint8_t {
  Finished,
  /// At a question, with no more answers allowed.
  Unfinished,
  GaveUp,
};

/// All that a simulator's routines read and change.
struct SimulatorState {
  /// More games than this at once are no quicker, since they overflow the cache.
  static constexpr std::size_t kMaxLanes = 2048;
  /// A game with a longer menu is given up.
  static constexpr Word kMaxEntries = 256;

  /// An entry of a menu whose offers are not known beforehand.
  struct Entry {
    /// Its number, or the complement of that if it is disabled.
    Word offer;
    Word carried;

    Word number() const { return offer < 0 ? ~offer : offer; }
  };

  struct Stop {
    Game game;
    StopReason reason = StopReason::GaveUp;
    Outcome outcome = Outcome::End;
  };

  const Book& book;
  const TranslatedCode& code;
  std::size_t lanes;
  Word maxAnswers;
  /// For the VM's own handlers. Its slots are the image and then the games' rows, so that the one
  /// pool keeps the texts of all.
  State state;
  Narration narration;

  Queues queues;
  /// Those of the block that is running.
  std::uint32_t graph = 0;
  const BlockId* successors = nullptr;
  Game* selection = nullptr;
  /// By position and then by lane, so that short menus touch little of it.
  std::unique_ptr<Entry[]> entries;  // NOLINT(modernize-avoid-c-arrays): a vector would touch all.
  /// It has room for all the games, and begins with those that have stopped in this sweep.
  std::vector<Stop> stops;
  std::size_t stopped = 0;

  /// By the value of a section.
  std::vector<Count> gamesThatEntered;
  std::vector<std::uint8_t> offersTaken;
};

}  // namespace ff::playtest
