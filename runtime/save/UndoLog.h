#pragma once

#include "runtime/save/Reply.h"
#include "runtime/save/Segment.h"
#include "runtime/save/StageLog.h"

namespace ff::save {

/// A game's answers since some point, and the means to stand again after any of them. It plays a
/// copy of the game, and only when it is asked for something, so noting an answer costs nothing.
class UndoLog {
 public:
  /// A game just after an answer, or at its origin.
  struct Snapshot {
    std::size_t moves = 0;
    Machine game;
    StageLog stageLog;
  };

  /// A moment, with the segment that follows it. Its stageLog takes in the section where that ends.
  struct Current : Snapshot {
    Segment segment;
  };

  /// For a game that has not yet run.
  explicit UndoLog(const Machine& start);
  explicit UndoLog(Snapshot origin);

  std::size_t firstMove() const { return firstMove_; }
  std::size_t moves() const { return firstMove_ + replies_.size(); }

  /// It must be one that the game takes.
  void add(Reply reply) { replies_.push_back(std::move(reply)); }
  /// To a number of moves from `firstMove()` on.
  void rewind(std::size_t moves);

  /// As of the last answer. It lasts until the next call of any of these.
  const Current& current();
  const SymbolTable& symbols();

 private:
  void playSegment();
  void takeNextReply();

  std::size_t firstMove_ = 0;
  std::vector<Reply> replies_;
  /// Until it is first needed.
  std::optional<Machine> start_;
  /// In order, from the origin. They thin out with age, so a long game has few.
  std::vector<Snapshot> snapshots_;
  /// For the last of those.
  std::optional<Current> current_;
  std::optional<SymbolTable> symbols_;
};

}  // namespace ff::save
