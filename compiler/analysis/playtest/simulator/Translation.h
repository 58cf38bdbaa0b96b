#pragma once

#include <vector>

#include "vm/Book.h"

namespace ff::playtest {

/// A book's code, rewritten for a `Simulator`: without its idle instructions, and with shortcuts
/// for common runs of the rest. It never changes, so any threads can share one.
struct Translation {
  /// The book must be the compiler's work.
  explicit Translation(const Book& book);

  /// A game starts at address 0.
  std::vector<std::uint32_t> code;
  /// Where each section is entered.
  std::vector<Address> sections;
  /// The address of each choice's body in the book's own code.
  std::vector<Address> choices;
};

}  // namespace ff::playtest
