#include "test/unit/compiler/publish/paper/RandomGamebook.h"

#include <map>
#include <random>
#include <vector>

#include "test/unit/harness/FormWriter.h"

namespace ff::test {
namespace {

/// `$name;` stands for one of that rule's forms, and `#` for a number that is used only once. A
/// rule's first form leads to an end. Forms that start with `@` are only for sections.
constexpr std::string_view kGamebook =
    R"(~ item rope [worth 1], lamp [worth 2], comb [worth 1], pin [worth 3]
~ enum Mood: calm, wary [heat 1], wild [heat 2]
~ record Beast
    ~ name: text
    ~ hurt: int = 0
~ stat GRIT [min 0] = $grit;
~ stat coins [min 0] = $small;
~ stat moods: list(Mood, 3) = []
~ stat knacks: set(Mood)
~ var secrets: set(Mood) = [wary]
~ var doors = [$truth;, false]
~ var turns = 5
~ var tally = $small;
~ var flag = $truth;
~ var mood = calm
~ var back: section = ford
~ var wolf = Beast("wolf")
~ when GRIT == 0
    ~ lose
$rule;
$rule;
~ def tire()
    ~ turns -= 1
    ~ if turns <= 0
        ~ lose "Too late."
~ def bonus() -> int
    ~ let total = 0
    ~ for thing in [rope, lamp]
        ~ if has(thing)
            ~ total += 1
    ~ return total
~ def bump(ref number: int, by: int)
    ~ number += by
~ def bumped(start: int) -> int
    ~ let number = start
    ~ bump(number, 1)
    ~ return number
~ def price(thing: item) -> int
    ~ return thing.worth - (1 if flag else 0)
~ def rest()
~ def stumble()
    $plain;
~ def travel(hazard = rest)
    ~ if 1d2 == 1
        ~ hazard()
~ def dare(odds: int) -> bool
    ~ if $look;
        ~ return $truth;
    $plain;
    ~ return 1d3 <= odds
~ def haggle(ref purse: int, price: int) -> bool
    * [needs purse >= price] Pay #
        ~ purse -= price
        ~ return true
    * Refuse #
        $plain;
    ~ return false
~ def brawl(ref beast: Beast) -> bool
    ~ if 1d2 == 1
        ~ beast.hurt = min(beast.hurt + 1, 2)
    ~ else
        ~ GRIT -= 1
    ~ return beast.hurt == 2
~ paper brawl
    Fight the {beast.name}.
    ~ return "it falls" if result else "it stands"
== gate
$body;
== ford
$body;
== 7
$body;
== dream
~ tire()
$statement;
~ return
== vision
~ tire()
-> dream then waking if $look;
~ return
== waking
$plain;
~ return
== keep
~ tire()
$statement;
~ if $test;
    ~ win
$way_on;
)";

const std::map<std::string, std::vector<std::string>, std::less<>> kForms = {
    {"body", {"~ tire()\nProse #.\n$block;\n$way_on;", "~ tire()\n$block;\n$way_on;"}},
    {"grit", {"3", "1d2 + 1", "2d2"}},
    {"small", {"1", "0", "2"}},
    {"scene", {"dream", "vision"}},
    {"truth", {"true", "false"}},
    {"thing", {"rope", "lamp"}},
    {"mood", {"calm", "wary", "wild"}},
    {"section", {"keep", "ford", "7", "gate", "keep"}},
    {"counter",
     {"GRIT", "coins", "tally", "turns", "count($thing;)", "bonus()", "wolf.hurt", "initial(GRIT)",
      "total(worth)", "len(carried())", "len(knacks)", "mood.heat", "bumped(coins)",
      "price($thing;)"}},
    {"door", {"1", "2"}},
    {"dice", {"1d2", "1d3", "2d2", "2d3kh1", "2d3p2", "1d2h1d3", "pick([0, 1, 3])"}},
    {"number",
     {"$small;", "$counter;", "$counter;", "$dice;", "($number; + $number;)",
      "($number; - $number;)", "(2 * $number;)", "min($number;, $number;)",
      "max($number;, $small;)", "(-$number;)", "($number; if $test; else $number;)",
      "ask_number(\"How many?\", 0, 2)"}},
    {"compare", {">", "<", "==", "!=", ">=", "<="}},
    {"look",
     {"flag", "not flag", "has($thing;)", "not has($thing;)", "$counter; $compare; $small;",
      "$counter; $compare; $counter;", "$counter; - 1 $compare; $small;",
      "2 - $counter; $compare; $small;", "mood == $mood;", "contains(moods, $mood;)",
      "visits($section;) $compare; $small;", "back == $section;", "($look; and $look;)",
      "($look; or $look;)", "@visits(here) == 1", "visited($section;)", "$mood; in knacks",
      "$mood; not in secrets", "doors[$door;]"}},
    {"test",
     {"$look;", "$look;", "$dice; $compare; $number;", "$number; $compare; $number;",
      "($test; and $test;)", "($test; or $test;)", "not ($test;)", "@dare($small; + 1)",
      "@dare($counter;)", "@haggle(coins, $small;)", "@brawl(wolf)",
      "ask_number(\"Which?\", 1, 8) == 3"}},
    {"plain",
     {"Prose #.",
      "You lose 1 GRIT.\n~ GRIT -= 1",
      "~ GRIT -= $small;",
      "~ GRIT = min(GRIT + 1, 3)",
      "~ GRIT += max(0, min(2, initial(GRIT) - GRIT))",
      "~ coins -= $small;",
      "~ coins = min($number;, 3)",
      "~ tally = max(min($number;, 2), -1)",
      "~ tally = max(tally - 1, -1)",
      "~ flag = $test;",
      "~ flag = $truth;",
      "~ flag = not flag",
      "~ mood = $mood;",
      "~ mood = wary if $look; else wild",
      "~ back = $section;",
      "~ if count(rope) < 2\n    ~ give(rope)",
      "~ if not has(lamp)\n    ~ give(lamp)",
      "~ take($thing;)",
      "~ take(rope, count(rope))",
      "~ if len(moods) < 2\n    ~ add(moods, $mood;)",
      "~ moods = []",
      "~ wolf.hurt = $small;",
      "~ knacks += $mood;",
      "~ knacks -= $mood;",
      "~ secrets += $mood;",
      "~ secrets -= $mood;",
      "~ doors[$door;] = $look;",
      "~ coins -= 1 if $test; else $small;",
      "~ if not has(pin)\n    ~ give(pin)",
      "{first: Dawn breaks. | Again.} You feel {mood}, and {has($thing;): rich | poor}.",
      "@~ choose(knacks, 1)",
      "@~ travel(stumble)",
      R"(It is {"cold and wet" if $look; else "a fine day"} at {$number;}.)",
      "@~ dare(2)",
      "@~ haggle(tally, 1)"}},
    {"statement",
     {"$plain;", "$plain;", "$plain;", "~ if $test;\n    $block;",
      "~ if $test;\n    $block;\n~ else\n    $block;",
      "~ if $look;\n    $block;\n~ elif $test;\n    $block;",
      "~ if $test;\n    $plain;\n    $leave;",
      // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): a long entry takes two lines.
      "~ match $number;\n    ~ case 0, 1\n        $block;\n"
      "    ~ case 2..3\n        $plain;\n    ~ else\n        $plain;",
      "~ if true\n    ~ let kept = $number;\n    $statement;\n"
      "    ~ if kept > $small;\n        $plain;",
      "~ if true\n    ~ let sum = $small;\n    ~ if $test;\n        ~ sum += $number;\n        "
      "$plain;\n    ~ tally = max(min(sum, 2), 0)",
      "~ for i in 1..min($number;, 2)\n    ~ if $test;\n        ~ break\n    ~ tally = i\n    "
      "$plain;",
      "~ for each in [rope, lamp]\n    ~ if not has(each)\n        ~ continue\n    $plain;",
      "~ while 1d2 == 1\n    $plain;",
      "@~ while $look;\n    ~ tire()\n    * Stay #\n        $plain;\n    * $option; Go #\n        "
      "~ break",
      "@~ if true\n    ~ let cub = Beast(\"cub\", $small;)\n    ~ while cub.hurt < 2\n        ~ "
      "brawl(cub)",
      "@$aside;\n$aside;\nOn.", "@$stall;\n* Leave #\n    $plain;\nOn.",
      "@* [costs $small; coins] [until ford] Tip #\n    $plain;\n* [else]\n    $plain;\nOn."}},
    {"block", {"$statement;", "$statement;\n$statement;"}},
    {"option", {"", "[if $look;]", "[once]", "[once] [if $look;]", "[until $look;]"}},
    {"stall",
     {"* [stay] [costs rope] Sell #\n    ~ coins = min(coins + 1, 3)",
      "* [stay] [for ware in items(worth)] [until has(ware)] [costs price(ware) coins] Buy {ware} "
      "at {cost}\n    ~ give(ware)",
      "* [stay] [once] Browse #\n    $plain;"}},
    {"aside",
     {"* $option; Look #\n    $block;",
      "* $option; [for each in [rope, lamp]] [if has(each)] Drop {each}\n    ~ take(each)"}},
    {"leave",
     {"-> $section;", "-> $section;", "-> $section;", "-> (back)", "~ win", "~ lose",
      "-> (5 + $dice;) among 7 else $section;", "-> (pick([ford, keep]))",
      "@-> $scene; then $section;", "-> $section; if $test; else $section;"}},
    {"choice",
     {"* $option; Go #\n    $leave;", "* [needs $look;] Try #\n    $block;\n    $leave;"}},
    {"way_on",
     {"* Go # -> $section;\n$choice;", "$choice;\n$choice;\n* Wait # -> $section;",
      "$aside;\n$leave;", "~ if $test;\n    $leave;\n$leave;"}},
    {"rule",
     {"", "~ when $look;\n    $plain;", "~ when $look;\n    -> $section;",
      "~ when $look;\n    $block;",
      "~ action act# \"Act #\" [if coins > 0 and $look;]\n    ~ coins -= 1\n    $block;",
      "~ action act# \"Rest #\" [if coins > 0]\n    ~ coins -= 1\n    ~ GRIT = min(GRIT + 1, 3)",
      "~ setup\n    $block;"}},
};

class GamebookWriter : public FormWriter {
 public:
  explicit GamebookWriter(std::uint32_t seed) : random_(seed) {}

  std::string write() && {
    expand(kGamebook, 0);
    return std::move(text_);
  }

 private:
  void add(char character, int /*depth*/) override {
    text_ += character == '#' ? std::to_string(++serial_) : std::string(1, character);
  }

  std::string_view formOf(std::string_view name, int depth) override {
    const std::vector<std::string>& forms = kForms.find(name)->second;
    const bool nests = name == "number" || name == "test" || name == "look" ||
                       name == "statement" || name == "block";
    const std::string_view form =
        forms[nests && depth > 3 + static_cast<int>(random_() % 4) ? 0 : random_() % forms.size()];
    if (!form.starts_with('@')) return form;
    return text_.find("\n== ") != std::string::npos ? form.substr(1) : forms.front();
  }

  std::mt19937 random_;
  int serial_ = 100;
};

}  // namespace

std::string randomGamebook(std::uint32_t seed) { return GamebookWriter(seed).write(); }

}  // namespace ff::test
