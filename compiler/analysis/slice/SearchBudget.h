#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <optional>

namespace ff::analysis {

/// The threads that a host lends. Work is put on them by a `JobQueue`.
struct Threads {
  unsigned count = 1;
  /// Begins the work on a new thread, as std::async does. Without it, there is only the caller's.
  std::function<std::future<void>(std::function<void()> work)> start;
};

/// What an analysis may use. Without a deadline, its result does not depend on the clock.
struct SearchBudget {
  using Clock = std::chrono::steady_clock;

  std::size_t states = 0;
  std::size_t bytes = 0;
  /// Called often, with the number of states so far, or with 0 by work that finds none. Once it
  /// returns false it must keep doing so, and every stage stops.
  std::function<bool(std::size_t)> shouldContinue = [](std::size_t /*states*/) { return true; };
  std::optional<Clock::time_point> deadline;
  Threads threads;

  bool isInterrupted() const { return !shouldContinue(0); }
  bool isLate() const { return deadline && Clock::now() >= *deadline; }
  bool isSpent() const { return isInterrupted() || isLate(); }
  /// The same budget, with this fraction of the time that is left.
  SearchBudget withShareOfTime(double share) const;
  /// A budget that is interrupted so long after this one is first seen to be spent. It must not
  /// outlive this one.
  SearchBudget withGrace(std::chrono::milliseconds grace) const;
};

/// Thrown by a `BudgetWatch`, and caught by the stage that made the watch.
struct BudgetSpent {};

/// Lets an inner loop notice cheaply that its budget is interrupted or late.
class BudgetWatch {
 public:
  /// Work may go on for `grace` after that is first noticed. The budget must outlive the watch.
  explicit BudgetWatch(const SearchBudget& budget, std::chrono::milliseconds grace = {})
      : budget_(&budget), grace_(grace) {}

  /// A watch that never throws.
  static BudgetWatch& none();

  /// Counts work, in units of about one edge or instruction. It may throw `BudgetSpent`.
  void spend(std::size_t work) {
    workToPoll_ -= static_cast<std::int64_t>(work);
    if (workToPoll_ < 0) [[unlikely]]
      poll();
  }

  /// All the work that has been counted.
  std::int64_t spent() const { return spentAtPoll_ + kWorkBetweenPolls - workToPoll_; }

 private:
  static constexpr std::int64_t kWorkBetweenPolls = 20'000;

  void poll();

  const SearchBudget* budget_;
  std::chrono::milliseconds grace_;
  std::optional<SearchBudget::Clock::time_point> endOfGrace_;
  std::int64_t workToPoll_ = kWorkBetweenPolls;
  std::int64_t spentAtPoll_ = 0;
};

}  // namespace ff::analysis
