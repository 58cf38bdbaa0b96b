#include "compiler/analysis/statespace/Rolls.h"

#include "vm/Interpreter.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxBytesOfOutcomes = kMebibyte;
constexpr std::size_t kBytesPerInput = 80;
constexpr std::size_t kBytesPerOutcome = 140;

}  // namespace

const RollOdds& Rolls::oddsAt(const KernelSite& site) {
  Roll roll{.count = 1, .sides = operand(site, 1), .isPick = true};
  if (site.opcode != Opcode::Pick)
    roll = {static_cast<DiceRule>(site.operands[4]), operand(site, 1), operand(site, 2)};
  if (site.opcode == Opcode::RollByRule) roll.threshold = operand(site, 3);

  const auto [entry, isNew] = odds_.try_emplace(
      {site.opcode, site.operands[4], roll.count, roll.sides, roll.threshold}, CannotRoll{});
  if (isNew && (!roll.isPick || roll.sides > 0)) entry->second = oddsOf(roll);
  return entry->second;
}

const Rolls::Outcomes& Rolls::outcomesOf(const RollBlock& block) {
  const std::uint32_t blockId = blockIds_.try_emplace(&block, blockIds_.size()).first->second;
  writer_.start(blockId).add(block.sites.front().fields, state_.slots.data());
  const std::uint32_t id = inputs_.intern(writer_.key());
  if (id < outcomes_.size()) return outcomes_[id];

  Outcomes& outcomes = outcomes_.emplace_back();
  ends_.clear();
  if (!run(block, 0, 1, 1)) outcomes = {};
  bytes_ += kBytesPerInput + inputs_[id].size();
  for (const Outcome& outcome : outcomes.all) bytes_ += kBytesPerOutcome + outcome.key.size();
  return outcomes;
}

Address Rolls::apply(const RollBlock& block, const Outcome& outcome) {
  return restore(block, outcome.key).target;
}

void Rolls::trim() {
  if (bytes_ <= kMaxBytesOfOutcomes) return;
  inputs_.clear();
  outcomes_.clear();
  bytes_ = 0;
}

/// False if the block has to be left to the kernel.
bool Rolls::run(const RollBlock& block, Address address, double chance, std::size_t combinations) {
  state_.next = address;
  state_.stepsLeft = kDefaultStepLimit;
  interpret<Mode::TextFree>(book_, block.code.data(), state_, narration_);
  if (state_.signal == Signal::Failed) return false;
  const SiteId id = block.siteAt[state_.next - 1];
  if (block.sites[id].kind == KernelSite::Kind::Roll) return roll(block, id, chance, combinations);
  addOutcome(keyAt(block, id), chance, combinations);
  return true;
}

bool Rolls::roll(const RollBlock& block, SiteId id, double chance, std::size_t combinations) {
  const KernelSite& site = block.sites[id];
  const auto* odds = std::get_if<Distribution>(&oddsAt(site));
  if (odds == nullptr || hasNoDice(site)) return false;
  combinations *= odds->outcomes().size();
  if (combinations > kMaxBranches) return false;

  const std::string key(keyAt(block, id));
  bool isWhole = true;
  const double remainder = forEachTotal(*odds, site.resultCap, [&](Word total, double share) {
    if (!isWhole) return;
    state_.slots[restore(block, key).operands[0]] = total;
    totals_.emplace_back(site.target, total);
    isWhole = run(block, site.next, chance * share, combinations);
    totals_.pop_back();
  });
  return isWhole && remainder == 0;
}

void Rolls::addOutcome(std::string_view key, double chance, std::size_t combinations) {
  ++combinationsRun_;
  Outcomes& outcomes = outcomes_.back();
  outcomes.combinations = std::max(outcomes.combinations, combinations);
  const std::uint32_t index = ends_.intern(key);
  if (index == outcomes.all.size()) outcomes.all.push_back({0, std::string(key), totals_, chance});
  Outcome& outcome = outcomes.all[index];
  outcome.chance += chance;
  if (chance <= outcome.chanceOfTotals) return;
  outcome.totals = totals_;
  outcome.chanceOfTotals = chance;
}

std::string_view Rolls::keyAt(const RollBlock& block, SiteId id) {
  return writer_.start(id).add(block.sites[id].fields, state_.slots.data()).key();
}

const KernelSite& Rolls::restore(const RollBlock& block, std::string_view key) {
  KeyReader reader(key);
  const KernelSite& site = block.sites[reader.take()];
  reader.takeInto(site.fields, state_.slots.data());
  return site;
}

}  // namespace ff::analysis
