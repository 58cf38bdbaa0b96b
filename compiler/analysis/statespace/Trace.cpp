#include "compiler/analysis/statespace/Trace.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// A game that raises more signals than this for each input is taken to be in an endless loop.
constexpr std::size_t kMaxSignalsPerInput = 10'000;

void spreadOverDice(std::vector<Word>& faces, Word dice, Word total) {
  for (; dice > 0; --dice) total -= faces.emplace_back(total / dice);
}

/// Faces with which the roll comes to `total`.
std::vector<Word> facesFor(const Roll& roll, Word total) {
  std::vector<Word> faces;
  switch (roll.rule) {
    case DiceRule::Sum: spreadOverDice(faces, roll.count, total); break;
    case DiceRule::Exploding:
      for (; total > std::int64_t{roll.count} * (roll.sides - 1); total -= roll.sides)
        faces.push_back(roll.sides);
      spreadOverDice(faces, roll.count, total);
      break;
    case DiceRule::AtLeast:
    case DiceRule::AtMost:
      faces.assign(total, roll.rule == DiceRule::AtLeast ? roll.sides : 1);
      faces.resize(roll.count, roll.rule == DiceRule::AtLeast ? 1 : roll.sides);
      break;
    case DiceRule::KeepHighest:
    case DiceRule::KeepLowest:
      spreadOverDice(faces, std::clamp(roll.threshold, 0, roll.count), total);
      faces.resize(roll.count, roll.rule == DiceRule::KeepHighest ? 1 : roll.sides);
  }
  return faces;
}

/// Rolls and questions that cannot change the game have no input, so any result will do for them.
class TraceBuilder {
 public:
  TraceBuilder(Trace start, std::span<const ReplayInput> inputs)
      : inputs_(inputs), result_(std::move(start)) {}

  Trace run(std::size_t maxSections) && {
    for (std::size_t signals = 0; result_.visits.size() <= maxSections; ++signals) {
      if (signals == kMaxSignalsPerInput * (next_ + 1)) {
        result_.game.runTextFree();
        break;
      }
      if (!takeSignal()) break;
    }
    return std::move(result_);
  }

 private:
  bool takeSignal() {
    Machine& game = result_.game;
    const Machine before = game;
    const Signal signal = game.run();
    if (signal == Signal::Section) result_.visits.push_back({game.state().section});
    if (signal == Signal::Roll) roll(before);
    if (signal == Signal::AskText) {
      note("", "");
      game.answer(std::string());
    }
    if (signal == Signal::AskNumber) {
      const Word number = takeInput().value_or(game.state().question.min);
      note(std::to_string(number), std::to_string(number));
      game.answer(number);
    }
    if (signal != Signal::Menu) return signal < Signal::Finished;

    const std::optional<Word> position = takeInput();
    if (position) note(std::to_string(*position + 1), std::string(game.label(*position).text()));
    return position && game.choose(*position);
  }

  void note(std::string typed, std::string label) {
    result_.answers.push_back(std::move(typed));
    if (!label.empty()) result_.visits.back().picks.push_back(std::move(label));
  }

  void roll(const Machine& before) {
    Machine& game = result_.game;
    if (const std::optional<Word> total = takeInput()) {
      const std::vector<Word> faces = facesFor(game.narration().roll, *total);
      game = before;
      game.loadDice(faces);
      game.run();
    }
    const std::vector<Word>& faces = game.narration().roll.faces;
    result_.faces.insert(result_.faces.end(), faces.begin(), faces.end());
  }

  /// The next input's value, if the game has stopped at that input's instruction.
  std::optional<Word> takeInput() {
    const State& state = result_.game.state();
    const auto isFollowedBy = [&](Address address, Address next) {
      return address + kOpcodes[result_.game.book().code()[address]].size() == next;
    };
    if (next_ == inputs_.size()) return std::nullopt;
    const ReplayInput& input = inputs_[next_];
    if (!isFollowedBy(input.address, state.next) ||
        !std::ranges::equal(input.calls, state.calls, isFollowedBy) ||
        !isInTurns(input.turns, state.slots))
      return std::nullopt;
    ++next_;
    return input.value;
  }

  std::span<const ReplayInput> inputs_;
  std::size_t next_ = 0;
  Trace result_;
};

}  // namespace

Trace replay(const Book& book, const Opening& opening, std::span<const ReplayInput> inputs,
             std::size_t maxSections) {
  return replay({.visits = {{}}, .game = Machine(book, {.opening = opening})}, inputs, maxSections);
}

Trace replay(Trace start, std::span<const ReplayInput> inputs, std::size_t maxSections) {
  return TraceBuilder(std::move(start), inputs).run(maxSections);
}

}  // namespace ff::analysis
