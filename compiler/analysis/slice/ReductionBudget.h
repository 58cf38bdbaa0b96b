#pragma once

#include <utility>

#include "compiler/analysis/slice/PersistentArray.h"
#include "compiler/analysis/slice/SearchBudget.h"

namespace ff::analysis {

/// Why a book has not been reduced.
enum class ReductionFailure : std::uint8_t {
  /// The budget is interrupted or late.
  Stopped,
  OutOfMemory,
  /// With its calls inlined, the code is more than any budget allows for.
  TooLarge,
};

/// Thrown by a stage, and caught by `reduce`.
struct ReductionFailed {
  explicit ReductionFailed(ReductionFailure why) : failure(why) {}

  ReductionFailure failure;
};

/// Holds the stages before the search to a budget's time and memory. It counts the nodes of
/// persistent arrays itself, and is told of all else that grows with the inlined code.
class ReductionBudget {
 public:
  /// Memory that counts for as long as this lives.
  class Lease {
   public:
    explicit Lease(ReductionBudget& budget) : budget_(&budget) {}
    Lease(Lease&& other) noexcept
        : budget_(other.budget_), bytes_(std::exchange(other.bytes_, 0)) {}
    Lease& operator=(Lease&&) = delete;
    ~Lease() { budget_->leased_ -= bytes_; }

    /// It may throw `ReductionFailed`, so call it before allocating.
    void add(std::size_t bytes) {
      bytes_ += bytes;
      budget_->leased_ += bytes;
      budget_->spend(0);
    }

    void release(std::size_t bytes) {
      bytes_ -= bytes;
      budget_->leased_ -= bytes;
    }

   private:
    ReductionBudget* budget_;
    std::size_t bytes_ = 0;
  };

  explicit ReductionBudget(const SearchBudget& budget) : watch_(budget), maxBytes_(budget.bytes) {}

  /// Counts work as a `BudgetWatch` does. It may also throw `ReductionFailed`.
  void spend(std::size_t work) {
    watch_.spend(work);
    if (bytes() > maxBytes_) throw ReductionFailed(ReductionFailure::OutOfMemory);
  }

  std::size_t bytes() const { return leased_ + (persistentArrayBytes - earlierArrayBytes_); }

 private:
  BudgetWatch watch_;
  std::size_t maxBytes_;
  std::size_t leased_ = 0;
  std::ptrdiff_t earlierArrayBytes_ = persistentArrayBytes;
};

}  // namespace ff::analysis
