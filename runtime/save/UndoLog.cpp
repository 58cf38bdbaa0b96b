#include "runtime/save/UndoLog.h"

#include "runtime/save/NamedReply.h"

namespace ff::save {
namespace {

/// One is kept for each power of two, so the way back to any move is no longer than from that move
/// to the latest. Both count from the origin.
bool isWorthKeeping(std::size_t move, std::size_t latest) {
  const std::size_t lowestBit = move & -move;
  return move == 0 || latest - move < 2 * lowestBit;
}

/// Texts that nothing holds would make each copy dearer as the game went on.
Machine tidied(const Machine& game) {
  State state = game.state();
  state.texts.dropUnused(state.slots);
  return {game.book(), game.stepLimit(), std::move(state), game.narration()};
}

}  // namespace

UndoLog::UndoLog(const Machine& start) : start_(start) {
  constexpr std::size_t kMovesOfAShortGame = 100;
  replies_.reserve(kMovesOfAShortGame);
}

UndoLog::UndoLog(Snapshot origin) : firstMove_(origin.moves) {
  snapshots_.push_back(std::move(origin));
}

void UndoLog::rewind(std::size_t moves) {
  replies_.resize(moves - firstMove_);
  while (!snapshots_.empty() && snapshots_.back().moves > moves) {
    snapshots_.pop_back();
    current_.reset();
  }
}

const UndoLog::Current& UndoLog::current() {
  if (start_) {
    snapshots_.push_back({0, *start_, StageLog(*start_)});
    start_.reset();
  }
  if (!current_) playSegment();
  while (current_->moves < moves()) {
    takeNextReply();
    playSegment();
  }
  return *current_;
}

const SymbolTable& UndoLog::symbols() {
  if (!symbols_) symbols_.emplace((start_ ? *start_ : snapshots_.front().game).book());
  return *symbols_;
}

void UndoLog::playSegment() {
  const Snapshot& snapshot = snapshots_.back();
  current_ = {snapshot, Segment(snapshot.game)};
  const Segment& segment = current_->segment;
  if (segment.entry)
    current_->stageLog.enter(*segment.entry, segment.previous, snapshot.moves, symbols());
}

void UndoLog::takeNextReply() {
  const Segment& segment = current_->segment;
  const Reply& reply = replies_[current_->moves - firstMove_];
  Snapshot next{current_->moves + 1, tidied(segment.end), std::move(current_->stageLog)};
  next.stageLog.addAnswer(nameReply(segment.end, reply).add("cue", std::to_string(segment.cue())));
  give(next.game, reply);
  std::erase_if(snapshots_, [&](const Snapshot& snapshot) {
    return !isWorthKeeping(snapshot.moves - firstMove_, next.moves - firstMove_);
  });
  snapshots_.push_back(std::move(next));
}

}  // namespace ff::save
