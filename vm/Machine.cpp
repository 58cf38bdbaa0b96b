#include "vm/Machine.h"

namespace ff {
namespace {

std::vector<Word> startingSlots(const format::Book& book) {
  std::vector<Word> slots(book.slot_count() + book.constants()->size());
  std::copy_n(book.constants()->data(), book.constants()->size(),
              slots.begin() + book.slot_count());
  return slots;
}

}  // namespace

Machine::Machine(const Book& book, const GameOptions& options)
    : book_(&book),
      stepLimit_(options.stepLimit),
      state_{.slots = startingSlots(book.data()),
             .stepsLeft = options.stepLimit,
             .dice = Dice(options.seed, options.dice),
             .texts = TextPool(book),
             .opening = options.opening,
             .visitCounter = options.visitCounter} {}

Machine::Machine(const Book& book, std::int64_t stepLimit, State state, Narration narration)
    : book_(&book),
      stepLimit_(stepLimit),
      state_(std::move(state)),
      narration_(std::move(narration)) {}

void Machine::restart(std::uint64_t seed) {
  std::fill_n(state_.slots.begin(), book_->data().slot_count(), 0);
  state_.calls.clear();
  state_.next = 0;
  state_.section = 0;
  state_.stepsLeft = stepLimit_;
  state_.dice = Dice(seed);
  state_.texts.forgetMadeTexts();
  state_.signal = Signal::Section;
  state_.menu.clear();
  state_.stalledAt.reset();
  narration_.line.clear();
  narration_.emphasis = Emphasis::None;
  narration_.labels.clear();
  narration_.labelBytes = 0;
  narration_.toldBytes = 0;
  if (state_.visitCounter != nullptr) state_.visitCounter->startGame();
}

bool Machine::choose(std::size_t index) {
  if (index >= menu().size() || !menu()[index].isEnabled) return false;
  const MenuEntry entry = menu()[index];
  state_.menu.erase(state_.menu.begin() + state_.question.firstEntry, state_.menu.end());
  if (state_.menu.empty()) narration_.labelBytes = 0;
  if (!entry.isAction) state_.next = entry.target;
  resumeWith(entry.carried);
  return true;
}

bool Machine::answer(Word number) {
  const Question& question = state_.question;
  if (state_.signal != Signal::AskNumber || number < question.min || number > question.max) {
    return false;
  }
  resumeWith(number);
  return true;
}

bool Machine::answer(std::string text) {
  if (state_.signal != Signal::AskText || text.size() > kMaxTextBytes) return false;
  const std::optional<Word> handle = text.empty()
                                         ? state_.question.defaultAnswer
                                         : state_.texts.intern(std::move(text), state_.slots);
  if (handle) resumeWith(*handle);
  return handle.has_value();
}

bool Machine::allowMoreSteps(std::int64_t steps) {
  if (!state_.stalledAt) return false;
  state_.next = *state_.stalledAt;
  state_.stalledAt.reset();
  // The instruction was charged for, and will be again.
  state_.stepsLeft += steps + 1;
  state_.signal = Signal::Section;
  return true;
}

void Machine::resumeWith(Word answer) {
  state_.slots[state_.question.answerSlot] = answer;
  narration_.toldBytes = 0;
  state_.stepsLeft = stepLimit_;
  state_.signal = Signal::Section;
}

const RichText& Machine::noLabel() {
  static const RichText kNoLabel;
  return kNoLabel;
}

Value Machine::value(const format::Variable& variable) const {
  return {*book_, state_.texts, variable.type(), &state_.slots[variable.slot()]};
}

SourceLine Machine::currentLine() const {
  // `next` and each return address lie just past the instruction that is running.
  const SourceLine innermost = book_->lineAt(std::max<Address>(state_.next, 1) - 1);
  SourceLine line = innermost;
  for (auto call = state_.calls.rbegin(); line.isInLibrary && call != state_.calls.rend(); ++call) {
    line = book_->lineAt(*call - 1);
  }
  return line.isInLibrary ? innermost : line;
}

}  // namespace ff
