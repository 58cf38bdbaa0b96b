#include "compiler/frontend/syntax/antlr/TabledSimulator.h"

namespace ff {

std::size_t TabledSimulator::execATN(antlr4::CharStream* input, antlr4::dfa::DFAState* start) {
  const std::string_view text = line_.folded();
  RowId longest = kUnknown;
  std::size_t end = 0;
  RowId row = rowOf(start);
  for (std::size_t at = _startIndex; at <= text.size(); ++at) {
    row = move(row, at < text.size() ? static_cast<std::size_t>(text[at]) : kEndOfLine, input);
    if (row == kStuck) break;
    if (!rows_[row].state->isAcceptState) continue;
    longest = row;
    end = std::min(at + 1, text.size());
  }
  if (longest == kUnknown) return LexerATNSimulator::execATN(input, start);

  input->seek(end);
  for (const auto& action : rows_[longest].actions) action->execute(_recog);
  return rows_[longest].state->prediction;
}

TabledSimulator::RowId TabledSimulator::rowOf(antlr4::dfa::DFAState* state) {
  if (state == ERROR.get()) return kStuck;
  const auto [entry, isNew] = ids_.try_emplace(state, rows_.size());
  if (isNew) {
    const auto& executor = state->lexerActionExecutor;
    rows_.push_back({state, executor ? executor->getLexerActions() : Actions()});
  }
  return entry->second;
}

TabledSimulator::RowId TabledSimulator::move(RowId from, std::size_t symbol,
                                             antlr4::CharStream* input) {
  if (const RowId known = rows_[from].next[symbol]; known != kUnknown) return known;
  const std::size_t character = symbol == kEndOfLine ? antlr4::IntStream::EOF : symbol;
  antlr4::dfa::DFAState* target = getExistingTargetState(rows_[from].state, character);
  if (target == nullptr) target = computeTargetState(input, rows_[from].state, character);
  const RowId to = rowOf(target);
  return rows_[from].next[symbol] = to;
}

}  // namespace ff
