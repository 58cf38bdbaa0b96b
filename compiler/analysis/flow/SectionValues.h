#pragma once

#include <set>

#include "compiler/frontend/sema/Model.h"

namespace ff::analysis {

/// Where a value of type `section` comes from.
struct Origin {
  enum class Kind : std::uint8_t {
    Section,    ///< Section `id` itself.
    Variable,   ///< Variable `id`, or a part of it.
    Result,     ///< What routine `id` returns.
    Here,       ///< `here` in routine `id`.
    Procedure,  ///< Only as a destination: all those of procedure `id`.
  };

  Kind kind = Kind::Section;
  std::uint32_t id = 0;

  auto operator<=>(const Origin&) const = default;
};
using Origins = std::set<Origin>;

/// `here` in a `when` or an action, which can be any section.
inline constexpr Origin kAnywhere{Origin::Kind::Section, 0};

/// Follows sections through variables, arguments and results, in whatever order those are set.
class SectionValues {
 public:
  explicit SectionValues(const model::Book& book);

  /// Goes back only as far as sections, globals, and the routine's own parameters and `here`. Each
  /// caller can then fill those in, so that one fight's escape is not taken for another's.
  Origins trace(const model::Expr& value, model::RoutineId routine) const;
  /// Every section that it can ever be.
  Origins sectionsFrom(Origin origin) const;

 private:
  using Flows = std::map<Origin, Origins>;

  void addRoutine(model::RoutineId routine);
  void addCall(const model::Expr& call, model::RoutineId caller);
  void addFlow(std::optional<model::VariableId> into, const model::Expr& value,
               model::RoutineId routine);
  void gather(const model::Expr& value, model::RoutineId routine, Origins& origins) const;

  const model::Book& book_;
  Flows assigned_;
  /// By callers, to parameters and to `here`.
  Flows passed_;
};

}  // namespace ff::analysis
