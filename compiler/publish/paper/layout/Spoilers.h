#pragma once

#include "compiler/publish/paper/plan/Effects.h"
#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {

/// Judges what can stand in a sentence of a section, and what needs a section of its own.
class Spoilers {
 public:
  /// What a condition would reveal, from the least to the most.
  enum class Secrecy : std::uint8_t {
    Open,    ///< A number on the sheet, or a first visit: the reader will see the rest in time.
    Chance,  ///< A roll, which the reader cannot steer, or a skill, which they chose long ago.
    Secret,  ///< What the reader has found, done or learned.
  };

  Spoilers(model::Book& book, EffectTable& effects)
      : book_(book), simple_(book), effects_(effects) {}

  Secrecy secrecyOf(const Expr& condition) const;
  /// Whether the steps just add to a list what the condition finds missing, which reveals no more.
  bool onlyUndo(const Expr& condition, const Steps& steps) const;
  /// A few instructions, with at most `proseLength` bytes of prose among them.
  bool isBrief(const Steps& steps, std::size_t proseLength, int depth = 0) const;
  /// Whether the steps, printed beside a choice, would tell what comes of it.
  bool giveAway(const Option& option, const Steps& steps) const;
  /// Short enough to be printed again rather than turned to.
  bool isLight(const Steps& steps) const;
  std::size_t proseLengthOf(const Steps& steps) const;

 private:
  bool setsOut(const Follow& follow) const;
  std::optional<bool> isToldBy(const Option& option, const Step& step) const;

  const model::Book& book_;
  Simplifier simple_;
  EffectTable& effects_;
};

}  // namespace ff::paper
