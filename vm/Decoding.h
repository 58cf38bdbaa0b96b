#pragma once

#include <type_traits>
#include <utility>

#include "vm/Limits.h"
#include "vm/Opcode.h"

// Hands an instruction's operands to its handler, in the forms that their kinds call for.
namespace ff::decoding {

template <OperandKind kind>
decltype(auto) decode(Word* slots, std::uint32_t operand) {
  if constexpr (kind == OperandKind::In) {
    const Word value = slots[operand];
    return value;
  } else if constexpr (kind == OperandKind::Out) {
    return slots[operand];
  } else if constexpr (kind == OperandKind::InRun || kind == OperandKind::OutRun) {
    return slots + operand;
  } else {
    return operand;
  }
}

template <typename Function, typename Class>
Class& ownerOf(Function Class::* /*member*/, std::type_identity_t<Class>& object) {
  return object;
}

template <auto opcode, auto handler, std::size_t... index>
decltype(auto) call(auto& handlers, [[maybe_unused]] Word* slots,
                    [[maybe_unused]] const std::uint32_t* operands,
                    std::index_sequence<index...> /*all*/) {
  return (ownerOf(handler, handlers).*
          handler)(decode<infoOf(opcode).operands()[index]>(slots, operands[index])...);
}

/// False if the handler stops the game. It is a member of `handlers`, and no lambda: one that held
/// `this` would make g++ keep every member in memory.
template <auto opcode, auto handler>
bool perform(auto& handlers, Word* slots, const std::uint32_t* operands) {
  constexpr auto kAll = std::make_index_sequence<infoOf(opcode).size() - 1>();
  if constexpr (std::is_void_v<decltype(call<opcode, handler>(handlers, slots, operands, kAll))>) {
    call<opcode, handler>(handlers, slots, operands, kAll);
    return true;
  } else {
    return call<opcode, handler>(handlers, slots, operands, kAll);
  }
}

}  // namespace ff::decoding
