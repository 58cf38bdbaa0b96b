#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace ff {

enum class Opcode : std::uint8_t {
#define FF_OPCODE(Name, ...) Name,
#include "vm/Opcodes.def"
};

/// A run is as many slots as its instruction's `Length` or `Type` operand says.
enum class OperandKind : std::uint8_t {
  In,       ///< A slot or a constant that is read.
  Out,      ///< A slot that is written.
  InRun,    ///< A run that is read.
  OutRun,   ///< A run that is written.
  Pointee,  ///< A run that a pointer may later read or write.
  Length,
  Number,
  Target,   ///< The address of an instruction.
  Section,  ///< An index into the book's sections.
  Type,     ///< An index into the book's types.
  Prose,    ///< The start of `Length` bytes of the book's strings.
  Rule,     ///< A DiceRule.
  Outcome,
  Emphasis,
  Layout,
};

inline constexpr std::size_t kMaxOperands = 5;

class OpcodeInfo {
 public:
  constexpr OpcodeInfo(std::string_view name, std::initializer_list<OperandKind> operands)
      : name_(name) {
    for (const OperandKind kind : operands) operands_.at(count_++) = kind;
  }

  constexpr std::string_view name() const { return name_; }
  constexpr std::span<const OperandKind> operands() const { return {operands_.data(), count_}; }
  /// In words, the opcode included.
  constexpr std::size_t size() const { return 1 + count_; }

 private:
  std::string_view name_;
  std::array<OperandKind, kMaxOperands> operands_{};
  std::size_t count_ = 0;
};

inline constexpr std::array kOpcodes = [] {
  using enum OperandKind;
  return std::array{
#define FF_OPCODE(Name, ...) OpcodeInfo(#Name, {__VA_ARGS__}),
#include "vm/Opcodes.def"
  };
}();

constexpr const OpcodeInfo& infoOf(Opcode opcode) {
  return kOpcodes[static_cast<std::size_t>(opcode)];
}

/// Whether the instruction after this one can never run next.
constexpr bool neverFallsThrough(Opcode opcode) {
  using enum Opcode;
  return opcode == Jump || opcode == Return || opcode == Goto || opcode == GotoValue ||
         opcode == Finish || opcode == Fail;
}

}  // namespace ff
