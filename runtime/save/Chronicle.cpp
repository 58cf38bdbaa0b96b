#include "runtime/save/Chronicle.h"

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

Chronicle::Chronicle(const Machine& start) : start_(start) {
  constexpr std::size_t kMovesOfAShortGame = 100;
  replies_.reserve(kMovesOfAShortGame);
}

Chronicle::Chronicle(Moment origin) : firstMove_(origin.moves) {
  moments_.push_back(std::move(origin));
}

void Chronicle::rewind(std::size_t moves) {
  replies_.resize(moves - firstMove_);
  while (!moments_.empty() && moments_.back().moves > moves) {
    moments_.pop_back();
    present_.reset();
  }
}

const Chronicle::Present& Chronicle::present() {
  if (start_) {
    moments_.push_back({0, *start_, Trail(*start_)});
    start_.reset();
  }
  if (!present_) playScene();
  while (present_->moves < moves()) {
    takeNextReply();
    playScene();
  }
  return *present_;
}

const Glossary& Chronicle::glossary() {
  if (!glossary_) glossary_.emplace((start_ ? *start_ : moments_.front().game).book());
  return *glossary_;
}

void Chronicle::playScene() {
  const Moment& moment = moments_.back();
  present_ = {moment, Scene(moment.game)};
  const Scene& scene = present_->scene;
  if (scene.entry) present_->trail.enter(*scene.entry, scene.previous, moment.moves, glossary());
}

void Chronicle::takeNextReply() {
  const Scene& scene = present_->scene;
  const Reply& reply = replies_[present_->moves - firstMove_];
  Moment next{present_->moves + 1, tidied(scene.end), std::move(present_->trail)};
  next.trail.addAnswer(nameReply(scene.end, reply).add("cue", std::to_string(scene.cue())));
  give(next.game, reply);
  std::erase_if(moments_, [&](const Moment& moment) {
    return !isWorthKeeping(moment.moves - firstMove_, next.moves - firstMove_);
  });
  moments_.push_back(std::move(next));
}

}  // namespace ff::save
