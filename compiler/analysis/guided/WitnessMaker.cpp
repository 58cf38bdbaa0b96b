#include "compiler/analysis/guided/WitnessMaker.h"

namespace ff::analysis::deep {
namespace {

constexpr std::uint64_t kWorkPerWitness = 8'000'000;
constexpr std::uint64_t kWorkOfAllWitnesses = 200'000'000;
constexpr int kMaxMisfits = 8;

void giveAnswer(Trace& trace, const std::string& line) {
  Machine& game = trace.game;
  std::string pick = trace.answers.emplace_back(line);
  if (game.state().signal == Signal::AskText) {
    game.answer(line);
  } else if (const Word number = std::stoi(line); !game.answer(number)) {
    pick = game.label(number - 1).text();
    game.choose(number - 1);
  }
  if (!pick.empty()) trace.visits.back().picks.push_back(std::move(pick));
}

}  // namespace

std::vector<WitnessMaker::Stop> WitnessMaker::stopsBefore(const Moves& moves) {
  std::vector<Stop> stops;
  State game = player_.newGame();
  for (const Move& move : moves) {
    stops.emplace_back(game.section, game.next);
    player_.play(game, move);
  }
  return stops;
}

/// The moves that take the game to its first wanted state. One that no longer fits is left out.
std::optional<Moves> WitnessMaker::playUntil(State game, std::span<const Move> moves,
                                             const IsWanted& isWanted) {
  Moves played;
  int misfits = 0;
  for (const Move& move : moves) {
    if (player_.play(game, move)) {
      played.push_back(move);
      if (isWanted(game)) return played;
    } else if (++misfits > kMaxMisfits) {
      break;
    }
  }
  return std::nullopt;
}

Moves WitnessMaker::shorten(Moves moves, const IsWanted& isWanted) {
  const std::uint64_t end = std::min(player_.work() + kWorkPerWitness, kWorkOfAllWitnesses);
  if (player_.work() >= end) return moves;
  State game = player_.newGame();
  if (std::optional<Moves> sooner = playUntil(game, moves, isWanted)) moves = std::move(*sooner);
  std::vector<Stop> stops = stopsBefore(moves);
  for (std::size_t from = 0; from < moves.size(); player_.play(game, moves[from++])) {
    // A detour comes back to where it began. The longest is tried first.
    for (std::size_t to = moves.size() - 1; to > from; --to) {
      if (stops[to] != stops[from]) continue;
      if (player_.work() >= end) return moves;
      const std::optional<Moves> rest = playUntil(game, std::span(moves).subspan(to), isWanted);
      if (!rest) continue;
      moves.resize(from);
      moves.insert(moves.end(), rest->begin(), rest->end());
      stops = stopsBefore(moves);
      to = moves.size();
    }
  }
  return moves;
}

Moves WitnessMaker::untilLastEntry(Moves moves) {
  State game = player_.newGame();
  std::size_t kept = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    player_.play(game, moves[index]);
    if (game.signal == Signal::Section) kept = index + 1;
  }
  moves.resize(kept);
  return moves;
}

Trace WitnessMaker::traceOf(const Moves& moves) {
  Inputs inputs;
  const bool endsAtEntry = player_.play(moves, &inputs).signal == Signal::Section;
  Trace trace{.visits = {{}},
              .faces = inputs.faces,
              .game = Machine(player_.book(), {.dice = inputs.faces})};
  const auto isInLastSection = [&] { return trace.visits.size() > inputs.sections; };
  const auto hasAnsweredAll = [&] { return trace.answers.size() == inputs.answers.size(); };
  while (!isInLastSection() || !hasAnsweredAll()) {
    const Signal signal = trace.game.run();
    if (signal == Signal::Section) trace.visits.push_back({trace.game.state().section});
    if (isNarration(signal)) continue;
    if (isOver(trace.game.state()) || hasAnsweredAll()) return trace;
    giveAnswer(trace, inputs.answers[trace.answers.size()]);
  }
  if (!endsAtEntry) trace.game.runTextFree();
  return trace;
}

}  // namespace ff::analysis::deep
