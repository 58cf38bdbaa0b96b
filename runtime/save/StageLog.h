#pragma once

#include <algorithm>
#include <memory>

#include "runtime/save/JsonText.h"
#include "runtime/save/SymbolTable.h"

namespace ff::save {

/// A game's recent past in names alone. It is a list of *stages*: set-up, and then the last few
/// sections that asked a question, each with the values on entering it and the answers given there.
/// Its size has a bound, and a copy shares all but the last stage.
class StageLog {
 public:
  /// Set-up counts as one.
  static constexpr std::size_t kMostStages = 33;
  static constexpr std::size_t kMostAnswers = 1'000;

  /// Whether a save's stages are within the limits. Migrating more would take time in the square of
  /// their size.
  static bool canHold(const Json& stages);

  /// For a game that has not yet run.
  explicit StageLog(const Machine& start);
  /// The stages of a save, of which there must be one. The last keeps that many of its answers.
  /// `named` has all the sections that they name.
  StageLog(std::span<const Json> stages, std::size_t answers, std::vector<Word> named);

  void enter(const Machine& entry, Word previous, std::size_t moves, const SymbolTable& symbols);
  void addAnswer(const JsonBuilder& named);
  /// Keeps only set-up and the last stage.
  void dropEarlierStages() { closed_.resize(std::min<std::size_t>(closed_.size(), 1)); }

  /// Appends a JSON array. It is most of a long game's save, so it is copied only this once.
  void appendTo(std::string& text) const;
  /// The sections that the stages name. It may hold repeats, and 0 for no section.
  std::vector<Word> namedSections() const;

 private:
  struct ClosedStage {
    std::string text;
    std::vector<Word> named;
  };

  void appendLastStage(std::string& text) const;
  std::size_t closedBytes() const;
  void close(ClosedStage stage);

  /// Set-up comes first, and is never dropped.
  std::vector<std::shared_ptr<const ClosedStage>> closed_;
  std::string fields_;
  std::vector<Word> named_;
  JsonBuilder answers_;
  std::size_t answerCount_ = 0;
};

}  // namespace ff::save
