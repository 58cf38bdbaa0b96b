#include "test/unit/compiler/driver/RandomEditor.h"

#include <array>

#include "compiler/frontend/syntax/Lines.h"

namespace ff::test {
namespace {

constexpr std::array kNames = {"gate", "cellar", "cellars", "d4",  "7",
                               "12",   "подвал", "well",    "hall"};

constexpr std::string_view kDeclarations = R"(~ item rope [price 2], gem
~ enum Mood: calm, wild
~ record Pair
    ~ x: int = 1d6
~ var gold = 0
~ var spare = 0
~ var row = [1, 2]
~ var back: section = none
~ const SAFE = true
~ def worth() -> int
    ~ return spare
~ def bump(ref n: int)
    ~ n += 1
~ def die()
    ~ lose
~ def go_back()
    -> (back)
~ def mark()
    ~ back = here
~ def repeat(deed = mark)
    ~ deed()
~ def unsure(n: int) -> int
    ~ if n > 1
        ~ return 1
    ~ elif n > 0
        ~ gold += 1
)";

constexpr std::array kMoreDeclarations = {
    "~ use classic\n",
    "~ start $\n",
    "~ when gold > 3\n    -> $\n",
    "~ when len(row) > 1\n    ~ win\n",
    "~ const HOME: section = $\n",
    "~ var far = $\n",
    "~ def flee()\n    -> $\n",
    "~ action rest \"Rest\"\n    ~ give(rope)\n    -> $\n",
    "~ def ping()\n    ~ pong()\n~ def pong()\n    ~ ping()\n",
};

/// Each moves the ids of what follows it, or changes the meaning of a name that sections use.
constexpr std::array kRiskyDeclarations = {
    "// A comment\n",
    "~ title \"T\"\n",
    "~ stat NERVE = 1d6\n",
    "~ stat STAMINA = 3\n",
    "~ const MEAL_STAMINA = 1\n",
    "~ item lamp, oil\n",
    "~ enum Weather: wet, calm\n",
    "~ def idle()\n    Nothing.\n",
    "~ def die()\n    Not yet.\n",
    "~ def give(n: item)\n    ~ end\n",
    "~ def wait(hours: int = 1d4)\n    ~ spare += hours\n",
    "~ const SURE = true\n",
    "~ const gold = 1\n",
    "~ var stranger = 0\n",
    "~ var $ = 0\n",
    "~ var mood\n",
    "~ setup\n    ~ bump(spare)\n",
    "~ item axe [price 2]\n",
    "~ fact item.price = 1\n",
    "~ const ALL = items()\n",
    "~ when has(gem) or visits($) > 2\n    -> $\n",
    "~ when spare > 1\n    -> $\n",
    "~ use classic without LUCK\n",
    "~ use symbols\n",
    "~ override const PACK_SIZE = 2\n",
    "~ override def test_luck() -> bool\n    ~ lose\n",
    "~ item torch [price 0] [way $]\n",
    "~ fact Mood.description = \"So\"\n",
};

constexpr std::array kStatements = {
    "Some words.",
    "Слова, {spare}.",
    "~ give(rope)",
    "~ give(gem)",
    "~ if has(gem)\n    -> $",
    "* [if has(rope)] Climb -> $",
    "* [once] Look -> $",
    "~ bump(gold)",
    "~ for ref n in row\n    ~ n += 1",
    "~ gold += 1",
    "~ spare = unsure(Pair().x)",
    "~ let mood = calm",
    "~ back = $",
    "~ mark()",
    "~ if visits($) > 1\n    ~ end",
    "~ if rope.price > 1\n    -> $",
    "-> $ then here if d6 == 1",
    "~ for thing in items(price)\n    ~ give(thing)",
    "* [if SAFE] [costs worth() gold] Try -> $",
};

constexpr std::array kWaysOn = {
    "-> $",
    "* On -> $\n* Back -> $",
    "* On -> $\n* Stay -> $",
    "~ win",
    "~ die()",
    "~ go_back()",
    "-> (back)",
};

constexpr std::array kRiskyLines = {
    "== $",
    "== attic\n-> $",
    "  == $ [allow unreachable-section]",
    "== $ [allow dead-end, oops]",
    "== cell ar",
    "-> celar",
    "-> 99",
    "-> (HOME)",
    "-> (far)",
    "-> gold",
    "~ flee()",
    "~ ping()",
    "~ pong()",
    "~ stranger = 1",
    "~ gold = stranger",
    "~ glod += 1",
    "~ if SURE\n    ~ win",
    "~ idle()",
    "~ fight(\"Orc\", 5, 5)",
    "~ bump(1, 2, 3)",
    "~ if test_luck()\n    -> $",
    "-> (torch.way)",
    "~ let moods: set(Mood)\n~ choose(moods, 1)",
    "-> $ then here",
    "~ return",
    "~ gold = rope.price",
    "~ for thing in items()\n    ~ give(thing)",
    "~ repeat(die)",
    "* [costs gem] [until $] Pay -> $ if gold > 1 else $",
    "~ bump(",
    "~ var late = 1",
    "~ else",
    "~ return",
    "![A map](map.png)",
    "// A comment",
    "",
    "\r",
    "Words.\u2028== $\u2029~ STAMINA -= MEAL_STAMINA\f-> $",
    "\xFF",
};

std::vector<Excerpt> linesOf(const std::string& text) {
  std::vector<Excerpt> lines;
  for (Excerpt rest{text}; !rest.text.empty();) lines.push_back(takeRawLine(rest));
  lines.push_back(Excerpt{text}.slice(text.size()));
  return lines;
}

}  // namespace

std::string RandomEditor::book() {
  names_.assign(kNames.begin(), kNames.end());
  std::string text(kDeclarations);
  for (const char* declaration : kMoreDeclarations) {
    if (below(5) == 0) text += filled(declaration);
  }
  for (const char* name : kNames) {
    text += "== " + std::string(name) + "\n";
    for (std::size_t count = below(3); count > 0; --count)
      text += filled(anyOf(kStatements)) + "\n";
    text += filled(anyOf(kWaysOn)) + "\n";
  }
  return text;
}

std::string RandomEditor::edited(const std::string& text) {
  const std::vector<Excerpt> lines = linesOf(text);
  names_ = {"nowhere"};
  std::size_t firstHeading = lines.size() - 1;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index].text;
    if (!line.starts_with("== ")) continue;
    names_.emplace_back(line.substr(3, line.find_first_of(": ", 3) - 3));
    firstHeading = std::min(firstHeading, index);
  }
  const bool isInDeclarations = below(3) == 0;
  const Excerpt line = isInDeclarations ? lines[below(firstHeading + 1)]
                                        : lines[firstHeading + below(lines.size() - firstHeading)];

  std::string result = text;
  if (isInDeclarations && below(2) == 0) {
    const std::string added = below(4) == 0 ? anyOf(kMoreDeclarations) : anyOf(kRiskyDeclarations);
    return result.insert(line.offset, filled(added));
  }
  switch (below(10)) {
    case 0: return result.erase(line.offset, line.text.size() + 1);
    case 1: return result.erase(line.offset + below(line.text.size() + 1), 1 + below(3));
    case 2: return result.insert(line.offset, std::string(lines[below(lines.size())].text) + "\n");
    case 3: return result.insert(line.offset, filled(anyOf(kWaysOn)) + "\n");
    case 4: return result.insert(line.offset, filled(anyOf(kStatements)) + "\n");
    case 5:
    case 6: return result.insert(line.offset, filled(anyOf(kRiskyLines)) + "\n");
    default: return result.replace(line.offset, line.text.size(), changed(std::string(line.text)));
  }
}

std::string RandomEditor::filled(std::string form) {
  for (std::size_t at = form.find('$'); at != std::string::npos; at = form.find('$', at + 1))
    form.replace(at, 1, anyOf(names_));
  return form;
}

std::string RandomEditor::changed(const std::string& line) {
  const std::size_t arrow = line.rfind("-> ");
  if (arrow != std::string::npos && below(4) > 0) return line.substr(0, arrow) + filled("-> $");
  return below(2) == 0 ? line + "s" : line.substr(0, below(line.size() + 1));
}

}  // namespace ff::test
