#pragma once

#include <concepts>

namespace ff {

/// Makes one visitor for a std::variant out of several lambdas.
template <typename... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <typename... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

/// Lets a visitor treat several kinds of node alike. With a plain `auto` it would also accept a new
/// kind, where it should fail to compile.
template <typename Node, typename... Kinds>
concept OneOf = (std::same_as<Node, Kinds> || ...);

}  // namespace ff
