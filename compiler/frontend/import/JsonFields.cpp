#include "compiler/frontend/import/JsonFields.h"

#include <fmt/format.h>

#include <unordered_map>

#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::json {
namespace {

using Kind = Value::Kind;

std::string oneLine(std::string_view text) {
  return unicode::normalized(unicode::printable(unicode::trim(text)));
}

std::string describe(const Value& value) {
  constexpr std::size_t kLongestShown = 24;
  if (value.kind == Kind::List) return "a list";
  if (value.kind == Kind::Object) return "an object";
  if (value.text.size() > kLongestShown)
    return value.kind == Kind::String ? "a text" : "a long number";
  return value.kind == Kind::String ? fmt::format(R"(`"{}"`)", unicode::printable(value.text))
                                    : fmt::format("`{}`", value.text);
}

/// The spelling without a plus sign or a fraction of zeros, if it is that of a whole number.
std::optional<std::string> wholeNumberIn(std::string_view text) {
  std::string number = unicode::folded(text);
  const std::size_t point = number.find_last_not_of('0');
  if (point != std::string::npos && point + 1 < number.size() && number[point] == '.')
    number.resize(point);
  const bool hasSign = number.starts_with('+') || number.starts_with('-');
  if (!isDigits(std::string_view(number).substr(hasSign ? 1 : 0))) return std::nullopt;
  return number.starts_with('+') ? number.substr(1) : number;
}

}  // namespace

void reportRepeat(const ast::Name& name, SourceRange first, Diagnostics& diagnostics) {
  diagnostics
      .report(Code::BadField, name.range, "`{}` is given twice; remove or rename one", name.text)
      .addNote(first, "the first one is here");
}

Field::Field(ast::Name name, const Value* value, Diagnostics& diagnostics)
    : name_(std::move(name)),
      value_(value != nullptr && value->kind != Kind::Null ? value : nullptr),
      diagnostics_(&diagnostics) {}

std::optional<ast::Name> Field::text() const {
  if (value_ == nullptr) return std::nullopt;
  if (value_->kind == Kind::String) return ast::Name{value_->text, range()};
  if (value_->kind == Kind::Number)
    return ast::Name{wholeNumberIn(value_->text).value_or(value_->text), range()};
  refuse("a text", "write one in double quotes");
  return std::nullopt;
}

std::optional<ast::Name> Field::label() const {
  const std::optional<ast::Name> written = text();
  if (!written) return std::nullopt;
  if (!unicode::trim(written->text).empty()) return ast::Name{oneLine(written->text), range()};
  diagnostics_->report(Code::BadField, range(), "`{}` is blank; write a name between the quotes",
                       name_.text);
  return std::nullopt;
}

std::optional<Number> Field::number(Bounds bounds) const {
  if (value_ == nullptr) return std::nullopt;
  const std::optional<std::string> digits = wholeNumberIn(value_->text);
  if (!digits) {
    refuse("a whole number", "write one in digits, like `2`");
    return std::nullopt;
  }
  const std::optional<Word> value = parseInteger<Word>(*digits);
  if (value && *value >= bounds.least && *value <= bounds.most) return Number{*value, range()};
  if (value ? *value < bounds.least : digits->starts_with('-')) {
    refuse(fmt::format("a number of at least {}", bounds.least), "use a larger number");
  } else {
    refuse(fmt::format("a number of at most {}", bounds.most), "use a smaller number");
  }
  return std::nullopt;
}

std::optional<Number> Field::nameAsNumber() const {
  if (const auto value = parseInteger<Word>(wholeNumberIn(name_.text).value_or("")))
    return Number{*value, name_.range};
  diagnostics_->report(Code::BadField, name_.range,
                       R"(`{}` stands where a number is needed; write one like `"2"`)", name_.text);
  return std::nullopt;
}

bool Field::isTrue() const {
  if (value_ == nullptr) return false;
  const std::string word = unicode::folded(value_->text);
  if (word != "true" && word != "false") refuse("`true` or `false`", "write one of those");
  return word == "true";
}

std::vector<Field> Field::elements() const {
  if (value_ == nullptr) return {};
  if (value_->kind != Kind::List) return {*this};
  std::vector<Field> fields;
  for (const Value& element : value_->elements) {
    if (element.kind != Kind::Null)
      fields.emplace_back(ast::Name{name_.text, element.focus()}, &element, *diagnostics_);
  }
  return fields;
}

std::vector<Field> Field::entries() const {
  std::vector<Field> fields;
  if (!expectObject()) return fields;
  std::unordered_map<std::string, SourceRange> seen;
  for (const Member& member : value_->members) {
    if (member.value.kind == Kind::Null) continue;
    ast::Name key{oneLine(member.key), member.keyRange};
    if (key.text.empty()) {
      diagnostics_->report(Code::BadField, key.range,
                           "this entry of `{}` has a blank name; write a word between the quotes",
                           name_.text);
      continue;
    }
    if (const auto [first, isNew] = seen.emplace(key.text, key.range); !isNew) {
      reportRepeat(key, first->second, *diagnostics_);
      continue;
    }
    fields.emplace_back(std::move(key), &member.value, *diagnostics_);
  }
  return fields;
}

Object Field::object(std::span<const std::string_view> known) const {
  const bool isObject = expectObject();
  Object object(name_.range, value_ != nullptr && (!isObject || value_->isDamaged), *diagnostics_);
  if (!isObject) return object;
  for (const Member& member : value_->members) {
    if (member.value.kind == Kind::Null) continue;
    ast::Name key{unicode::folded(member.key), member.keyRange};
    if (std::ranges::find(known, key.text) == known.end()) {
      diagnostics_
          ->report(Code::UnknownField, key.range, "`{}` means nothing here, so it is ignored",
                   oneLine(member.key))
          .suggest(Speller(key.text).considerAll(known).guess(),
                   known.empty()
                       ? "remove it"
                       : fmt::format("the fields here are `{}`", fmt::join(known, "`, `")));
    } else if (const Field first = object[key.text]) {
      reportRepeat(key, first.name().range, *diagnostics_);
    } else {
      object.fields_.emplace_back(std::move(key), &member.value, *diagnostics_);
    }
  }
  return object;
}

/// Many programs write an object with no members as `[]`.
bool Field::expectObject() const {
  if (value_ == nullptr) return false;
  if (value_->kind == Kind::Object || (value_->kind == Kind::List && value_->elements.empty()))
    return true;
  refuse("an object", R"(write it like `{"name": value}`)");
  return false;
}

void Field::refuse(std::string_view wanted, std::string_view advice) const {
  diagnostics_->report(Code::BadField, range(), "`{}` needs {}, and this is {}; {}", name_.text,
                       wanted, describe(*value_), advice);
}

Field Object::operator[](std::string_view name) const {
  const auto found =
      std::ranges::find_if(fields_, [&](const Field& field) { return field.name().text == name; });
  return found != fields_.end() ? *found
                                : Field({std::string(name), range_}, nullptr, *diagnostics_);
}

Field Object::require(std::string_view name, std::string_view owner,
                      std::string_view example) const {
  Field field = (*this)[name];
  if (!field && !isRefused_) {
    diagnostics_->report(Code::BadField, range_, R"({0} has no `{1}`; add one, like `"{1}": {2}`)",
                         owner, name, example);
  }
  return field;
}

}  // namespace ff::json
