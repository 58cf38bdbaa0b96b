#include "compiler/analysis/playtest/simulator/Dispatcher.h"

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
#define FF_OPERATION(Name, ...) \
  template <>                   \
  constexpr auto kHandler<Operation::Name> = &QuickHandlers::on##Name;
#include "compiler/analysis/playtest/optimiser/Operations.def"

/// The linker makes a `Goto` a jump, and that moves all its games at once.
constexpr bool hasLoop(Operation operation) {
  return !isLoweredAway(operation) && operation != Operation::Goto && operation != Operation::Jump;
}

/// The simulator keeps its own dice and menus, and has queues in place of a next instruction, so
/// the VM's handler will not do for an instruction that touches those.
constexpr bool needsQuickHandler(Operation operation) {
  const OpcodeInfo& info = infoOf(operation);
  return hasLoop(operation) &&
         (info.flow() != ControlFlow::Next || info.effect() == SideEffect::Rolls ||
          info.effect() == SideEffect::Offers || info.effect() == SideEffect::Asks);
}

template <typename Function, typename Class>
constexpr bool isQuick(Function Class::* /*handler*/) {
  return std::is_same_v<Class, QuickHandlers>;
}

#define FF_OPCODE(Name, ...)                                                               \
  static_assert(!needsQuickHandler(Operation::Name) || isQuick(kHandler<Operation::Name>), \
                "write QuickHandlers::on" #Name);
#include "vm/Opcodes.def"

/// The routine for one operation. Which operands are shared is known when it is compiled, so its
/// loop is as tight as one that was written by hand.
template <Operation operation, Sharing sharing>
class Loop : public QuickHandlers {
 public:
  static std::size_t run(SimulatorState& sim, const Step& step, std::span<Game> games) {
    Loop loop(sim, step);
    loop.open(games.size());
    std::size_t count = games.size();
    for (std::size_t index = count; index-- > 0;) {
      if (loop.perform(games[index])) [[likely]]
        continue;
      loop.stopGame();
      games[index] = games[--count];
    }
    loop.close();
    return isGuard(operation) ? loop.ifSo_ - sim.selection : count;
  }

 private:
  static constexpr const OpcodeInfo& kInfo = infoOf(operation);
  static constexpr bool kHasTwoWays = kInfo.flow() == ControlFlow::Branch ||
                                      kInfo.flow() == ControlFlow::Skip ||
                                      operation == Operation::MenuOfTwo;

  [[gnu::always_inline]] Loop(SimulatorState& sim, const Step& step)
      : QuickHandlers(sim),
        step_(step),
        image_(slots_),
        constants_{constantAt(0), constantAt(1), constantAt(2), constantAt(3), constantAt(4)} {}

  static constexpr bool isShared(std::size_t operand) { return (sharing >> operand & 1) != 0; }
  Word constantAt(std::size_t operand) const {
    return isShared(operand) ? image_[step_.operands[operand]] : 0;
  }

  void open([[maybe_unused]] std::size_t games) {
    if constexpr (isGuard(operation)) ifSo_ = sim_.selection;
    if constexpr (kHasTwoWays) {
      ifNot_ = sim_.queues.endOf(sim_.successors[0], games);
      ifSo_ = sim_.queues.endOf(sim_.successors[1], games);
    }
  }

  void close() {
    if constexpr (kHasTwoWays) {
      closeQueue(0, ifNot_);
      closeQueue(1, ifSo_);
    }
    if constexpr (operation == Operation::Enter) sim_.gamesThatEntered[sim_.graph] += firstVisits_;
  }

  void closeQueue(std::size_t side, Game* end) {
    const bool hasGrown = std::exchange(sim_.queues.endOf(sim_.successors[side], 0), end) != end;
    if (operation == Operation::MenuOfTwo && hasGrown)
      sim_.offersTaken[step_.operands[1] + side] = 1;
  }

  [[gnu::always_inline]] bool perform(Game game) {
    game_ = game;
    slots_ = (sharing & kSharesPointee) != 0 ? image_ : game.row() + step_.pointerOffset;
    stepsLeft_ = 0;
    if constexpr (kInfo.effect() == SideEffect::ReadsHere) state_.section = game[Game::Section];
    return callHandler(std::make_index_sequence<kInfo.operands().size()>()) && chargeForWork();
  }

  template <std::size_t... index>
  [[gnu::always_inline]] bool callHandler(std::index_sequence<index...> /*all*/) {
    constexpr auto kMember = kHandler<operation>;
    auto& owner = decoding::ownerOf(kMember, *this);
    if constexpr (std::is_void_v<decltype((owner.*kMember)(argument<index>()...))>) {
      (owner.*kMember)(argument<index>()...);
      return true;
    } else {
      return (owner.*kMember)(argument<index>()...);
    }
  }

  template <std::size_t index>
  decltype(auto) argument() const {
    constexpr OperandKind kKind = kInfo.operands()[index];
    if constexpr (kKind == OperandKind::In && isShared(index)) {
      return Word{constants_[index]};
    } else {
      return decoding::decode<kKind>(isShared(index) ? image_ : game_.row(), step_.operands[index]);
    }
  }

  /// A text is also charged for its room in the pool, so that no game gets as far as a `Machine`
  /// whose pool is full.
  bool chargeForWork() {
    if constexpr (kInfo.cost() == StepCost::Cheap) return true;
    if constexpr (kInfo.effect() == SideEffect::MakesText) {
      constexpr std::int64_t kStepsPerByte = 1 + kMaxChargedSteps / (kMaxTextPoolBytes / 2);
      const auto bytes = state_.texts[argument<0>()].size() + TextPool::kOverheadBytes;
      stepsLeft_ -= kStepsPerByte * static_cast<std::int64_t>(bytes);
    }
    return charge(static_cast<Word>(std::min<std::int64_t>(-stepsLeft_, kMaxChargedSteps + 1)));
  }

  /// It makes no call, for which the loop would have to keep its values out of registers.
  [[gnu::always_inline]] void stopGame() {
    game_[Game::StepsLeft] = -1;
    sim_.stops[sim_.stopped++] = {game_, std::exchange(stop_, StopReason::GaveUp), outcome_};
  }

  const Step step_;
  Word* image_;
  /// The values of the shared operands, which can then stay in registers.
  std::array<Word, kMaxOperands> constants_;
};

std::size_t jump(SimulatorState& sim, const Step& /*step*/, std::span<Game> games) {
  Game*& end = sim.queues.endOf(sim.successors[0], games.size());
  end = std::ranges::copy(games, end).out;
  return games.size();
}

constexpr Sharing sharableIn(Operation operation) {
  Sharing sharable = infoOf(operation).effect() == SideEffect::Loads ? kSharesPointee : 0;
  for (std::size_t index = 0; const OperandKind kind : infoOf(operation).operands())
    sharable |= (isInput(kind) ? 1U : 0U) << index++;
  return sharable;
}

/// Finds the routine by deciding one sharable bit after another.
template <Operation operation, Sharing decided = 0, Sharing open = sharableIn(operation)>
Routine routineOf([[maybe_unused]] Sharing sharing) {
  if constexpr (!hasLoop(operation)) {
    return operation == Operation::Jump ? &jump : nullptr;
  } else if constexpr (open == 0) {
    return &Loop<operation, decided>::run;
  } else {
    constexpr Sharing kBit = open & -open;
    constexpr Sharing kRest = open ^ kBit;
    if ((sharing & kBit) == 0) return routineOf<operation, decided, kRest>(sharing);
    return routineOf<operation, (decided | kBit), kRest>(sharing);
  }
}

}  // namespace

Routine routineFor(Operation operation, Sharing sharing) {
  static constexpr std::array kFinders = []<std::size_t... number>(std::index_sequence<number...>) {
    return std::array{&routineOf<static_cast<Operation>(number)>...};
  }(std::make_index_sequence<kOperations.size()>());
  return kFinders[static_cast<std::size_t>(operation)](sharing);
}

}  // namespace ff::playtest
