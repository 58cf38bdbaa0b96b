#include "runtime/input/OpeningFlags.h"

#include <fmt/format.h>

#include <stdexcept>

#include "runtime/input/OpeningNames.h"
#include "runtime/support/TypedNumber.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using format::Role;
using format::TypeKind;
using unicode::trim;

template <typename... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

std::optional<std::string_view> between(std::string_view open, std::string_view text,
                                        std::string_view close) {
  const std::size_t marks = open.size() + close.size();
  if (text.size() < marks || !text.starts_with(open) || !text.ends_with(close)) return std::nullopt;
  return text.substr(open.size(), text.size() - marks);
}

/// Cuts `a, b` or `[a, b]` at each comma that is not in quotes.
std::vector<std::string_view> elementsOf(std::string_view list) {
  list = trim(between("[", list, "]").value_or(list));
  std::vector<std::string_view> elements;
  if (list.empty()) return elements;
  bool isQuoted = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= list.size(); ++at) {
    if (at == list.size() || (list[at] == ',' && !isQuoted)) {
      elements.push_back(trim(list.substr(start, at - start)));
      start = at + 1;
    } else if (list[at] == '"') {
      isQuoted = !isQuoted;
    }
  }
  return elements;
}

Word numberFrom(Word min, std::string_view typed) {
  if (typed.empty()) refuse("the value is missing; give a whole number");
  const std::optional<Word> number = parseTypedNumber<Word>(typed);
  if (!number || *number < min)
    refuse("`{}` is not a whole number from {} to 2147483647", typed, min);
  return *number;
}

bool truthOf(std::string_view typed) {
  const std::string word = unicode::folded(typed);
  if (word != "true" && word != "false") refuse("`{}` is neither `true` nor `false`", typed);
  return word == "true";
}

/// Sections and items count from 1, after `none`.
Word valueAmong(const OpeningNames& names, std::string_view typed) {
  if (unicode::folded(typed) == "none" && !names.has(typed)) return 0;
  return static_cast<Word>(names.find(typed) + 1);
}

std::size_t memberOf(const format::Type& type, std::string_view kind, std::string_view typed) {
  OpeningNames members(kind);
  for (std::uint32_t index = 0; index < type.members()->size(); ++index) {
    const bool hasLabel = index < flatbuffers::VectorLength(type.labels());
    members.add({type.members()->Get(index)->string_view(),
                 hasLabel ? type.labels()->Get(index)->string_view() : ""});
  }
  return members.find(typed);
}

class FlagResolver {
 public:
  explicit FlagResolver(const Book& book) : book_(book), sections_(sectionNamesOf(book)) {
    for (const format::Variable* variable : *book.data().variables()) addVariable(*variable);
    for (const format::Item* item : *book.data().items()) {
      const OpeningNames::Entry entry{item->name()->string_view(), item->label()->string_view()};
      items_.add(entry);
      settable_.add(entry);
    }
  }

  void startFrom(std::string_view section) {
    opening_.section = static_cast<Word>(sections_.find(trim(section)) + 1);
  }

  void set(std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) refuse("write a name, `=` and a value, such as gold=10");
    const SettingTarget target = targetOf(trim(setting.substr(0, equals)));
    const std::string_view value = trim(setting.substr(equals + 1));
    if (target.minimum || !target.type) {
      store(target.slot, numberFrom(target.minimum.value_or(0), value));
    } else {
      assign(target.slot, *target.type, value);
    }
  }

  const Opening& opening() const { return opening_; }

 private:
  struct SettingTarget {
    std::uint32_t slot = 0;
    /// An item's count has none.
    std::optional<std::uint32_t> type;
    std::optional<Word> minimum;
  };

  void addVariable(const format::Variable& variable) {
    if (variable.is_private()) return;
    const OpeningNames::Entry entry{variable.name()->string_view(),
                                    flatbuffers::GetStringView(variable.label()),
                                    variable.owner() != nullptr};
    if (variable.role() == Role::Stat || variable.role() == Role::Hidden) {
      settable_.add(entry);
      variables_.push_back({variable.slot(), variable.type(), variable.minimum()});
      lastEntry_ = entry;
    } else if (variable.role() == Role::Initial) {
      stats_.add(lastEntry_);
      initials_.push_back({variable.slot(), variable.type()});
    }
  }

  SettingTarget targetOf(std::string_view name) const {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || settable_.has(name)) return wholeTargetOf(name);
    SettingTarget target = wholeTargetOf(name.substr(0, dot));
    for (std::size_t start = dot; start != std::string_view::npos;) {
      const std::size_t end = name.find('.', start + 1);
      if (!target.type || book_.type(*target.type).kind() != TypeKind::Record)
        refuse("`{}` is not a record, so it has no fields", name.substr(0, start));
      target =
          fieldOf(target.slot, book_.type(*target.type), name.substr(0, end).substr(start + 1));
      start = end;
    }
    return target;
  }

  SettingTarget wholeTargetOf(std::string_view name) const {
    if (const auto stat = between("initial(", name, ")"))
      return initials_[stats_.find(trim(*stat))];
    const std::size_t index = settable_.find(name);
    if (index < variables_.size()) return variables_[index];
    const auto item = static_cast<std::uint32_t>(index - variables_.size() + 1);
    return {book_.data().inventory_slot() + item};
  }

  SettingTarget fieldOf(std::uint32_t slot, const format::Type& record,
                        std::string_view name) const {
    const std::size_t field = memberOf(record, "field", name);
    for (std::size_t earlier = 0; earlier < field; ++earlier)
      slot += book_.slotsOfType(record.parts()->Get(earlier));
    return {slot, record.parts()->Get(field)};
  }

  void assign(std::uint32_t slot, std::uint32_t typeIndex, std::string_view typed) {
    const format::Type& type = book_.type(typeIndex);
    if (type.kind() == TypeKind::List) {
      assignList(slot, type, elementsOf(typed));
    } else if (type.kind() == TypeKind::Set) {
      assignSet(slot, type, elementsOf(typed));
    } else if (type.kind() == TypeKind::Record) {
      refuse("a record is set one field at a time; write NAME.FIELD=VALUE");
    } else if (type.kind() == TypeKind::Text) {
      const std::string_view text = between("\"", typed, "\"").value_or(typed);
      store(slot, unicode::normalized(unicode::printable(text)));
    } else {
      store(slot, wordOf(type, typed));
    }
  }

  void assignList(std::uint32_t slot, const format::Type& list,
                  const std::vector<std::string_view>& elements) {
    const std::uint32_t element = list.parts()->Get(0);
    const TypeKind kind = book_.type(element).kind();
    if (kind == TypeKind::List || kind == TypeKind::Set || kind == TypeKind::Record)
      refuse("a list of records or of lists cannot be set");
    if (elements.size() > list.capacity())
      refuse("the list has room for {}, and this is {}", list.capacity(), elements.size());

    store(slot, static_cast<Word>(elements.size()));
    for (const std::string_view typed : elements) assign(++slot, element, typed);
    for (std::size_t unused = elements.size(); unused < list.capacity(); ++unused) store(++slot, 0);
  }

  void assignSet(std::uint32_t slot, const format::Type& set,
                 const std::vector<std::string_view>& members) {
    std::vector<bool> isHeld(set.capacity());
    for (const std::string_view typed : members) {
      const std::size_t member = wordOf(book_.type(set.parts()->Get(0)), typed);
      if (member < isHeld.size()) isHeld[member] = true;
    }
    for (const bool flag : isHeld) store(slot++, Word{flag});
  }

  Word wordOf(const format::Type& type, std::string_view typed) const {
    switch (type.kind()) {
      case TypeKind::Bool: return Word{truthOf(typed)};
      case TypeKind::Item: return valueAmong(items_, typed);
      case TypeKind::Section: return valueAmong(sections_, typed);
      case TypeKind::Enum: {
        const std::string prefix = type.name()->str() + ".";
        const std::string_view member = between(prefix, typed, "").value_or(typed);
        return static_cast<Word>(memberOf(type, type.name()->string_view(), member));
      }
      default: return numberFrom(std::numeric_limits<Word>::min(), typed);
    }
  }

  template <typename Stored>
  void store(std::uint32_t slot, Stored value) {
    Opening::Setting& setting = opening_.settings.emplace_back();
    setting.slot = slot;
    setting.value = std::move(value);
  }

  const Book& book_;
  OpeningNames sections_;
  OpeningNames items_{"item"};
  /// `variables_`, and then the items.
  OpeningNames settable_{"stat, variable or item"};
  std::vector<SettingTarget> variables_;
  /// Beside `initials_`.
  OpeningNames stats_{"stat"};
  std::vector<SettingTarget> initials_;
  /// A stat stands just before its initial value, and lends it its names.
  OpeningNames::Entry lastEntry_;
  Opening opening_;
};

}  // namespace

Opening OpeningFlags::resolve(const Book& book) const {
  if (!from && settings.empty()) return {};
  FlagResolver resolver(book);
  std::string flag;
  try {
    if (from) {
      flag = "--from " + *from;
      resolver.startFrom(*from);
    }
    for (const std::string& setting : settings) {
      flag = "--set " + setting;
      resolver.set(setting);
    }
  } catch (const std::invalid_argument& problem) {
    refuse("{}: {}", flag, problem.what());
  }
  return resolver.opening();
}

}  // namespace ff
