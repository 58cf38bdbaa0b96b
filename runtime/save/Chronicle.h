#pragma once

#include "runtime/save/Reply.h"
#include "runtime/save/Scene.h"
#include "runtime/save/Trail.h"

namespace ff::save {

/// A game's answers since some point, and the means to stand again after any of them. It plays a
/// copy of the game, and only when it is asked for something, so noting an answer costs nothing.
class Chronicle {
 public:
  /// A game just after an answer, or at its origin.
  struct Moment {
    std::size_t moves = 0;
    Machine game;
    Trail trail;
  };

  /// A moment, with the scene that follows it. Its trail takes in the section where that ends.
  struct Present : Moment {
    Scene scene;
  };

  /// For a game that has not yet run.
  explicit Chronicle(const Machine& start);
  explicit Chronicle(Moment origin);

  std::size_t firstMove() const { return firstMove_; }
  std::size_t moves() const { return firstMove_ + replies_.size(); }

  /// It must be one that the game takes.
  void add(Reply reply) { replies_.push_back(std::move(reply)); }
  /// To a number of moves from `firstMove()` on.
  void rewind(std::size_t moves);

  /// As of the last answer. It lasts until the next call of any of these.
  const Present& present();
  const Glossary& glossary();

 private:
  void playScene();
  void takeNextReply();

  std::size_t firstMove_ = 0;
  std::vector<Reply> replies_;
  /// Until it is first needed.
  std::optional<Machine> start_;
  /// In order, from the origin. They thin out with age, so a long game has few.
  std::vector<Moment> moments_;
  /// For the last of those.
  std::optional<Present> present_;
  std::optional<Glossary> glossary_;
};

}  // namespace ff::save
