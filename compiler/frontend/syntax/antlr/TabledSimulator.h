#pragma once

#include <array>
#include <unordered_map>

#include "compiler/frontend/syntax/antlr/LineLexer.h"

namespace ff {

/// Runs ANTLR's automaton for a lexer from a table of the moves that it has made so far. ANTLR's
/// own takes a lock and hashes for each character, and works out the end of every line anew.
class TabledSimulator : public antlr4::atn::LexerATNSimulator {
 public:
  /// It shares what `original` has learnt.
  TabledSimulator(antlr4::Lexer& lexer, const FoldedLine& line, LexerATNSimulator& original)
      : LexerATNSimulator(&lexer, original.atn, original._decisionToDFA,
                          original.getSharedContextCache()),
        line_(line) {}

 protected:
  std::size_t execATN(antlr4::CharStream* input, antlr4::dfa::DFAState* start) override;

 private:
  using RowId = std::uint16_t;

  /// A folded line is ASCII, and this stands for its end.
  static constexpr std::size_t kEndOfLine = 128;
  static constexpr RowId kUnknown = 0;
  static constexpr RowId kStuck = 1;

  /// Its type differs between ANTLR's releases.
  using Actions = std::remove_cvref_t<
      decltype(std::declval<antlr4::atn::LexerActionExecutor>().getLexerActions())>;

  struct Row {
    antlr4::dfa::DFAState* state = nullptr;
    /// Such as `skip` and `pushMode`. None depends on where in the token it stands.
    Actions actions;
    std::array<RowId, kEndOfLine + 1> next{};
  };

  RowId rowOf(antlr4::dfa::DFAState* state);
  RowId move(RowId from, std::size_t symbol, antlr4::CharStream* input);

  const FoldedLine& line_;
  std::vector<Row> rows_ = std::vector<Row>(kStuck + 1);
  std::unordered_map<const antlr4::dfa::DFAState*, RowId> ids_;
};

}  // namespace ff
