#pragma once

#include <algorithm>
#include <cstdint>

#include "compiler/frontend/syntax/Ast.h"

namespace ff {

inline bool divides(ast::Operator op) {
  return op == ast::Operator::Divide || op == ast::Operator::Remainder;
}

inline bool holds(ast::Operator comparison, std::int64_t left, std::int64_t right) {
  using enum ast::Operator;
  switch (comparison) {
    case Less: return left < right;
    case LessEqual: return left <= right;
    case Greater: return left > right;
    case GreaterEqual: return left >= right;
    case NotEqual: return left != right;
    default: return left == right;
  }
}

/// Computes as the VM does, but in 64 bits so that an overflow shows. A divisor must not be 0.
/// `Negate` takes its operand on the right, and 0 on the left.
inline std::int64_t calculate(ast::Operator op, std::int64_t left, std::int64_t right) {
  using enum ast::Operator;
  switch (op) {
    case Add: return left + right;
    case Negate:
    case Subtract: return left - right;
    case Multiply: return left * right;
    case Divide: return left / right;
    case Remainder: return left % right;
    case Higher: return std::max(left, right);
    case Lower: return std::min(left, right);
    default: return holds(op, left, right) ? 1 : 0;
  }
}

}  // namespace ff
