#pragma once

#include <array>
#include <mutex>
#include <unordered_map>

#include "compiler/frontend/syntax/antlr/LineLexer.h"

namespace ff {

/// All lexers and parsers of the book language learn into the same automata. Whoever runs ANTLR's
/// own simulators holds this.
std::mutex& automataMutex();

/// Runs ANTLR's automaton for a lexer from a table of the moves that it has made so far. ANTLR's
/// own takes a lock and hashes for each character, and works out the end of every line anew.
class TabledSimulator : public antlr4::atn::LexerATNSimulator {
 public:
  /// It shares what `original` has learnt.
  TabledSimulator(antlr4::Lexer& lexer, FoldedLine& line, LexerATNSimulator& original)
      : LexerATNSimulator(&lexer, original.atn, original._decisionToDFA,
                          original.getSharedContextCache()),
        line_(line),
        starts_(atn.modeToStartState.size()) {}

  /// Takes the longest token off the line, runs its actions, and gives its type. In every mode that
  /// the lexer is put in, some token fits.
  std::size_t take(std::size_t mode);

 protected:
  /// `match` finds a mode's first state and calls this, which only gives its row.
  std::size_t execATN(antlr4::CharStream* /*input*/, antlr4::dfa::DFAState* start) override {
    return rowOf(start);
  }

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
    /// A token of this type can end here.
    bool accepts = false;
    std::size_t type = 0;
    /// Such as `skip` and `pushMode`. None depends on where in the token it stands.
    Actions actions;
    std::array<RowId, kEndOfLine + 1> next{};
  };

  RowId rowOf(antlr4::dfa::DFAState* state);
  RowId learnStart(std::size_t mode);
  RowId learnMove(std::size_t mode, RowId from, std::size_t symbol);

  FoldedLine& line_;
  /// By mode.
  std::vector<RowId> starts_;
  std::vector<Row> rows_ = std::vector<Row>(kStuck + 1);
  std::unordered_map<const antlr4::dfa::DFAState*, RowId> ids_;
};

}  // namespace ff
