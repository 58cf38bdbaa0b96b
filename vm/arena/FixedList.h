#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include "vm/Limits.h"

namespace ff::arena {

/// Laid out as a list of the book language is: its length, and then elements of which the unused
/// ones are zero.
template <typename Element, Word capacity>
class FixedList {
 public:
  constexpr FixedList() = default;
  constexpr FixedList(std::initializer_list<Element> elements) {
    for (const Element& element : elements) add(element);
  }

  constexpr Word size() const { return size_; }
  constexpr bool isFull() const { return size_ == capacity; }
  /// Whether a length that came from outside can be trusted.
  constexpr bool isValid() const { return size_ >= 0 && size_ <= capacity; }

  constexpr Element* begin() { return elements_.data(); }
  constexpr Element* end() { return begin() + size_; }
  constexpr const Element* begin() const { return elements_.data(); }
  constexpr const Element* end() const { return begin() + size_; }
  constexpr Element& operator[](Word index) { return begin()[index]; }
  constexpr const Element& operator[](Word index) const { return begin()[index]; }

  /// Does nothing if the list is full.
  constexpr void add(const Element& element) {
    if (!isFull()) (*this)[size_++] = element;
  }

  constexpr void remove(Element* element) {
    std::copy(element + 1, end(), element);
    (*this)[--size_] = {};
  }

  bool operator==(const FixedList&) const = default;

 private:
  Word size_ = 0;
  std::array<Element, capacity> elements_{};
};

}  // namespace ff::arena
