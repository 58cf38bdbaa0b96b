// Comparing records and lists. A `ref` to an element can outlast it, and so write past a list's
// end. What lies there is no part of the value, so only what holds no list is compared as a run.

#include <algorithm>

#include "compiler/backend/lower/Expressions.h"

namespace ff::backend {

using namespace model;
using ir::Operand;

bool ExpressionLowerer::holdsList(TypeId id) const {
  const Type& type = book_.types[id];
  return type.isList() ||
         std::ranges::any_of(type.parts, [&](TypeId part) { return holdsList(part); });
}

void ExpressionLowerer::areEqual(Operand to, Operand a, Operand b, TypeId type) {
  if (!holdsList(type)) {
    code_.emit(Opcode::EqualRuns, to, a, b, slotsOf(type));
    return;
  }
  const Label differ = code_.label();
  const Label done = code_.label();
  jumpIfDifferent({a}, {b}, type, differ);
  code_.copy(to, ir::constant(1));
  code_.jump(done);
  code_.place(differ);
  code_.copy(to, ir::constant(0));
  code_.place(done);
}

void ExpressionLowerer::contains(Operand to, Operand list, Operand wanted, TypeId type) {
  if (!holdsList(type)) {
    code_.emit(Opcode::Contains, to, list, wanted, slotsOf(type));
    return;
  }
  const Operand isFound = code_.local();
  code_.copy(isFound, ir::constant(0));
  forEachPosition(load({list, true}, kInt), [&](Operand position, Label next) {
    jumpIfDifferent(element(list, position, type), {wanted}, type, next);
    code_.copy(isFound, ir::constant(1));
  });
  code_.copy(to, isFound);
}

void ExpressionLowerer::jumpIfDifferent(Place a, Place b, TypeId id, Label target) {
  const FunctionBuilder::Scope scope(code_);
  const Type& type = book_.types[id];
  if (type.isList()) {
    const Operand length = load(a, kInt);
    code_.emit(Opcode::JumpIfNotEqual, length, load(b, kInt), target);
    const Operand first = pointerTo(a, id);
    const Operand second = pointerTo(b, id);
    forEachPosition(length, [&](Operand position, Label /*next*/) {
      const Place left = element(first, position, type.element());
      jumpIfDifferent(left, element(second, position, type.element()), type.element(), target);
    });
  } else if (holdsList(id)) {
    for (std::size_t field = 0; field < type.parts.size(); ++field) {
      const Word offset = type.fieldOffsets[field];
      jumpIfDifferent(a.after(offset), b.after(offset), type.parts[field], target);
    }
  } else {
    const Operand isSame = code_.local();
    const Operand left = load(a, id);
    code_.emit(Opcode::EqualRuns, isSame, left, load(b, id), slotsOf(id));
    code_.emit(Opcode::JumpIfEqual, isSame, ir::constant(0), target);
  }
}

void ExpressionLowerer::forEachPosition(Operand length,
                                        const std::function<void(Operand, Label)>& lowerBody) {
  const Operand position = code_.local();
  const Label next = code_.label();
  const Label done = code_.label();
  code_.copy(position, ir::constant(0));
  code_.place(next);
  code_.emit(Opcode::JumpIfLessEqual, length, position, done);
  code_.emit(Opcode::Add, position, position, ir::constant(1));
  lowerBody(position, next);
  code_.jump(next);
  code_.place(done);
}

}  // namespace ff::backend
