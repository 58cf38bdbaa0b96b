#include "runtime/save/Playthrough.h"

#include "runtime/save/RawState.h"
#include "runtime/save/Retrace.h"
#include "runtime/save/SaveFile.h"

namespace ff {
namespace {

std::optional<save::Chronicle> resumeAtOnce(const save::Json& saved, const Book& book,
                                            std::int64_t stepLimit) {
  if (!save::isOfEdition(saved, book)) return std::nullopt;
  std::optional<Machine> game = save::readState(save::field(saved, "state"), book, stepLimit);
  if (!game) return std::nullopt;
  const save::SectionIndex index(book);
  save::Trail trail(save::elementsOf(save::field(saved, "stages")), save::Trail::kMostAnswers,
                    save::SectionMap(saved, index, /*isSameEdition=*/true).sections());
  return save::Chronicle({save::movesOf(saved), std::move(*game), std::move(trail)});
}

}  // namespace

Playthrough::Playthrough(const Book& book, const GameOptions& options) : machine_(book, options) {
  chronicle_ = std::make_unique<save::Chronicle>(machine_);
}

Playthrough::Playthrough(std::unique_ptr<save::Chronicle> chronicle)
    : chronicle_(std::move(chronicle)), machine_(chronicle_->present().game) {
  standAtLastAnswer();
}

Playthrough::Playthrough(Playthrough&& other) noexcept = default;
Playthrough& Playthrough::operator=(Playthrough&& other) noexcept = default;
Playthrough::~Playthrough() = default;

std::variant<Playthrough, SaveError> Playthrough::resume(const Book& book, std::string_view save,
                                                         std::int64_t stepLimit) {
  const auto read = save::readSave(save, book);
  if (const auto* error = std::get_if<SaveError>(&read)) return *error;
  const save::Json& saved = **std::get_if<save::JsonDocument>(&read);
  if (auto chronicle = resumeAtOnce(saved, book, stepLimit))
    return Playthrough(std::make_unique<save::Chronicle>(std::move(*chronicle)));

  std::optional<save::OpenedStage> found = save::retrace(saved, book, stepLimit);
  if (!found) return SaveError::NothingFits;
  Playthrough game(std::make_unique<save::Chronicle>(std::move(found->chronicle)));
  game.notices_ = std::move(found->notices);
  return game;
}

// With all inlined, the commonest answer never pays for being a variant.
[[gnu::flatten]] bool Playthrough::choose(std::size_t index) { return take(Pick{index}); }
bool Playthrough::answer(Word number) { return take(number); }
bool Playthrough::answer(std::string text) { return take(std::move(text)); }

bool Playthrough::take(Reply reply) {
  if (!give(machine_, reply)) return false;
  chronicle_->add(std::move(reply));
  signalsSinceAnswer_ = 0;
  return true;
}

bool Playthrough::undo() {
  if (moves() == 0) return false;
  if (moves() > chronicle_->firstMove()) {
    chronicle_->rewind(moves() - 1);
  } else {
    // What came before a game was resumed is known only from its trail.
    auto earlier =
        save::retraceTo(moves() - 1, *save::parse(save()), machine_.book(), machine_.stepLimit());
    if (!earlier) return false;
    *chronicle_ = std::move(*earlier);
  }
  standAtLastAnswer();
  return true;
}

void Playthrough::standAtLastAnswer() {
  const save::Chronicle::Present& present = chronicle_->present();
  const bool skipsRolls = machine_.narration().skipsRolls;
  machine_ = present.game;
  skipRolls(skipsRolls);
  signalsSinceAnswer_ = 0;
  owesHeading_ = machine_.section() != nullptr && !present.scene.entry;
}

std::string Playthrough::save() { return save::writeSave(*chronicle_); }

void Playthrough::keepUp() { chronicle_->present(); }

std::size_t Playthrough::moves() const { return chronicle_->moves(); }

}  // namespace ff
