#include "compiler/analysis/playtest/ChoiceCoverage.h"

#include <algorithm>

#include "compiler/backend/emit/Assemble.h"
#include "compiler/frontend/sema/Walk.h"

namespace ff::playtest {
namespace {

bool isAlwaysDisabled(const model::Choice& choice) {
  return std::ranges::any_of(choice.needs, model::isNeverTrue, &model::Need::condition);
}

std::string textOf(const model::Text& label, const model::Book& book, const Sources& sources) {
  std::string text;
  for (const model::TextPart& part : label) {
    if (const auto* slice = std::get_if<model::StringSlice>(&part.content)) {
      text += book.string(*slice);
    } else {
      const SourceRange range = std::get<model::Expr>(part.content).range;
      const SourceFile& file = sources.fileAt(range.begin);
      text += "{" + file.text.substr(range.begin - file.offset, range.end - range.begin) + "}";
    }
  }
  return text;
}

}  // namespace

ChoiceList::ChoiceList(const model::Book& book, const ir::Program& program, const Sources& sources)
    : sources_(sources) {
  findCopies(program);
  findChoices(book);
}

void ChoiceList::findCopies(const ir::Program& program) {
  const backend::Assembly assembly = backend::assemble(program, sources_);
  const std::vector<std::uint32_t>& code = assembly.code;
  for (Address address = 0; address < code.size(); address += kOpcodes[code[address]].size()) {
    const auto opcode = static_cast<Opcode>(code[address]);
    if (!has(opcode, SideEffect::Offers)) continue;
    copies_.push_back(
        {assembly.originOf(address).begin, opcode == Opcode::Offer ? code[address + 1] : 0});
  }
  std::ranges::sort(copies_, {}, &Copy::offset);
}

std::span<const ChoiceList::Copy> ChoiceList::copiesAt(std::uint32_t offset) const {
  return std::ranges::equal_range(copies_, offset, {}, &Copy::offset);
}

void ChoiceList::findChoices(const model::Book& book) {
  const auto add = [&](SourceRange range, const model::Text& label, Word section,
                       std::optional<std::uint32_t> action = {}) {
    if (copiesAt(range.begin).empty() || !sources_.fileAt(range.begin).library.empty()) return;
    choices_.push_back({range.begin, textOf(label, book, sources_), section, action});
  };

  std::vector<Word> sectionOfRoutine(book.routines.size());
  for (Word section = 1; section <= std::ssize(book.sections); ++section)
    sectionOfRoutine[book.sections[section - 1].routine] = section;
  for (std::size_t routine = 0; routine < book.routines.size(); ++routine) {
    const auto addMenu = [&](const model::Statement& statement) {
      const auto* menu = std::get_if<model::Menu>(&statement.node);
      if (menu == nullptr) return;
      for (const model::Choice& choice : menu->choices) {
        if (!isAlwaysDisabled(choice)) add(choice.range, choice.label, sectionOfRoutine[routine]);
      }
    };
    model::Walk{addMenu, [](auto&&... /*expression*/) {}}(book.routines[routine].body);
  }
  for (std::uint32_t index = 0; const model::Action& action : book.actions)
    add(book.routines[action.body].range, action.label, 0, index++);

  std::ranges::stable_sort(choices_, {}, &Choice::offset);
  choices_.erase(std::ranges::unique(choices_, {}, &Choice::offset).begin(), choices_.end());
}

std::vector<ChoiceCoverage> ChoiceList::coverageIn(const Tally& tally) const {
  const auto isTaken = [&](Copy copy) { return tally.choicesTaken[copy.body]; };
  std::vector<ChoiceCoverage> coverage;
  coverage.reserve(choices_.size());
  for (const auto& [offset, text, section, action] : choices_) {
    const bool wasTaken = action
                              ? *action < tally.actionsTaken.size() && tally.actionsTaken[*action]
                              : std::ranges::any_of(copiesAt(offset), isTaken);
    coverage.push_back({sources_.positionAt(offset), text, section, wasTaken});
  }
  return coverage;
}

}  // namespace ff::playtest
