#include "vm/Values.h"

namespace ff {

using format::TypeKind;

std::string Value::shown() const {
  std::string text;
  appendTo(text);
  return text;
}

void Value::appendTo(std::string& text) const {
  switch (kind()) {
    case TypeKind::Int: text += std::to_string(word()); break;
    case TypeKind::Bool: text += word() != 0 ? "true" : "false"; break;
    case TypeKind::Text: text += (*texts_)[word()]; break;
    case TypeKind::Item:
    case TypeKind::Section:
    case TypeKind::Enum: text += nameOfAlternative(); break;
    case TypeKind::Record:
    case TypeKind::List: {
      std::string_view separator;
      forEachPart([&](std::string_view /*name*/, const Value& part) {
        if (text.size() > kMaxTextBytes) return;
        text += std::exchange(separator, ", ");
        part.appendTo(text);
      });
    }
  }
}

std::string_view Value::nameOfAlternative() const {
  const auto value = static_cast<std::uint32_t>(word());
  const format::Book& data = book_->data();
  const auto& members = *book_->type(type_).members();
  if (kind() == TypeKind::Enum && value < members.size()) return members.Get(value)->string_view();
  if (kind() == TypeKind::Item && value - 1 < data.items()->size()) {
    return data.items()->Get(value - 1)->label()->string_view();
  }
  if (kind() == TypeKind::Section && value - 1 < data.sections()->size()) {
    const format::Section& section = book_->section(value - 1);
    return book_->string(section.title().length() > 0 ? section.title() : section.name());
  }
  return "none";
}

}  // namespace ff
