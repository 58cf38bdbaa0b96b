#include "compiler/analysis/playtest/simulator/Dispatcher.h"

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
#define FF_SUPERINSTRUCTION(Name, ...) \
  template <>                          \
  constexpr auto kHandler<Operation::Name> = &QuickHandlers::on##Name;
#include "compiler/analysis/playtest/simulator/Superinstructions.def"

/// The simulator keeps its own dice, calls, menu and count of texts, and answers its own questions,
/// so the VM's handler will not do for an instruction that touches those.
constexpr bool needsQuickHandler(Opcode opcode) {
  // The translator replaces these two.
  if (opcode == Opcode::Goto || opcode == Opcode::Offer) return false;
  switch (infoOf(opcode).effect()) {
    case SideEffect::MakesText:
    case SideEffect::Rolls:
    case SideEffect::Offers:
    case SideEffect::Asks: return true;
    case SideEffect::None:
    case SideEffect::Loads:
    case SideEffect::Stores:
    case SideEffect::ReadsHere:
    case SideEffect::Settings:
    case SideEffect::Narrates: break;
  }
  // A failure gives the game up, whichever handler raises it.
  return !has(opcode, ControlFlow::Next) && !has(opcode, ControlFlow::Jump) &&
         !has(opcode, ControlFlow::Branch) && opcode != Opcode::Fail;
}

template <typename Function, typename Class>
constexpr bool isQuick(Function Class::* /*handler*/) {
  return std::is_same_v<Class, QuickHandlers>;
}

#define FF_OPCODE(Name, ...)                                                            \
  static_assert(!needsQuickHandler(Opcode::Name) || isQuick(kHandler<Operation::Name>), \
                "write QuickHandlers::on" #Name);
#include "vm/Opcodes.def"

/// A routine performs one operation or a pair, and ends by calling the next routine, which the C++
/// compiler turns into a jump. Each is a function of its own, so a rare one that needs many
/// registers does not slow the common ones.
class Dispatcher : public QuickHandlers {
 public:
  static StopReason run(SimulatorState& sim, const Raw* next, Word* slots, std::int64_t steps) {
    static constexpr std::array kAll = []<std::size_t... number>(std::index_sequence<number...>) {
      return std::array{&routine<number>...};
    }(std::make_index_sequence<kRoutines>());
    return kAll[std::bit_cast<InstructionHeader>(*next).routine](sim, next, slots, steps);
  }

 private:
  using QuickHandlers::QuickHandlers;

  template <std::size_t number>
  [[gnu::flatten]] static StopReason routine(SimulatorState& sim, const Raw* next, Word* slots,
                                             std::int64_t steps) {
    Dispatcher self(sim, next, slots, steps);
    if (!self.perform<number>()) [[unlikely]] {
      return self.suspend();
    }
    return run(sim, self.next_, slots, self.stepsLeft_);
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
      const std::int64_t steps = std::bit_cast<InstructionHeader>(*next_).steps;
      if (stepsLeft_ < steps) [[unlikely]] {
        return stopAs(StopReason::Paused);
      }
      stepsLeft_ -= steps;
    }
    constexpr std::size_t kSize = infoOf(operation).size();
    const Raw* operands = next_ + 1;
    next_ += kSize;
    return decoding::perform<operation, kHandler<operation>>(*this, slots_, operands);
  }

  StopReason suspend() {
    if (stop_ == StopReason::Paused) {
      state_.next = nextAddress();
      state_.stepsLeft = stepsLeft_;
    }
    return stop_;
  }
};

}  // namespace

StopReason runRoutines(SimulatorState& sim) {
  State& state = sim.state;
  return Dispatcher::run(sim, sim.code + state.next, state.slots.data(), state.stepsLeft);
}

}  // namespace ff::playtest
