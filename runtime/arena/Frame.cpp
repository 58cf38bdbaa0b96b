#include "runtime/arena/Frame.h"

#include <fmt/core.h>

#include "runtime/arena/Commentary.h"

namespace ff {
namespace {

using arena::Tile;
using Lines = std::vector<std::string>;

constexpr std::array kColours = {Style::Cyan, Style::Yellow, Style::Green, Style::Red};
constexpr std::size_t kRuleLines = 4;

class FrameRenderer {
 public:
  FrameRenderer(const Match& match, MatchPosition position, const Painter& paint)
      : match_(match),
        position_(position),
        bout_(match.bouts[position.bout]),
        snapshot_(bout_.snapshotAfter(position.turn)),
        layout_(arena::layoutOf(match.stage)),
        paint_(paint) {}

  Lines draw() && {
    lines_.push_back(paint_(Style::Bold, nameOf(match_.stage)) +
                     fmt::format("  bout {} of {}  turn {}", position_.bout + 1,
                                 match_.bouts.size(), position_.turn));
    drawGrid();
    for (EntrantId entrant = 0; entrant < match_.entrants.size(); ++entrant) drawFighter(entrant);
    lines_.emplace_back();
    drawTurn();
    const bool isOver = position_.turn == bout_.turns.size();
    lines_.push_back(isOver ? paint_(Style::Bold, describeResult(match_, bout_) + ".") : "");
    return std::move(lines_);
  }

 private:
  void drawGrid() {
    std::string edge;
    for (Word x = 0; x < layout_.width; ++x) edge += "───";
    lines_.push_back(paint_(Style::Dim, "┌" + edge + "┐"));
    for (Word y = layout_.height - 1; y >= 0; --y) {
      std::string row = paint_(Style::Dim, "│");
      for (Word x = 0; x < layout_.width; ++x) row += drawTile({x, y});
      lines_.push_back(row + paint_(Style::Dim, "│"));
    }
    lines_.push_back(paint_(Style::Dim, "└" + edge + "┘"));
  }

  std::string drawTile(Tile tile) const {
    for (EntrantId entrant = 0; entrant < snapshot_.fighters.size(); ++entrant) {
      const ArenaSnapshot::Fighter& fighter = snapshot_.fighters[entrant];
      if (fighter.hp == 0 || fighter.tile != tile) continue;
      const std::string mark = markOf(entrant);
      return paint_(kColours.at(entrant), fighter.isInStasis ? "(" + mark + ")" : " " + mark + " ");
    }
    const auto bolt = std::ranges::find(snapshot_.bolts, tile, &arena::Bolt::tile);
    if (bolt != snapshot_.bolts.end())
      return paint_(Style::Bold,
                    entryFor(bolt->heading, std::array{"", " ↑ ", " → ", " ↓ ", " ← "}));
    if (std::ranges::count(snapshot_.crates, tile) > 0) return "[=]";
    return std::ranges::count(layout_.blockers, tile) > 0 ? "███" : paint_(Style::Dim, " · ");
  }

  void drawFighter(EntrantId entrant) {
    const ArenaSnapshot::Fighter& fighter = snapshot_.fighters[entrant];
    const arena::Character character = match_.entrants[entrant]->character();
    const char* condition = fighter.isInStasis ? "stasis" : "";
    if (fighter.hp == 0) condition = "fallen";
    lines_.push_back(fmt::format("{} {:8}  hp {}/{}  sp {:5}  {:6}  {}",
                                 paint_(kColours.at(entrant), markOf(entrant)), nameOf(character),
                                 fighter.hp, startingHpOf(character), fighter.sp, condition,
                                 paint_(Style::Plain, match_.entrants[entrant]->name())));
  }

  /// Always as many lines, so that what is below it keeps still.
  void drawTurn() {
    const std::size_t end = lines_.size() + 1 + kRuleLines;
    if (position_.turn > 0) {
      const TurnRecord& turn = bout_.turns[position_.turn - 1];
      lines_.push_back(paint_(kColours.at(turn.entrant), labelOf(turn.entrant, match_)) + ": " +
                       describeTurn(match_, bout_, position_.turn - 1));
      const auto rule = match_.entrants[turn.entrant]->ruleAt(turn.line);
      for (const format::ScriptLine* line : rule) {
        lines_.push_back(paint_(line == rule.back() ? Style::Bold : Style::Dim,
                                fmt::format("{:5}  {:{}}{}", line->number(), "", 2 * line->level(),
                                            line->text()->string_view())));
      }
      if (rule.empty() && turn.action != arena::Action::Stasis)
        lines_.push_back(paint_(Style::Dim, "       no rule matches"));
    }
    lines_.resize(end);
  }

  const Match& match_;
  MatchPosition position_;
  const BoutRecord& bout_;
  const ArenaSnapshot& snapshot_;
  const arena::StageLayout& layout_;
  const Painter& paint_;
  Lines lines_;
};

}  // namespace

Lines drawFrame(const Match& match, MatchPosition position, const Painter& paint) {
  return FrameRenderer(match, position, paint).draw();
}

}  // namespace ff
