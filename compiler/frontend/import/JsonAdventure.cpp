#include "compiler/frontend/import/JsonAdventure.h"

#include "compiler/frontend/import/AdventureReader.h"
#include "compiler/frontend/import/AstBuilder.h"
#include "compiler/frontend/import/SectionWriter.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace adventure {
namespace {

constexpr std::string_view kFirstSection = "1";

void declareAbout(const Config& config, ast::File& file) {
  for (const auto& [field, text] : config.about) {
    const AstBuilder at(text.range);
    const std::string words = unicode::printable(unicode::trim(text.text));
    if (!words.empty())
      file.declarations.push_back(at.declaration(ast::About{field, at.text(words)}));
  }
}

void declareStart(const Adventure& adventure, ast::File& file, Diagnostics& diagnostics) {
  const auto first = std::ranges::find(adventure.sections, kFirstSection,
                                       [](const Section& section) { return section.name.text; });
  if (first != adventure.sections.end()) {
    file.declarations.push_back(AstBuilder(first->name.range).declaration(ast::Start{first->name}));
  } else if (adventure.sections.empty()) {
    diagnostics.report(
        Code::NoSections, adventure.range,
        R"(this adventure has no sections; add the first, like `"1": {{"description": "You stand at a gate."}}`)");
  } else {
    diagnostics.report(
        Code::DanglingSection, adventure.range,
        "play starts at section `1`, and there is none; give the first section that name");
  }
}

ast::Block startWith(std::string stat, const std::optional<Number>& amount) {
  if (!amount || amount->value == 0) return {};
  const AstBuilder at(amount->range);
  return blockOf(at.assign(std::move(stat), at.number(amount->value)));
}

ast::Block writeSetup(const Config& config, SharedSymbols& symbols) {
  ast::Block setup =
      blockOf(startWith("gold", config.gold), startWith("provisions", config.provisions));
  for (const auto& [item, amount] : config.inventory) {
    const AstBuilder at(item.range);
    if (amount.value == 1) append(setup, at.run("give", symbols.item(item)));
    if (amount.value > 1)
      append(setup, at.run("give", symbols.item(item), at.number(amount.value)));
  }
  if (config.background)
    append(setup, AstBuilder(config.background->range).paragraphs(config.background->text));
  return setup;
}

ast::File writeBook(const Adventure& adventure, Diagnostics& diagnostics) {
  const AstBuilder at(adventure.range);
  ast::File file;
  declareAbout(adventure.config, file);
  file.declarations.push_back(at.declaration(ast::Use{{"classic", adventure.range}}));
  declareStart(adventure, file, diagnostics);

  SharedSymbols symbols(adventure, diagnostics);
  ast::Block setup = writeSetup(adventure.config, symbols);
  file.sections.reserve(adventure.sections.size());
  for (const Section& section : adventure.sections)
    file.sections.push_back(writeSection(section, symbols));

  std::ranges::move(symbols.takeDeclarations(), std::back_inserter(file.declarations));
  if (!setup.empty()) file.declarations.push_back(at.declaration(ast::Setup{std::move(setup)}));
  return file;
}

std::optional<Adventure> read(Excerpt file, Diagnostics& diagnostics) {
  const std::optional<json::Value> root = json::parse(file, diagnostics);
  if (!root || (root->isDamaged && root->members.empty())) return std::nullopt;
  if (root->kind == json::Value::Kind::Object) return readAdventure(*root, diagnostics);
  diagnostics.report(
      Code::BadField, root->focus(),
      R"(an adventure is one object that holds its sections; write it like `{{"1": {{"description": "You stand at a gate."}}}}`)");
  return std::nullopt;
}

}  // namespace
}  // namespace adventure

ast::File readJsonAdventure(const ImportInput& input) {
  const auto& [file, pages, parser, diagnostics] = input;
  // An empty file is a book with no sections, as it is in the book language.
  if (unicode::trim(file.text).empty()) return {};
  const std::size_t earlierErrors = diagnostics.count(Severity::Error);
  const std::optional<adventure::Adventure> source = adventure::read(file, diagnostics);
  ast::File book = source ? adventure::writeBook(*source, diagnostics) : ast::File{};
  book.isDamaged = diagnostics.count(Severity::Error) > earlierErrors;
  return book;
}

}  // namespace ff
