#pragma once

#include "vm/Opcode.h"

namespace ff::playtest {

/// The book's opcodes, under the same numbers, and then those of Operations.def.
enum class Operation : std::uint8_t {
#define FF_OPCODE(Name, ...) Name,
#include "vm/Opcodes.def"
#define FF_OPERATION(Name, ...) Name,
#include "compiler/analysis/playtest/optimiser/Operations.def"
};

inline constexpr std::array kOperations = [] {
  using enum OperandKind;
  return std::array{
#define FF_OPCODE FF_OPCODE_INFO
#include "vm/Opcodes.def"
#define FF_OPERATION FF_OPCODE_INFO
#include "compiler/analysis/playtest/optimiser/Operations.def"
  };
}();

inline constexpr std::uint32_t kMaxMarkedOffers = 16;

constexpr const OpcodeInfo& infoOf(Operation operation) {
  return kOperations[static_cast<std::size_t>(operation)];
}

constexpr bool isGuard(Operation operation) {
  return Operation::IfEqual <= operation && operation <= Operation::IfLessEqual;
}

/// Whether lowering writes something else, or nothing, in place of each such instruction.
constexpr bool isLoweredAway(Operation operation) {
  using enum Operation;
  switch (operation) {
    case PointTo:
    case ApplySettings:
    case Offer:
    case OfferAction:
    case SkipIfNoChoice:
    case Choose: return true;
    default: return infoOf(operation).effect() == SideEffect::Narrates;
  }
}

}  // namespace ff::playtest
