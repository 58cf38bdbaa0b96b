#include "compiler/analysis/playtest/ChoiceCoverage.h"

#include <set>

#include "compiler/backend/emit/Assemble.h"
#include "compiler/frontend/sema/Walk.h"

namespace ff::playtest {
namespace {

/// Where each choice that was taken begins in the source. It may have several copies in the code.
std::set<std::uint32_t> offsetsTaken(const backend::Assembly& assembly, const Tally& tally) {
  std::set<std::uint32_t> offsets;
  const std::vector<std::uint32_t>& code = assembly.code;
  for (Address address = 0; address < code.size(); address += kOpcodes[code[address]].size()) {
    if (static_cast<Opcode>(code[address]) == Opcode::Offer &&
        tally.choicesTaken[code[address + 1]])
      offsets.insert(assembly.originOf(address).begin);
  }
  return offsets;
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

std::vector<ChoiceCoverage> choicesOf(const model::Book& book, const ir::Program& program,
                                      const Sources& sources, const Tally& tally) {
  std::map<std::uint32_t, ChoiceCoverage> byOffset;
  const auto add = [&](SourceRange range, const model::Text& label, Word section, bool wasTaken) {
    if (sources.fileAt(range.begin).library.empty())
      byOffset.try_emplace(range.begin,
                           ChoiceCoverage{{}, textOf(label, book, sources), section, wasTaken});
  };

  const std::set<std::uint32_t> taken = offsetsTaken(backend::assemble(program, sources), tally);
  std::vector<Word> sectionOfRoutine(book.routines.size());
  for (Word section = 1; section <= std::ssize(book.sections); ++section)
    sectionOfRoutine[book.sections[section - 1].routine] = section;
  for (std::size_t routine = 0; routine < book.routines.size(); ++routine) {
    const auto addMenu = [&](const model::Statement& statement) {
      const auto* menu = std::get_if<model::Menu>(&statement.node);
      if (menu == nullptr) return;
      for (const model::Choice& choice : menu->choices)
        add(choice.range, choice.label, sectionOfRoutine[routine],
            taken.contains(choice.range.begin));
    };
    model::Walk{addMenu, [](auto&&... /*expression*/) {}}(book.routines[routine].body);
  }
  for (std::size_t index = 0; index < book.actions.size(); ++index) {
    add(book.routines[book.actions[index].body].range, book.actions[index].label, 0,
        index < tally.actionsTaken.size() && tally.actionsTaken[index]);
  }

  std::vector<ChoiceCoverage> choices;
  choices.reserve(byOffset.size());
  for (auto& [offset, choice] : byOffset) {
    choice.position = sources.positionAt(offset);
    choices.push_back(std::move(choice));
  }
  return choices;
}

}  // namespace ff::playtest
