#include "vm/Verifier.h"

#include <algorithm>

#include "vm/Dice.h"
#include "vm/Opcode.h"
#include "vm/Story.h"

namespace ff {
namespace {

/// Wide enough that no sum or product of two fields of a file wraps round.
using Wide = std::uint64_t;

template <typename Vector, typename Predicate>
bool all(const Vector* vector, Predicate predicate) {
  return std::all_of(vector->begin(), vector->end(), predicate);
}

bool hasRightParts(const format::Type& type) {
  switch (type.kind()) {
    case format::TypeKind::Record:
      return type.parts()->size() > 0 && type.parts()->size() == type.members()->size();
    case format::TypeKind::List: return type.parts()->size() == 1;
    default: return type.kind() <= format::TypeKind::MAX && type.parts()->size() == 0;
  }
}

class Verifier {
 public:
  Verifier(const format::Book& book, std::span<const std::uint32_t> typeSlots)
      : book_(book),
        typeSlots_(typeSlots),
        code_(book.code()->data(), book.code()->size()),
        writable_(book.slot_count()),
        readable_(writable_ + book.constants()->size()) {}

  bool verify() { return findInstructions() && tablesAreSound() && codeIsSound(); }

  bool verify(const State& state) {
    const auto isTarget = [&](Wide address) { return isInstruction(address); };
    const auto isSection = [&](Word value) {
      return static_cast<std::uint32_t>(value) <= book_.sections()->size();
    };
    const auto isWritable = [&](Wide slot) { return slot < writable_; };
    return findInstructions() && state.signal == Signal::Section &&
           state.slots.size() == readable_ && isTarget(state.next) && isSection(state.section) &&
           isSection(state.opening.section) && state.calls.size() <= kMaxCallDepth &&
           state.menu.size() <= kMaxMenuEntries && std::ranges::all_of(state.calls, isTarget) &&
           std::ranges::all_of(state.menu, isTarget, &MenuEntry::target) &&
           std::ranges::all_of(state.opening.settings, isWritable, &Opening::Setting::slot);
  }

 private:
  bool findInstructions() {
    startsInstruction_.resize(code_.size());
    bool canRunOffTheEnd = true;
    std::size_t address = 0;
    while (address < code_.size()) {
      if (code_[address] >= kOpcodes.size()) return false;
      const auto opcode = static_cast<Opcode>(code_[address]);
      startsInstruction_[address] = true;
      canRunOffTheEnd = !neverFallsThrough(opcode);
      address += infoOf(opcode).size();
    }
    return address == code_.size() && !canRunOffTheEnd;
  }

  bool isInstruction(Wide address) const {
    return address < code_.size() && startsInstruction_[address];
  }

  bool isString(Wide start, Wide length) const { return start + length <= book_.strings()->size(); }
  bool isString(const format::Slice& slice) const {
    return isString(slice.start(), slice.length());
  }

  bool isSound(const format::Section& section) const {
    return isInstruction(section.address()) && isString(section.name()) &&
           isString(section.title());
  }

  bool isSound(const format::Variable& variable) const {
    return variable.role() <= format::Role::MAX && variable.type() < typeSlots_.size() &&
           Wide{variable.slot()} + typeSlots_[variable.type()] <= writable_;
  }

  bool tablesAreSound() const {
    return book_.format_version() >= 1 && writable_ <= kMaxStateSlots &&
           Wide{book_.inventory_slot()} + book_.items()->size() < writable_ &&
           book_.texts()->size() > 0 && book_.texts()->Get(0)->length() == 0 &&
           all(book_.texts(), [&](auto* text) { return isString(*text); }) &&
           all(book_.sections(), [&](auto* section) { return isSound(*section); }) &&
           all(book_.variables(), [&](auto* variable) { return isSound(*variable); }) &&
           all(book_.history(), [&](Wide index) { return index < book_.variables()->size(); }) &&
           all(book_.lines(), [&](auto* line) { return line->file() < book_.files()->size(); });
  }

  bool codeIsSound() const {
    for (std::size_t address = 0; address < code_.size();) {
      const OpcodeInfo& info = kOpcodes[code_[address]];
      if (!operandsAreSound(info.operands(), code_.subspan(address + 1))) return false;
      address += info.size();
    }
    return true;
  }

  /// Goes backwards, because the length of an instruction's runs is its last operand.
  bool operandsAreSound(std::span<const OperandKind> kinds,
                        std::span<const std::uint32_t> operands) const {
    Wide length = 0;
    for (std::size_t i = kinds.size(); i-- > 0;) {
      if (!isSound(kinds[i], operands[i], length)) return false;
      if (kinds[i] == OperandKind::Length) length = operands[i];
      if (kinds[i] == OperandKind::Type) length = typeSlots_[operands[i]];
    }
    return true;
  }

  bool isSound(OperandKind kind, Wide operand, Wide length) const {
    switch (kind) {
      case OperandKind::In: return operand < readable_;
      case OperandKind::Out: return operand < writable_;
      case OperandKind::InRun: return operand + length <= readable_;
      case OperandKind::OutRun:
      case OperandKind::Pointee: return operand + length <= writable_;
      case OperandKind::Length: return operand >= 1;
      case OperandKind::Number: return operand <= kMaxStateSlots;
      case OperandKind::Target: return isInstruction(operand);
      case OperandKind::Section: return operand < book_.sections()->size();
      case OperandKind::Type: return operand < typeSlots_.size();
      case OperandKind::Prose: return isString(operand, length);
      case OperandKind::Rule: return operand <= static_cast<Wide>(DiceRule::KeepLowest);
      case OperandKind::Outcome: return operand <= static_cast<Wide>(Outcome::End);
      case OperandKind::Emphasis: return operand <= static_cast<Wide>(Emphasis::Both);
      case OperandKind::Layout: return operand <= static_cast<Wide>(Layout::SceneBreak);
    }
    return false;
  }

  const format::Book& book_;
  std::span<const std::uint32_t> typeSlots_;
  std::span<const std::uint32_t> code_;
  Wide writable_;
  Wide readable_;
  std::vector<bool> startsInstruction_;
};

}  // namespace

std::optional<std::vector<std::uint32_t>> measureTypes(const format::Book& book) {
  std::vector<std::uint32_t> sizes;
  std::vector<std::size_t> depths;
  for (const format::Type* type : *book.types()) {
    if (!hasRightParts(*type)) return std::nullopt;
    Wide size = 0;
    std::size_t depth = 0;
    for (const std::uint32_t part : *type->parts()) {
      if (part >= sizes.size()) return std::nullopt;
      size += sizes[part];
      depth = std::max(depth, depths[part] + 1);
    }
    if (type->kind() == format::TypeKind::List) size = 1 + size * type->capacity();
    if (size > kMaxStateSlots || depth > kMaxNesting) return std::nullopt;
    sizes.push_back(std::max<std::uint32_t>(size, 1));
    depths.push_back(depth);
  }
  return sizes;
}

bool verify(const format::Book& book, std::span<const std::uint32_t> typeSlots) {
  return Verifier(book, typeSlots).verify();
}

bool verify(const Book& book, const State& state) {
  return Verifier(book.data(), {}).verify(state);
}

}  // namespace ff
