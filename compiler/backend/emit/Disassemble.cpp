#include "compiler/backend/emit/Disassemble.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/support/Unicode.h"
#include "vm/Opcode.h"
#include "vm/Story.h"

namespace ff {
namespace {

std::string nameOf(const format::Variable& variable) {
  const std::string_view name = variable.name()->string_view();
  switch (variable.role()) {
    case format::Role::Initial: return fmt::format("initial({})", name);
    case format::Role::Once: return fmt::format("once({})", name);
    case format::Role::Visits: return fmt::format("visits({})", name);
    default: return std::string(name);
  }
}

class Disassembler {
 public:
  explicit Disassembler(const Book& book) : book_(book), data_(book.data()) {
    for (const format::Variable* variable : *data_.variables()) {
      names_[variable->slot()] = {nameOf(*variable), book.slotsOfType(variable->type())};
    }
    std::uint32_t slot = data_.inventory_slot();
    for (const format::Item* item : *data_.items())
      names_[++slot] = {fmt::format("count({})", item->name()->string_view()), 1};
    for (const format::Section* section : *data_.sections())
      headings_.emplace(section->address(), book.string(section->name()));
  }

  std::string run() {
    addLine(fmt::format("; format {}, {} slots, {} words of code", data_.format_version(),
                        data_.slot_count(), book_.code().size()));
    addLine(fmt::format("; id \"{}\"", data_.id()->string_view()));
    for (const std::uint32_t index : *data_.history())
      addLine(fmt::format("; history {}", nameOf(*data_.variables()->Get(index))));
    for (Word handle = 1; std::cmp_less(handle, data_.texts()->size()); ++handle) {
      addLine(fmt::format("; text {} \"{}\"", handle, book_.string(*data_.texts()->Get(handle))));
    }
    SourceLine last;
    for (Address address = 0; address < book_.code().size();) {
      if (const auto heading = headings_.find(address); heading != headings_.end())
        addLine(fmt::format("== {}", heading->second));
      const OpcodeInfo& info = kOpcodes.at(book_.code()[address]);
      std::string line = fmt::format("{:6}  {} {}", address, info.name(),
                                     fmt::join(operandsAt(address + 1, info), ", "));
      const SourceLine source = book_.lineAt(address);
      if (source.file != last.file || source.line != last.line)
        line = fmt::format("{:56} ; {}:{}", line, source.file, source.line);
      addLine(unicode::trimEnd(line));
      last = source;
      address += info.size();
    }
    return std::move(listing_);
  }

 private:
  struct NamedSlots {
    std::string name;
    std::size_t slots = 0;
  };

  void addLine(std::string_view line) {
    std::string shown = unicode::printable(line);
    std::ranges::replace(shown, '\n', ' ');
    listing_ += shown + '\n';
  }

  std::vector<std::string> operandsAt(Address address, const OpcodeInfo& info) const {
    std::vector<std::string> operands;
    for (const OperandKind kind : info.operands()) {
      const std::uint32_t word = book_.code()[address++];
      if (kind == OperandKind::Prose)
        return {fmt::format("\"{}\"", book_.string({word, book_.code()[address]}))};
      operands.push_back(describe(kind, word));
    }
    return operands;
  }

  std::string describe(OperandKind kind, std::uint32_t word) const {
    switch (kind) {
      case OperandKind::In:
      case OperandKind::Out:
      case OperandKind::InRun:
      case OperandKind::OutRun:
      case OperandKind::Pointee: return describeSlot(word);
      case OperandKind::Target: return fmt::format("@{}", word);
      case OperandKind::Section: return std::string(book_.string(book_.section(word).name()));
      case OperandKind::Type: return book_.type(word).name()->str();
      case OperandKind::Outcome: return std::string(nameOf(static_cast<Outcome>(word)));
      case OperandKind::Emphasis: return std::string(nameOf(static_cast<Emphasis>(word)));
      case OperandKind::Layout: return std::string(nameOf(static_cast<Layout>(word)));
      default: return std::to_string(word);
    }
  }

  std::string describeSlot(std::uint32_t slot) const {
    if (slot >= data_.slot_count())
      return fmt::format("#{}", data_.constants()->Get(slot - data_.slot_count()));
    if (const auto after = names_.upper_bound(slot); after != names_.begin()) {
      const auto& [first, named] = *std::prev(after);
      if (slot == first) return named.name;
      if (slot - first < named.slots) return fmt::format("{}+{}", named.name, slot - first);
    }
    return fmt::format("%{}", slot);
  }

  const Book& book_;
  const format::Book& data_;
  /// By first slot.
  std::map<std::uint32_t, NamedSlots> names_;
  std::map<Address, std::string_view> headings_;
  std::string listing_;
};

}  // namespace

std::string disassemble(const Book& book) { return Disassembler(book).run(); }

}  // namespace ff
