#include "compiler/analysis/solve/ChainIteration.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace ff::analysis {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

void addTimes(Vector& sum, double factor, const Vector& term) {
  for (std::size_t index = 0; index < sum.size(); ++index) sum[index] += factor * term[index];
}

/// Solves `x = rewards + P x` roughly, in doubles. It is BiCGSTAB, with a Gauss-Seidel sweep as its
/// preconditioner.
class KrylovSolver {
 public:
  KrylovSolver(const std::vector<ChainState>& states, std::span<const std::uint32_t> ids,
               Effort& effort)
      : effort_(effort) {
    constexpr long double kNegligibleWeight = 1e-30L;
    std::vector<std::uint32_t> rowOf(states.size());
    for (std::uint32_t row = 0; row < ids.size(); ++row) rowOf[ids[row]] = row;
    for (const std::uint32_t id : ids) {
      for (const auto& [target, weight] : states[id].transitions) {
        if (weight < kNegligibleWeight) continue;
        columns_.push_back(rowOf[target]);
        weights_.push_back(static_cast<double>(weight));
      }
      rowEnds_.push_back(columns_.size());
    }
  }

  /// It stops once the residual has shrunk by this factor, or when it can get no further.
  Vector solve(const Vector& rewards, double reduction) {
    const std::size_t size = rewards.size();
    Vector x(size);
    Vector residual(size);
    sweep(residual, [&](std::size_t row) { return rewards[row]; });
    const double enough = dot(residual, residual) * reduction * reduction;
    const Vector shadow = shadowOf(size);
    Vector direction = residual;
    Vector v;
    Vector t;
    for (double rho = dot(shadow, residual); iterationsLeft_-- > 0;) {
      multiply(direction, v);
      const double alpha = rho / dot(shadow, v);
      if (!std::isfinite(alpha)) break;
      addTimes(x, alpha, direction);
      addTimes(residual, -alpha, v);

      multiply(residual, t);
      const double omega = dot(t, residual) / dot(t, t);
      if (!std::isnormal(omega)) break;
      addTimes(x, omega, residual);
      addTimes(residual, -omega, t);
      if (dot(residual, residual) <= enough) break;

      const double earlierRho = std::exchange(rho, dot(shadow, residual));
      const double beta = (rho / earlierRho) * (alpha / omega);
      for (std::size_t row = 0; row < size; ++row)
        direction[row] = residual[row] + (beta * (direction[row] - (omega * v[row])));
    }
    return x;
  }

 private:
  /// The usual one is the first residual, which breaks down where few states have a reward.
  static Vector shadowOf(std::size_t size) {
    Vector shadow(size);
    for (std::size_t row = 0; row < size; ++row)
      shadow[row] = std::fmod(static_cast<double>(row + 1) * std::numbers::phi, 1);
    return shadow;
  }

  void sweep(Vector& x, auto rewardOf) {
    effort_.spend(columns_.size() + x.size());
    for (std::size_t row = 0, entry = 0; row < x.size(); ++row) {
      double sum = rewardOf(row);
      for (; entry < rowEnds_[row]; ++entry) sum += weights_[entry] * x[columns_[entry]];
      x[row] = sum;
    }
  }

  /// By the preconditioned matrix.
  void multiply(const Vector& x, Vector& product) {
    product = x;
    sweep(product, [](std::size_t /*row*/) { return 0.0; });
    std::ranges::transform(x, product, product.begin(), std::minus());
  }

  Effort& effort_;
  std::vector<std::size_t> rowEnds_;
  std::vector<std::uint32_t> columns_;
  Vector weights_;
  /// For all calls together.
  int iterationsLeft_ = 3'000;
};

/// Iterative refinement: it adds rough corrections to `values` until no residual is above
/// `toleranceFor` the highest value. False if they do not get there.
bool refine(const std::vector<ChainState>& states, std::span<const std::uint32_t> ids,
            long double ChainState::* reward, std::vector<long double>& values,
            KrylovSolver& solver, auto toleranceFor) {
  constexpr int kMaxCorrections = 8;
  constexpr long double kBestReduction = 1e-11L;
  constexpr long double kMargin = 0.01L;
  std::vector<long double> residuals(ids.size());
  for (int corrections = 0; corrections < kMaxCorrections; ++corrections) {
    long double worst = 0;
    long double highest = 0;
    for (std::size_t row = 0; row < ids.size(); ++row) {
      const ChainState& state = states[ids[row]];
      const long double value = values[ids[row]];
      // Differences are exact where they are small.
      long double residual = state.*reward - (state.exitWeight * value);
      for (const auto& [target, weight] : state.transitions)
        residual += weight * (values[target] - value);
      if (!std::isfinite(residual)) return false;
      residuals[row] = residual;
      worst = std::max(worst, std::abs(residual));
      highest = std::max(highest, std::abs(value));
    }
    if (worst <= toleranceFor(highest)) return true;

    Vector scaled(ids.size());
    std::ranges::transform(residuals, scaled.begin(),
                           [&](long double each) { return static_cast<double>(each / worst); });
    const long double reduction = std::max(kMargin * toleranceFor(highest) / worst, kBestReduction);
    const Vector correction = solver.solve(scaled, static_cast<double>(reduction));
    for (std::size_t row = 0; row < ids.size(); ++row) values[ids[row]] += worst * correction[row];
  }
  return false;
}

}  // namespace

bool solveByIteration(const std::vector<ChainState>& states, std::span<const std::uint32_t> ids,
                      ChainSolution& solution, Effort& effort) {
  constexpr long double kResidual = 4 * std::numeric_limits<long double>::epsilon();
  constexpr long double kMaxError = 1e-12L;
  KrylovSolver solver(states, ids, effort);

  // Every visit takes a step or more, so with residuals of half a step the truth is at most double.
  std::vector<long double> steps(states.size());
  if (!refine(states, ids, &ChainState::steps, steps, solver, [](long double) { return 0.5L; }))
    return false;
  const long double mostSteps = 2 * std::ranges::max(steps);
  if (kResidual * mostSteps > kMaxError ||
      !refine(states, ids, &ChainState::reward, solution.values, solver,
              [](long double highest) { return kResidual * highest; }))
    return false;
  solution.mostSteps = mostSteps;
  solution.residual = kResidual;
  return true;
}

}  // namespace ff::analysis
