#include "runtime/events/Sheet.h"

#include "test/unit/harness/Playing.h"

namespace ff::test {
namespace {

using format::Role;

void addStat(Assembler& code, Assembler::Variable stat, std::uint32_t initialSlot) {
  stat.role = Role::Stat;
  code.variables.push_back(stat);
  code.variables.push_back({Role::Initial, stat.name, stat.type, initialSlot});
}

/// Plays the book to its end, and gives a line for each row of the sheet.
Strings rowsAfter(Assembler code) {
  code.emitEnd();
  const Book book = code.load();
  Machine game(book, {});
  game.runTextFree();
  const Sheet sheet = sheetOf(game);

  Strings rows;
  for (const Sheet::Stat& stat : sheet.stats) {
    rows.push_back(std::string(stat.label) + " " + stat.value.shown() + "/" + stat.initial.shown());
  }
  for (const Sheet::Holding& held : sheet.inventory) {
    rows.push_back(std::string(held.label) + " x" + std::to_string(held.count));
  }
  return rows;
}

TEST(Sheet, ShowsStatsByTheirLabelsAndNoOtherVariable) {
  Assembler code;
  addStat(code, {.name = "SKILL", .slot = 1}, 2);
  code.variables.push_back({.name = "secret", .slot = 3});
  addStat(code, {.name = "gold", .slot = 4, .label = "Gold pieces"}, 5);
  code.emitMoves(1, {7, 9, 99, 12, 0});
  EXPECT_EQ(rowsAfter(code), (Strings{"SKILL 7/9", "Gold pieces 12/0"}));
}

TEST(Sheet, LeavesOffAListWhileItIsEmpty) {
  Assembler code;
  const auto list = code.type({.kind = format::TypeKind::List, .parts = {0}, .capacity = 2});
  addStat(code, {.name = "keys", .type = list, .slot = 1}, 4);
  EXPECT_EQ(rowsAfter(code), Strings());
  code.emitMoves(1, {2, 99, 111});
  EXPECT_EQ(rowsAfter(code), (Strings{"keys 99, 111/"}));
}

TEST(Sheet, ListsOnlyWhatIsHeld) {
  Assembler code;
  code.items = {{"rope", "Rope"}, {"lamp", "Lamp"}, {"arrow", "Arrow"}};
  code.inventorySlot = 10;
  code.emitMoves(10, {99, 1, 0, 3});
  EXPECT_EQ(rowsAfter(code), (Strings{"Rope x1", "Arrow x3"}));
}

}  // namespace
}  // namespace ff::test
