#include <fmt/format.h>

#include "compiler/driver/Compilation.h"
#include "runtime/arena/Match.h"
#include "test/unit/harness/Property.h"

namespace ff::test {
namespace {

using Strings = std::vector<std::string>;

/// A line of a script: its alternatives, and the lines under it.
struct Node {
  Strings alternatives;
  std::vector<Node> children;
};

std::string anyOf(const Strings& words) { return *rc::gen::elementOf(words); }

std::string anyTest() {
  return anyOf({"DISTANCE IS 1", "DISTANCE IS 2", "DISTANCE IS 3", "DISTANCE IS 4", "NAME IS SIN",
                "NAME IS CRATE", "NAME IS PEST", "DIRECTION IS UP", "DIRECTION IS DOWN",
                "DIRECTION IS LEFT", "DIRECTION IS TOWARD", "DIRECTION IS AWAY"});
}

std::string anyAlternative(int level) {
  if (level == 0) return anyOf({"SIGHT", "SIGHT", "DEFAULT"});
  if (level == 1) return anyOf({"FIGHTER", "OBJECT", "PROJECTILE", "DEFAULT"});
  if (level == 3) {
    return anyOf({"MOVE", "MOVE", "DASH", "ATTACK", "PUSH", "CAST"}) +
           anyOf({"", " TOWARD", " AWAY", " ANY", " UP", " RIGHT", " DOWN", " LEFT"});
  }
  const int tests = anyFrom(0, 3);
  if (tests == 0) return "DEFAULT";
  return tests < 3 ? anyTest() : anyTest() + " & " + anyTest();
}

std::vector<Node> anyLines(int level) {
  std::vector<Node> lines(anyFrom(1, level == 3 ? 3 : 2));
  for (Node& line : lines) {
    line.alternatives.resize(level == 3 ? 1 : anyFrom(1, 3));
    for (std::string& alternative : line.alternatives) alternative = anyAlternative(level);
    if (level < 3) line.children = anyLines(level + 1);
  }
  return lines;
}

std::string textOf(const std::vector<Node>& lines, bool isWrittenOut, std::size_t level = 0) {
  std::string text;
  for (const Node& line : lines) {
    const std::string children = textOf(line.children, isWrittenOut, level + 1);
    const Strings joined = {fmt::to_string(fmt::join(line.alternatives, " | "))};
    for (const std::string& words : isWrittenOut ? line.alternatives : joined)
      text += fmt::format("{:{}}{}\n{}", "", 2 * level, words, children);
  }
  return text;
}

Entrant compile(const std::string& text) {
  const auto read = [&](const auto& /*path*/, auto /*maxBytes*/) { return std::optional(text); };
  const Compilation compilation("script.fight", {.read = read});
  if (compilation.hasErrors()) throw std::logic_error("this does not compile:\n" + text);
  return Entrant::of("script", std::get<Book>(Book::load(compilation.bytecode()))).value();
}

std::string menuFor(std::string_view character) {
  return fmt::format("MENU\n  CHARACTER\n    NAME IS {}\n      SELECT\n", character);
}

/// All of a match but the numbers of its scripts' lines.
std::vector<Word> courseOf(const Entrant& script, const Entrant& rival, arena::Stage stage) {
  std::vector<Word> course;
  for (const BoutRecord& bout : playMatch({&script, &rival}, stage, Detail::Turns).bouts) {
    for (const TurnRecord& turn : bout.turns) {
      course.insert(course.end(),
                    {static_cast<Word>(turn.action), static_cast<Word>(turn.direction)});
      for (const ArenaSnapshot::Fighter& fighter : turn.after.fighters)
        course.insert(course.end(), {fighter.tile.x, fighter.tile.y, fighter.hp, fighter.sp});
    }
  }
  return course;
}

TEST(Expansion, AlternativesFightExactlyAsTheRulesWrittenOut) {
  const Entrant rival =
      compile(menuFor("PEST") +
              "SIGHT\n  FIGHTER\n    DEFAULT\n      CAST\n      MOVE\n      STEP\n"
              "DEFAULT\n  DEFAULT\n    DEFAULT\n      MOVE LEFT\n      DASH DOWN\n"
              "      MOVE RIGHT\n      DASH UP\n      MOVE RIGHT\n");
  expectProperty(
      [&] {
        const std::vector<Node> lines = anyLines(0);
        const std::string menu = menuFor(nameOf(*rc::gen::elementOf(arena::kCharacters)));
        const Entrant shared = compile(menu + textOf(lines, false));
        const Entrant writtenOut = compile(menu + textOf(lines, true));
        RC_LOG() << textOf(lines, false);
        for (const arena::Stage stage : arena::kStages)
          RC_ASSERT(courseOf(shared, rival, stage) == courseOf(writtenOut, rival, stage));
      },
      100);
}

}  // namespace
}  // namespace ff::test
