#pragma once

#include <span>

#include "vm/Interpreter.h"
#include "vm/State.h"
#include "vm/Values.h"

namespace ff {

struct GameOptions {
  std::uint64_t seed = 0;
  /// Faces that are used before the generator's.
  std::vector<Word> dice;
  /// How many instructions may run between two answers.
  std::int64_t stepLimit = kDefaultStepLimit;
  Opening opening;
  /// If there is one, it must outlive the game.
  VisitCounter* visitCounter = nullptr;
};

/// One game of one book, which must outlive it. The host drives: it runs the game to a signal,
/// looks, answers if asked, and runs again. A copy is a snapshot.
class Machine {
 public:
  Machine(const Book& book, const GameOptions& options);
  /// Goes on from a state of this book. One that comes from a file must first pass `verify`.
  Machine(const Book& book, std::int64_t stepLimit, State state, Narration narration = {});

  /// Begins a new game with the same options but this seed and no given faces, in the same memory.
  void restart(std::uint64_t seed);

  /// Until a question is answered, and after the game is over, these give the same signal again.
  Signal run() { return runIn<Mode::Narrated>(); }
  /// The same game with the same dice, but no narration, and no labels on its menus.
  Signal runTextFree() { return runIn<Mode::TextFree>(); }

  /// Whether `run` passes over `Signal::Roll`. The dice fall the same either way.
  void skipRolls(bool skips) { narration_.skipsRolls = skips; }

  // Each returns false, and changes nothing, if the answer does not fit the question.
  bool choose(std::size_t index);
  bool answer(Word number);
  bool answer(std::string text);
  /// Makes these the next faces that are rolled.
  void loadDice(std::span<const Word> faces) { state_.dice.load(faces); }
  /// Lets a game that the step limit has stopped go on, as if the limit had been this much higher.
  /// False for any other game.
  bool allowMoreSteps(std::int64_t steps);

  /// Lets a host write a variable between two questions. Any words are safe to put there.
  std::span<Word> slotsOf(const format::Variable& variable) {
    return std::span(state_.slots).subspan(variable.slot(), book_->slotsOfType(variable.type()));
  }

  const Book& book() const { return *book_; }
  std::int64_t stepLimit() const { return stepLimit_; }
  const State& state() const { return state_; }
  const Narration& narration() const { return narration_; }

  /// After `Signal::Menu`: the choices, and then the actions.
  std::span<const MenuEntry> menu() const {
    if (state_.signal != Signal::Menu) return {};
    return std::span(state_.menu).subspan(state_.question.firstEntry);
  }
  const RichText& label(std::size_t index) const {
    index += state_.question.firstEntry;
    return index < narration_.labels.size() ? narration_.labels[index] : noLabel();
  }

  std::string_view text(Word handle) const { return state_.texts[handle]; }
  Value value(const format::Variable& variable) const;
  /// Null during set-up.
  const format::Section* section() const {
    return state_.section == 0 ? nullptr : &book_->section(state_.section - 1);
  }
  /// The line that is running. Inside a library, that is the book's line that called it.
  SourceLine currentLine() const;

 private:
  template <Mode mode>
  Signal runIn() {
    if (isNarration(state_.signal))
      interpret<mode>(*book_, book_->code().data(), state_, narration_);
    return state_.signal;
  }

  void resumeWith(Word answer);
  static const RichText& noLabel();

  const Book* book_;
  std::int64_t stepLimit_;
  State state_;
  Narration narration_;
};

}  // namespace ff
