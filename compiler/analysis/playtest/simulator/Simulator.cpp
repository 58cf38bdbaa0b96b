#include "compiler/analysis/playtest/simulator/Simulator.h"

#include <bit>

#include "compiler/analysis/playtest/simulator/Operations.h"
#include "compiler/analysis/playtest/simulator/Routines.h"

namespace ff::playtest {
namespace {

constexpr std::int64_t kStepsAtATime = 2'000;
constexpr std::size_t kLongestTrail = 1'000'000;

}  // namespace

Simulator::Simulator(const Book& book, const Translation& translation, const Options& options,
                     Footprints& footprints, const std::atomic<bool>& isStopping)
    : session_{.book = book,
               .translation = translation,
               .code = translation.code.data(),
               .stateSlots = book.data().slot_count(),
               .maxAnswers = options.maxAnswers,
               .state = Machine(book, {.opening = options.opening}).state(),
               .choicesTaken = std::vector<std::uint8_t>(translation.choices.size())},
      footprints_(footprints),
      isStopping_(isStopping) {}

std::optional<Simulator::Game> Simulator::play(const RandomReader& reader, std::int64_t stepLimit) {
  start(reader, stepLimit);
  Stop stop = Stop::Paused;
  while (stop == Stop::Paused) stop = handOutSteps() ? runRoutines(session_) : Stop::GaveUp;
  if (stop == Stop::GaveUp) return std::nullopt;

  footprints_.startGame();
  for (const std::uint32_t section : std::span(session_.trail).first(session_.counts.sections)) {
    footprints_.enter(section);
  }
  const State& state = session_.state;
  return Game{stop == Stop::Finished ? std::optional(state.outcome) : std::nullopt, state.section,
              session_.counts.answers};
}

void Simulator::start(const RandomReader& reader, std::int64_t stepLimit) {
  State& state = session_.state;
  std::fill_n(state.slots.begin(), session_.stateSlots, 0);
  state.next = 0;
  state.section = 0;
  state.stepsLeft = 0;
  state.texts.forgetMadeTexts();
  session_.dice = Generator(reader.gameSeed());
  session_.picks = reader.picks();
  session_.stepLimit = session_.spareSteps = stepLimit;
  session_.counts = {};
}

/// False if the game is to be given up instead.
bool Simulator::handOutSteps() {
  State& state = session_.state;
  const std::int64_t needed = std::bit_cast<Head>(session_.code[state.next]).steps;
  const std::int64_t left = session_.spareSteps + state.stepsLeft;
  if (needed > left || needed == Head::kManySteps) return false;
  if (session_.counts.sections > kLongestTrail || isStopping_) return false;

  state.stepsLeft = std::min(left, std::max(needed, kStepsAtATime));
  session_.spareSteps = left - state.stepsLeft;
  const std::size_t room = session_.counts.sections + state.stepsLeft;
  if (session_.trail.size() < room) session_.trail.resize(room);
  return true;
}

void Simulator::addPicksTo(Tally& tally) const {
  for (std::size_t choice = 0; choice < session_.choicesTaken.size(); ++choice) {
    if (session_.choicesTaken[choice] != 0) tally.noteChoice(session_.translation.choices[choice]);
  }
  for (std::size_t action = 0; action < session_.actionsTaken.size(); ++action) {
    if (session_.actionsTaken[action]) tally.noteAction(action);
  }
}

}  // namespace ff::playtest
