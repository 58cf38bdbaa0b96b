#include "compiler/analysis/playtest/Playtest.h"

#include <chrono>
#include <deque>

#include "compiler/analysis/playtest/Worker.h"
#include "compiler/analysis/playtest/optimiser/Optimiser.h"

namespace ff::playtest {
namespace {

constexpr Count kFirstRound = 2;
/// Threads take runs in batches, so that they seldom touch the counters that they share.
constexpr Count kLargestBatch = 256;
constexpr Count kBatchesPerThread = 16;
constexpr unsigned kMostThreads = 256;
constexpr std::chrono::milliseconds kProgressInterval(20);

/// So many games on a `Machine` show well enough what the rest would cost there.
constexpr Count kGamesSampled = 16;
constexpr std::size_t kMaxBytesToOptimise = 256 * kMebibyte;
constexpr std::chrono::duration<double> kLongestOptimising = std::chrono::minutes(1);
/// For all the games that a simulator plays at once, so that they are soon over after Ctrl-C.
constexpr double kMaxStepsAtOnce = 100'000'000;

/// Plays in rounds, each as large as all before it. What one round learns of endless loops is
/// shared only when it is over, so no run depends on which thread was quicker. The first rounds are
/// played on `Machine`s, and the rest on simulators if that would repay optimising the book.
class WorkerPool {
 public:
  WorkerPool(const Book& book, const Options& options, const ProgressCallback& onProgress,
             const ThreadStarter& startThread)
      : book_(book), options_(options), onProgress_(onProgress), startThread_(startThread) {}

  Tally play() {
    while (done_ < options_.runs && !isStopping_) {
      if (isWorthOptimising()) optimiseBook();
      playRound(std::min(options_.runs - done_, std::max(done_.load(), kFirstRound)));
    }
    Tally all(book_);
    for (Worker& worker : workers_) all.add(worker.tally());
    return all;
  }

 private:
  using Clock = analysis::SearchBudget::Clock;

  double gamesLeft() const { return static_cast<double>(options_.runs - done_); }

  double stepsPerGame() const {
    Count steps = 0;
    for (const Worker& worker : workers_) steps += worker.steps();
    return static_cast<double>(steps) / static_cast<double>(done_);
  }

  bool isWorthOptimising() const {
    if (options_.reader != nullptr || done_ < kGamesSampled || hasOptimised_) return false;
    return stepsPerGame() * gamesLeft() / static_cast<double>(workers_.size()) >
           costOfOptimising(inlining_);
  }

  /// When the games would all be over at the pace so far. Optimising any longer would be a loss.
  Clock::time_point forecastOfEnd() const {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> left =
        (now - start_) * gamesLeft() / static_cast<double>(done_);
    return now + std::chrono::ceil<Clock::duration>(std::min(left, kLongestOptimising));
  }

  void optimiseBook() {
    hasOptimised_ = true;
    const auto shouldContinue = [&](std::size_t /*states*/) {
      reportProgress();
      return !isStopping_;
    };
    std::optional<Program> program = optimise(book_, options_.opening, inlining_,
                                              {.bytes = kMaxBytesToOptimise,
                                               .shouldContinue = shouldContinue,
                                               .deadline = forecastOfEnd()});
    if (!program) return;
    translation_.emplace(std::move(*program));
    lanes_ = static_cast<std::size_t>(kMaxStepsAtOnce / std::max(stepsPerGame(), 1.0));
  }

  void playRound(Count runs) {
    const bool isShared = startThread_ && options_.reader == nullptr;
    const Count threads =
        isShared ? std::min<Count>(runs, std::clamp(options_.threads, 1U, kMostThreads)) : 1;
    while (workers_.size() < threads) workers_.emplace_back(book_, options_, loops_, isStopping_);
    // On this thread, a simulator can have the memory that the optimiser has freed.
    for (Worker& worker : workers_) {
      if (translation_) worker.simulateWith(*translation_, lanes_);
    }
    const Count batch = std::clamp<Count>(runs / threads / kBatchesPerThread, 1, kLargestBatch);
    const Count end = done_ + runs;
    next_ = done_.load();

    if (startThread_) {
      std::vector<std::future<void>> jobs;
      for (Worker& worker : std::ranges::subrange(workers_.begin(), workers_.begin() + threads))
        jobs.push_back(startThread_([&, own = &worker] { work(*own, batch, end); }));
      for (std::future<void>& job : jobs) await(job);
    } else {
      work(workers_.front(), batch, end);
    }
    for (const Worker& worker : workers_) addLoops(loops_, worker.loopsFound());
  }

  void work(Worker& worker, Count batch, Count end) {
    while (!isStopping_) {
      const Count first = next_.fetch_add(batch);
      if (first >= end) break;
      Count run = first;
      for (; run < std::min(first + batch, end) && !isStopping_; ++run) worker.play(run);
      done_ += run - first;
      if (!startThread_) reportProgress();
    }
    worker.finishGames();
  }

  void await(std::future<void>& job) {
    while (job.wait_for(kProgressInterval) == std::future_status::timeout) reportProgress();
    job.get();
  }

  void reportProgress() {
    if (!onProgress_(done_)) isStopping_ = true;
  }

  const Book& book_;
  const Options& options_;
  const ProgressCallback& onProgress_;
  const ThreadStarter& startThread_;
  const InliningPlan inlining_ = planInlining(book_);
  const Clock::time_point start_ = Clock::now();
  bool hasOptimised_ = false;
  std::optional<TranslatedCode> translation_;
  std::size_t lanes_ = 1;
  std::deque<Worker> workers_;
  EndlessLoops loops_;
  std::atomic<Count> next_ = 0;
  std::atomic<Count> done_ = 0;
  std::atomic<bool> isStopping_ = false;
};

}  // namespace

Tally play(const Book& book, const Options& options, const ProgressCallback& onProgress,
           const ThreadStarter& startThread) {
  return WorkerPool(book, options, onProgress, startThread).play();
}

FailingRun replay(const Book& book, const Options& options, Fault::Example example) {
  RandomReader random(options.seed, example.run);
  Reader& reader = options.readerOr(random, example.run);
  Machine game(
      book,
      {.seed = random.gameSeed(), .stepLimit = options.stepLimit, .opening = options.opening});
  std::vector<std::string> answers;
  for (game.runTextFree(); answers.size() < example.answers; game.runTextFree()) {
    const std::optional<Word> typed = reader.answer(game, [](const MenuEntry& /*picked*/) {});
    answers.push_back(typed ? std::to_string(*typed) : "");
  }
  const SourceLine line = game.currentLine();
  return {random.gameSeed(),
          std::move(answers),
          {line.file, line.line},
          game.state().section,
          game.state().endMessage};
}

}  // namespace ff::playtest
