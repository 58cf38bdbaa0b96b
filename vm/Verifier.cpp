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
        readable_(writable_ + book.constants()->size()) {
    for (const OpcodeInfo& info : kOpcodes) {
      for (const OperandKind kind : info.operands()) {
        ranges_[static_cast<std::size_t>(kind)] = rangeOf(kind);
      }
    }
  }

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
    using enum OperandKind;
    Wide length = 0;
    for (std::size_t i = kinds.size(); i-- > 0;) {
      const OperandKind kind = kinds[i];
      const bool startsRun = kind == InRun || kind == OutRun || kind == Pointee || kind == Prose;
      if (operands[i] + (startsRun ? length : 1) > ranges_[static_cast<std::size_t>(kind)]) {
        return false;
      }
      if (kind == Length) length = operands[i];
      if (kind == Type) length = typeSlots_[operands[i]];
      if ((kind == Length && length == 0) || (kind == Target && !startsInstruction_[operands[i]])) {
        return false;
      }
    }
    return true;
  }

  /// How many values an operand can have. A run must end within them.
  Wide rangeOf(OperandKind kind) const {
    switch (kind) {
      case OperandKind::In:
      case OperandKind::InRun: return readable_;
      case OperandKind::Out:
      case OperandKind::OutRun:
      case OperandKind::Pointee: return writable_;
      case OperandKind::Length: return Wide{1} << 32;
      case OperandKind::Number: return kMaxStateSlots + 1;
      case OperandKind::Target: return code_.size();
      case OperandKind::Section: return book_.sections()->size();
      case OperandKind::Type: return typeSlots_.size();
      case OperandKind::Prose: return book_.strings()->size();
      case OperandKind::Rule: return static_cast<Wide>(DiceRule::KeepLowest) + 1;
      case OperandKind::Outcome: return static_cast<Wide>(Outcome::End) + 1;
      case OperandKind::Emphasis: return static_cast<Wide>(Emphasis::Both) + 1;
      case OperandKind::Layout: return static_cast<Wide>(Layout::SceneBreak) + 1;
    }
    return 0;
  }

  const format::Book& book_;
  std::span<const std::uint32_t> typeSlots_;
  std::span<const std::uint32_t> code_;
  Wide writable_;
  Wide readable_;
  /// By kind of operand. Looking one up is several times quicker than a `switch`.
  std::array<Wide, 256> ranges_{};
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
