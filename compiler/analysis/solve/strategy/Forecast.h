#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// A rough forecast of how a solved relaxation's cost would grow if it kept more cells.
class Forecast {
 public:
  /// `whole` is the reduction that was relaxed, and must outlive it.
  Forecast(const Reduction& whole, const StateSpace& relaxation);

  /// Keeps a cell in the regions for which `isAdded` holds, where it multiplies the states by
  /// `growth`.
  void keep(Slot cell, double growth, const std::function<bool(RegionId)>& isAdded);
  /// How many times the present cost it would be.
  double growth() const { return total() / present_; }

 private:
  double total() const;

  const Reduction& whole_;
  /// By region, and by kernel.
  std::vector<double> arrivals_;
  std::vector<double> nodes_;
  double present_ = 0;
};

}  // namespace ff::analysis
