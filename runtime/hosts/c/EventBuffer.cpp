#include "runtime/hosts/c/EventBuffer.h"

#include <tuple>

#include "vm/Figures.h"
#include "vm/Words.h"

namespace ff::api {
namespace {

// The API's enums are the VM's, cast.
static_assert(TURNTO_EVENT_ERROR == static_cast<int>(Signal::Failed));
static_assert(TURNTO_LAYOUT_PICTURE == static_cast<int>(Layout::Picture));
static_assert(TURNTO_OUTCOME_END == static_cast<int>(Outcome::End));
static_assert(TURNTO_FIGURE_ARROW == static_cast<int>(Figure::Kind::Arrow));

auto diceOf(const Roll& roll) {
  return std::tie(roll.rule, roll.count, roll.sides, roll.threshold);
}

}  // namespace

EventBuffer::EventBuffer() {
  event_.section = event_.picture = event_.default_answer = event_.file = toText("");
}

const turnto_event& EventBuffer::show(const Machine& game) {
  const State& state = game.state();
  event_.kind = static_cast<turnto_event_kind>(state.signal);
  figures_.clear();
  const format::Section* section = game.section();
  if (std::exchange(section_, section) != section)
    event_.section = toText(section != nullptr ? game.book().string(section->name()) : "");
  switch (state.signal) {
    case Signal::Section: event_.text = toText(game.book().string(section->title())); break;
    case Signal::Paragraph: showParagraph(game.narration()); break;
    case Signal::Roll: showRoll(game.narration().roll); break;
    case Signal::Menu: showMenu(game); break;
    case Signal::AskText:
    case Signal::AskNumber: showPrompt(game); break;
    case Signal::Finished:
      event_.text = toText(state.endMessage);
      event_.outcome = static_cast<turnto_outcome>(state.outcome);
      break;
    case Signal::Failed: {
      const SourceLine where = game.currentLine();
      event_.text = toText(state.endMessage);
      event_.file = toText(where.file);
      event_.line = where.line;
    }
  }
  return event_;
}

const turnto_event& EventBuffer::showFailure(std::string_view message) {
  closeMenu();
  event_.kind = TURNTO_EVENT_ERROR;
  event_.text = toText(message);
  event_.section = event_.file = toText("");
  section_ = nullptr;
  event_.line = 0;
  return event_;
}

void EventBuffer::showParagraph(const Narration& narration) {
  spans_.clear();
  addMarkup(narration.paragraph, 0);
  event_.text = toText(narration.paragraph.text());
  event_.spans = spans_.data();
  event_.span_count = spans_.size();
  event_.layout = static_cast<turnto_layout>(narration.layout);
  event_.picture = toText(narration.layout == Layout::Picture ? narration.picture : "");
}

void EventBuffer::showRoll(const Roll& roll) {
  if (diceOf(roll) != diceOf(lastRoll_)) {
    lastRoll_ = {roll.rule, roll.count, roll.sides, roll.threshold};
    notation_ = roll.notation();
  }
  event_.text = toText(notation_);
  event_.faces = roll.faces.data();
  event_.face_count = roll.faces.size();
  event_.sides = roll.sides;
  event_.total = roll.total;
  event_.is_pick = roll.isPick;
}

void EventBuffer::showMenu(const Machine& game) {
  spans_.clear();
  const std::span<const MenuEntry> menu = game.menu();
  if (choices_.size() < menu.size()) choices_.resize(menu.size());
  for (std::size_t index = 0; index < menu.size(); ++index) {
    const MenuEntry& entry = menu[index];
    const RichText& label = game.label(index);
    addMarkup(label, index);
    turnto_choice& choice = choices_[index];
    choice.text = toText(label.text());
    choice.spans = nullptr;
    choice.span_count = label.spans().size();
    choice.key = toText(entry.key != 0 ? translatedKey(game.book(), game.text(entry.key)) : "");
    choice.is_enabled = entry.isEnabled;
    choice.is_action = entry.isAction;
  }
  // Only now have the spans stopped moving.
  for (std::size_t index = 0, done = 0; done < spans_.size(); ++index) {
    choices_[index].spans = &spans_[done];
    done += choices_[index].span_count;
  }
  event_.text = toText("");
  event_.choice_count = openChoices_ = menu.size();
}

void EventBuffer::showPrompt(const Machine& game) {
  const Question& question = game.state().question;
  event_.text = toText(game.text(question.prompt));
  event_.default_answer = toText(game.text(question.defaultAnswer));
  event_.min = question.min;
  event_.max = question.max;
}

void EventBuffer::addMarkup(const RichText& text, std::size_t choice) {
  if (text.isQuotation()) return;
  for (const auto& [begin, end, emphasis] : text.spans())
    spans_.push_back({begin, end, emphasis != Emphasis::Bold, emphasis != Emphasis::Italic});
  for (const Figure& figure : text.figures()) {
    figures_.push_back({static_cast<turnto_figure_kind>(figure.kind), choice, figure.begin,
                        figure.end, toText(styleOf(figure)), figure.first, figure.second});
  }
}

}  // namespace ff::api
