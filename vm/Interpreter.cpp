#include "vm/Interpreter.h"

#include "vm/Decoding.h"
#include "vm/Handlers.h"

namespace ff {
namespace {

/// Decodes instructions as Opcodes.def describes them, and hands them to their handlers.
template <Mode mode>
class Interpreter : Handlers<mode> {
 public:
  using Handlers<mode>::Handlers;

  /// Threaded dispatch: each instruction ends with its own jump to the next, which a processor
  /// predicts far better than one shared `switch`.
  [[gnu::flatten]] static void run(const Book& book, const std::uint32_t* code, State& state,
                                   Narration& narration) {
    static const std::array kLabels = {
#define FF_OPCODE(Name, ...) &&do##Name,
#include "vm/Opcodes.def"
    };
    Interpreter self(book, code, state, narration);
    goto* kLabels[*self.next_];

    // clang-format off
#define FF_OPCODE(Name, ...)                                                                 \
  do##Name:                                                                                  \
    if (self.step<Opcode::Name, &Interpreter::on##Name>()) goto* kLabels[*self.next_];       \
    return self.suspend();
    // clang-format on
#include "vm/Opcodes.def"
  }

 private:
  /// False if the game stops here.
  template <Opcode opcode, auto handler>
  bool step() {
    constexpr std::size_t kSize = infoOf(opcode).size();
    const std::uint32_t* operands = this->next_ + 1;
    this->next_ += kSize;
    if (--this->stepsLeft_ < 0) [[unlikely]] {
      fault::outOfSteps(this->state_, this->nextAddress() - kSize);
      return false;
    }
    Handlers<mode>& handlers = *this;
    return decoding::perform<opcode, handler>(handlers, this->slots_, operands);
  }

  void suspend() {
    this->state_.next = this->nextAddress();
    this->state_.stepsLeft = this->stepsLeft_;
  }
};

}  // namespace

template <Mode mode>
void interpret(const Book& book, const std::uint32_t* code, State& state, Narration& narration) {
  Interpreter<mode>::run(book, code, state, narration);
}

template void interpret<Mode::Narrated>(const Book&, const std::uint32_t*, State&, Narration&);
template void interpret<Mode::TextFree>(const Book&, const std::uint32_t*, State&, Narration&);

}  // namespace ff
