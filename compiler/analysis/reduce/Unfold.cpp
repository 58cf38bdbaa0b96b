#include "compiler/analysis/reduce/Unfold.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "compiler/analysis/reduce/Predict.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxSteps = 6'000'000;
constexpr std::uint32_t kMaxCallDepthFollowed = 500;
/// In facts handled. This is some tens of seconds.
constexpr std::int64_t kMaxWork = 4'000'000'000;
constexpr std::int64_t kWorkPerStep = 10;
/// After so many passes over the book, the background gives up knowing anything.
constexpr int kMaxPasses = 24;

struct TooLarge {};

struct Allowance {
  std::int64_t work = kMaxWork;
  std::size_t steps = kMaxSteps;
};

void absorb(std::optional<Knowledge>& into, const Knowledge& knowledge) {
  if (into) {
    into->absorb(knowledge, false);
  } else {
    into = knowledge;
  }
}

/// Unfolds one section, or the set-up.
class Unfolder {
 public:
  Unfolder(const Bytecode& code, const Premises& premises, Word section, Allowance& allowance)
      : code_(code), premises_(premises), section_(section), allowance_(allowance) {}

  /// `atExits` gains what is known where the flow jumps to a section.
  Flow run(const std::vector<Known>& background, std::optional<Knowledge>& atExits) && {
    const Address entry = section_ == 0 ? 0 : code_.book().section(section_ - 1).address();
    follow({}, entry, Knowledge(code_, background));
    atExits = std::move(atExits_);
    flow_.exits.assign(exits_.begin(), exits_.end());
    return std::move(flow_);
  }

 private:
  /// One call in progress.
  struct Frame {
    StepId caller = kNoStep;
    std::uint32_t depth = 0;
    std::map<Address, Knowledge> atTargets;
    /// Code is laid out in the order in which it runs, so the lowest address is the best to go on
    /// at.
    std::set<Address> pending;
    std::optional<Knowledge> atReturn;
  };

  /// Gives what is known on return, if the code returns.
  std::optional<Knowledge> follow(Frame frame, Address entry, Knowledge knowledge) {
    if (frame.depth > kMaxCallDepthFollowed) throw TooLarge{};
    frame.atTargets.emplace(entry, std::move(knowledge));
    frame.pending.insert(entry);
    while (!frame.pending.empty()) {
      Address address = frame.pending.extract(frame.pending.begin()).value();
      Knowledge current = frame.atTargets.at(address);
      while (takeStep(frame, address, current)) address = code_.at(address).next;
    }
    return std::move(frame.atReturn);
  }

  StepId stepAt(StepId caller, Address address) {
    const auto [entry, isNew] = stepIds_.try_emplace({caller, address}, flow_.steps.size());
    if (isNew && allowance_.steps-- == 0) throw TooLarge{};
    if (isNew) flow_.steps.emplace_back(address, caller);
    return entry->second;
  }

  void spend(std::size_t work) {
    allowance_.work -= static_cast<std::int64_t>(work);
    if (allowance_.work < 0) throw TooLarge{};
  }

  StepId link(StepId from, StepId caller, Address address) {
    const StepId to = stepAt(caller, address);
    flow_.steps[from].successors.push_back(to);
    return to;
  }

  StepId jump(Frame& frame, StepId from, Address target, const Knowledge& knowledge) {
    spend(knowledge.entries().size() + knowledge.offers().size());
    const auto [entry, isNew] = frame.atTargets.try_emplace(target, knowledge);
    const bool goesBack = target <= flow_.steps[from].address;
    if (isNew || entry->second.absorb(knowledge, goesBack)) frame.pending.insert(target);
    return link(from, frame.caller, target);
  }

  /// Gives whether to go straight on with the next instruction.
  bool takeStep(Frame& frame, Address address, Knowledge& knowledge) {
    spend(kWorkPerStep);
    const Instruction instruction = code_.at(address);
    const StepId id = stepAt(frame.caller, address);
    flow_.steps[id].successors.clear();
    flow_.steps[id].hasPendingOffers = !knowledge.offers().empty();
    predict(code_, instruction, flow_.steps[id], knowledge);

    if (instruction.isConditionalJump()) {
      branch(frame, id, instruction, knowledge);
    } else if (control(frame, id, instruction, knowledge)) {
      if (!code_.isJumpTarget(instruction.next)) {
        if (instruction.opcode != Opcode::Call) link(id, frame.caller, instruction.next);
        return true;
      }
      jump(frame, id, instruction.next, knowledge);
      // A call reaches what follows it only by way of a `Return`.
      if (instruction.opcode == Opcode::Call) flow_.steps[id].successors.pop_back();
    }
    return false;
  }

  /// Gives whether the next instruction can follow.
  bool control(Frame& frame, StepId id, const Instruction& instruction, Knowledge& knowledge) {
    const std::span operands = instruction.operands;
    switch (instruction.opcode) {
      case Opcode::Jump: jump(frame, id, operands[0], knowledge); break;
      case Opcode::Call: return call(frame, id, operands[0], knowledge);
      case Opcode::Return:
        link(id, flow_.steps[frame.caller].caller,
             code_.at(flow_.steps[frame.caller].address).next);
        absorb(frame.atReturn, knowledge);
        break;
      case Opcode::Goto:
      case Opcode::GotoValue: leave(id, instruction, knowledge); break;
      case Opcode::Offer:
        knowledge.addOffer({id, frame.depth, knowledge[operands.back()],
                            knowledge[operands[2]].range != Range{0, 0}});
        break;
      case Opcode::OfferAction:
        knowledge.addOffer({id, frame.depth, knowledge[operands.back()]});
        break;
      case Opcode::SkipIfNoChoice: skip(frame, id, instruction, knowledge); return false;
      case Opcode::Choose: choose(frame, id, instruction, knowledge); return false;
      case Opcode::CurrentSection:
      case Opcode::CurrentNumber:
        knowledge.set(operands[0], Known::exactly(whereabouts(code_, instruction, section_)));
        break;
      case Opcode::ApplySettings:
        for (const auto& [slot, value] : premises_.settings)
          knowledge.set(slot, Known::exactly(value));
        break;
      default: break;
    }
    return !neverFallsThrough(instruction.opcode);
  }

  bool call(const Frame& frame, StepId id, Address target, Knowledge& knowledge) {
    link(id, id, target);
    std::optional<Knowledge> atReturn = follow({id, frame.depth + 1}, target, knowledge);
    if (atReturn) knowledge = std::move(*atReturn);
    return atReturn.has_value();
  }

  void branch(Frame& frame, StepId id, const Instruction& instruction, const Knowledge& knowledge) {
    const Slot a = instruction.operands[0];
    const Slot b = instruction.operands[1];
    for (const bool jumps : {false, true}) {
      const auto ranges =
          assuming(instruction.opcode, jumps, knowledge[a].range, knowledge[b].range);
      if (!ranges) continue;
      Knowledge refined = knowledge;
      if (!code_.isConstant(a)) refined.set(a, narrowedTo(knowledge[a], ranges->first));
      if (!code_.isConstant(b)) refined.set(b, narrowedTo(knowledge[b], ranges->second));
      jump(frame, id, jumps ? instruction.operands[2] : instruction.next, refined);
    }
  }

  void skip(Frame& frame, StepId id, const Instruction& instruction, Knowledge& knowledge) {
    const auto isOfThisMenu = [&](const Knowledge::Offer& offer) {
      return offer.depth >= frame.depth;
    };
    if (std::ranges::any_of(knowledge.offers(), isOfThisMenu))
      jump(frame, id, instruction.next, knowledge);
    knowledge.dropOffers(frame.depth);
    jump(frame, id, instruction.operands[0], knowledge);
  }

  void choose(Frame& frame, StepId id, const Instruction& instruction, Knowledge& knowledge) {
    const std::vector<Knowledge::Offer> offers = knowledge.offers();
    knowledge.dropOffers(frame.depth);
    for (const auto& [offerId, depth, carried, canBeEnabled] : offers) {
      if (depth < frame.depth || !canBeEnabled) continue;
      const Instruction offer = code_.at(flow_.steps[offerId].address);
      const bool isAction = offer.opcode == Opcode::OfferAction;
      Knowledge picked = knowledge;
      picked.set(instruction.operands[0], carried);
      const StepId body = jump(frame, id, isAction ? instruction.next : offer.operands[0], picked);
      flow_.steps[isAction ? id : offerId].body = body;
    }
  }

  void leave(StepId id, const Instruction& instruction, Knowledge& knowledge) {
    const std::vector<Word> destinations =
        destinationsOf(instruction, flow_.steps[id], section_, premises_);
    spend(destinations.size() + knowledge.entries().size());
    exits_.insert(destinations.begin(), destinations.end());
    knowledge.dropOffers(0);
    absorb(atExits_, knowledge);
  }

  const Bytecode& code_;
  const Premises& premises_;
  Word section_;
  Allowance& allowance_;
  Flow flow_;
  absl::flat_hash_map<std::pair<StepId, Address>, StepId> stepIds_;
  std::set<Word> exits_;
  std::optional<Knowledge> atExits_;
};

/// Unfolds sections over and over, until the background holds at every jump between them.
class BookUnfolder {
 public:
  BookUnfolder(const Bytecode& code, const Premises& premises)
      : code_(code),
        premises_(premises),
        flows_(1 + code.book().data().sections()->size()),
        isListed_(flows_.size()) {}

  std::vector<Flow> run() && {
    const std::optional<Knowledge> afterSetup = unfoldOne(0);
    if (!afterSetup) return std::move(flows_);
    std::vector<Known> first(code_.stateSlots(), Known::exactly(0));
    for (const auto& [slot, known] : afterSetup->entries()) first[slot] = known;
    background_ = std::move(first);

    for (int pass = 0; passOverSections(pass > 0); ++pass) {
      if (pass != kMaxPasses) continue;
      for (Known& known : background_) known = either(known, {});
    }
    return std::move(flows_);
  }

 private:
  /// Gives whether the background has grown.
  bool passOverSections(bool widens) {
    bool hasGrown = false;
    // The list grows on the way.
    for (std::size_t next = 0; next < reached_.size();) {
      const std::optional<Knowledge> atExits = unfoldOne(reached_[next++]);
      if (!atExits) continue;
      for (const auto& [slot, known] : atExits->entries()) {
        const Known grown =
            widens ? widened(background_[slot], known) : either(background_[slot], known);
        hasGrown |= std::exchange(background_[slot], grown) != grown;
      }
    }
    return hasGrown;
  }

  std::optional<Knowledge> unfoldOne(Word section) {
    std::optional<Knowledge> atExits;
    allowance_.steps += flows_[section].steps.size();
    flows_[section] = Unfolder(code_, premises_, section, allowance_).run(background_, atExits);
    for (const Word exit : flows_[section].exits) {
      if (!isListed_[exit]) reached_.push_back(exit);
      isListed_[exit] = true;
    }
    return atExits;
  }

  const Bytecode& code_;
  const Premises& premises_;
  Allowance allowance_;
  std::vector<Flow> flows_;
  std::vector<Known> background_;
  std::vector<Word> reached_;
  std::vector<bool> isListed_;
};

}  // namespace

std::optional<std::vector<Flow>> unfold(const Bytecode& code, const Premises& premises) {
  try {
    return BookUnfolder(code, premises).run();
  } catch (const TooLarge&) {
    return std::nullopt;
  }
}

}  // namespace ff::analysis
