#pragma once

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>
#include <utility>

#include "vm/Faults.h"
#include "vm/Figures.h"
#include "vm/Interpreter.h"
#include "vm/Letters.h"
#include "vm/Values.h"
#include "vm/arena/Instructions.h"

namespace ff {

/// What each instruction does: `onName` for the row `Name` of Opcodes.def. A handler that returns
/// false has set a signal, and the game stops there. Interpreter.cpp inlines them all, which lets
/// the members below live in registers.
template <Mode mode>
class Handlers {
 public:
  /// An operand that is passed as it stands in the code, not looked up in a slot.
  using Raw = std::uint32_t;

  Handlers(const Book& book, const Raw* code, State& state, Narration& narration)
      : book_(book),
        state_(state),
        narration_(narration),
        code_(code),
        next_(code_ + state.next),
        slots_(state.slots.data()),
        stepsLeft_(state.stepsLeft) {}

  // ---- Slots

  void onMove(Word& to, Word from) { to = from; }
  void onCopy(Word* to, const Word* from, Raw length) { copy(to, from, length); }
  void onPointTo(Word& pointer, Raw slot, Raw /*length*/) { pointer = static_cast<Word>(slot); }

  void onClear(Word* run, Raw length) {
    chargeForSlots(length);
    std::fill_n(run, length, 0);
  }

  bool onLoad(Word* to, Word pointer, Raw offset, Raw length) {
    const Word* from = follow(pointer, offset, length);
    if (from == nullptr) return fail(fault::kBadCode);
    copy(to, from, length);
    return true;
  }

  bool onStore(Word pointer, Raw offset, const Word* from, Raw length) {
    Word* to = follow(pointer, offset, length);
    if (to == nullptr) return fail(fault::kBadCode);
    copy(to, from, length);
    return true;
  }

  // ---- Lists

  bool onElement(Word& element, Word list, Word index, Raw stride) {
    if (findElement(list, index, stride) == nullptr) return false;
    element = list + 1 + (index - 1) * static_cast<Word>(stride);
    return true;
  }

  bool onAppend(Word& element, Word list, Raw capacity, Raw stride) {
    Word* length = followList(list, stride);
    if (length == nullptr) return fail(fault::kBadCode);
    if (std::cmp_greater_equal(*length, capacity)) {
      fault::fullList(state_, capacity);
      return false;
    }
    element = list + 1 + (*length)++ * static_cast<Word>(stride);
    return true;
  }

  bool onRemove(Word list, Word index, Raw stride) {
    Word* element = findElement(list, index, stride);
    if (element == nullptr) return false;
    const std::size_t following = static_cast<std::size_t>(slots_[list]-- - index) * stride;
    copy(element, element + stride, following);
    onClear(element + following, stride);
    return true;
  }

  bool onContains(Word& found, Word list, const Word* wanted, Raw stride) {
    const Word* length = followList(list, stride);
    if (length == nullptr) return fail(fault::kBadCode);
    const Word* element = length + 1;
    const Word* end = element + static_cast<std::size_t>(*length) * stride;
    chargeForSlots(end - element);
    while (element != end && !std::equal(wanted, wanted + stride, element)) element += stride;
    found = Word{element != end};
    return true;
  }

  bool onSum(Word& sum, Word list) {
    const Word* length = followList(list, 1);
    if (length == nullptr) return fail(fault::kBadCode);
    chargeForSlots(*length);
    return narrow(sum, std::accumulate(length + 1, length + 1 + *length, std::int64_t{0}));
  }

  // ---- Arithmetic and comparison

  bool onAdd(Word& result, std::int64_t a, Word b) { return narrow(result, a + b); }
  bool onSubtract(Word& result, std::int64_t a, Word b) { return narrow(result, a - b); }
  bool onMultiply(Word& result, std::int64_t a, Word b) { return narrow(result, a * b); }

  bool onDivide(Word& result, std::int64_t a, Word b) {
    return b == 0 ? fail(fault::kDivisionByZero) : narrow(result, a / b);
  }

  bool onRemainder(Word& result, std::int64_t a, Word b) {
    return b == 0 ? fail(fault::kDivisionByZero) : narrow(result, a % b);
  }

  void onMin(Word& result, Word a, Word b) { result = std::min(a, b); }
  void onMax(Word& result, Word a, Word b) { result = std::max(a, b); }
  void onEqual(Word& result, Word a, Word b) { result = Word{a == b}; }
  void onNotEqual(Word& result, Word a, Word b) { result = Word{a != b}; }
  void onLess(Word& result, Word a, Word b) { result = Word{a < b}; }
  void onLessEqual(Word& result, Word a, Word b) { result = Word{a <= b}; }

  void onEqualRuns(Word& result, const Word* a, const Word* b, Raw length) {
    chargeForSlots(length);
    result = Word{std::equal(a, a + length, b)};
  }

  // ---- Text values

  bool onShow(Word& text, const Word* value, Raw type) {
    std::string shown = Value(book_, state_.texts, type, value).shownWithFigures();
    stepsLeft_ -= std::ssize(shown);
    return makeText(text, std::move(shown));
  }

  bool onShowStyled(Word& text, Word lastSeparator, Raw hasCapital, const Word* value, Raw type) {
    std::string shown = styled(lastSeparator, hasCapital, value, type);
    stepsLeft_ -= std::ssize(shown);
    return makeText(text, std::move(shown));
  }

  void onMatches(Word& result, Word a, Word b) {
    stepsLeft_ -= std::ssize(state_.texts[a]) + std::ssize(state_.texts[b]);
    result = Word{areSpeltAlike(state_.texts[a], state_.texts[b])};
  }

  bool onJoin(Word& text, Word first, Word second) {
    return makeText(text, std::string(state_.texts[first]).append(state_.texts[second]));
  }

  void onTextLength(Word& length, Word handle) {
    const std::string_view text = state_.texts[handle];
    chargeForSlots(text.size());
    const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
    length = static_cast<Word>(std::ranges::count_if(withoutFigures(text), startsCharacter));
  }

  void onLookUpNoun(Word& result, Word text, Raw fact) {
    result = book_.factOfNoun(text, static_cast<format::NounFact>(fact));
  }

  // ---- Chance

  bool onRoll(Word& total, Word count, Word sides) {
    if (signalsRolls() || !state_.dice.canSumQuickly(count, sides)) [[unlikely]] {
      return roll(total, DiceRule::Sum, count, sides, 0, false);
    }
    stepsLeft_ -= std::max(count, 0);
    total = state_.dice.quickSum(count, sides);
    return true;
  }

  bool onRollByRule(Word& total, Word count, Word sides, Word threshold, Raw rule) {
    return roll(total, static_cast<DiceRule>(rule), count, sides, threshold, false);
  }

  bool onPick(Word& position, Word length) {
    return length <= 0 ? fail(fault::kEmptyList)
                       : roll(position, DiceRule::Sum, 1, length, 0, true);
  }

  // ---- Control

  void onJump(Raw target) { next_ = code_ + target; }
  void onJumpIfEqual(Word a, Word b, Raw target) { jumpIf(a == b, target); }
  void onJumpIfNotEqual(Word a, Word b, Raw target) { jumpIf(a != b, target); }
  void onJumpIfLess(Word a, Word b, Raw target) { jumpIf(a < b, target); }
  void onJumpIfLessEqual(Word a, Word b, Raw target) { jumpIf(a <= b, target); }

  bool onCall(Raw target) {
    if (state_.calls.size() >= kMaxCallDepth) return fail(fault::kBadCode);
    state_.calls.push_back(nextAddress());
    onJump(target);
    return true;
  }

  bool onReturn() {
    if (state_.calls.empty()) return fail(fault::kBadCode);
    onJump(state_.calls.back());
    state_.calls.pop_back();
    return true;
  }

  bool onGoto(Raw section) {
    const Opening& opening = state_.opening;
    if (opening.section != 0 && state_.section == opening.previous) section = opening.section - 1;
    state_.calls.clear();
    state_.menu.clear();
    state_.section = static_cast<Word>(section + 1);
    if (state_.visitCounter != nullptr) state_.visitCounter->enter(section);
    onJump(book_.section(section).address());
    if constexpr (kNarrates) {
      narration_.labelBytes = 0;
      const format::Section& entered = book_.section(section);
      if (!countOutput(std::size_t{entered.name().length()} + entered.title().length()))
        return false;
    }
    return !kNarrates || stop(Signal::Section);
  }

  bool onGotoValue(Word section) {
    const Raw index = static_cast<Raw>(section) - 1;
    return index < book_.data().sections()->size() ? onGoto(index) : fail(fault::kJumpToNone);
  }

  void onCurrentSection(Word& section) { section = state_.section; }

  void onCurrentNumber(Word& number) {
    number = state_.section == 0 ? 0 : book_.section(state_.section - 1).number();
  }

  bool onFinish(Raw outcome, Word summary) {
    state_.outcome = static_cast<Outcome>(outcome);
    state_.endMessage = withoutFigures(state_.texts[summary]);
    return stop(Signal::Finished);
  }

  bool onApplySettings() {
    if (state_.section == 0) state_.section = state_.opening.previous;
    chargeForSlots(state_.opening.settings.size());
    for (const auto& [slot, value] : state_.opening.settings) {
      if (const Word* word = std::get_if<Word>(&value)) {
        slots_[slot] = *word;
      } else if (!makeText(slots_[slot], *std::get_if<std::string>(&value))) {
        return false;
      }
    }
    return true;
  }

  bool onFail(Word message) { return fail(withoutFigures(state_.texts[message])); }

  // ---- Narration

  bool onWrite(Raw start, Raw length) {
    if constexpr (!kNarrates) return true;
    if (!reserveText(length)) return false;
    narration_.line.quote(book_.string({start, length}), narration_.emphasis);
    return true;
  }

  bool onWriteValue(const Word* value, Raw type) {
    if constexpr (!kNarrates) return true;
    return insert(Value(book_, state_.texts, type, value).shownWithFigures());
  }

  bool onWriteStyled(Word lastSeparator, Raw hasCapital, const Word* value, Raw type) {
    if constexpr (!kNarrates) return true;
    return insert(styled(lastSeparator, hasCapital, value, type));
  }

  void onEmphasize(Raw emphasis) {
    if constexpr (kNarrates) narration_.emphasis = static_cast<Emphasis>(emphasis);
  }

  bool onEndParagraph(Raw layout) {
    if constexpr (kNarrates) {
      if (static_cast<Layout>(layout) == Layout::Verse) narration_.gaps.clear();
      takeLine(narration_.paragraph);
      narration_.layout = static_cast<Layout>(layout);
      return narration_.paragraph.text().empty() || stop(Signal::Paragraph);
    }
    return true;
  }

  bool onSay(Raw start, Raw length) {
    if constexpr (!kNarrates) return true;
    if (!narration_.line.text().empty() || length == 0) [[unlikely]] {
      return onWrite(start, length) && onEndParagraph(static_cast<Raw>(Layout::Prose));
    }
    // The line is empty, so the prose can go straight into the paragraph.
    if (!reserveText(length)) return false;
    narration_.paragraph.clear();
    narration_.paragraph.quote(book_.string({start, length}),
                               std::exchange(narration_.emphasis, Emphasis::None));
    narration_.layout = Layout::Prose;
    return stop(Signal::Paragraph);
  }

  bool onIllustrate(Raw start, Raw length) {
    if constexpr (kNarrates) narration_.picture = book_.string({start, length});
    return (!kNarrates || countOutput(length)) && onEndParagraph(static_cast<Raw>(Layout::Picture));
  }

  bool onWriteFigure(Word first, Word second, Word words, Raw kind) {
    if constexpr (!kNarrates) return true;
    const std::string plain = withoutFigures(state_.texts[words]);
    if (!reserveText(plain.size() + sizeof(Figure))) return false;
    appendFigure(narration_.line, figureOf(kind, first, second), plain, narration_.emphasis);
    return true;
  }

  bool onMakeFigure(Word& text, Word first, Word second, Word words, Raw kind) {
    return makeText(
        text, textOfFigure(figureOf(kind, first, second), withoutFigures(state_.texts[words])));
  }

  // ---- Questions

  bool onOffer(Raw target, Word key, Word enabled, Word carried) {
    return offer(target, key, 0, carried, enabled != 0, false);
  }

  bool onOfferAction(Word key, Word secondKey, Word carried) {
    return offer(0, key, secondKey, carried, true, true);
  }

  void onSkipIfNoChoice(Raw target) {
    jumpIf(state_.menu.empty() || state_.menu.back().depth < state_.calls.size(), target);
  }

  bool onChoose(Word& answer) {
    std::size_t first = state_.menu.size();
    bool canGoOn = false;
    for (; first > 0 && state_.menu[first - 1].depth >= state_.calls.size(); --first) {
      const MenuEntry& entry = state_.menu[first - 1];
      canGoOn |= entry.isEnabled && !entry.isAction;
    }
    if (!canGoOn) return fail(fault::kAllDisabled);
    return ask(Signal::Menu, answer, {.firstEntry = first});
  }

  bool onAskText(Word& answer, Word prompt, Word defaultAnswer) {
    if (!dropFigures(prompt) || !dropFigures(defaultAnswer)) return false;
    return ask(Signal::AskText, answer, {.prompt = prompt, .defaultAnswer = defaultAnswer});
  }

  bool onAskNumber(Word& answer, Word prompt, Word min, Word max) {
    if (min > max) {
      fault::emptyRange(state_, min, max);
      return false;
    }
    return dropFigures(prompt) &&
           ask(Signal::AskNumber, answer, {.prompt = prompt, .min = min, .max = max});
  }

  // ---- The arena

  bool onStartBout(Word* bout, Word stage, Word turns, Raw length) {
    return finishArenaStep(arena::instruction::startBout({bout, length}, stage, turns));
  }

  bool onJoinBout(Word* result, const Word* bout, Word character, Raw length) {
    return finishArenaStep(arena::instruction::joinBout(result, {bout, length}, character));
  }

  bool onNextFighter(Word& seat, const Word* bout, Raw length) {
    return finishArenaStep(arena::instruction::nextFighter(seat, {bout, length}));
  }

  bool onContentAt(Word& content, const Word* bout, Word x, Word y, Raw length) {
    return finishArenaStep(arena::instruction::contentAt(content, {bout, length}, x, y));
  }

  bool onLookAround(Word* sightings, const Word* bout, Raw length) {
    return finishArenaStep(arena::instruction::lookAround(sightings, {bout, length}));
  }

  bool onAimOrder(Word& direction, const Word* bout, Raw length) {
    return finishArenaStep(arena::instruction::aimOrder(direction, {bout, length}));
  }

  bool onTakeTurn(Word& wasBlocked, Word* result, const Word* bout, Raw length) {
    return finishArenaStep(arena::instruction::takeTurn(wasBlocked, result, {bout, length}));
  }

 protected:
  Address nextAddress() const { return static_cast<Address>(next_ - code_); }

  bool fail(std::string_view message) {
    fault::raise(state_, message);
    return false;
  }

  const Book& book_;
  State& state_;
  Narration& narration_;
  const Raw* code_;
  const Raw* next_;
  Word* slots_;
  std::int64_t stepsLeft_;

 private:
  static constexpr bool kNarrates = mode == Mode::Narrated;

  bool stop(Signal signal) {
    state_.signal = signal;
    return false;
  }

  bool signalsRolls() const { return kNarrates && !narration_.skipsRolls; }

  void jumpIf(bool condition, Raw target) {
    if (condition) onJump(target);
  }

  /// Work in bulk counts as many steps, so that the step limit also bounds the time.
  void chargeForSlots(std::size_t count) { stepsLeft_ -= static_cast<std::int64_t>(count / 16); }

  /// Charges for an instruction of the arena, and raises its error if it has one.
  bool finishArenaStep(std::string_view fault) {
    stepsLeft_ -= arena::instruction::kSteps;
    return fault.empty() || fail(fault);
  }

  void copy(Word* to, const Word* from, std::size_t length) {
    if (length == 1) {
      *to = *from;
    } else {
      chargeForSlots(length);
      std::memmove(to, from, length * sizeof(Word));
    }
  }

  /// Null unless all `length` slots lie in the state.
  Word* follow(Word pointer, std::uint64_t offset, std::uint64_t length) const {
    const std::uint64_t start = static_cast<Raw>(pointer) + offset;
    return start + length <= book_.data().slot_count() ? slots_ + start : nullptr;
  }

  /// The list's length slot. Null unless all its elements lie in the state.
  Word* followList(Word list, std::uint64_t stride) const {
    const Word* length = follow(list, 0, 1);
    if (length == nullptr || stride == 0) return nullptr;
    return follow(list, 0, 1 + static_cast<Raw>(*length) * stride);
  }

  /// Null after a run-time error.
  Word* findElement(Word list, Word index, std::size_t stride) {
    Word* length = followList(list, stride);
    if (length == nullptr) {
      fail(fault::kBadCode);
    } else if (index < 1 || index > *length) {
      fault::noSuchElement(state_, index, *length);
    } else {
      return length + 1 + (index - 1) * stride;
    }
    return nullptr;
  }

  bool narrow(Word& result, std::int64_t wide) {
    if (!std::in_range<Word>(wide)) [[unlikely]] {
      fault::overflow(state_, wide);
      return false;
    }
    result = static_cast<Word>(wide);
    return true;
  }

  bool makeText(Word& handle, std::string text) {
    if (text.size() > kMaxTextBytes) return fail(fault::kTextTooLong);
    chargeForSlots(text.size());
    const std::optional<Word> made = state_.texts.intern(std::move(text), state_.slots);
    if (!made) return fail(fault::kTooManyTexts);
    handle = *made;
    return true;
  }

  static Figure figureOf(Raw kind, Word first, Word second) {
    constexpr auto kLastKind = static_cast<Raw>(Figure::Kind::Arrow);
    return {static_cast<Figure::Kind>(std::min(kind, kLastKind)), first, second};
  }

  /// A question is plain words.
  bool dropFigures(Word& text) {
    return !hasFigures(state_.texts[text]) || makeText(text, withoutFigures(state_.texts[text]));
  }

  bool roll(Word& total, DiceRule rule, Word count, Word sides, Word threshold, bool isPick) {
    Roll& roll = narration_.roll;
    std::tie(roll.rule, roll.count, roll.sides, roll.threshold, roll.isPick) =
        std::tie(rule, count, sides, threshold, isPick);
    if (rule == DiceRule::Sum && state_.dice.canSumQuickly(count, sides)) {
      roll.faces.resize(std::max(count, 0));
      Word* next = roll.faces.data();
      roll.total = state_.dice.quickSum(count, sides, [&](Word face) { *next++ = face; });
    } else if (const auto problem = state_.dice.roll(roll)) {
      return fail(*problem);
    }
    stepsLeft_ -= std::ssize(roll.faces);
    total = roll.total;
    return roll.faces.empty() || !signalsRolls() || stop(Signal::Roll);
  }

  /// Counts bytes that the host is about to be shown. Fails if there have been too many.
  bool countOutput(std::size_t bytes) {
    narration_.toldBytes += bytes;
    return isWithin(narration_.toldBytes, kMaxToldBytes) || fail(fault::kTooMuchTold);
  }

  /// A limit is raised by the length of the book's own text, which is looked up only if needed.
  bool isWithin(std::size_t bytes, std::size_t limit) const {
    return bytes <= limit || bytes - limit <= book_.data().strings()->size();
  }

  /// Emphasis and figures count too, since each takes more room than a letter.
  std::size_t lineBytes() const {
    const RichText& line = narration_.line;
    if (line.isQuotation()) return line.text().size();
    return line.text().size() + 8 * (line.spans().size() + line.figures().size());
  }

  /// Fails unless the paragraph or menu that is being made has room for this much more.
  bool reserveText(std::size_t bytes) {
    const std::size_t held = narration_.labelBytes + lineBytes() + bytes;
    return isWithin(held, kMaxInsertedBytes) ? countOutput(bytes) : fail(fault::kTooMuchInserted);
  }

  std::string styled(Word lastSeparator, Raw hasCapital, const Word* value, Raw type) const {
    return Value(book_, state_.texts, type, value)
        .styled(state_.texts[lastSeparator], hasCapital != 0);
  }

  bool insert(std::string_view shown) {
    if (shown.size() > kMaxTextBytes) return fail(fault::kTextTooLong);
    if (!reserveText(shown.size())) return false;
    std::vector<std::size_t>& gaps = narration_.gaps;
    const std::size_t position = narration_.line.text().size();
    if (shown.empty() && (gaps.empty() || gaps.back() < position)) gaps.push_back(position);
    appendWithFigures(narration_.line, shown, narration_.emphasis);
    return true;
  }

  void takeLine(RichText& into) {
    if (!narration_.gaps.empty()) [[unlikely]]
      narration_.line.closeGaps(std::exchange(narration_.gaps, {}));
    into.takeFrom(narration_.line);
    narration_.emphasis = Emphasis::None;
  }

  /// The entry is made in place: one that is copied as soon as it is made stalls the processor.
  bool offer(Address target, Word key, Word secondKey, Word carried, bool isEnabled,
             bool isAction) {
    if (state_.menu.size() >= kMaxMenuEntries) return fail(fault::kMenuTooLong);
    const auto depth = static_cast<std::uint32_t>(state_.calls.size());
    state_.menu.emplace_back() = {target, key, secondKey, carried, depth, isEnabled, isAction};
    return !kNarrates || takeLabel(lengthOfKey(key) + lengthOfKey(secondKey));
  }

  std::size_t lengthOfKey(Word key) const { return key == 0 ? 0 : state_.texts[key].size(); }

  bool takeLabel(std::size_t keyBytes) {
    // This many labels are kept between menus, so that an ordinary menu allocates nothing.
    constexpr std::size_t kLabelsKept = 4;
    if (keyBytes > 0 && !reserveText(keyBytes)) return false;
    narration_.labelBytes += lineBytes() + keyBytes;
    const std::size_t count = state_.menu.size();
    if (narration_.labels.size() != kLabelsKept || count > kLabelsKept)
      narration_.labels.resize(std::max(count, kLabelsKept));
    takeLine(narration_.labels[count - 1]);
    return true;
  }

  bool ask(Signal signal, const Word& answer, Question question) {
    question.answerSlot = static_cast<std::uint32_t>(&answer - slots_);
    state_.question = question;
    return stop(signal);
  }
};

}  // namespace ff
