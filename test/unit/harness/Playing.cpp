#include "test/unit/harness/Playing.h"

#include <fmt/format.h>

namespace ff::test {
namespace {

std::string lineFor(const Roll& roll) {
  if (roll.isPick) return fmt::format("pick {} of {}", roll.total, roll.sides);
  return fmt::format("{}: {} = {}", roll.notation(), fmt::join(roll.faces, " "), roll.total);
}

std::string narrationOf(const Machine& game) {
  const Narration& narration = game.narration();
  switch (game.state().signal) {
    case Signal::Section: return fmt::format("== {}", game.book().string(game.section()->name()));
    case Signal::Roll: return lineFor(narration.roll);
    default: return fmt::format("{}: {}", nameOf(narration.layout), narration.paragraph.text());
  }
}

std::string nameOfMode(const testing::TestParamInfo<Mode>& info) {
  return info.param == Mode::Narrated ? "Narrated" : "TextFree";
}

}  // namespace

Strings advance(Machine& game, Mode mode) {
  Strings lines;
  while (isNarration(mode == Mode::Narrated ? game.run() : game.runTextFree())) {
    lines.push_back(narrationOf(game));
  }
  return lines;
}

Signal InBothModes::play() {
  Assembler whole = book;
  whole.emitEnd();
  loaded_.emplace(whole.load());
  game_.emplace(*loaded_, options);
  return resume();
}

Signal InBothModes::resume() {
  transcript = advance(game(), GetParam());
  return game().state().signal;
}

std::string InBothModes::error() {
  return play() == Signal::Failed ? game().state().endMessage : "(no error)";
}

Words InBothModes::results(std::size_t count) {
  EXPECT_EQ(play(), Signal::Finished) << game().state().endMessage;
  return slots(kResult, count);
}

Words InBothModes::slots(std::size_t first, std::size_t count) {
  const auto run = std::span(game().state().slots).subspan(first, count);
  return {run.begin(), run.end()};
}

INSTANTIATE_TEST_SUITE_P(, Opcodes, testing::Values(Mode::Narrated, Mode::TextFree), nameOfMode);
INSTANTIATE_TEST_SUITE_P(, GameLimits, testing::Values(Mode::Narrated, Mode::TextFree), nameOfMode);

}  // namespace ff::test
