#include "test/unit/compiler/analysis/solve/RandomBook.h"

#include <map>
#include <optional>
#include <random>
#include <vector>

#include "test/unit/harness/FormWriter.h"

namespace ff::test {
namespace {

using Grammar = std::map<std::string, std::vector<std::string>, std::less<>>;

/// `$name;` stands for one of that rule's forms, and `#` for the line's number. A rule's first form
/// leads to an end. Forms that start with `@` call procedures, so no procedure may have them.
/// In a bounded book, a line that starts with `^` has a line before it that counts a round.
constexpr std::string_view kBook = R"(~ item gem [worth 2], key [worth 3]
~ enum Word: ash [rank 2], elm, oak [rank 1]
~ var known: set(Word)
~ record Pair
    ~ x: int
    ~ y: int = 1
~ stat a = $start;
~ var b = $start;
~ var count_up = 0
~ var unused = $unused_start;
~ var flag = false
~ var row: list(int, $capacity;) = $row;
~ var spare: list(int, 3) = $row;
~ var pair = Pair(0)
~ var pairs: list(Pair, 2) = [Pair(1)]
~ var word = "x"
~ var back: section = $back;
$rule;
$rule;
~ def asks() -> bool
    * [if $quiet;] # yes
        ~ return true
    * # no
        $plain;
    ~ return $quiet;
~ def bump(ref n: int)
    ~ n = $bumped;
~ def shift(ref items: list(int, 3))
    $shift;
~ def work(n: int) -> int
    $block;
    ~ return $returned;
~ def brawl(foe: int) -> bool
    ~ while foe > 0 and a > 0
        ^$round;
    ~ return a > 0
== 1
^$block;
$way_on;
== 2
^$block;
$way_on;
== 3
^$block;
$way_on;
== 4
^$statement;
~ if $test;
    ~ $success;
$way_on;
)";

const Grammar kValues = {
    {"small", {"1", "0", "2", "3"}},
    {"start", {"2", "0", "1", "1d2", "1d3"}},
    {"unused_start", {"0", "1", "2147483645", "-2147483646"}},
    {"capacity", {"3", "2", "3", "4", "3", "2100"}},
    {"row", {"[1, 2]", "[]", "[0]"}},
    {"back", {"3", "none", "1"}},
    {"section", {"4", "2", "3", "1"}},
    {"variable", {"a", "b"}},
    {"member", {"ash", "oak", "pick(Word)"}},
    {"place", {"a", "b", "pair.x", "row[$index;]", "pairs[$index;].y", "count_up", "spare[1]"}},
    {"index", {"1", "1", "len(row)", "1d2", "$variable;"}},
    {"dice",
     {"1d2", "1d3", "2d2", "2d3p2", "2d3q1", "3d2kh2", "2d3kl1", "1d2h1d3", "1d3l1d2", "1x4",
      "(min($variable;, 2))d2", "1d(min($variable;, 3))", "2d2p($variable;)", "2d2kh($variable;)"}},
    {"counter", {"count_up", "count(gem)", "visits($section;)", "$variable;"}},
    {"number",
     {"$small;",
      "$variable;",
      "$variable;",
      "$dice;",
      "$counter;",
      "$place;",
      "-$small;",
      "($number; + $number;)",
      "($number; - $number;)",
      "($number; * $number;)",
      "($number; / $variable;)",
      "($number; % 3)",
      "($number; / 2)",
      "($number; % $counter;)",
      "min($number;, $number;)",
      "max($number;, $number;)",
      "abs($number;)",
      "len(row)",
      "sum(row)",
      "pick(row)",
      "draw(row)",
      "len(word)",
      "len(known)",
      "total(worth)",
      "pick(Word).rank",
      "initial(a)",
      "here",
      "pick(pairs).x",
      "pairs[$index;].$field;",
      "($number; if $test; else $number;)",
      "ask_number(\"?\", $small;, 3)",
      "ask_number(\"?\", 0, min($variable;, 2))",
      "@work($number;)"}},
    {"compare", {">", "<", "==", "!=", ">=", "<="}},
    {"quiet",
     {"$variable; $compare; $small;", "$counter; $compare; $small;", "flag", "not flag", "has(gem)",
      "$counter; $compare; $counter;", "$counter; - $small; $compare; $small;", "len(row) > 0"}},
    {"test",
     {"$quiet;",
      "$quiet;",
      "$dice; $compare; $number;",
      "$number; $compare; $number;",
      "$dice; + $counter; > 3",
      "($test; and $test;)",
      "($test; or $test;)",
      "not ($test;)",
      "contains(row, $number;)",
      "contains(pairs, pair)",
      "pair == Pair($small;)",
      "spare == [1, 2]",
      "word == \"x\"",
      "word != \"x1\"",
      "back == $section;",
      "$member; in known",
      "visited($section;)",
      "matches(word, \"X\")",
      "@asks()",
      "@brawl($small;)"}},
    {"scaled",
     {"1 + 2 * a / b", "b - a", "1 + (a + b) / b", "1 + 2 * max(0, min(a, b)) / b", "3 - (a - b)",
      "(2 * a + b - 1) / b", "1 + $variable; % b", "a", "a + 1", "1 + (3 * a - $small;) / b"}},
    {"words", {"\"x\"", R"("x" + "1")", R"-(ask("?", "x"))-"}},
    {"bumped", {"(n + 1) % 3", "n - 1", "1d2", "n + 1", "b", "min(n + a, 3)"}},
    {"returned", {"n", "n + 1", "$variable;", "$dice;"}},
};

const Grammar kStatements = {
    {"plain",
     {"~ $variable; = $small;",
      "~ $variable; = $number; % 4",
      "~ $variable; = min($number;, 3)",
      "~ $place; = max(min($number;, 3), -1)",
      "~ $variable; = max($variable; - 1, 0)",
      "~ $variable; -= 1",
      "~ count_up += $small;",
      "~ count_up += $dice;",
      "~ count_up -= 1",
      "~ count_up = $number;",
      "~ give(gem)",
      "~ give(gem, $number;)",
      "~ take(gem)",
      "~ take(gem, $small;)",
      "~ flag = $test;",
      "~ flag = not flag",
      "~ unused = $number;",
      "~ unused += $number;",
      "~ unused -= $small;",
      "~ unused = unused * 40000 + 1",
      "~ unused = 6 / $number;",
      "~ unused = row[$number;]",
      "~ add(row, $number; % 3)",
      "~ remove(row, $index;)",
      "~ row = $row;",
      "~ spare = [$variable;, 2]",
      "~ pair = Pair($number; % 2, y: $small;)",
      "~ add(pairs, pair)",
      "~ pair = draw(pairs)",
      "~ pair = pairs[$index;]",
      "~ word = \"x{$variable;}\"",
      "~ word = $words;",
      "~ back = $section;",
      "~ initial(a) = $small;",
      "It is {$number;}.",
      "It is {sequence: {a} | late} {$test;: {listed(known)} | {cycle: x | {capital(word)}}}.",
      "~ known += $member;",
      "~ known -= $member;",
      "~ give(key)",
      "@~ bump($place;)",
      "@~ shift(spare)",
      "@~ brawl($number; % 3)",
      "@~ work($number;)"}},
    {"statement",
     {"$plain;", "$plain;", "$plain;", "~ if $test;\n    $block;",
      "~ if $test;\n    $block;\n~ else\n    $block;", "~ if $test;\n    $leave;",
      "~ match $number;\n    ~ case 0, 1\n        $plain;\n    ~ case 2..3\n        $plain;",
      "~ for i in 1..min($number;, 2)\n    ~ b = (b + i) % 3\n    $plain;",
      "~ for ref each in row\n    ~ each = (each + $small;) % 3",
      "~ for ref each in row\n    $in_place;\n    $plain;",
      "~ for ref each in pairs\n    ~ each.$field; += $dice;\n    ~ if $test;\n        $leave;",
      "@~ for i in 1..len(row)\n    ~ bump(row[i])\n    $plain;",
      "~ if a > 0 and a $compare; $limit;\n    $guarded;",
      "~ if a > 0 and a $compare; $limit;\n    $plain;\n    $guarded;",
      "~ for each in spare\n    ~ if each == $number;\n        ~ break\n    $plain;",
      "~ while 1d2 == 1\n    ^$plain;", "~ while b > 0\n    ^~ b -= 1d2 - $small; % 2",
      "~ while $quiet;\n    * # stay\n        ^$plain;\n    * $option; # go\n        ~ break",
      "~ for each in known\n    ~ b = (b + each.rank) % 3",
      // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): it is one long entry.
      "* [once] [stay] #\n    $plain;\n* [needs $quiet;] #\n    $plain;\n"
      "* [else]\n    $plain;\nOn.",
      "$aside;\n$aside;\nOn."}},
    {"in_place",
     {"~ each = $dice;", "@~ bump(each)", "* # keep\n    ~ b = each\n* # drop\n    ~ each = 0",
      "~ while each > 0 and 1d2 == 1\n    ^~ each -= 1",
      "~ for ref other in pairs\n    ~ other.x = (each + 1d2) % 3"}},
    {"field", {"x", "y"}},
    {"limit", {"b", "b", "len(row)"}},
    {"guarded", {"It is {spare[$scaled;]}.", "It is {row[$scaled;]}.", "~ b = ($scaled;) % 4"}},
    {"block", {"$statement;", "$statement;\n$statement;"}},
    {"option",
     {"", "", "[if $test;]", "[needs $test;]", "[once]", "[once] [needs $quiet;]",
      "[if $quiet;] [needs $test;]", "[costs $small; $variable;]", "[costs abs(a % 3) gem]",
      "[until $section;]", R"([needs $test; else "{a}"] [needs $quiet;])"}},
    {"label", {"#", "#", "# {$number;}"}},
    {"aside",
     {"* $option; $label;\n    $block;",
      "* [for each in row] [if each $compare; $small;] # {each}\n    ~ $variable; = each",
      "* [for each in carried()] [costs each] # {each}\n    ~ b = each.worth",
      "* [for i in 1..2] [needs i $compare; $number;] #\n    ~ count_up += i"}},
    {"success", {"win", "win", "end"}},
    {"leave",
     {"-> $section;", "-> $section;", "-> $section;", "-> (back)", "~ $success;", "~ lose",
      "-> (here + $number;) among 2, 3, 5: 1 else $section;",
      "-> $section; if $test; else $section;"}},
    {"choice", {"* $option; $label;\n    $leave;", "* $option; $label;\n    $block;\n    $leave;"}},
    {"way_on",
     {"$choice;\n$choice;", "$choice;\n* # -> $section;", "$choice;\n$aside;\n$leave;",
      "~ if $dice; > 1\n    $leave;\n$leave;", "$choice;\n$choice;\n* #\n    ~ lose",
      "$choice;\n$choice;\n* [else] # -> $section;",
      "* [once] # -> $section; then $section;\n* #\n    ~ return\n* # -> $section;"}},
    {"rule",
     {"", "", "~ when $quiet;\n    $plain;", "~ when $quiet;\n    $leave;",
      "~ when a <= 0\n    ~ lose", "~ action act# \"#\" [if $quiet;]\n    ^$block;",
      "~ setup\n    $statement;"}},
    {"shift",
     {"~ items[1] = b", "~ add(items, a % 2)", "~ b = remove(items, 1)", "~ items = [1, 2]"}},
    {"round",
     {"~ if 1d2 == 1\n    ~ foe -= 1\n~ else\n    ~ a -= 1",
      "~ if 1d3 + b > 2\n    ~ foe -= 1\n~ elif 1d2 == 1\n    ~ a -= 1",
      "* # strike\n    ~ foe -= 1d2 - 1\n    ~ a -= 1d2 - 1\n* $option; # feint\n    $plain;",
      "~ foe -= 1d2\n$statement;"}},
};

/// A hub with a shop, two errands and a gate. Its variables are mostly of the kinds that reductions
/// look for, such as a purse of which more is better, and some of its forms spoil each of those.
constexpr std::string_view kTown = R"(~ item rope, lamp, bread
~ const GOODS = [rope, lamp, bread]
~ record Ware
    ~ thing: item
    ~ price: int
~ const WARES = [Ware(rope, $price;), Ware($thing;, $price;)]
~ stat a [min 0] = $health;
~ stat gold [min 0] = $purse;
~ var hours = $hours;
~ var pack: list(item, 2) = $pack;
~ var words: list(int, 2) = []
~ var flag = false
$rule;
$rule;
~ def learn(word: int)
    ~ if not contains(words, word)
        ~ add(words, word)
~ def stow(thing: item)
    $stow;
~ def owns(thing: item) -> bool
    ~ return has(thing) or contains(pack, thing)
~ def duel(foe: int)
    ~ while foe > 0 and a > 0
        ^$round;
== 1
^$tick;
* # -> 2
* $errand; # -> 3
* $errand; # -> 4
* $option; # -> 5
== 2
^* [for ware in WARES] [needs gold >= ware.price] $stock; #
    ~ gold -= ware.price
    ~ stow(ware.thing)
    -> $after_buying;
$counter;
* # -> 1
== 3
^$event;
On.
$way_back;
== 4
^$event;
$event;
On.
$way_back;
== 5
^* [needs $test;] # -> 6
$other_way;
== 6
^$event;
~ if $last_test;
    ~ win
~ lose
)";

const Grammar kTownForms = {
    {"price", {"1", "2", "3"}},
    {"health", {"2", "3", "1d2"}},
    {"purse", {"2", "0", "3", "1d2"}},
    {"hours", {"3", "2", "4"}},
    {"pack", {"[]", "[]", "[bread]"}},
    {"thing", {"lamp", "rope", "bread"}},
    {"word", {"1", "2"}},
    {"test",
     {"owns($thing;)",
      "owns($thing;)",
      "not owns($thing;)",
      "gold >= $price;",
      "gold >= 4",
      "gold == $price;",
      "gold < 2",
      "a >= 2",
      "a == 1",
      "contains(words, $word;)",
      "len(words) == 2",
      "len(words) > 0 and words[1] == 2",
      "len(pack) > 0 and pack[1] == $thing;",
      "flag",
      "not flag",
      "hours >= 2",
      "visits(3) > 0",
      "count($thing;) >= 2",
      "($test; and $test;)",
      "($test; or $test;)"}},
    {"last_test", {"1d3 <= a", "$test;", "$test; or 1d2 == 1", "1d4 <= gold + a"}},
    {"option", {"", "", "[if $test;]", "[needs $test;]"}},
    {"errand", {"[once]", "[once]", "[once] $option;", "[if hours > 1]"}},
    {"tick", {"~ hours = max(hours - 1, 0)", "~ hours = max(hours - 1, 0)", "The square."}},
    {"rule",
     {"", "~ when a == 0\n    ~ lose", "~ when hours == 0\n    ~ lose",
      "~ when hours == 0\n    -> 5", "~ when gold >= 4\n    ~ gold = 0",
      "~ when a == 0 and has(bread)\n    ~ take(bread)\n    ~ a = 1",
      "~ action eat# \"#\" [if has(bread) and a < 2]\n    ^~ take(bread)\n    ~ a += 1",
      "~ setup\n    * [for word in 1..2] # {word}\n        ~ learn(word)"}},
    {"stow",
     {"~ if not has(thing)\n    ~ give(thing)",
      R"ff(~ if count(rope) + count(lamp) + count(bread) >= 2
    * [for held in GOODS] [if has(held)] # {held}
        ~ take(held)
    * # leave
        ~ return
~ give(thing))ff",
      R"ff(~ if len(pack) == 2
    * [for place in 1..2] # {place}
        ~ remove(pack, place)
~ add(pack, thing))ff",
      "~ if len(pack) < 2\n    ~ add(pack, thing)", "~ add(pack, thing)"}},
    {"stock", {"", "[if not owns(ware.thing)]", "[once]"}},
    {"after_buying", {"1", "2"}},
    {"counter",
     {"",
      "* [if has(rope)] # sell\n    ~ take(rope)\n    ~ gold = min(gold + $price;, 4)\n    -> 2",
      "* [needs gold >= 1] # bet\n    ~ gold = min(gold + 2 * 1d2 - 3, 4)\n    -> 2"}},
    {"round",
     {"~ if 1d2 == 1\n    ~ foe -= 1\n~ else\n    ~ a -= 1",
      "~ if 1d3 > (1 if owns(rope) else 2)\n    ~ foe -= 1\n~ else\n    ~ a -= 1"}},
    {"deed",
     {"~ stow($thing;)", "~ stow($thing;)", "~ take($thing;)", "~ gold = min(gold + $price;, 4)",
      "~ gold -= 1", "~ gold = 0", "~ a -= 1", "~ a = min(a + 1, 3)", "~ learn($word;)",
      "~ learn($word;)", "~ flag = true", "~ flag = not flag", "~ pack = []", "~ duel($word;)"}},
    {"event",
     {"$deed;", "$deed;", "~ if $test;\n    $deed;",
      "~ if 1d2 == 1\n    $deed;\n~ else\n    $deed;",
      "* $option; # take\n    $deed;\n* # leave\n    Nothing."}},
    {"way_back",
     {"-> 1", "-> 1", "* # -> 1\n* [if $test;] # -> 5", "* [if $test;] # -> 1\n* # -> (here)",
      "~ if $test;\n    -> 5\n-> 1"}},
    {"other_way",
     {"* # -> 1", "* #\n    ~ lose", "* [needs $test;] # -> 1",
      "* #\n    -> (ask_number(\"?\", 1, 3) + len(words) + 2) among 6 else 1"}},
};

constexpr std::string_view kRoundCounter = R"(~ def count_round()
    ~ rounds_left -= 1
    ~ if rounds_left < 0
        ~ lose
)";

std::string boundedForm(const std::string& form) {
  if (form == "1x4") return "1d4";
  return form.starts_with("ask(") ? R"("x1")" : form;
}

class BookGenerator : public FormWriter {
 public:
  /// Each book does without many forms, so that those it has meet often.
  BookGenerator(std::uint32_t seed, BookKind kind, std::optional<int> rounds)
      : random_(seed), isTown_(kind == BookKind::Town), rounds_(rounds) {
    const std::uint32_t oneIn = 1 + (random_() % 4);
    for (const Grammar* part :
         isTown_ ? std::vector{&kTownForms} : std::vector{&kValues, &kStatements}) {
      for (const auto& [name, forms] : *part) {
        for (const std::string& form : forms) {
          const bool isKept = forms.size() < 7 || &form == &forms.front() || random_() % oneIn == 0;
          if (isKept) grammar_[name].push_back(rounds ? boundedForm(form) : form);
        }
      }
    }
  }

  std::string write() && {
    if (rounds_) {
      expand("~ var rounds_left = " + std::to_string(*rounds_) + '\n', 0);
      expand(kRoundCounter, 0);
    }
    expand(isTown_ ? kTown : kBook, 0);
    return std::move(text_);
  }

 private:
  static constexpr int kMaxDepth = 7;

  void add(char character, int depth) override {
    if (character == '\n') ++line_;
    if (character != '^') {
      text_ += character == '#' ? std::to_string(line_) : std::string(1, character);
    } else if (rounds_) {
      expand("~ count_round()\n", depth);
    }
  }

  std::string_view formOf(std::string_view name, int depth) override {
    const std::vector<std::string>& forms = grammar_.find(name)->second;
    const bool nests = name == "number" || name == "test" || name == "statement" || name == "block";
    const bool isTooDeep = nests && depth > static_cast<int>(random_() % kMaxDepth) + 2;
    const std::string_view form = forms[isTooDeep ? 0 : random_() % forms.size()];
    if (!form.starts_with('@')) return form;
    const bool isInSection = text_.find("\n== ") != std::string::npos;
    return isInSection ? form.substr(1) : forms.front();
  }

  std::mt19937 random_;
  bool isTown_;
  std::optional<int> rounds_;
  Grammar grammar_;
  int line_ = 1;
};

}  // namespace

std::string randomBook(std::uint32_t seed, BookKind kind) {
  return BookGenerator(seed, kind, std::nullopt).write();
}

std::string boundedRandomBook(std::uint32_t seed, int rounds, BookKind kind) {
  return BookGenerator(seed, kind, rounds).write();
}

}  // namespace ff::test
