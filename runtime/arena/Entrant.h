#pragma once

#include <stdexcept>

#include "vm/Machine.h"
#include "vm/arena/Bout.h"

namespace ff {

/// A script failed while it was being asked for an order. The message is whole.
class ScriptError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A compiled script under a name. It never changes, so matches on any thread can share one.
class Entrant {
 public:
  /// Nothing unless the book is a script that the arena can run.
  static std::optional<Entrant> of(std::string name, Book book);
  /// Has no script, and so only waits.
  static Entrant dummy();

  const std::string& name() const { return name_; }
  arena::Character character() const { return character_; }
  arena::Stage stage() const { return stage_; }

  /// An action's line, after the trigger, the event and the condition that it stands under. Empty
  /// if the script has no such line.
  std::vector<const format::ScriptLine*> ruleAt(Word line) const;

 private:
  friend class ScriptRunner;
  Entrant() = default;

  std::string name_;
  arena::Character character_ = arena::Character::Dummy;
  arena::Stage stage_ = arena::Stage::Dojo;
  std::optional<Book> book_;
  const format::Variable* bout_ = nullptr;
  const format::Variable* order_ = nullptr;
};

/// An entrant's script, running in the VM.
class ScriptRunner {
 public:
  explicit ScriptRunner(const Entrant& entrant);

  /// Sets `bout.order` for the fighter whose turn it is. Throws ScriptError.
  void decide(arena::Bout& bout);

 private:
  void runToQuestion(Machine& machine) const;

  const Entrant* entrant_;
  std::optional<Machine> machine_;
};

}  // namespace ff
