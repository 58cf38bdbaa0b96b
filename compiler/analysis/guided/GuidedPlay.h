#pragma once

#include <map>
#include <set>

#include "compiler/analysis/guided/Archive.h"
#include "compiler/analysis/guided/Guesser.h"
#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis::deep {

/// Looks for games that do what none has done yet, as a coverage-guided fuzzer does. It takes a
/// game from its archive, plays on for as long as that leads to something new, and takes the next.
/// It proves only that things can happen, and finds the same games in every run.
class GuidedPlay {
 public:
  /// A game that went round and round without ending, and so may be in a trap.
  struct Suspect {
    const GamePath* path = nullptr;
    /// How many different states it went through. The fewer, the likelier a trap is.
    std::size_t states = 0;
  };

  GuidedPlay(const Book& book, const Reduction& reduction, std::size_t maxBytes);

  /// Plays towards the aims, or everywhere if there are none, for this much work in the units of
  /// `Player::work`. False if it stopped sooner, because it had long found nothing new or the
  /// watch threw.
  bool run(std::span<const Aim> aims, std::uint64_t work, BudgetWatch& watch);
  /// Frees most of its memory. It can then only be asked what it has found, by the methods after
  /// `seenValues`.
  void finish() { archive_.reset(); }

  std::map<Slot, SeenValues> seenValues() const { return archive_->seenValues(); }
  const Places& places() const { return places_; }
  bool wasRun(Address address) const { return player_.observations().wasRun[address]; }
  /// The shortest game that has entered the section, or null.
  const GamePath* entryInto(Word section) const { return entries_[section]; }
  /// Whether the offer at this address has been enabled in a menu.
  bool wasOffered(Address address) const { return wasOffered_[address]; }
  bool hasEndedIn(Outcome outcome) const { return outcomes_.contains(outcome); }
  /// The shortest game for each run-time error, by the `State::calls` and `State::next` it ends
  /// with.
  const std::map<std::vector<Address>, const GamePath*>& failures() const { return failures_; }
  /// By section, the shortest game that ran for long there without a stop.
  const std::map<Word, const GamePath*>& stalls() const { return stalls_; }
  /// The best few for each set of sections, by that set.
  const std::map<std::set<Word>, std::vector<Suspect>>& suspects() const { return suspects_; }

 private:
  std::uint64_t work() const { return player_.work() + archive_->work() + ownWork_; }
  bool playOnFrom(const Archive::Snapshot& start);
  void makeMove();
  void observe();
  void keepIfShorter(const GamePath*& kept);
  void wander();
  void suspect(const std::set<Word>& sections, std::size_t states);

  Places places_;
  Player player_;
  Guesser guesser_;
  std::optional<Archive> archive_;
  std::size_t maxPaths_;
  /// For the current call of `run`.
  BudgetWatch* watch_ = nullptr;
  std::uint64_t ownWork_ = 0;
  std::uint64_t wanderingWork_ = 0;

  /// The game that is being played.
  State game_;
  const GamePath* path_ = nullptr;
  std::deque<GamePath> paths_;
  /// The paths after these belong to no game that is kept.
  std::size_t pathsInUse_ = 0;

  std::vector<const GamePath*> entries_;
  std::vector<bool> wasOffered_;
  std::set<Outcome> outcomes_;
  std::map<std::vector<Address>, const GamePath*> failures_;
  std::map<Word, const GamePath*> stalls_;
  std::map<std::set<Word>, std::vector<Suspect>> suspects_;
};

}  // namespace ff::analysis::deep
