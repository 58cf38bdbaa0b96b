#include "runtime/game/Sheet.h"

namespace ff {

Sheet sheetOf(const Machine& game) {
  const format::Book& book = game.book().data();
  Sheet sheet;

  const auto& variables = *book.variables();
  for (std::uint32_t i = 0; i + 1 < variables.size(); ++i) {
    const format::Variable& stat = *variables.Get(i);
    if (stat.role() != format::Role::Stat) continue;
    const Value value = game.value(stat);
    if (value.kind() == format::TypeKind::List && value.word() == 0) continue;
    const std::string_view name = stat.name()->string_view();
    const std::string_view label = flatbuffers::GetStringView(stat.label());
    sheet.stats.push_back({name, label.empty() ? name : label,
                           flatbuffers::GetStringView(stat.group()), value,
                           game.value(*variables.Get(i + 1))});
  }

  std::size_t slot = book.inventory_slot();
  for (const format::Item* item : *book.items()) {
    if (const Word count = game.state().slots[++slot]; count > 0) {
      sheet.inventory.push_back({item->name()->string_view(), item->label()->string_view(), count});
    }
  }
  return sheet;
}

}  // namespace ff
