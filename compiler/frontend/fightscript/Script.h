#pragma once

#include <string>
#include <vector>

#include "compiler/frontend/source/SourceRange.h"
#include "vm/arena/Terms.h"

// A script as it was written, in today's spellings. The alternatives of a line share its children.
// A line that could not be read is left out, with all that is under it.
namespace ff::fight {

/// With `|` shared, a script's rules take time and memory in step with its length. This keeps both
/// small.
inline constexpr std::size_t kMaxScriptBytes = kMebibyte;

enum class Trigger : std::uint8_t { Menu, Sight, Default };
enum class Event : std::uint8_t { Character, Arena, Fighter, Object, Projectile, Default };

constexpr std::string_view nameOf(Trigger trigger) {
  return arena::entryFor(trigger, std::array{"MENU", "SIGHT", "DEFAULT"});
}

constexpr std::string_view nameOf(Event event) {
  return arena::entryFor(
      event, std::array{"CHARACTER", "ARENA", "FIGHTER", "OBJECT", "PROJECTILE", "DEFAULT"});
}

/// `NAME IS`, `DISTANCE IS` or `DIRECTION IS`, with the field that goes with it.
struct Test {
  enum class Subject : std::uint8_t { Name, Distance, Direction };

  Subject subject = Subject::Name;
  /// Of what follows `IS`.
  SourceRange argument;
  /// In capitals.
  std::string name;
  Word distance = 0;
  arena::Direction direction = arena::Direction::None;
};

/// Tests that are joined by `&`. `DEFAULT` has none.
using Condition = std::vector<Test>;

constexpr bool isDefault(Trigger trigger) { return trigger == Trigger::Default; }
constexpr bool isDefault(Event event) { return event == Event::Default; }
inline bool isDefault(const Condition& condition) { return condition.empty(); }

struct ActionLine {
  SourceRange range;
  /// Nothing for `SELECT`.
  std::optional<arena::Action> action;
  arena::Direction aim = arena::Direction::None;
};

template <typename Value, typename Child>
struct Line {
  struct Alternative {
    SourceRange range;
    Value value;
  };

  SourceRange range;
  std::vector<Alternative> alternatives;
  std::vector<Child> children;
};

using ConditionLine = Line<Condition, ActionLine>;
using EventLine = Line<Event, ConditionLine>;
using TriggerLine = Line<Trigger, EventLine>;

struct Script {
  std::vector<TriggerLine> triggers;
  /// A line had an error, so nothing can be said of what the script never does.
  bool isDamaged = false;
};

}  // namespace ff::fight
