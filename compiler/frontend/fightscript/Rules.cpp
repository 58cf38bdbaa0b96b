#include "compiler/frontend/fightscript/Rules.h"

#include <map>
#include <set>

namespace ff::fight {
namespace {

using namespace arena;

constexpr std::string_view kCrate = "CRATE";
constexpr std::string_view kBolt = "BOLT";

/// Something that a condition can be tried on: a row of a menu, or a thing in sight.
struct Candidate {
  Event event;
  std::string_view name;
  Sighting seen;
};

Word longestSight(Direction line) {
  const bool isUpright = line == Direction::Up || line == Direction::Down;
  Word longest = 0;
  for (const StageLayout& layout : kLayouts)
    longest = std::max(longest, isUpright ? layout.height : layout.width);
  return longest - 1;
}

void addSightings(Word distance, Direction line, std::vector<Candidate>& all) {
  all.push_back({Event::Object, kCrate, {Kind::Object, Character::None, distance, line}});
  for (const Direction heading : {Direction::None, Direction::Toward, Direction::Away}) {
    all.push_back(
        {Event::Projectile, kBolt, {Kind::Projectile, Character::None, distance, line, heading}});
    for (const Character enemy : kCharacters) {
      all.push_back(
          {Event::Fighter, nameOf(enemy), {Kind::Fighter, enemy, distance, line, heading}});
    }
  }
}

/// All that there can ever be, with menus in the order of their tables and the nearest things
/// first.
const std::vector<Candidate>& allCandidates() {
  static const std::vector<Candidate> kCandidates = [] {
    std::vector<Candidate> all;
    all.reserve(kCharacters.size() + kStages.size());
    for (const Character character : kCharacters)
      all.push_back({Event::Character, nameOf(character)});
    for (const Stage stage : kStages) all.push_back({Event::Arena, nameOf(stage)});
    for (Word distance = 1; distance < kLongestSide; ++distance) {
      for (const Direction line : kCompass) {
        if (distance <= longestSight(line)) addSightings(distance, line, all);
      }
    }
    return all;
  }();
  return kCandidates;
}

bool isUnder(Event event, const Candidate& candidate) {
  return candidate.event == event || (event == Event::Default && candidate.seen.kind != Kind::None);
}

bool passes(const Test& test, const Candidate& candidate) {
  if (test.subject == Test::Subject::Name) return test.name == candidate.name;
  if (test.subject == Test::Subject::Distance) return test.distance == candidate.seen.distance;
  return test.direction == Direction::Any || test.direction == candidate.seen.direction ||
         test.direction == candidate.seen.heading;
}

bool matches(const Condition& condition, Event event, const Candidate& candidate) {
  return isUnder(event, candidate) &&
         std::ranges::all_of(condition, [&](const Test& test) { return passes(test, candidate); });
}

/// Calls `visit(line, alternative)` in the order of a search. Where the same word stands twice on a
/// line the second can add nothing, and leaving it out is what keeps `|` from multiplying.
template <typename Value, typename Child, typename Visit>
void search(const std::vector<Line<Value, Child>>& lines, Visit visit) {
  for (const bool wantsDefault : {false, true}) {
    for (const Line<Value, Child>& line : lines) {
      std::set<int> words;
      for (const auto& alternative : line.alternatives) {
        if constexpr (std::is_enum_v<Value>) {
          if (!words.insert(static_cast<int>(alternative.value)).second) continue;
        }
        if (isDefault(alternative.value) == wantsDefault) visit(line, alternative);
      }
    }
  }
}

/// Works out each expansion's fate from those before it.
class Expander {
 public:
  void add(Expansion expansion) {
    if (expansion.trigger == Trigger::Sight) {
      claimSightings(expansion);
    } else {
      claimDecision(expansion);
    }
    rules_.expansions.push_back(expansion);
  }

  Rules finish() && { return std::move(rules_); }

 private:
  /// An earlier rule is tried on everything in sight before this one is tried at all, so this one's
  /// target is never a thing that the earlier one matches.
  void claimSightings(Expansion& expansion) {
    std::optional<SourceRange> firstRival;
    for (std::size_t index = 0; index < claims_.size(); ++index) {
      const Candidate& candidate = allCandidates()[index];
      if (!matches(expansion.condition->value, expansion.event, candidate)) continue;
      if (claims_[index]) {
        if (!firstRival) firstRival = claims_[index];
        continue;
      }
      claims_[index] = expansion.condition->range;
      if (expansion.reachability != Expansion::Reachability::Live)
        expansion.nearestTarget = candidate.seen.distance;
      expansion.reachability = Expansion::Reachability::Live;
    }
    if (firstRival && expansion.reachability != Expansion::Reachability::Live)
      shadow(expansion, *firstRival);
  }

  /// A menu, and the `DEFAULT` trigger, are each settled by the first rule that can hold.
  void claimDecision(Expansion& expansion) {
    const Condition& condition = expansion.condition->value;
    const auto row = std::ranges::find_if(allCandidates(), [&](const Candidate& candidate) {
      return matches(condition, expansion.event, candidate);
    });
    const bool holds = expansion.trigger == Trigger::Menu
                           ? row != allCandidates().end()
                           : isDefault(expansion.event) && isDefault(condition);
    if (!holds) return;
    const auto [decision, isFirst] =
        decisions_.emplace(expansion.event, expansion.condition->range);
    if (!isFirst) {
      shadow(expansion, decision->second);
      return;
    }
    expansion.reachability = Expansion::Reachability::Live;
    if (expansion.trigger != Trigger::Menu) return;
    rules_.character = findNamed(row->name, kCharacters).value_or(rules_.character);
    rules_.stage = findNamed(row->name, kStages).value_or(rules_.stage);
  }

  static void shadow(Expansion& expansion, SourceRange rival) {
    expansion.reachability = Expansion::Reachability::Shadowed;
    expansion.shadowedBy = rival;
  }

  Rules rules_;
  /// By candidate: the first condition that matches it.
  std::vector<std::optional<SourceRange>> claims_{allCandidates().size()};
  std::map<Event, SourceRange> decisions_;
};

void narrow(Sighting& pattern, const Test& test) {
  if (test.subject == Test::Subject::Distance) {
    pattern.distance = test.distance;
  } else if (test.subject == Test::Subject::Name) {
    const Candidate& named = *std::ranges::find_if(allCandidates(), [&](const Candidate& each) {
      return isUnder(Event::Default, each) && each.name == test.name;
    });
    pattern.kind = named.seen.kind;
    pattern.character = named.seen.character;
  } else if (test.direction != Direction::Any) {
    (isCompass(test.direction) ? pattern.direction : pattern.heading) = test.direction;
  }
}

}  // namespace

Rules expand(const Script& script) {
  Expander expander;
  search(script.triggers, [&](const TriggerLine& triggerLine, const auto& trigger) {
    search(triggerLine.children, [&](const EventLine& eventLine, const auto& event) {
      search(eventLine.children, [&](const ConditionLine& line, const auto& condition) {
        expander.add({trigger.value, event.value, &line, &condition});
      });
    });
  });
  return std::move(expander).finish();
}

Sighting patternOf(const Expansion& expansion) {
  Sighting pattern;
  if (!isDefault(expansion.event))
    pattern.kind =
        std::ranges::find(allCandidates(), expansion.event, &Candidate::event)->seen.kind;
  for (const Test& test : expansion.condition->value) narrow(pattern, test);
  return pattern;
}

std::vector<std::string_view> namesUnder(Event event) {
  std::vector<std::string_view> names;
  for (const Candidate& candidate : allCandidates()) {
    if (isUnder(event, candidate) && std::ranges::count(names, candidate.name) == 0)
      names.push_back(candidate.name);
  }
  return names;
}

bool canHold(const Condition& condition, Event event) {
  return std::ranges::any_of(allCandidates(), [&](const Candidate& candidate) {
    return matches(condition, event, candidate);
  });
}

}  // namespace ff::fight
