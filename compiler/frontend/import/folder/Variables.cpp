#include "compiler/frontend/import/folder/Variables.h"

#include "compiler/frontend/import/AstBuilder.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"
#include "vm/Limits.h"

namespace ff::folder {
namespace {

using Kind = ast::Global::Kind;

std::string withPlainSign(Excerpt field) {
  constexpr std::string_view kMinusSign = "−";
  std::string number = unicode::folded(field.text);
  if (number.starts_with(kMinusSign)) number.replace(0, kMinusSign.size(), "-");
  return number.starts_with('+') ? number.substr(1) : number;
}

/// Nobody means `1.5`, `1,000` or `2d6` as a category.
bool isMeantAsValue(Excerpt field) {
  const std::string number = withPlainSign(field);
  return std::ranges::any_of(number, isDigit) &&
         number.find_first_not_of("0123456789+-.,' d") == std::string::npos;
}

Word valueOf(Excerpt field, Diagnostics& diagnostics) {
  const std::optional<Word> value = parseInteger<Word>(withPlainSign(field));
  if (!value) {
    diagnostics.report(Code::Syntax, field.range(),
                       "a record starts at a whole number between -2147483648 and 2147483647; "
                       "write it like `record: gold; purse; 10`");
  }
  return value.value_or(0);
}

}  // namespace

ast::Declaration declareRecord(const Entry& entry, const std::string& variable,
                               Diagnostics& diagnostics) {
  std::vector<Excerpt> fields = entry.fields();
  Word value = 0;
  if (fields.size() > 3) {
    diagnostics.report(Code::Syntax, fields[3].range(),
                       "a record has only a keyword, a category and a value; remove the rest");
  } else if (fields.size() == 3 || (fields.size() == 2 && isMeantAsValue(fields[1]))) {
    value = valueOf(fields.back(), diagnostics);
    fields.pop_back();
  }

  const AstBuilder at(fields[0].range());
  const std::string category = fields.size() > 1 ? nameIn(fields[1].text) : "";
  if (unicode::folded(category) == "hidden")
    return at.global(Kind::Var, variable, at.number(value));

  ast::Declaration declaration = at.global(Kind::Stat, variable, at.number(value));
  auto& stat = std::get<ast::Global>(declaration.node);
  if (const std::string label = nameIn(fields[0].text); label != variable)
    stat.label = at.text(label);
  if (!category.empty()) stat.group = at.text(category);
  return declaration;
}

ast::Declaration declareName(const Entry& entry, const std::string& variable,
                             Diagnostics& diagnostics) {
  const std::vector<Excerpt> fields = entry.fields();
  if (fields.size() > 2) {
    diagnostics.report(Code::Syntax, fields[2].range(),
                       "a name has only a keyword and a text; remove the semicolon before this");
  }
  const AstBuilder at(fields[0].range());
  return at.global(Kind::Var, variable,
                   at.text(fields.size() > 1 ? unicode::printable(fields[1].text) : ""));
}

}  // namespace ff::folder
