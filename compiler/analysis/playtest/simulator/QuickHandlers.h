#pragma once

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
        section_(static_cast<Word>(sim.graph)),
        visit_(sim.graph) {}

  // ---- Counting

  bool onCharge(Raw steps) { return charge(steps); }

  bool onEnter(Raw steps) {
    if (!charge(steps)) return false;
    firstVisits_ += visit_.isSetIn(game_) ? 0 : 1;
    game_[visit_.position] |= visit_.mask;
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
    const std::vector<TranslatedCode::Extent>& graphs = sim_.code.graphs;
    if (static_cast<Raw>(section) >= graphs.size() || graphs[section].begin == 0) return false;
    sim_.queues.push(graphs[section].begin, game_);
    return true;
  }

  bool onFinish(Raw outcome, Word /*summary*/) {
    outcome_ = static_cast<Outcome>(outcome);
    return stopAs(StopReason::Finished);
  }

  // ---- Questions, which are answered as a RandomReader would

  void onOfferFirst(Raw first, Raw count) {
    game_[Game::FirstOffer] = static_cast<Word>(first);
    game_[Game::LeadingOffers] = static_cast<Word>(count);
  }

  bool onOfferOne(Raw offer, Word enabled, Word carried) {
    const Word position = game_[Game::Entries]++;
    if (position == SimulatorState::kMaxEntries) return false;
    entryAt(position) = {static_cast<Word>(enabled != 0 ? offer : ~offer), carried};
    return true;
  }

  void onDropOffers() { game_[Game::LeadingOffers] = game_[Game::Entries] = 0; }

  void onJumpIfNoOffer(Raw depth) {
    branch(leadingOffersAt(depth) == 0 && firstEntryAt(depth) == game_[Game::Entries]);
  }

  bool onMenuOfTwo(Raw /*first*/) {
    Word pick = 0;
    if (!beginAnswer() || !roll<1>(Game::Picks, 2, pick)) return false;
    branch(pick == 2);
    return true;
  }

  bool onMenu(Raw first, Raw count) {
    Word pick = 0;
    if (!beginAnswer() || !roll<1>(Game::Picks, count, pick)) return false;
    take(first + pick - 1, pick - 1);
    return true;
  }

  [[gnu::always_inline]] bool onTakeOffer(Word& answer) {
    return takeOffer(answer, std::exchange(game_[Game::LeadingOffers], 0), 0);
  }

  bool onTakeNested(Word& answer, Raw depth) { return takeOffer(answer, 0, firstEntryAt(depth)); }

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

  Raw indexOfEntry(Raw position) const {
    return position * Raw{SimulatorState::kMaxLanes} + game_[Game::Menu];
  }
  Entry& entryAt(Word position) const { return entries_[indexOfEntry(position)]; }

  /// Leading offers belong to the outermost menu.
  Word leadingOffersAt(Raw depth) const { return depth == 0 ? game_[Game::LeadingOffers] : 0; }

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

  /// Picks among so many leading offers, and the entries from `first` on.
  [[gnu::always_inline]] bool takeOffer(Word& answer, Word leading, Word first) {
    if ((leading == 0 && !hasOpenChoice(first)) || !beginAnswer()) return false;
    const Word count = leading + std::exchange(game_[Game::Entries], first) - first;
    for (Word pick = 0; roll<1>(Game::Picks, count, pick);) {
      const Raw plain = game_[Game::FirstOffer] + pick - 1;
      const Raw made = indexOfEntry(first + pick - leading - 1);
      // This is no branch, which the processor would often guess wrong.
      const Entry entry = entries_[made + (plain - made) * Raw{pick <= leading}];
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
  Word section_;
  VisitFlag visit_;
};

}  // namespace ff::playtest
