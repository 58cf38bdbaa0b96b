#pragma once

#include <array>
#include <deque>
#include <map>
#include <span>

#include "compiler/frontend/sema/Model.h"
#include "vm/Opcode.h"

// A book as control-flow graphs. The instructions are the VM's own, but their slots and addresses
// are still symbolic.
namespace ff::ir {

using BlockId = std::uint32_t;
using FunctionId = std::uint32_t;

struct Operand {
  enum class Kind : std::uint8_t {
    Immediate,  ///< Stands in the code as it is.
    Constant,
    Section,  ///< A constant of type `section`, and so a place to which play may go.
    Global,
    Local,  ///< A slot of the function's frame.
    Block,
    Function,
  };

  Kind kind = Kind::Immediate;
  Word value = 0;

  /// A later slot of the same run.
  Operand operator+(Word offset) const { return {kind, value + offset}; }
  bool operator==(const Operand&) const = default;
};

constexpr Operand constant(Word value) { return {Operand::Kind::Constant, value}; }

struct Instruction {
  Opcode opcode;
  SourceRange range;
  /// Any beyond the opcode's own are immediate zeros.
  std::array<Operand, kMaxOperands> operands;
};

/// Only its last instruction can jump or call. Its successors are the blocks that its instructions
/// name, so a choice's body follows its offer, and the next block if it falls through.
struct Block {
  std::vector<Instruction> instructions;
  bool fallsThrough = true;
};

struct Function {
  /// Null for one that the compiler generates, such as the start of a game. A procedure may have
  /// several functions.
  const model::Routine* routine = nullptr;
  /// The first is the entry. After pruning, each can be reached from it. There are none in a
  /// generated function that the book does not need.
  std::vector<Block> blocks;
  std::uint64_t frameSlots = 0;

  /// The block in which a section runs past its last line, or a procedure does so without
  /// returning its value.
  std::optional<BlockId> end;
  /// The last line of a path that gets there, if there is one.
  std::optional<SourceRange> runsOutAfter;

  bool isSection() const {
    return routine != nullptr && routine->kind == model::Routine::Kind::Section;
  }
};

/// Where the global state lies. The frames follow it.
struct Layout {
  /// Of each global variable and `[once]` flag.
  std::map<model::VariableId, Word> variables;
  /// The count of item n is n slots further on.
  Word inventory = 0;
  /// By section, for those whose visits the book asks about.
  std::map<Word, Word> visits;
  /// By index, for each `when` that a jump can leave waiting: the flag that says so.
  std::map<Word, Word> deferredWhens;
  /// By first slot, what the dump calls the rest: parameters, results and the compiler's own state.
  std::map<Word, std::string> otherNames;
  std::uint64_t slots = 0;
};

inline constexpr FunctionId kStart = 0;

struct Program {
  /// `kStart`, then each section's under the section's value, then the rest.
  std::deque<Function> functions;
  /// What the dump calls the functions that have no routine.
  std::map<FunctionId, std::string_view> generatedNames;
  Layout layout;
  /// Run-time errors. Their handles follow those of the book's texts.
  std::vector<std::string> messages;
  /// A statement could not be read, so play may go to places that the graphs do not show.
  bool isDamaged = false;
};

/// The global slots and the frames together.
std::uint64_t stateSlotsOf(const Program& program);

/// A type's index in a `.ffb`, which has no `Unknown` and no `Nothing`.
constexpr std::uint32_t storedType(model::TypeId type) { return type - model::kInt; }

}  // namespace ff::ir
