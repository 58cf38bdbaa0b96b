#pragma once

#include <deque>
#include <functional>
#include <set>
#include <unordered_map>

#include "vm/Machine.h"

namespace ff::test {

/// The games of a small book, found by playing it on the real machine with every face of every die
/// and every answer. It reduces nothing and shares no code with the solver, so it can judge it.
class EveryGame {
 public:
  struct Chance {
    double low = 0;
    double high = 0;
  };
  using IsGoal = std::function<bool(Outcome, Word section)>;

  /// A run of so many instructions without a signal is taken to be endless.
  static constexpr std::int64_t kStepLimit = 20'000;

  EveryGame(const Book& book, const Opening& opening, std::size_t maxStates);

  /// If not, what follows is true of the games that were followed.
  bool isWhole() const { return isWhole_; }
  const std::set<Word>& sectionsEntered() const { return sectionsEntered_; }
  /// The numbers that the labels of enabled choices start with.
  const std::set<int>& choicesOffered() const { return choicesOffered_; }
  const std::set<int>& linesOfErrors() const { return linesOfErrors_; }
  /// The sections of each set of states that play cannot leave.
  std::set<std::set<Word>> traps() const;
  Chance chanceOf(const IsGoal& isGoal, bool playsBest) const;
  /// Whether a game meets the goal that never enters this section, or never holds this item. Either
  /// may be 0.
  bool canMeetWithout(const IsGoal& isGoal, Word section, Word item) const;
  /// Whether one does after a choice with this label in this section.
  bool canMeetAfter(const IsGoal& isGoal, Word section, const std::string& label) const;

 private:
  struct Edge {
    std::size_t target = 0;
    double weight = 0;
    std::string label;
  };
  struct Node {
    enum class Kind : std::uint8_t { Unknown, Dice, Reader, Finished, Failed };
    Kind kind = Kind::Unknown;
    Word section = 0;
    Outcome outcome = Outcome::End;
    std::vector<Edge> edges;
    std::set<Word> items;
  };

  std::size_t nodeOf(Machine game);
  Node follow(const Machine& game);
  void rollOn(const Machine& game, std::vector<Word>& faces, double chance, Node& node);
  std::vector<Edge> answersTo(const Machine& game);
  std::vector<bool> reachedFrom(std::size_t start) const;
  bool canMeetFrom(std::vector<std::size_t> pending, const IsGoal& isGoal, Word section,
                   Word item) const;
  Chance chanceGiven(const IsGoal& isGoal, bool playsBest, double ofUnknown) const;

  /// The first stands for all that is not followed, and the game starts at the second.
  std::vector<Node> nodes_{1};
  std::unordered_map<std::string, std::size_t> ids_;
  std::deque<Machine> waiting_;

  bool isWhole_ = true;
  std::set<Word> sectionsEntered_;
  std::set<int> choicesOffered_;
  std::set<int> linesOfErrors_;
};

}  // namespace ff::test
