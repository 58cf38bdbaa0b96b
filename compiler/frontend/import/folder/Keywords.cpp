#include "compiler/frontend/import/folder/Keywords.h"

#include <ranges>

#include "compiler/frontend/import/AstBuilder.h"
#include "compiler/frontend/import/LegalNames.h"
#include "compiler/frontend/import/folder/Variables.h"
#include "compiler/frontend/syntax/DiceReader.h"
#include "runtime/support/Unicode.h"

namespace ff::folder {
namespace {

bool hasOnlyLettersAnd(std::u32string_view others, std::string_view words) {
  for (; !words.empty(); words.remove_prefix(unicode::first(words).size)) {
    const char32_t code = unicode::first(words).code;
    if (!unicode::isNamePart(code) && others.find(code) == std::string_view::npos) return false;
  }
  return true;
}

bool isLegalName(std::string_view words) {
  return hasOnlyLettersAnd(U"_", words) && LegalNames().make(words, "a") == unicode::folded(words);
}

/// Other brackets, such as `[...]`, are just punctuation.
bool looksLikeKeyword(std::string_view name) {
  return !name.empty() && unicode::isNamePart(unicode::first(name).code) &&
         hasOnlyLettersAnd(U" _-'’", name);
}

}  // namespace

Keywords::Keywords(std::span<const Entry> entries, ast::File& book, LineParser& parser,
                   Diagnostics& diagnostics)
    : parser_(parser), diagnostics_(diagnostics) {
  std::vector<Entry> added;
  for (const Entry& entry : entries) {
    if ((entry.tag == "record" || entry.tag == "name") && add(entry)) added.push_back(entry);
  }
  nameVariables();
  for (const Entry& entry : added) {
    const Keyword& keyword = keywords_.at(nameIn(entry.fields().front().text));
    const auto declare = keyword.isRecord ? declareRecord : declareName;
    book.declarations.push_back(declare(entry, keyword.variable, diagnostics));
  }
}

bool Keywords::add(const Entry& entry) {
  const std::vector<Excerpt> fields = entry.fields();
  if (fields.empty()) {
    diagnostics_.report(Code::Syntax, entry.range,
                        "this {} has no keyword; write one after the colon", entry.tag);
    return false;
  }
  const SourceRange range = fields.front().range();
  const auto [first, isNew] =
      keywords_.emplace(nameIn(fields.front().text), Keyword{"", range, entry.tag == "record"});
  if (!isNew) {
    diagnostics_
        .report(Code::DuplicateName, range,
                "there is already a record or name called `{}`; rename one of them", first->first)
        .addNote(first->second.range, "the first one is here");
  }
  return isNew;
}

/// A keyword that can stay as it is has the first claim to its name.
void Keywords::nameVariables() {
  LegalNames names;
  for (auto& [words, keyword] : keywords_) {
    if (!isLegalName(words)) continue;
    keyword.variable = words;
    names.reserve(words);
  }
  for (auto& [words, keyword] : keywords_) {
    if (keyword.variable.empty())
      keyword.variable = names.make(words, keyword.isRecord ? "score" : "name");
  }
}

const Keywords::Keyword* Keywords::find(std::string_view words, SourceRange range) {
  const std::string name = nameIn(words);
  if (const auto found = keywords_.find(name); found != keywords_.end()) return &found->second;
  Speller speller(name);
  if (budget_.spend(keywords_.size())) speller.considerAll(std::views::keys(keywords_));
  diagnostics_.report(Code::UnknownName, range, "no record or name called `{}`", name)
      .suggest(speller.guess(), "add it to adventure.txt with `record:` or `name:`");
  return nullptr;
}

ast::ExprPtr Keywords::expression(Excerpt source) {
  if (source.text.starts_with('+')) source = source.slice(1);
  ast::ExprPtr expr = readDiceExpression(source, parser_, diagnostics_);
  return expr && resolve(*expr, source) ? std::move(expr) : nullptr;
}

bool Keywords::resolve(ast::Expr& expr, Excerpt source) {
  const auto resolveAll = [&](const auto&... operands) {
    return std::ranges::all_of(std::array{(!operands || resolve(*operands, source))...},
                               std::identity{});
  };
  const Excerpt written =
      source.slice(expr.range.begin - source.offset, expr.range.end - expr.range.begin);
  if (auto* ref = std::get_if<ast::NameRef>(&expr.node)) {
    const bool isBracketed = written.text.starts_with('[');
    return resolve(*ref,
                   isBracketed ? trimmed(written.slice(1, written.text.size() - 2)) : written);
  }
  if (auto* unary = std::get_if<ast::Unary>(&expr.node)) return resolveAll(unary->operand);
  if (auto* dice = std::get_if<ast::Dice>(&expr.node))
    return resolveAll(dice->count, dice->sides, dice->threshold);
  auto* binary = std::get_if<ast::Binary>(&expr.node);
  if (binary == nullptr) return true;
  if (!isComparison(binary->op)) return resolveAll(binary->left, binary->right);
  diagnostics_.report(Code::Syntax, expr.range,
                      "a number is needed here; put a comparison between semicolons, like "
                      "`[gold]; >; 5`");
  return false;
}

bool Keywords::resolve(ast::NameRef& ref, Excerpt mention) {
  const Keyword* keyword = find(ref.name, mention.range());
  if (keyword == nullptr) return false;
  if (!keyword->isRecord) {
    diagnostics_
        .report(Code::TypeMismatch, mention.range(),
                "`{}` is a name, which holds text, and a number is needed here; use a record",
                nameIn(ref.name))
        .addNote(keyword->range, "it is declared here");
  }
  ref.name = keyword->variable;
  return keyword->isRecord;
}

void Keywords::fillIn(Excerpt words, ast::Text& text) {
  for (std::size_t close = 0; (close = words.text.find(']')) != std::string_view::npos;
       words = words.slice(close + 1)) {
    const std::size_t open = words.text.rfind('[', close);
    const Excerpt inside = trimmed(words.slice(open + 1, close - open - 1));
    const std::string name = open != std::string_view::npos ? nameIn(inside.text) : "";
    const Keyword* keyword =
        keywords_.contains(name) || looksLikeKeyword(name) ? find(name, inside.range()) : nullptr;
    addWords(text, unicode::printable(words.text.substr(0, keyword != nullptr ? open : close + 1)));
    if (keyword != nullptr)
      text.push_back({.insert = AstBuilder(inside.range()).name(keyword->variable)});
  }
  addWords(text, unicode::printable(words.text));
}

ast::Statement Keywords::change(Excerpt keyword, Excerpt value) {
  const AstBuilder at({keyword.offset, value.range().end});
  if (keyword.text.starts_with('[') && keyword.text.ends_with(']'))
    keyword = trimmed(keyword.slice(1, keyword.text.size() - 2));
  const Keyword* changed = find(keyword.text, keyword.range());
  if (changed == nullptr) return at.statement(ast::Broken{});

  if (!changed->isRecord) {
    ast::TextLiteral literal;
    fillIn(value, literal.text);
    return at.assign(changed->variable, ast::makeExpr(value.range(), std::move(literal)));
  }
  ast::ExprPtr amount = expression(value);
  if (!amount) return at.statement(ast::Broken{});
  auto* loss = std::get_if<ast::Unary>(&amount->node);
  return at.statement(ast::Assign{at.name(changed->variable),
                                  loss != nullptr ? ast::Operator::Subtract : ast::Operator::Add,
                                  std::move(loss != nullptr ? loss->operand : amount)});
}

void addWords(ast::Text& text, std::string_view words) {
  if (words.empty()) return;
  if (text.empty() || text.back().insert) text.emplace_back();
  text.back().words += words;
}

}  // namespace ff::folder
