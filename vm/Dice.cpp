#include "vm/Dice.h"

#include <functional>
#include <numeric>
#include <utility>

namespace ff {
namespace {

std::int64_t sumOf(std::span<const Word> faces) {
  return std::accumulate(faces.begin(), faces.end(), std::int64_t{0});
}

template <typename Order>
std::int64_t sumOfBest(std::vector<Word> faces, Word wanted, Order order) {
  const auto kept = std::clamp<std::ptrdiff_t>(wanted, 0, std::ssize(faces));
  std::ranges::nth_element(faces, faces.begin() + kept, order);
  return sumOf(std::span(faces).first(kept));
}

std::int64_t valueOf(const Roll& roll) {
  switch (roll.rule) {
    case DiceRule::Sum:
    case DiceRule::Exploding: break;
    case DiceRule::AtLeast:
      return std::ranges::count_if(roll.faces, [&](Word face) { return face >= roll.threshold; });
    case DiceRule::AtMost:
      return std::ranges::count_if(roll.faces, [&](Word face) { return face <= roll.threshold; });
    case DiceRule::KeepHighest: return sumOfBest(roll.faces, roll.threshold, std::greater{});
    case DiceRule::KeepLowest: return sumOfBest(roll.faces, roll.threshold, std::less{});
  }
  return sumOf(roll.faces);
}

}  // namespace

std::string_view thresholdLetters(DiceRule rule) {
  switch (rule) {
    case DiceRule::Sum:
    case DiceRule::Exploding: break;
    case DiceRule::AtLeast: return "p";
    case DiceRule::AtMost: return "q";
    case DiceRule::KeepHighest: return "kh";
    case DiceRule::KeepLowest: return "kl";
  }
  return "";
}

std::string Roll::notation() const {
  std::string text = std::to_string(count);
  text += rule == DiceRule::Exploding ? 'x' : 'd';
  text += std::to_string(sides);
  if (const std::string_view letters = thresholdLetters(rule); !letters.empty()) {
    text += letters;
    text += std::to_string(threshold);
  }
  return text;
}

std::optional<std::string> Roll::problem() const {
  if (count > kMaxDice) {
    return "a roll can have at most 10,000 dice, and this one has " + std::to_string(count);
  }
  if (sides > kMaxSides && !isPick) {
    return "a die can have at most 1,000,000 sides, and this one has " + std::to_string(sides);
  }
  if (rule == DiceRule::Exploding && sides == 1) {
    return "an exploding die with one side would never stop";
  }
  return std::nullopt;
}

std::optional<std::string> Dice::roll(Roll& roll) {
  roll.faces.clear();
  roll.total = 0;
  if (auto problem = roll.problem()) return problem;
  if (roll.count <= 0 || roll.sides <= 0) return std::nullopt;

  const bool wasScripted = !script_.empty();
  if (roll.rule == DiceRule::Exploding) {
    for (Word settled = 0; settled < roll.count;) {
      throwDice(1, roll.sides, roll.faces);
      if (roll.faces.back() != roll.sides) ++settled;
    }
  } else {
    throwDice(roll.count, roll.sides, roll.faces);
  }

  for (const Word face : wasScripted ? roll.faces : std::span<const Word>{}) {
    if (face < 1 || face > roll.sides) {
      return "the face given for this die is " + std::to_string(face) + ", but it has " +
             std::to_string(roll.sides) + " sides";
    }
  }
  const std::int64_t value = valueOf(roll);
  if (!std::in_range<Word>(value)) {
    return "overflow: these dice come to " + std::to_string(value) + ", which is too large";
  }
  roll.total = static_cast<Word>(value);
  return std::nullopt;
}

void Dice::throwDice(Word count, Word sides, std::vector<Word>& faces) {
  for (; count > 0 && !script_.empty(); --count) {
    faces.push_back(script_.back());
    script_.pop_back();
  }
  generator_.roll(count, sides, [&](Word face) { faces.push_back(face); });
}

}  // namespace ff
