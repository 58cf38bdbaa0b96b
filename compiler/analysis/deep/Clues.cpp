#include "compiler/analysis/deep/Clues.h"

#include <fmt/format.h>

#include <algorithm>

namespace ff::analysis {
namespace {

/// An instruction that leads to a block.
struct Link {
  ir::BlockId from = 0;
  const ir::Instruction* instruction = nullptr;

  bool isGuard() const {
    const Opcode opcode = instruction->opcode;
    return opcode == Opcode::Offer || Instruction{opcode}.isConditionalJump();
  }
};

std::vector<Link> linksTo(const ir::Function& function, ir::BlockId target) {
  const ir::Operand named{ir::Operand::Kind::Block, static_cast<Word>(target)};
  std::vector<Link> links;
  for (ir::BlockId id = 0; id < target; ++id) {
    const ir::Block& block = function.blocks[id];
    for (const ir::Instruction& instruction : block.instructions) {
      if (std::ranges::count(instruction.operands, named) > 0) links.push_back({id, &instruction});
    }
    if (id + 1 == target && block.fallsThrough) links.push_back({id, &block.instructions.back()});
  }
  return links;
}

std::optional<Range> seenBy(const Probes::Probe& probe, const Runner& runner) {
  if (!probe.seen) return std::nullopt;
  const Range seen{runner.slot(*probe.seen), runner.slot(*probe.seen + 1)};
  return seen.isEmpty() ? std::nullopt : std::optional(seen);
}

std::optional<Range> rangeOf(const Probes::Probe& probe, const Clues::Proof& proof) {
  std::optional<Range> range = seenBy(probe, proof.runner);
  if (probe.seen && proof.isByCodeAlone && !proof.hasSeenEveryGame) range = probe.possible;
  if (!range) return probe.foreseen;
  if (range->high >= probe.cap) range->high = std::max(range->high, probe.possible.high);
  return hull(probe.foreseen.value_or(*range), *range);
}

}  // namespace

Clues::Clues(const Book& book, std::function<std::optional<std::uint32_t>(Address)> placeOf)
    : book_(book),
      probes_{std::move(placeOf), [this](Slot slot) { return names_.contains(slot); }} {
  for (const format::Variable* variable : *book.data().variables()) {
    std::string name = variable->name()->str();
    if (variable->role() == format::Role::Initial) name = fmt::format("initial({})", name);
    if (variable->role() == format::Role::Visits) name = fmt::format("visits({})", name);
    const format::TypeKind kind = book.type(variable->type()).kind();
    if (kind == format::TypeKind::List) {
      names_[variable->slot()] = {fmt::format("len({})", name)};
    } else if (kind != format::TypeKind::Record && variable->role() != format::Role::Once) {
      names_[variable->slot()] = {name, variable};
    }
  }
  Slot slot = book.data().inventory_slot();
  for (const format::Item* item : *book.data().items())
    names_[++slot] = {item->name()->str(), nullptr, true};
}

std::string Clues::describe(const Named& named, Range range) const {
  if (named.isItem && range.high == 0) return fmt::format("the reader never has `{}`", named.name);
  if (named.isItem && range.low == 1) return fmt::format("the reader always has `{}`", named.name);

  const std::string name =
      named.isItem ? fmt::format("`count({})`", named.name) : fmt::format("`{}`", named.name);
  const format::TypeKind kind =
      named.variable != nullptr ? book_.type(named.variable->type()).kind() : format::TypeKind::Int;
  if (kind != format::TypeKind::Int) {
    const TextPool texts(book_);
    const std::string value = Value(book_, texts, named.variable->type(), &range.low).shown();
    return range.isSingle() && !value.empty() ? fmt::format("{} is always `{}`", name, value) : "";
  }
  if (range.isSingle()) return fmt::format("{} is always {}", name, range.low);
  if (range == Range()) return "";
  if (range.high == Range().high) return fmt::format("{} is always at least {}", name, range.low);
  if (range.low == Range().low) return fmt::format("{} is always at most {}", name, range.high);
  return fmt::format("{} is always from {} to {}", name, range.low, range.high);
}

std::optional<Clues::Clue> Clues::at(SourceRange guard, const Proof& proof) const {
  const auto last = probes_.all.find({guard.begin, Probes::kNoVariable});
  if (last == probes_.all.end() || !(proof.isByCodeAlone || seenBy(last->second, proof.runner)))
    return std::nullopt;
  std::vector<std::string> facts;
  for (auto probe = probes_.all.lower_bound({guard.begin, 0}); probe != last; ++probe) {
    const std::optional<Range> range = rangeOf(probe->second, proof);
    std::string fact = range ? describe(names_.at(probe->first.second), *range) : "";
    if (!fact.empty()) facts.push_back(std::move(fact));
  }
  return Clue{guard, fmt::to_string(fmt::join(facts, " and "))};
}

/// It goes up only while there is one way to come, so the guard that it finds does bar the way.
std::optional<Clues::Clue> Clues::above(const ir::Function& function, ir::BlockId block,
                                        const Proof& proof) const {
  for (std::vector<Link> links = linksTo(function, block); !links.empty();
       links = linksTo(function, links.front().from)) {
    const SourceRange guard = links.front().instruction->range;
    const auto isOfGuard = [&](const Link& link) {
      return link.isGuard() && link.instruction->range == guard;
    };
    const bool isGuarded = std::ranges::all_of(links, isOfGuard);
    if (std::optional<Clue> clue = isGuarded ? at(guard, proof) : std::nullopt) return clue;
    if (!isGuarded && links.size() > 1) break;
  }
  return std::nullopt;
}

}  // namespace ff::analysis
