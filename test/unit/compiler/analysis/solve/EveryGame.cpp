#include "test/unit/compiler/analysis/solve/EveryGame.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ff::test {
namespace {

constexpr std::size_t kUnknown = 0;
constexpr std::size_t kStart = 1;
/// Exploding dice are followed until they are this rare.
constexpr double kRarestRoll = 1e-4;
constexpr double kSettled = 1e-14;
constexpr int kMaxSweeps = 5'000;

/// All but the generator and the count of steps.
std::string keyOf(const Machine& game) {
  const State& state = game.state();
  std::vector<Word> words = state.slots;
  const auto add = [&](auto... values) { (words.push_back(static_cast<Word>(values)), ...); };
  add(state.next, state.section, state.signal, state.calls.size(), state.menu.size());
  for (const Address call : state.calls) add(call);
  for (const MenuEntry& entry : state.menu)
    add(entry.target, entry.key, entry.carried, entry.depth, entry.isEnabled);

  std::string key(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word));
  // A made text's handle means something else in each game.
  constexpr Word kPastAllBookTexts = 1'000'000;
  for (const Word word : state.slots) {
    if (word > kPastAllBookTexts) key.append(game.text(word)).push_back('\n');
  }
  return key;
}

/// The step limit counts from the last answer, so a game that meets it gets as much again.
Signal runToSignal(Machine& game) {
  const Signal signal = game.run();
  return game.allowMoreSteps(EveryGame::kStepLimit) ? game.run() : signal;
}

}  // namespace

EveryGame::EveryGame(const Book& book, const Opening& opening, std::size_t maxStates) {
  nodeOf(Machine(book, {.stepLimit = kStepLimit, .opening = opening}));
  for (std::size_t id = kStart; !waiting_.empty() && nodes_.size() < maxStates; ++id) {
    Node node = follow(waiting_.front());
    nodes_[id] = std::move(node);
    waiting_.pop_front();
  }
  isWhole_ &= waiting_.empty();
}

std::size_t EveryGame::nodeOf(Machine game) {
  const auto [entry, isNew] = ids_.try_emplace(keyOf(game), nodes_.size());
  if (isNew) {
    nodes_.emplace_back();
    waiting_.push_back(std::move(game));
  }
  return entry->second;
}

EveryGame::Node EveryGame::follow(const Machine& game) {
  const State& state = game.state();
  Node node{Node::Kind::Dice, state.section, state.outcome};
  if (state.section != 0) sectionsEntered_.insert(state.section);
  for (Word item = 1; item <= static_cast<Word>(game.book().data().items()->size()); ++item) {
    if (state.slots[game.book().data().inventory_slot() + item] != 0) node.items.insert(item);
  }
  if (isNarration(state.signal)) {
    std::vector<Word> faces;
    rollOn(game, faces, 1, node);
  } else if (state.signal == Signal::Finished) {
    node.kind = Node::Kind::Finished;
  } else if (state.signal != Signal::Failed) {
    node.kind = Node::Kind::Reader;
    node.edges = answersTo(game);
  } else if (!state.stalledAt) {
    node.kind = Node::Kind::Failed;
    linesOfErrors_.insert(static_cast<int>(game.currentLine().line));
  }
  return node;
}

/// Runs to the next signal. If that is a roll that wants more faces, it tries each for the next
/// die.
void EveryGame::rollOn(const Machine& game, std::vector<Word>& faces, double chance, Node& node) {
  Machine next = game;
  next.loadDice(faces);
  if (runToSignal(next) != Signal::Roll || next.narration().roll.faces.size() == faces.size()) {
    node.edges.push_back({nodeOf(std::move(next)), chance});
  } else if (chance < kRarestRoll) {
    node.edges.push_back({kUnknown, chance});
    isWhole_ = false;
  } else {
    const Word sides = next.narration().roll.sides;
    for (faces.push_back(1); faces.back() <= sides; ++faces.back())
      rollOn(game, faces, chance / sides, node);
    faces.pop_back();
  }
}

std::vector<EveryGame::Edge> EveryGame::answersTo(const Machine& game) {
  std::vector<Edge> edges;
  const auto add = [&](const auto& answer, auto give) {
    if (Machine next = game; give(next, answer)) edges.push_back({nodeOf(std::move(next))});
  };
  const auto type = [](Machine& next, const auto& answer) { return next.answer(answer); };
  if (game.state().signal == Signal::AskText) {
    // A reader who picks at random keeps the default.
    isWhole_ = false;
    for (const std::string text : {"", "x1"}) add(text, type);
    edges.front().weight = 1;
    return edges;
  }
  if (game.state().signal == Signal::AskNumber) {
    const Question& question = game.state().question;
    for (Word number = question.min; number <= question.max; ++number) add(number, type);
  }
  for (std::size_t index = 0; index < game.menu().size(); ++index) {
    if (game.menu()[index].isEnabled)
      choicesOffered_.insert(std::stoi(std::string(game.label(index).text())));
    add(index, std::mem_fn(&Machine::choose));
    if (game.menu()[index].isEnabled) edges.back().label = game.label(index).text();
  }
  for (Edge& edge : edges) edge.weight = 1.0 / static_cast<double>(edges.size());
  return edges;
}

std::vector<bool> EveryGame::reachedFrom(std::size_t start) const {
  std::vector<bool> isReached(nodes_.size());
  for (std::vector pending = {start}; !pending.empty();) {
    const std::size_t id = pending.back();
    pending.pop_back();
    if (isReached[id]) continue;
    isReached[id] = true;
    for (const Edge& edge : nodes_[id].edges) pending.push_back(edge.target);
  }
  return isReached;
}

bool EveryGame::canMeetFrom(std::vector<std::size_t> pending, const IsGoal& isGoal, Word section,
                            Word item) const {
  std::vector<bool> isSeen(nodes_.size());
  while (!pending.empty()) {
    const std::size_t id = pending.back();
    const Node& node = nodes_[id];
    pending.pop_back();
    if (isSeen[id] || (section != 0 && node.section == section) || node.items.contains(item))
      continue;
    isSeen[id] = true;
    if (node.kind == Node::Kind::Finished && isGoal(node.outcome, node.section)) return true;
    for (const Edge& edge : node.edges) pending.push_back(edge.target);
  }
  return false;
}

bool EveryGame::canMeetWithout(const IsGoal& isGoal, Word section, Word item) const {
  return canMeetFrom({kStart}, isGoal, section, item);
}

bool EveryGame::canMeetAfter(const IsGoal& isGoal, Word section, const std::string& label) const {
  std::vector<std::size_t> starts;
  for (const Node& node : nodes_) {
    for (const Edge& edge : node.edges) {
      if (node.section == section && edge.label == label) starts.push_back(edge.target);
    }
  }
  return canMeetFrom(std::move(starts), isGoal, 0, 0);
}

/// A state is in a trap if the game cannot stop from it, and all that it reaches can reach it.
std::set<std::set<Word>> EveryGame::traps() const {
  std::vector<bool> canStop(nodes_.size());
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (std::size_t id = nodes_.size(); id-- > 0;) {
      const Node& node = nodes_[id];
      const bool stops = node.kind != Node::Kind::Dice && node.kind != Node::Kind::Reader;
      const auto leadsToStop = [&](const Edge& edge) -> bool { return canStop[edge.target]; };
      if (!canStop[id] && (stops || std::ranges::any_of(node.edges, leadsToStop)))
        canStop[id] = hasGrown = true;
    }
  }
  std::map<std::size_t, std::vector<bool>> reaches;
  for (std::size_t id = 0; id < nodes_.size(); ++id) {
    if (!canStop[id]) reaches[id] = reachedFrom(id);
  }
  std::set<std::set<Word>> traps;
  for (const auto& [id, isReached] : reaches) {
    const auto isPastReturn = [&](const auto& other) {
      return isReached[other.first] && !other.second[id];
    };
    if (std::ranges::any_of(reaches, isPastReturn)) continue;
    std::set<Word> sections;
    for (const auto& other : reaches) {
      if (isReached[other.first]) sections.insert(nodes_[other.first].section);
    }
    traps.insert(sections);
  }
  return traps;
}

EveryGame::Chance EveryGame::chanceOf(const IsGoal& isGoal, bool playsBest) const {
  const Chance least = chanceGiven(isGoal, playsBest, 0);
  return isWhole_ ? least : Chance{least.low, chanceGiven(isGoal, playsBest, 1).high};
}

/// The chances rise from 0, so a game that goes on for ever is not won. If they are slow to
/// settle, they give only a lower bound.
EveryGame::Chance EveryGame::chanceGiven(const IsGoal& isGoal, bool playsBest,
                                         double ofUnknown) const {
  std::vector<double> chances(nodes_.size());
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    double rise = 0;
    for (std::size_t id = nodes_.size(); id-- > 0;) {
      const Node& node = nodes_[id];
      double chance = node.kind == Node::Kind::Unknown ? ofUnknown : 0;
      if (node.kind == Node::Kind::Finished && isGoal(node.outcome, node.section)) chance = 1;
      for (const auto& [target, weight, label] : node.edges) {
        chance = playsBest && node.kind == Node::Kind::Reader ? std::max(chance, chances[target])
                                                              : chance + (weight * chances[target]);
      }
      rise = std::max(rise, chance - chances[id]);
      chances[id] = chance;
    }
    if (rise <= kSettled) return {chances[kStart], chances[kStart]};
  }
  return {chances[kStart], 1};
}

}  // namespace ff::test
