#include <gtest/gtest.h>

#include <functional>

#include "test/unit/harness/Assembler.h"
#include "vm/Dice.h"
#include "vm/Story.h"

namespace ff::test {
namespace {

using format::TypeKind;

constexpr std::uint32_t kSlots = 64;
constexpr std::uint32_t kConstants = 4;
constexpr std::uint32_t kRun = 2;
constexpr std::uint32_t kRunType = 1;
constexpr std::string_view kStrings = "gate and rain";
/// Of the last of the two instructions in `soundBook`.
constexpr Address kLastInstruction = 2;

/// Has a row in every table.
Assembler soundBook() {
  Assembler book;
  book.slotCount = kSlots;
  book.constants.resize(kConstants);
  book.section("gate");
  book.strings = kStrings;
  book.line(1);
  book.type({.kind = TypeKind::Record, .members = {"x", "y"}, .parts = {0, 0}});
  book.variables = {{.name = "place", .type = kRunType, .slot = kSlots - kRun}};
  book.history = {0};
  book.items = {{.name = "rope"}};
  book.inventorySlot = kSlots - 2;
  book.emit(Opcode::Jump, kLastInstruction);
  book.emit(Opcode::Return);
  return book;
}

std::uint32_t lastSound(OperandKind kind) {
  switch (kind) {
    case OperandKind::In: return kSlots + kConstants - 1;
    case OperandKind::Out: return kSlots - 1;
    case OperandKind::InRun: return kSlots + kConstants - kRun;
    case OperandKind::OutRun:
    case OperandKind::Pointee: return kSlots - kRun;
    case OperandKind::Length: return kRun;
    case OperandKind::Number: return kMaxStateSlots;
    case OperandKind::Target:  // The next word is an operand.
    case OperandKind::Section: return 0;
    case OperandKind::Type: return kRunType;
    case OperandKind::Prose: return kStrings.size() - kRun;
    case OperandKind::Rule: return static_cast<std::uint32_t>(DiceRule::KeepLowest);
    case OperandKind::Outcome: return static_cast<std::uint32_t>(Outcome::End);
    case OperandKind::Emphasis: return static_cast<std::uint32_t>(Emphasis::Both);
    case OperandKind::Layout: break;
  }
  return static_cast<std::uint32_t>(Layout::SceneBreak);
}

void expectOperandsChecked(std::uint32_t opcode) {
  const OpcodeInfo& info = kOpcodes.at(opcode);
  Assembler book = soundBook();
  book.code.push_back(opcode);
  std::size_t address = book.code.size();
  for (const OperandKind kind : info.operands()) book.code.push_back(lastSound(kind));
  book.emit(Opcode::Return);
  EXPECT_EQ(book.loadError(), std::nullopt) << info.name();

  for (const OperandKind kind : info.operands()) {
    std::vector<std::uint32_t> unsound = {lastSound(kind) + 1, UINT32_MAX};
    if (kind == OperandKind::Length) unsound.push_back(0);
    if (kind == OperandKind::Target) unsound.push_back(book.code.size());
    for (const std::uint32_t operand : unsound) {
      Assembler spoiled = book;
      spoiled.code[address] = operand;
      EXPECT_EQ(spoiled.loadError(), LoadError::Unsafe)
          << info.name() << " with " << operand << " at address " << address;
    }
    ++address;
  }
}

/// Whether a change makes the sound book unsafe. Any other way of failing to load is wrong.
bool refuses(const std::function<void(Assembler&)>& change) {
  Assembler book = soundBook();
  change(book);
  const std::optional<LoadError> error = book.loadError();
  EXPECT_EQ(error.value_or(LoadError::Unsafe), LoadError::Unsafe);
  return error.has_value();
}

bool refusesType(const Assembler::Type& type) {
  return refuses([&](Assembler& book) { book.type(type); });
}

TEST(Verifier, AcceptsTheSoundBook) { EXPECT_EQ(soundBook().loadError(), std::nullopt); }

TEST(Verifier, ChecksEveryOperandOfEveryOpcode) {
  for (std::uint32_t opcode = 0; opcode < kOpcodes.size(); ++opcode) expectOperandsChecked(opcode);
}

TEST(Verifier, RefusesCodeThatCannotBeReadToItsEnd) {
  EXPECT_TRUE(refuses([](Assembler& book) { book.code.back() = kOpcodes.size(); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.code.back() += 256; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.emit(Opcode::Jump); }));
}

TEST(Verifier, RefusesCodeThatRunsOffItsEnd) {
  EXPECT_TRUE(refuses([](Assembler& book) { book.emit(Opcode::Move, 0, 0); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.emit(Opcode::Call, 0); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.emit(Opcode::JumpIfEqual, 0, 0, 0); }));
  EXPECT_EQ(Assembler().loadError(), LoadError::Unsafe);
}

TEST(Verifier, LimitsTheState) {
  EXPECT_FALSE(refuses([](Assembler& book) { book.slotCount = kMaxStateSlots; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.slotCount = kMaxStateSlots + 1; }));
}

TEST(Verifier, ChecksSections) {
  const format::Slice outside(1, kStrings.size());
  const auto refusesSection = [](format::Section section) {
    return refuses([&](Assembler& book) { book.sections = {section}; });
  };
  EXPECT_FALSE(refusesSection({kLastInstruction, 0, {}, {}}));
  EXPECT_TRUE(refusesSection({kLastInstruction - 1, 0, {}, {}}));
  EXPECT_TRUE(refusesSection({kLastInstruction + 1, 0, {}, {}}));
  EXPECT_TRUE(refusesSection({0, 0, outside, {}}));
  EXPECT_TRUE(refusesSection({0, 0, {}, outside}));
}

TEST(Verifier, ChecksTexts) {
  EXPECT_FALSE(refuses([](Assembler& book) { book.texts.emplace_back(0, kStrings.size()); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.texts.emplace_back(1, kStrings.size()); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.texts.emplace_back(UINT32_MAX, 2); }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.texts = {{0, 1}}; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.texts.clear(); }));
}

TEST(Verifier, ChecksVariablesAndItems) {
  EXPECT_TRUE(refuses([](Assembler& book) { ++book.variables[0].slot; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.variables[0].slot = UINT32_MAX; }));
  EXPECT_TRUE(refuses([](Assembler& book) { ++book.variables[0].type; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.variables[0].role = format::Role{99}; }));
  EXPECT_TRUE(refuses([](Assembler& book) { ++book.history[0]; }));
  EXPECT_TRUE(refuses([](Assembler& book) { ++book.inventorySlot; }));
  EXPECT_TRUE(refuses([](Assembler& book) { book.inventorySlot = UINT32_MAX; }));
}

TEST(Verifier, ChecksLines) {
  EXPECT_TRUE(refuses([](Assembler& book) { book.line(2, book.files.size()); }));
}

TEST(Verifier, RefusesMalformedTypes) {
  EXPECT_TRUE(refusesType({.kind = TypeKind{99}}));
  EXPECT_TRUE(refusesType({.kind = TypeKind::Int, .parts = {0}}));
  EXPECT_TRUE(refusesType({.kind = TypeKind::Record}));
  EXPECT_TRUE(refusesType({.kind = TypeKind::Record, .members = {"x"}, .parts = {0, 0}}));
  EXPECT_TRUE(refusesType({.kind = TypeKind::List}));
  EXPECT_TRUE(refusesType({.kind = TypeKind::List, .parts = {kRunType + 1}}));  // Of itself.
}

TEST(Verifier, LimitsTheSizeOfAType) {
  const auto listOf = [](std::uint32_t element, std::uint32_t capacity) {
    return Assembler::Type{.kind = TypeKind::List, .parts = {element}, .capacity = capacity};
  };
  EXPECT_FALSE(refusesType(listOf(Assembler::kInt, kMaxStateSlots - 1)));
  EXPECT_TRUE(refusesType(listOf(Assembler::kInt, kMaxStateSlots)));
  EXPECT_TRUE(refusesType(listOf(kRunType, 1U << 31)));
}

TEST(Verifier, LimitsTheDepthOfAType) {
  Assembler book = soundBook();
  std::uint32_t type = Assembler::kInt;
  const auto nest = [&] { type = book.type({.kind = TypeKind::List, .parts = {type}}); };
  for (std::size_t depth = 0; depth < kMaxNesting; ++depth) nest();
  EXPECT_EQ(book.loadError(), std::nullopt);
  nest();
  EXPECT_EQ(book.loadError(), LoadError::Unsafe);
}

}  // namespace
}  // namespace ff::test
