// The arena's instructions, whose runs are all as long as a bout.

#include "compiler/backend/lower/Expressions.h"
#include "vm/arena/Bout.h"

namespace ff::backend {

using arena::kBoutWords;

void ExpressionLowerer::useArena(Operand to, const Expr& expr) {
  const auto opcode = static_cast<Opcode>(expr.value);
  const auto [a, b, c] = operandsOf(expr);
  switch (opcode) {
    case Opcode::NextFighter:
    case Opcode::AimOrder: code_.emit(opcode, to, a, kBoutWords); break;
    case Opcode::ContentAt: code_.emit(opcode, to, a, b, c, kBoutWords); break;
    // The result is a record of the bout, and then whether the blow was blocked.
    case Opcode::TakeTurn: code_.emit(opcode, to + kBoutWords, to, a, kBoutWords); break;
    case Opcode::LookAround: {
      const Operand padded = code_.local(kBoutWords);
      code_.emit(opcode, padded, a, kBoutWords);
      code_.copy(to, padded, slotsOf(expr.type));
      break;
    }
    default: code_.emit(opcode, to, a, b, kBoutWords); break;
  }
}

}  // namespace ff::backend
