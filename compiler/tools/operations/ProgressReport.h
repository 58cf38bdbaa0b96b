#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ff::operations {

/// How far an operation has got.
struct ProgressReport {
  enum class Stage : std::uint8_t { Exploring, Solving, Playing };

  Stage stage = Stage::Exploring;
  /// From 0 to 1, if the stage's end is known.
  std::optional<double> part;
  /// The states or the games so far.
  std::uint64_t done = 0;
  /// The games that are wanted.
  std::uint64_t total = 0;

  /// For the writer, in lower case.
  std::string text() const;
};

}  // namespace ff::operations
