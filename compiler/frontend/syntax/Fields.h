#pragma once

#include <tuple>
#include <type_traits>

namespace ff {
namespace detail {

struct AnyField {
  template <typename Field>
  operator Field() const;
};

template <typename Aggregate, typename... Fields>
constexpr std::size_t countFields() {
  if constexpr (requires { Aggregate{Fields{}..., AnyField{}}; }) {
    return countFields<Aggregate, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

}  // namespace detail

/// References to all the fields of a plain struct, in order.
template <typename Aggregate>
auto fieldsOf(Aggregate& whole) {
  constexpr std::size_t kCount = detail::countFields<std::remove_const_t<Aggregate>>();
  if constexpr (kCount == 0) {
    return std::tie();
  } else if constexpr (kCount == 1) {
    auto& [a] = whole;
    return std::tie(a);
  } else if constexpr (kCount == 2) {
    auto& [a, b] = whole;
    return std::tie(a, b);
  } else if constexpr (kCount == 3) {
    auto& [a, b, c] = whole;
    return std::tie(a, b, c);
  } else if constexpr (kCount == 4) {
    auto& [a, b, c, d] = whole;
    return std::tie(a, b, c, d);
  } else if constexpr (kCount == 5) {
    auto& [a, b, c, d, e] = whole;
    return std::tie(a, b, c, d, e);
  } else if constexpr (kCount == 6) {
    auto& [a, b, c, d, e, f] = whole;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (kCount == 7) {
    auto& [a, b, c, d, e, f, g] = whole;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (kCount == 8) {
    auto& [a, b, c, d, e, f, g, h] = whole;
    return std::tie(a, b, c, d, e, f, g, h);
  } else {
    auto& [a, b, c, d, e, f, g, h, i] = whole;
    return std::tie(a, b, c, d, e, f, g, h, i);
  }
}

}  // namespace ff
