#include "vm/Faults.h"

namespace ff::fault {

using std::to_string;

void raise(State& state, std::string_view message) {
  state.endMessage = message;
  state.signal = Signal::Failed;
}

void outOfSteps(State& state, Address instruction) {
  raise(state, kEndlessLoop);
  state.stalledAt = instruction;
}

void overflow(State& state, std::int64_t result) {
  raise(state, "overflow: the result would be " + to_string(result) +
                   ", and a number must lie between -2147483648 and 2147483647");
}

void noSuchElement(State& state, Word index, std::size_t length) {
  raise(state, "there is no element " + to_string(index) + " in a list of " + to_string(length) +
                   (index == 0 ? "; lists count from 1" : ""));
}

void fullList(State& state, std::size_t capacity) {
  raise(state, "the list is full: it has room for " + to_string(capacity));
}

void emptyRange(State& state, Word min, Word max) {
  raise(state, "the reader cannot answer: there is no number from " + to_string(min) + " to " +
                   to_string(max));
}

}  // namespace ff::fault
