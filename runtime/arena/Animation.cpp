#include "runtime/arena/Animation.h"

#include "runtime/arena/Frame.h"
#include "runtime/arena/Screen.h"

namespace ff {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr milliseconds kFastest = 25ms;
constexpr milliseconds kSlowest = 1600ms;
/// A bout's result is shown for as long as this many turns.
constexpr int kResultTurns = 5;

class Animation {
 public:
  Animation(const Match& match, bool isPaused) : match_(match), isPaused_(isPaused) {}

  void run() {
    const Screen screen;
    while (!isDone_) {
      std::vector<std::string> lines = drawFrame(match_, now_, paint_);
      lines.push_back(paint_(Style::Dim, isPaused_ ? "paused: space play" : "space pause") +
                      paint_(Style::Dim, "  ← → step  n next bout  + - speed  q quit"));
      Screen::show(lines);
      const milliseconds wait = turnTime_ * (now_ == endOfBout(now_.bout) ? kResultTurns : 1);
      if (const auto key = Screen::awaitKey(isPaused_ ? std::nullopt : std::optional(wait))) {
        obey(*key);
      } else if (!isPaused_) {
        isDone_ = !stepForward();
      }
    }
  }

 private:
  void obey(int key) {
    switch (key) {
      case ' ': isPaused_ = !isPaused_; break;
      case '.':
      case Screen::kRight:
        isPaused_ = true;
        stepForward();
        break;
      case ',':
      case Screen::kLeft:
        isPaused_ = true;
        stepBack();
        break;
      case 'n':
        now_ = endOfBout(now_.bout);
        stepForward();
        break;
      case '=':
      case '+': turnTime_ = std::max(turnTime_ / 2, kFastest); break;
      case '-': turnTime_ = std::min(turnTime_ * 2, kSlowest); break;
      default: isDone_ = key == 'q' || key == 'Q' || key == Screen::kQuit;
    }
  }

  MatchPosition endOfBout(std::size_t bout) const {
    return {bout, match_.bouts[bout].turns.size()};
  }

  /// False at the end of the match.
  bool stepForward() {
    if (now_ == endOfBout(match_.bouts.size() - 1)) return false;
    now_ = now_ == endOfBout(now_.bout) ? MatchPosition{now_.bout + 1, 0}
                                        : MatchPosition{now_.bout, now_.turn + 1};
    return true;
  }

  void stepBack() {
    if (now_.turn > 0) {
      --now_.turn;
    } else if (now_.bout > 0) {
      now_ = endOfBout(now_.bout - 1);
    }
  }

  const Match& match_;
  Painter paint_{stdout};
  MatchPosition now_;
  milliseconds turnTime_ = 400ms;
  bool isPaused_;
  bool isDone_ = false;
};

}  // namespace

void animate(const Match& match, bool startsPaused) { Animation(match, startsPaused).run(); }

}  // namespace ff
