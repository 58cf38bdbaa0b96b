#pragma once

#include "compiler/analysis/playtest/simulator/MarkedOffers.h"
#include "compiler/analysis/playtest/simulator/SimulatorState.h"
#include "vm/Handlers.h"

namespace ff::playtest {

/// The simulator's handlers, which act on the game `game_`. These are the VM's, except where one
/// below hides its namesake. A handler that returns false stops the game, and gives it up unless it
/// has set another reason. So none of these has to explain an error.
class QuickHandlers : public Handlers<Mode::TextFree> {
 public:
  [[gnu::always_inline]] explicit QuickHandlers(SimulatorState& sim)
      : Handlers(sim.book, sim.book.code().data(), sim.state, sim.narration),
        sim_(sim),
        successors_(sim.successors),
        offers_(sim.code.offers.data()),
        offersTaken_(sim.offersTaken.data()),
        entries_(sim.entries.get()),
        lanes_(sim.lanes),
        section_(static_cast<Word>(sim.graph)) {}

  // ---- Counting

  bool onCharge(Raw steps) { return charge(steps); }

  bool onEnter(Raw steps, Raw position, Raw mark) {
    if (!charge(steps)) return false;
    firstVisits_ += (game_[position] & mark) == 0 ? 1 : 0;
    game_[position] |= static_cast<Word>(mark);
    game_[Game::Section] = section_;
    ++game_[Game::SectionsEntered];
    return true;
  }

  // ---- Slots and arithmetic. The compiler's pointers need no check.

  void onLoadOne(Word& to, Word pointer, Raw offset) { to = (slots_ + offset)[pointer]; }
  void onStoreOne(Word pointer, Raw offset, Word from) { (slots_ + offset)[pointer] = from; }

  bool onElement(Word& element, Word list, Word index, Raw stride) {
    const Raw before = static_cast<Raw>(index) - 1;
    if (before >= static_cast<Raw>(slots_[list])) return false;
    element = list + 1 + static_cast<Word>(before * stride);
    return true;
  }

  bool onContains(Word& found, Word list, const Word* wanted, Raw stride) {
    if (stride != 1) return Handlers::onContains(found, list, wanted, stride);
    found = Word{std::ranges::count(std::span(slots_ + list + 1, slots_[list]), *wanted) > 0};
    return true;
  }

  // NOLINTBEGIN(readability-convert-member-functions-to-static): a handler must be a member.
  bool onAdd(Word& result, Word a, Word b) { return !__builtin_add_overflow(a, b, &result); }
  bool onSubtract(Word& result, Word a, Word b) { return !__builtin_sub_overflow(a, b, &result); }
  bool onMultiply(Word& result, Word a, Word b) { return !__builtin_mul_overflow(a, b, &result); }
  void onAddSafe(Word& result, Word a, Word b) { result = a + b; }
  void onSubtractSafe(Word& result, Word a, Word b) { result = a - b; }
  bool onFail(Word /*message*/) { return false; }
  // NOLINTEND(readability-convert-member-functions-to-static)

  // ---- Chance

  bool onRollOne(Word& total, Raw sides) { return roll<1>(Game::Dice, sides, total); }
  bool onRollTwo(Word& total, Raw sides) { return roll<2>(Game::Dice, sides, total); }
  bool onPick(Word& position, Word length) { return length > 0 && onRollOne(position, length); }

  bool onRoll(Word& total, Word count, Word sides) {
    lendDice();
    return Handlers::onRoll(total, count, sides) && takeDiceBack();
  }

  bool onRollByRule(Word& total, Word count, Word sides, Word threshold, Raw rule) {
    lendDice();
    return Handlers::onRollByRule(total, count, sides, threshold, rule) && takeDiceBack();
  }

  // ---- Control

  void onIfEqual(Word a, Word b, Raw /*length*/) { selectIf(a == b); }
  void onIfNotEqual(Word a, Word b, Raw /*length*/) { selectIf(a != b); }
  void onIfLess(Word a, Word b, Raw /*length*/) { selectIf(a < b); }
  void onIfLessEqual(Word a, Word b, Raw /*length*/) { selectIf(a <= b); }

  void onJumpIfEqual(Word a, Word b, Raw /*target*/) { branch(a == b); }
  void onJumpIfNotEqual(Word a, Word b, Raw /*target*/) { branch(a != b); }
  void onJumpIfLess(Word a, Word b, Raw /*target*/) { branch(a < b); }
  void onJumpIfLessEqual(Word a, Word b, Raw /*target*/) { branch(a <= b); }

  void onCall(Raw target) {
    game_[Game::ReturnTo] = static_cast<Word>(successors_[0]);
    sim_.queues.push(target, game_);
  }

  void onReturn() { sim_.queues.push(game_[Game::ReturnTo], game_); }

  bool onGotoValue(Word section) {
    const std::vector<BlockId>& entries = sim_.code.entries;
    if (static_cast<Raw>(section) >= entries.size() || entries[section] == 0) return false;
    sim_.queues.push(entries[section], game_);
    return true;
  }

  bool onFinish(Raw outcome, Word /*summary*/) {
    outcome_ = static_cast<Outcome>(outcome);
    return stopAs(StopReason::Finished);
  }

  // ---- Questions, which are answered as a RandomReader would

  bool onOfferOne(Raw offer, Word enabled, Word carried) {
    const Word position = game_[Game::Entries]++;
    if (position == SimulatorState::kMaxEntries) return false;
    entryAt(position) = {static_cast<Word>(enabled != 0 ? offer : ~offer), carried};
    return true;
  }

  void onDropOffers() { game_[Game::OfferMarks] = game_[Game::Entries] = 0; }

  void onJumpIfNoOffer(Raw depth) {
    branch(game_[Game::OfferMarks] == 0 && firstEntryAt(depth) == game_[Game::Entries]);
  }

  bool onTakeOffer(Word& answer) { return takeOffer(answer, 0); }
  bool onTakeNested(Word& answer, Raw depth) { return takeOffer(answer, firstEntryAt(depth)); }

  void onMark(Raw mark) { game_[Game::OfferMarks] |= static_cast<Word>(mark); }
  void onMarkEqual(Word a, Word b, Raw mark) { markIf(a == b, mark); }
  void onMarkNotEqual(Word a, Word b, Raw mark) { markIf(a != b, mark); }
  void onMarkLess(Word a, Word b, Raw mark) { markIf(a < b, mark); }
  void onMarkLessEqual(Word a, Word b, Raw mark) { markIf(a <= b, mark); }

  void onMarkEnabled(Raw mark, Word enabled) {
    onMark(mark);
    markIf(enabled == 0, mark << kMaxMarkedOffers);
  }

  [[gnu::always_inline]] bool onTakeMarked(Word& answer, Raw first, Raw fixed, Raw choices) {
    const Raw marks = std::exchange(game_[Game::OfferMarks], 0) | fixed;
    const Raw enabled = marks & ~(marks >> kMaxMarkedOffers);
    if ((enabled & choices) == 0 || !beginAnswer()) return false;
    const MarkedOffers marked(marks);
    for (Word pick = 0; roll<1>(Game::Picks, marked.size(), pick);) {
      const Raw place = marked[pick - 1];
      if ((enabled >> place & 1) == 0) continue;
      answer = offers_[first + place].carried;
      take(first + place, place);
      return true;
    }
    return false;
  }

  bool onMenuOfTwo(Word& answer, Raw /*first*/) {
    answer = 0;
    Word pick = 0;
    if (!beginAnswer() || !roll<1>(Game::Picks, 2, pick)) return false;
    branch(pick == 2);
    return true;
  }

  bool onMenu(Word& answer, Raw first, Raw count) {
    answer = 0;
    Word pick = 0;
    if (!beginAnswer() || !roll<1>(Game::Picks, count, pick)) return false;
    take(first + pick - 1, pick - 1);
    return true;
  }

  bool onAskText(Word& answer, Word prompt, Word defaultAnswer) {
    state_.signal = Signal::Section;
    Handlers::onAskText(answer, prompt, defaultAnswer);
    answer = state_.question.defaultAnswer;
    return state_.signal == Signal::AskText && beginAnswer();
  }

  bool onAskNumber(Word& answer, Word /*prompt*/, std::int64_t min, Word max) {
    if (min > max || !beginAnswer()) return false;
    Generator picks = game_.generator(Game::Picks);
    answer = static_cast<Word>(min + picks.below(max - min + 1));
    game_.keep(Game::Picks, picks);
    return true;
  }

 protected:
  bool charge(Word steps) { return (game_[Game::StepsLeft] -= steps) >= 0; }

  SimulatorState& sim_;
  Game game_{nullptr};
  /// The ends of the queues to which a jump leads.
  Game* ifNot_ = nullptr;
  Game* ifSo_ = nullptr;
  Count firstVisits_ = 0;
  StopReason stop_ = StopReason::GaveUp;
  Outcome outcome_ = Outcome::End;

 private:
  using Entry = SimulatorState::Entry;

  bool stopAs(StopReason stop) {
    stop_ = stop;
    return false;
  }

  /// It writes the game in any case, so that the processor has nothing to guess.
  void selectIf(bool condition) {
    *ifSo_ = game_;
    ifSo_ += std::size_t{condition};
  }

  void branch(bool jumps) {
    *ifNot_ = game_;
    ifNot_ += 1 - std::size_t{jumps};
    selectIf(jumps);
  }

  /// `Generator::roll` without its rejection loop. A word that it would reject leaves a fraction
  /// below the number of outcomes, so it is enough to give up on the 1 word in 16 million that
  /// might.
  template <int count>
  bool roll(Game::Field field, std::uint32_t sides, Word& total) {
    constexpr std::uint64_t kMostOutcomes = std::uint64_t{1} << 40;
    static_assert(count <= 2 && std::uint64_t{kMaxSides} * kMaxSides <= kMostOutcomes);
    Generator generator = game_.generator(field);
    std::uint64_t fraction = generator.next();
    game_.keep(field, generator);
    Word sum = count;
    for (int die = 0; die < count; ++die) sum += takeDigit(fraction, sides);
    total = sum;
    return fraction >= kMostOutcomes;
  }

  /// Multiplies a fraction of 2^64, and takes away the whole part.
  static Word takeDigit(std::uint64_t& fraction, std::uint32_t base) {
    const auto digit = static_cast<Word>(highProduct(fraction, base));
    fraction *= base;
    return digit;
  }

  void lendDice() { state_.dice = Dice(game_.generator(Game::Dice)); }

  bool takeDiceBack() {
    game_.keep(Game::Dice, state_.dice.generator());
    return true;
  }

  void markIf(bool condition, Raw mark) { onMark(mark & -Raw{condition}); }

  Entry& entryAt(Word position) const { return entries_[position * lanes_ + game_[Game::Lane]]; }

  Word firstEntryAt(Raw depth) const {
    Word first = depth == 0 ? 0 : game_[Game::Entries];
    while (first > 0 && offers_[entryAt(first - 1).number()].callDepth >= depth) --first;
    return first;
  }

  bool hasOpenChoice(Word first) const {
    for (Word position = first; position < game_[Game::Entries]; ++position) {
      const Entry entry = entryAt(position);
      if (entry.offer >= 0 && !offers_[entry.offer].isAction) return true;
    }
    return false;
  }

  /// Picks among the entries from `first` on.
  [[gnu::always_inline]] bool takeOffer(Word& answer, Word first) {
    if (!hasOpenChoice(first) || !beginAnswer()) return false;
    const Word count = std::exchange(game_[Game::Entries], first) - first;
    for (Word pick = 0; roll<1>(Game::Picks, count, pick);) {
      const Entry entry = entryAt(first + pick - 1);
      if (entry.offer < 0) continue;
      answer = entry.carried;
      take(entry.offer, offers_[entry.offer].successor);
      return true;
    }
    return false;
  }

  void take(std::uint32_t offer, std::uint32_t successor) {
    offersTaken_[offer] = 1;
    sim_.queues.push(successors_[successor], game_);
  }

  bool beginAnswer() { return --game_[Game::AnswersLeft] >= 0 || stopAs(StopReason::Unfinished); }

  // Copies from `sim_`, which the C++ compiler can keep in registers.
  const BlockId* successors_;
  const Offer* offers_;
  std::uint8_t* offersTaken_;
  Entry* entries_;
  std::size_t lanes_;
  Word section_;
};

}  // namespace ff::playtest
