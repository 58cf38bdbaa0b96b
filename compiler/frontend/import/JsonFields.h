#pragma once

#include <limits>
#include <span>

#include "compiler/frontend/import/JsonValue.h"
#include "compiler/frontend/syntax/Ast.h"
#include "vm/Limits.h"

// Reads JSON values as what a format expects of them, and reports those that are something else.
namespace ff::json {

struct Number {
  Word value = 0;
  SourceRange range;
};

struct Bounds {
  Word least = -std::numeric_limits<Word>::max();
  Word most = std::numeric_limits<Word>::max();
};

class Object;

/// A value under the name by which messages know it. It may be absent, as `null` is, and then every
/// reading gives nothing and reports nothing.
class Field {
 public:
  Field(ast::Name name, const Value* value, Diagnostics& diagnostics);

  explicit operator bool() const { return value_ != nullptr; }
  bool isDamaged() const { return value_ != nullptr && value_->isDamaged; }
  const ast::Name& name() const { return name_; }
  /// Of its value, or of its name if it is absent.
  SourceRange range() const { return value_ != nullptr ? value_->focus() : name_.range; }

  /// A number counts as its digits.
  std::optional<ast::Name> text() const;
  /// A text on one line that is not blank.
  std::optional<ast::Name> label() const;
  /// In quotes or not.
  std::optional<Number> number(Bounds bounds = {}) const;
  /// Its name as a number, for an object whose keys are numbers.
  std::optional<Number> nameAsNumber() const;
  bool isTrue() const;

  /// A lone value is a list of one.
  std::vector<Field> elements() const;
  /// The members of an object whose keys are the author's own words.
  std::vector<Field> entries() const;
  /// An object whose keys the format fixes. Any other key earns a warning.
  Object object(std::span<const std::string_view> known) const;

 private:
  bool expectObject() const;
  void refuse(std::string_view wanted, std::string_view advice) const;

  ast::Name name_;
  const Value* value_;
  Diagnostics* diagnostics_;
};

/// Its fields are found in any letter case.
class Object {
 public:
  Field operator[](std::string_view name) const;
  bool isIncomplete() const { return isRefused_; }
  /// Reports the field if it is absent.
  Field require(std::string_view name, std::string_view owner, std::string_view example) const;

 private:
  friend class Field;

  Object(SourceRange range, bool isRefused, Diagnostics& diagnostics)
      : range_(range), isRefused_(isRefused), diagnostics_(&diagnostics) {}

  SourceRange range_;
  /// It was no object, or a damaged one, and that has been reported.
  bool isRefused_;
  Diagnostics* diagnostics_;
  std::vector<Field> fields_;
};

void reportRepeat(const ast::Name& name, SourceRange first, Diagnostics& diagnostics);

}  // namespace ff::json
