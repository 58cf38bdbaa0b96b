#include "compiler/analysis/playtest/simulator/Simulator.h"

#include <bit>

#include "compiler/analysis/playtest/simulator/Dispatcher.h"
#include "compiler/analysis/playtest/simulator/Operations.h"

namespace ff::playtest {
namespace {

constexpr std::int64_t kStepsAtATime = 2'000;
constexpr std::size_t kMostSectionsEntered = 1'000'000;

}  // namespace

Simulator::Simulator(const Book& book, const TranslatedCode& translation, const Options& options,
                     VisitCounter& visitCounter, const std::atomic<bool>& isStopping)
    : sim_{.book = book,
           .translation = translation,
           .code = translation.code.data(),
           .stateSlots = book.data().slot_count(),
           .maxAnswers = options.maxAnswers,
           .state = Machine(book, {.opening = options.opening}).state(),
           .choicesTaken = std::vector<std::uint8_t>(translation.choices.size())},
      visitCounter_(visitCounter),
      isStopping_(isStopping) {}

std::optional<Simulator::Game> Simulator::play(const RandomReader& reader, std::int64_t stepLimit) {
  start(reader, stepLimit);
  StopReason stop = StopReason::Paused;
  while (stop == StopReason::Paused) stop = grantSteps() ? runRoutines(sim_) : StopReason::GaveUp;
  if (stop == StopReason::GaveUp) return std::nullopt;

  visitCounter_.startGame();
  for (const std::uint32_t section : std::span(sim_.sectionsEntered).first(sim_.counts.sections)) {
    visitCounter_.enter(section);
  }
  const State& state = sim_.state;
  return Game{stop == StopReason::Finished ? std::optional(state.outcome) : std::nullopt,
              state.section, sim_.counts.answers};
}

void Simulator::start(const RandomReader& reader, std::int64_t stepLimit) {
  State& state = sim_.state;
  std::fill_n(state.slots.begin(), sim_.stateSlots, 0);
  state.next = 0;
  state.section = 0;
  state.stepsLeft = 0;
  state.texts.forgetMadeTexts();
  sim_.dice = Generator(reader.gameSeed());
  sim_.picks = reader.picks();
  sim_.stepLimit = sim_.spareSteps = stepLimit;
  sim_.counts = {};
}

/// Gives the dispatcher its next batch of steps. False if the game is to be given up instead.
bool Simulator::grantSteps() {
  State& state = sim_.state;
  const std::int64_t needed = std::bit_cast<InstructionHeader>(sim_.code[state.next]).steps;
  const std::int64_t left = sim_.spareSteps + state.stepsLeft;
  if (needed > left || needed == InstructionHeader::kManySteps) return false;
  if (sim_.counts.sections > kMostSectionsEntered || isStopping_) return false;

  state.stepsLeft = std::min(left, std::max(needed, kStepsAtATime));
  sim_.spareSteps = left - state.stepsLeft;
  const std::size_t room = sim_.counts.sections + state.stepsLeft;
  if (sim_.sectionsEntered.size() < room) sim_.sectionsEntered.resize(room);
  return true;
}

void Simulator::addPicksTo(Tally& tally) const {
  for (std::size_t choice = 0; choice < sim_.choicesTaken.size(); ++choice) {
    if (sim_.choicesTaken[choice] != 0) tally.noteChoice(sim_.translation.choices[choice]);
  }
  for (std::size_t action = 0; action < sim_.actionsTaken.size(); ++action) {
    if (sim_.actionsTaken[action]) tally.noteAction(action);
  }
}

}  // namespace ff::playtest
