#include "compiler/frontend/syntax/ForeignWords.h"

#include <algorithm>
#include <vector>

#include "runtime/support/Unicode.h"

namespace ff {

const ForeignWord* findForeignWord(std::string_view word) {
  struct Row {
    std::vector<std::string_view> words;
    ForeignWord meaning;
  };
  static const std::vector<Row> kRows = {
      {{"set"}, {"change a variable like `~ gold = 3`", "~"}},
      {{"temp", "local"}, {"make a local variable like `~ let roll = 2d6`", "~ let"}},
      {{"create", "global"}, {"declare a variable like `~ var alarm = false`", "~ var"}},
      {{"goto", "goto_scene", "jump"}, {"write a jump like `-> north_gate`", "->"}},
      {{"gosub"}, {"call a procedure like `~ rest()`"}},
      {{"choice", "fake_choice"}, {"write each choice like `* Knock -> guard`"}},
      {{"include", "import"}, {R"(write it like `~ use classic` or `~ use "part2.ff"`)", "~ use"}},
      {{"function", "func", "proc"}, {"write it like `~ def hurt(amount: int)`", "~ def"}},
      {{"switch"}, {"write `~ match`", "~ match"}},
      {{"unless"}, {"write `~ if not`", "~ if not"}},
      {{"otherwise"}, {"write `~ else`", "~ else"}},
      {{"endif", "endwhile", "endfor", "fi"},
       {"a block ends where its indentation does, so remove this line", ""}},
  };
  const std::string folded = unicode::folded(word);
  const auto row = std::ranges::find_if(
      kRows, [&](const Row& each) { return std::ranges::count(each.words, folded) > 0; });
  return row != kRows.end() ? &row->meaning : nullptr;
}

}  // namespace ff
