#include "compiler/analysis/statespace/RelaxedInterpreter.h"

#include <algorithm>

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxStepsOfRun = 200'000;
constexpr std::size_t kMaxJoinedOffers = 500;
/// A range of at most so many values is tried value by value, which keeps it from becoming unknown.
constexpr std::int64_t kMaxValuesTried = 128;
constexpr std::size_t kMaxCombinations = 4'096;

std::int64_t sizeOf(ValueRange range) { return std::int64_t{range.high} - range.low + 1; }

/// The values that stand for a range in a state.
std::vector<Word> valuesFor(ValueRange range, ValueRange window) {
  const ValueRange inside{std::max(range.low, window.low), std::min(range.high, window.high)};
  if (range == ValueRange() || sizeOf(inside) > kMaxValuesTried) return {kAnyValue};
  // The unknown value can do all that the others can. Only a later section would miss them.
  if (inside != range && window == kUsualWindow) return {kAnyValue};
  std::vector<Word> values;
  for (std::int64_t value = inside.low; value <= inside.high; ++value)
    values.push_back(static_cast<Word>(value));
  if (inside != range) values.push_back(kAnyValue);
  return values;
}

}  // namespace

RelaxedInterpreter::RelaxedInterpreter(const Book& book, const Reduction& reduction, State& state,
                                       std::vector<KernelOffer>& offers)
    : windows_(reduction.windows), slots_(book, state), offers_(offers) {}

bool RelaxedInterpreter::run(const Kernel& kernel, Address address,
                             const std::function<void(SiteId)>& onPause) {
  kernel_ = &kernel;
  lastStep_ = steps_ + kMaxStepsOfRun;
  certainDepth_ = -1;
  junctionIds_.erase(junctionIds_.begin(), junctionIds_.end());
  junctions_.clear();
  paths_.clear();
  bool isWhole = follow(address);
  while (isWhole && !paths_.empty()) {
    const Path path = std::move(paths_.back());
    paths_.pop_back();
    restore(junctions_[path.junction]);
    for (const auto& [slot, range] : path.assumed) slots_.set(slot, range);
    if (path.dropsOffers) {
      const std::uint32_t depth = kernel.sites[junctions_[path.junction].site].depth;
      std::erase_if(offers_,
                    [&](KernelOffer each) { return kernel.sites[each.site].depth >= depth; });
    }
    isWhole = follow(path.address);
  }
  for (const Junction& junction : junctions_) {
    if (junction.isPause && isWhole) pickValues(junction, onPause);
  }
  slots_.dropRanges();
  return isWhole;
}

bool RelaxedInterpreter::follow(Address address) {
  while (address != KernelSite::kNowhere) {
    if (++steps_ > lastStep_ || offers_.size() > kMaxJoinedOffers) return false;
    const std::uint32_t* instruction = &kernel_->code[address];
    const auto opcode = static_cast<Opcode>(*instruction);
    const SiteId id = kernel_->siteAt[address];
    if (opcode == kPause) {
      address = pause(id);
    } else if (opcode == Opcode::Jump) {
      address = instruction[1];
    } else if (has(opcode, ControlFlow::Branch)) {
      address = branch(address);
    } else if (opcode == Opcode::Fail || splitsIndex(address) ||
               !slots_.perform(instruction, kernel_->facts[id])) {
      break;
    } else {
      address += infoOf(opcode).size();
    }
  }
  return true;
}

Address RelaxedInterpreter::branch(Address address) {
  const auto opcode = static_cast<Opcode>(kernel_->code[address]);
  const std::uint32_t* operands = &kernel_->code[address + 1];
  const SiteId id = kernel_->siteAt[address];
  const ValueRange a = slots_.input(operands, 0, kernel_->facts[id]);
  const ValueRange b = slots_.input(operands, 1, kernel_->facts[id]);
  const Address next = address + infoOf(opcode).size();
  const auto ifJumps = assuming(opcode, true, a, b);
  if (!ifJumps) return next;
  const auto ifNot = assuming(opcode, false, a, b);
  if (!ifNot) return operands[2];
  if (const std::optional<std::size_t> junction = join(id, false)) {
    // An offer follows where its condition does not jump. With that side first, the other seldom
    // adds anything.
    for (const auto& [to, ranges] : {std::pair(operands[2], *ifJumps), {next, *ifNot}})
      paths_.push_back(
          {*junction, to, {{operands[0], ranges.first}, {operands[1], ranges.second}}});
  }
  return KernelSite::kNowhere;
}

/// Tries each value of an unknown index. Otherwise a store through it would blur a whole list.
bool RelaxedInterpreter::splitsIndex(Address address) {
  const SiteId id = kernel_->siteAt[address];
  const SiteFacts& facts = kernel_->facts[id];
  if (!facts.takesIndex) return false;
  const std::uint32_t* operands = &kernel_->code[address + 1];
  const ValueRange index = slots_.input(operands, 2, facts);
  if (index.isSingle() || sizeOf(index) > kMaxValuesTried) return false;
  if (const std::optional<std::size_t> junction = join(id, false)) {
    for (const Word value : valuesFor(index, {}))
      paths_.push_back({*junction, address, {{operands[2], {value, value}}}});
  }
  return true;
}

Address RelaxedInterpreter::pause(SiteId id) {
  const KernelSite& site = kernel_->sites[id];
  if (site.kind == KernelSite::Kind::Offer) {
    const bool isChoice = site.opcode == Opcode::Offer;
    const ValueRange carried = slots_[site.operands.at(isChoice ? 3 : 2)];
    const bool isEnabled = !isChoice || (site.target != KernelSite::kNowhere &&
                                         slots_[site.operands[2]] != ValueRange{0, 0});
    offers_.push_back({id, carried.isSingle() ? carried.low : kAnyValue, isEnabled});
    certainDepth_ = site.depth;
    return site.next;
  }
  if (site.kind != KernelSite::Kind::Skip) {
    join(id, true);
    return KernelSite::kNowhere;
  }
  if (offers_.empty() || kernel_->sites[offers_.back().site].depth < site.depth) return site.target;
  if (certainDepth_ >= site.depth) return site.next;
  if (const std::optional<std::size_t> junction = join(id, false)) {
    paths_.push_back({*junction, site.next});
    paths_.push_back({.junction = *junction, .address = site.target, .dropsOffers = true});
  }
  return KernelSite::kNowhere;
}

std::optional<std::size_t> RelaxedInterpreter::join(SiteId id, bool isPause) {
  writer_.start(id);
  for (const auto& [slots, cap] : listOf(kernel_->sites[id].fields)) {
    steps_ += slots.size();
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      const ValueRange range = slots_[slot];
      // Unknown values stay as they are, so that they are not tried one by one.
      const Word high = range == ValueRange() ? range.high : std::min(range.high, cap);
      writer_.add(std::min(range.low, cap)).add(high);
    }
  }
  const auto byDepth = [&](const KernelOffer& offer) {
    return std::pair(kernel_->sites[offer.site].depth, offer);
  };
  // A loop whose count is unknown would make the same offer without end.
  std::ranges::sort(offers_, {}, byDepth);
  offers_.erase(std::ranges::unique(offers_).begin(), offers_.end());
  const auto found = junctionIds_.find(writer_.key());
  if (found == junctionIds_.end()) {
    junctions_.push_back({id, std::string(writer_.key()), offers_, certainDepth_, isPause});
    return junctionIds_[junctions_.back().values] = junctions_.size() - 1;
  }
  Junction& junction = junctions_[found->second];
  steps_ += junction.offers.size();
  std::vector<KernelOffer> both;
  std::ranges::set_union(junction.offers, offers_, std::back_inserter(both), {}, byDepth, byDepth);
  if (both.size() == junction.offers.size() && certainDepth_ >= junction.certainDepth)
    return std::nullopt;
  junction.offers = std::move(both);
  junction.certainDepth = std::min(junction.certainDepth, certainDepth_);
  return found->second;
}

const StateFields& RelaxedInterpreter::listOf(const SiteFields& fields) {
  if (!fields.isListed()) bytes_ += fields.size() * sizeof(StateField);
  return fields;
}

void RelaxedInterpreter::restore(const Junction& junction) {
  KeyReader reader(junction.values);
  reader.take();
  for (const auto& [slots, cap] : kernel_->sites[junction.site].fields) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      const auto low = static_cast<Word>(reader.take());
      slots_.set(slot, {low, static_cast<Word>(reader.take())});
    }
  }
  const StateFields& forgotten = listOf(kernel_->facts[junction.site].forgotten);
  // Long lists take time, but are little sign of too many paths, so the run gets most of it back.
  constexpr std::size_t kCellsPerStep = 8;
  constexpr std::size_t kShortList = 64;
  if (const std::size_t size = forgotten.size() + junction.offers.size(); size > kShortList) {
    steps_ += size - kShortList;
    lastStep_ += (size - kShortList) - ((size - kShortList) / kCellsPerStep);
  }
  for (const auto& [slots, cap] : forgotten) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) slots_.set(slot, {});
  }
  offers_ = junction.offers;
  certainDepth_ = junction.certainDepth;
}

/// A state holds no ranges, so the reader gets the pick of the values in each.
void RelaxedInterpreter::pickValues(const Junction& junction,
                                    const std::function<void(SiteId)>& onPause) {
  restore(junction);
  const KernelSite& site = kernel_->sites[junction.site];
  std::vector<std::pair<Slot, std::vector<Word>>> open;
  std::size_t combinations = 1;
  for (const auto& [slots, cap] : site.fields) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      if (slots_[slot].isSingle()) continue;
      const bool isDestination = site.opcode == Opcode::GotoValue && slot == site.operands[0];
      std::vector<Word> values = kernel_->facts[junction.site].destinations;
      std::erase_if(values, [&](Word section) { return !slots_[slot].holds(section); });
      if (!isDestination) values = valuesFor(slots_[slot], windows_[slot]);
      if (!isDestination && combinations * values.size() > kMaxCombinations) values = {kAnyValue};
      combinations *= values.size();
      open.emplace_back(slot, std::move(values));
    }
  }
  steps_ += combinations * site.fields.size();
  for (std::size_t combination = 0; combination < combinations; ++combination) {
    std::size_t rest = combination;
    for (const auto& [slot, values] : open) {
      const Word value = values[rest % values.size()];
      slots_.set(slot, {value, value});
      rest /= values.size();
    }
    onPause(junction.site);
  }
}

}  // namespace ff::analysis
