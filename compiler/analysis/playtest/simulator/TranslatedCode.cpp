#include "compiler/analysis/playtest/simulator/TranslatedCode.h"

#include <bit>
#include <limits>
#include <optional>

#include "compiler/analysis/playtest/simulator/DeadCode.h"
#include "compiler/analysis/playtest/simulator/Operations.h"

namespace ff::playtest {
namespace {

using analysis::Instruction;

/// Straight-line code that goes longer than this without counting its steps is broken by a jump.
constexpr std::uint64_t kMostUncountedSteps = 1'000;

/// Writes the code that games can reach, one straight-line sequence at a time.
class CodeTranslator {
 public:
  CodeTranslator(const Book& book, TranslatedCode& result)
      : book_(book),
        code_(book),
        deadCode_(code_),
        result_(result),
        translated_(book.code().size(), kNowhere) {}

  void translate() {
    writeAllFrom(0);
    for (const std::uint32_t steps : stepsIntoSections()) {
      const std::size_t section = result_.sections.size();
      result_.sections.push_back(here());
      steps_ += steps;
      emit(Operation::Enter, section);
      writeAllFrom(book_.section(section).address());
    }
    for (const Address link : links_) result_.code[link] = translatedAddressOf(result_.code[link]);
  }

 private:
  static constexpr Address kNowhere = std::numeric_limits<Address>::max();

  Address here() const { return static_cast<Address>(result_.code.size()); }
  Instruction at(Address address) const { return code_.at(deadCode_.nextLive(address)); }

  /// A `Goto` has no code of its own: whatever leads to it leads straight to its section.
  Address translatedAddressOf(Address address) const {
    const Instruction instruction = at(address);
    return instruction.opcode == Opcode::Goto ? result_.sections[instruction.operands[0]]
                                              : translated_[deadCode_.nextLive(address)];
  }

  bool needsWriting(Address address) const {
    return at(address).opcode != Opcode::Goto &&
           translated_[deadCode_.nextLive(address)] == kNowhere;
  }

  std::vector<std::uint32_t> stepsIntoSections() const {
    std::vector<std::uint32_t> steps(book_.data().sections()->size());
    for (Address address = 0; address < translated_.size(); address = code_.at(address).next) {
      const Instruction instruction = code_.at(address);
      if (instruction.opcode != Opcode::Goto) continue;
      std::uint32_t& most = steps[instruction.operands[0]];
      most = std::max(most, deadCode_.stepsOf(address));
    }
    return steps;
  }

  void writeAllFrom(Address start) {
    writeStraightLine(start);
    while (!unwritten_.empty()) {
      const Address address = unwritten_.back();
      unwritten_.pop_back();
      if (needsWriting(address)) writeStraightLine(address);
    }
  }

  void writeStraightLine(Address start) {
    for (std::optional<Address> next = start; next;) {
      if (!needsWriting(*next)) return writeJumpOrCopy(*next);
      if (steps_ > kMostUncountedSteps) return writeJump(*next);
      translated_[deadCode_.nextLive(*next)] = here();
      next = write(take(*next));
    }
  }

  /// Continues at code that is already written. A test or a return is copied instead of jumped to,
  /// so that a loop has its test at the bottom.
  void writeJumpOrCopy(Address address) {
    if (at(address).isConditionalJump()) {
      const Instruction test = take(address);
      writeOpposite(test.opcode, test.operands[0], test.operands[1]);
      link(test.next);
      address = test.operands[2];
    }
    if (at(address).opcode == Opcode::Return) {
      write(take(address));
    } else {
      writeJump(address);
    }
  }

  void writeOpposite(Opcode jump, analysis::Slot a, analysis::Slot b) {
    static_assert(isEvery(ControlFlow::Branch, {Opcode::JumpIfEqual, Opcode::JumpIfNotEqual,
                                                Opcode::JumpIfLess, Opcode::JumpIfLessEqual}));
    switch (jump) {
      case Opcode::JumpIfEqual: return emit(Operation::JumpIfNotEqual, a, b);
      case Opcode::JumpIfNotEqual: return emit(Operation::JumpIfEqual, a, b);
      case Opcode::JumpIfLess: return emit(Operation::JumpIfLessEqual, b, a);
      default: return emit(Operation::JumpIfLess, b, a);
    }
  }

  void writeJump(Address target) {
    emit(Operation::Jump);
    link(target);
  }

  /// Returns the address at which the straight-line code continues, if it does.
  std::optional<Address> write(const Instruction& instruction) {
    if (instruction.opcode == Opcode::Jump) return instruction.operands[0];
    if (instruction.opcode == Opcode::Offer) return writeOffers(instruction);
    if (instruction.opcode == Opcode::Roll && isSimpleRoll(instruction)) {
      return writeRoll(instruction);
    }
    if (instruction.opcode == Opcode::Load && instruction.operands[3] == 1) {
      emit(Operation::LoadOne, instruction.operands[0], instruction.operands[1],
           instruction.operands[2]);
      return instruction.next;
    }
    emit(static_cast<Operation>(instruction.opcode));
    for (std::size_t index = 0; index < instruction.operands.size(); ++index) {
      if (instruction.kinds()[index] == OperandKind::Target) {
        link(instruction.operands[index]);
      } else {
        result_.code.push_back(instruction.operands[index]);
      }
    }
    if (neverFallsThrough(instruction.opcode)) return std::nullopt;
    return instruction.next;
  }

  // ---- Rolls

  bool isConstantIn(analysis::Slot slot, Word least, Word most) const {
    return code_.isConstant(slot) && code_.constantIn(slot) >= least &&
           code_.constantIn(slot) <= most;
  }

  bool isSimpleRoll(const Instruction& roll) const {
    return isConstantIn(roll.operands[1], 1, 2) && isConstantIn(roll.operands[2], 1, kMaxSides);
  }

  Address writeRoll(const Instruction& roll) {
    const Word count = code_.constantIn(roll.operands[1]);
    steps_ += count;
    emit(count == 1 ? Operation::RollOne : Operation::RollTwo, roll.operands[0],
         code_.constantIn(roll.operands[2]));
    return roll.next;
  }

  // ---- Menus

  bool isPlainOffer(const Instruction& instruction) const {
    return instruction.opcode == Opcode::Offer && isConstantIn(instruction.operands[2], 1, 1) &&
           isConstantIn(instruction.operands[3], 0, 0);
  }

  Address writeOffers(const Instruction& offer) {
    const std::size_t first = result_.choices.size();
    result_.choices.push_back(offer.operands[0]);
    Address next = offer.next;
    if (!isPlainOffer(offer)) {
      emit(Operation::OfferChoice);
      link(offer.operands[0]);
      append(first, offer.operands[2], offer.operands[3]);
      return next;
    }

    for (; isPlainOffer(at(next)); next = take(next).next) {
      result_.choices.push_back(at(next).operands[0]);
    }
    const auto bodies = std::span(result_.choices).subspan(first);
    if (at(next).opcode == Opcode::Choose) {
      const Instruction choose = take(next);
      emit(Operation::Menu, choose.operands[0], first, bodies.size());
      next = choose.next;
    } else {
      emit(Operation::OfferAll, first, bodies.size());
    }
    for (const Address body : bodies) link(body);
    return next;
  }

  // ---- Words

  /// The next live instruction from this address. Its steps are added to `steps_`.
  Instruction take(Address address) {
    steps_ += deadCode_.stepsOf(deadCode_.nextLive(address));
    return at(address);
  }

  void emit(Operation operation, auto... operands) {
    if (here() > 0) {
      auto last = std::bit_cast<InstructionHeader>(result_.code[lastHeader_]);
      last.routine = routineFor(static_cast<Operation>(last.routine), operation);
      result_.code[lastHeader_] = std::bit_cast<std::uint32_t>(last);
    }
    lastHeader_ = here();
    InstructionHeader header{static_cast<std::uint16_t>(operation)};
    if (countsSteps(operation))
      header.steps =
          std::min<std::uint64_t>(std::exchange(steps_, 0), InstructionHeader::kManySteps);
    append(std::bit_cast<std::uint32_t>(header), operands...);
  }

  void append(auto... words) { (result_.code.push_back(static_cast<std::uint32_t>(words)), ...); }

  /// Appends an address in the book's code, which is patched to the translated one at the end.
  void link(Address target) {
    links_.push_back(here());
    append(target);
    unwritten_.push_back(target);
  }

  const Book& book_;
  const analysis::Bytecode code_;
  const DeadCode deadCode_;
  TranslatedCode& result_;
  /// The translated address for each address in the book's code.
  std::vector<Address> translated_;
  std::vector<Address> unwritten_;
  std::vector<Address> links_;
  Address lastHeader_ = 0;
  /// The steps since the last instruction that counts them.
  std::uint64_t steps_ = 0;
};

}  // namespace

TranslatedCode::TranslatedCode(const Book& book) { CodeTranslator(book, *this).translate(); }

}  // namespace ff::playtest
