#include "compiler/analysis/playtest/simulator/Routines.h"

#include <bit>

#include "compiler/analysis/playtest/simulator/Operations.h"
#include "compiler/analysis/playtest/simulator/QuickHandlers.h"
#include "vm/Decoding.h"

namespace ff::playtest {
namespace {

template <Operation operation>
constexpr auto kHandler = nullptr;
#define FF_OPCODE(Name, ...) \
  template <>                \
  constexpr auto kHandler<Operation::Name> = &QuickHandlers::on##Name;
#include "vm/Opcodes.def"
#define FF_SHORTCUT(Name, ...) \
  template <>                  \
  constexpr auto kHandler<Operation::Name> = &QuickHandlers::on##Name;
#include "compiler/analysis/playtest/simulator/Shortcuts.def"

/// A routine performs one operation or a pair, and ends by calling the next routine, which the C++
/// compiler turns into a jump. Each is a function of its own, so a rare one that needs many
/// registers does not slow the common ones.
class Routines : public QuickHandlers {
 public:
  static Stop run(Session& session, const Raw* next, Word* slots, std::int64_t steps) {
    static constexpr std::array kAll = []<std::size_t... number>(std::index_sequence<number...>) {
      return std::array{&routine<number>...};
    }(std::make_index_sequence<kRoutines>());
    return kAll[std::bit_cast<Head>(*next).routine](session, next, slots, steps);
  }

 private:
  using QuickHandlers::QuickHandlers;

  template <std::size_t number>
  [[gnu::flatten]] static Stop routine(Session& session, const Raw* next, Word* slots,
                                       std::int64_t steps) {
    Routines self(session, next, slots, steps);
    if (!self.perform<number>()) [[unlikely]] {
      return self.suspend();
    }
    return run(session, self.next_, slots, self.stepsLeft_);
  }

  template <std::size_t number>
  bool perform() {
    if constexpr (number < kOperations.size()) {
      return step<static_cast<Operation>(number)>();
    } else {
      constexpr auto kPair = pairOf(number);
      constexpr std::size_t kSize = infoOf(kPair.first).size();
      const Raw* second = next_ + kSize;
      return step<kPair.first>() && (next_ != second || step<kPair.second>());
    }
  }

  template <Operation operation>
  bool step() {
    if constexpr (countsSteps(operation)) {
      const std::int64_t steps = std::bit_cast<Head>(*next_).steps;
      if (stepsLeft_ < steps) [[unlikely]] {
        return stopAs(Stop::Paused);
      }
      stepsLeft_ -= steps;
    }
    constexpr std::size_t kSize = infoOf(operation).size();
    const Raw* operands = next_ + 1;
    next_ += kSize;
    return decoding::perform<operation, kHandler<operation>>(*this, slots_, operands);
  }

  Stop suspend() {
    if (stop_ == Stop::Paused) {
      state_.next = nextAddress();
      state_.stepsLeft = stepsLeft_;
    }
    return stop_;
  }
};

}  // namespace

Stop runRoutines(Session& session) {
  State& state = session.state;
  return Routines::run(session, session.code + state.next, state.slots.data(), state.stepsLeft);
}

}  // namespace ff::playtest
