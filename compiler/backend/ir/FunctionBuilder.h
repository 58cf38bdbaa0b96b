#pragma once

#include "compiler/backend/ir/Ir.h"

namespace ff::backend {

/// Takes slots from a count of them. Past the limit on a game's state the count stays true and the
/// slots overlap, which does no harm, since such a book is refused.
Word takeSlots(std::uint64_t& count, std::uint64_t slots);

/// Appends instructions to one function, and cuts them into blocks.
class FunctionBuilder {
 public:
  /// Stands for a block that may not have begun yet.
  using Label = ir::Operand;

  /// Frees the local slots that are taken during its life.
  class [[nodiscard]] Scope {
   public:
    explicit Scope(FunctionBuilder& builder) : top_(builder.top_), earlierTop_(builder.top_) {}
    ~Scope() { top_ = earlierTop_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    std::uint64_t& top_;
    std::uint64_t earlierTop_;
  };

  FunctionBuilder(ir::Function& function, SourceRange range);

  ir::Function& function() { return function_; }
  /// Sets the source of the instructions that follow.
  void at(SourceRange range) { range_ = range; }
  SourceRange range() const { return range_; }
  ir::Operand local(Word slots = 1);

  /// A number or an enum is an immediate operand.
  template <typename... Operands>
  void emit(Opcode opcode, Operands... operands) {
    append({opcode, range_, {operandOf(operands)...}});
  }

  void copy(ir::Operand to, ir::Operand from, Word slots = 1);
  void jump(Label label) { emit(Opcode::Jump, label); }
  void call(ir::FunctionId callee);

  Label label();
  /// The next instruction is where the label leads.
  ir::BlockId place(Label label);
  /// Gives the function its blocks. All labels must have been placed.
  void finish();

 private:
  static ir::Operand operandOf(ir::Operand operand) { return operand; }
  static ir::Operand operandOf(auto number) { return {.value = static_cast<Word>(number)}; }

  void append(const ir::Instruction& instruction);
  void endBlock();

  ir::Function& function_;
  SourceRange range_;
  /// They are gathered here first, so that each block is allocated once.
  std::vector<ir::Instruction> instructions_;
  /// Where each block ends, but the one that is open.
  std::vector<std::uint32_t> blockEnds_;
  /// Nothing leads here, so instructions are dropped until a label is placed.
  bool isUnreachable_ = false;
  std::vector<ir::BlockId> blockOfLabel_;
  std::uint64_t top_ = 0;
};

}  // namespace ff::backend
