#pragma once

#include <vector>

#include "vm/Book.h"

namespace ff::playtest {

/// A book's code, rewritten for a `Simulator`: without its dead instructions, and with
/// superinstructions for common sequences. It never changes, so threads can share one.
struct TranslatedCode {
  /// The book must come from the compiler, not from an untrusted file.
  explicit TranslatedCode(const Book& book);

  /// A game starts at address 0.
  std::vector<std::uint32_t> code;
  /// Where each section is entered.
  std::vector<Address> sections;
  /// The address of each choice's body in the book's own code.
  std::vector<Address> choices;
};

}  // namespace ff::playtest
