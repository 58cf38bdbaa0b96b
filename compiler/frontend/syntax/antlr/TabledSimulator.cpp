#include "compiler/frontend/syntax/antlr/TabledSimulator.h"

namespace ff {

std::mutex& automataMutex() {
  static std::mutex mutex;
  return mutex;
}

std::size_t TabledSimulator::take(std::size_t mode) {
  const std::string_view text = line_.folded();
  RowId row = starts_[mode] != kUnknown ? starts_[mode] : learnStart(mode);
  RowId longest = kStuck;
  std::size_t end = line_.index() + 1;
  for (std::size_t at = line_.index(); at <= text.size() && row != kStuck; ++at) {
    const std::size_t symbol = at < text.size() ? static_cast<std::size_t>(text[at]) : kEndOfLine;
    const RowId known = rows_[row].next[symbol];
    row = known != kUnknown ? known : learnMove(mode, row, symbol);
    if (!rows_[row].accepts) continue;
    longest = row;
    end = std::min(at + 1, text.size());
  }
  line_.seek(end);
  for (const auto& action : rows_[longest].actions) action->execute(_recog);
  return rows_[longest].type;
}

TabledSimulator::RowId TabledSimulator::rowOf(antlr4::dfa::DFAState* state) {
  if (state == ERROR.get()) return kStuck;
  const auto [entry, isNew] = ids_.try_emplace(state, rows_.size());
  if (isNew) {
    const auto& executor = state->lexerActionExecutor;
    rows_.push_back({state, state->isAcceptState, state->prediction,
                     executor ? executor->getLexerActions() : Actions()});
  }
  return entry->second;
}

TabledSimulator::RowId TabledSimulator::learnStart(std::size_t mode) {
  const std::scoped_lock lock(automataMutex());
  return starts_[mode] = match(&line_, mode);
}

TabledSimulator::RowId TabledSimulator::learnMove(std::size_t mode, RowId from,
                                                  std::size_t symbol) {
  const std::scoped_lock lock(automataMutex());
  _mode = mode;
  const std::size_t character = symbol == kEndOfLine ? antlr4::IntStream::EOF : symbol;
  antlr4::dfa::DFAState* target = getExistingTargetState(rows_[from].state, character);
  if (target == nullptr) target = computeTargetState(&line_, rows_[from].state, character);
  const RowId to = rowOf(target);
  return rows_[from].next[symbol] = to;
}

}  // namespace ff
