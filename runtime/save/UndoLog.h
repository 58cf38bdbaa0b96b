#pragma once

#include "runtime/save/Reply.h"
#include "runtime/save/Segment.h"
#include "runtime/save/StageLog.h"

namespace ff::save {

/// A game's answers since some point, which can be rewound to any of them. It replays them on a
/// copy of the game only when it is asked for something, so adding an answer costs nothing.
class UndoLog {
 public:
  /// A game just after an answer, or at its origin.
  struct Snapshot {
    std::size_t moves = 0;
    Machine game;
    StageLog stageLog;
  };

  /// A snapshot and the segment that follows it. Its stage log includes where that segment ends.
  struct Current : Snapshot {
    Segment segment;
  };

  /// For a game that has not yet run.
  explicit UndoLog(const Machine& start);
  explicit UndoLog(Snapshot origin);

  std::size_t firstMove() const { return firstMove_; }
  std::size_t moves() const { return firstMove_ + replies_.size(); }

  /// The game must have accepted the reply.
  void add(Reply reply) { replies_.push_back(std::move(reply)); }
  /// Keeps so many moves, which must be at least `firstMove()`.
  void rewind(std::size_t moves);

  /// The game as of the last answer. It is valid until the next non-const call.
  const Current& current();
  const SymbolTable& symbols();

 private:
  void playSegment();
  void takeNextReply();

  std::size_t firstMove_ = 0;
  std::vector<Reply> replies_;
  /// The game at the origin, until the first snapshot is made from it.
  std::optional<Machine> start_;
  /// In order, from the origin. They thin out with age, so a long game has few.
  std::vector<Snapshot> snapshots_;
  /// The last snapshot, played on to its next question.
  std::optional<Current> current_;
  std::optional<SymbolTable> symbols_;
};

}  // namespace ff::save
