#pragma once

#include "compiler/frontend/import/JsonSyntax.h"

namespace ff::json {

/// Where reading can go on after a fault.
struct Resumption {
  /// The end of the file if there is no such place.
  std::size_t at = 0;
  /// What to take for the last token. `Key` leaves a value to come whose name may not be known.
  ParseFailure::After after = ParseFailure::After::Opening;
  /// A bracket may be missing or misplaced, so what follows may belong somewhere else.
  bool isNestingUnsure = false;
  /// A name or a value is lost.
  bool hasSkippedEntry = false;
  /// The last value that the parser took was only the start of what was meant.
  bool spoilsLastValue = false;
};

/// Skips what the fault has spoilt, and as little else as it can, so that each further fault that
/// the parser meets is one of its own.
Resumption findResumption(const ParseFailure& failure);

}  // namespace ff::json
