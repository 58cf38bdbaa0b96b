#include "compiler/analysis/deep/Causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "compiler/analysis/deep/Lists.h"
#include "compiler/analysis/deep/Passages.h"

namespace ff::analysis::deep {
namespace {

constexpr std::size_t kMaxConsequencesNamed = 100;
constexpr std::size_t kMaxCausesCompared = 100;

/// Indexes of findings.
using Group = std::vector<std::size_t>;

std::uint32_t offsetOfCause(const Barred& finding) {
  return (finding.explanation ? finding.explanation->guard : finding.diagnostic.range).begin;
}

std::set<std::uint32_t> offsetsOfChoices(const std::vector<Barred>& findings) {
  std::set<std::uint32_t> offsets;
  for (const Barred& finding : findings) {
    if (finding.isChoice()) offsets.insert(finding.diagnostic.range.begin);
  }
  return offsets;
}

class CauseFinder {
 public:
  CauseFinder(const std::vector<Barred>& findings, const CompiledBook& book)
      : findings_(findings),
        book_(book),
        conditions_(conditionsOf(book.model)),
        passages_(passagesOf(book.model, offsetsOfChoices(findings))),
        isPlaced_(findings.size()) {}

  /// Each cause's findings, with the one that shows it best first.
  std::vector<Group> run() && {
    groupByGuard();
    markWhatPlayReaches();
    std::vector<bool> waits(alike_.size());
    for (const auto& [offset, passage] : passages_) {
      if (followed_.contains(offset)) continue;
      for (const Subject& subject : passage.provided) {
        for (const std::size_t alike : wanting_[subject]) waits[alike] = true;
      }
    }
    for (std::size_t alike = 0; alike < alike_.size(); ++alike) {
      if (!waits[alike]) addCause(alike_[alike]);
    }
    // What is left waits in a circle, as a key does behind its own door. The most telling goes
    // first.
    std::multimap<std::size_t, const Group*, std::greater<>> byReach;
    for (const Group& alike : alike_) {
      if (isPlaced_[alike.front()]) continue;
      byReach.emplace(byReach.size() < kMaxCausesCompared ? countFollowing(alike) : 0, &alike);
    }
    for (const auto& [reach, alike] : byReach) addCause(*alike);
    for (const bool takesAll : {false, true}) {
      for (std::size_t index = 0; index < findings_.size(); ++index) {
        if (takesAll || findings_[index].isSection()) addCause({index});
      }
    }
    return std::move(causes_);
  }

 private:
  const Condition& conditionOf(const Barred& finding) {
    return conditions_[offsetOfCause(finding)];
  }

  /// Guards that share one of these fail for the same reason.
  std::vector<std::string> signsOf(const Barred& finding) {
    std::vector<std::string> signs = {fmt::format("at {}", offsetOfCause(finding))};
    if (!finding.explanation) return signs;
    const Condition& condition = conditionOf(finding);
    if (finding.explanation->isOfFixedValues) signs.push_back(finding.explanation->facts);
    if (finding.explanation->factsOfZeros.size() == 1 && !condition.hasNegation)
      signs.push_back(finding.explanation->factsOfZeros.front());
    if (!condition.parts.empty()) signs.push_back(fmt::to_string(fmt::join(condition.parts, "")));
    return signs;
  }

  /// Simple conditions go first, so that a longer one can join the group of any of its parts.
  void groupByGuard() {
    Group near;
    for (std::size_t index = 0; index < findings_.size(); ++index) {
      if (findings_[index].nearest) {
        near.push_back(index);
        withOwnGuards_.insert(findings_[index].diagnostic.range.begin);
      } else {
        behind_[holderOf(findings_[index])].push_back(index);
      }
    }
    std::ranges::stable_partition(
        near, [&](std::size_t index) { return conditionOf(findings_[index]).parts.size() < 2; });
    std::map<std::string, std::size_t> bySign;
    for (const std::size_t index : near) {
      const Condition& condition = conditionOf(findings_[index]);
      const std::vector<std::string> signs = signsOf(findings_[index]);
      std::size_t alike = alike_.size();
      for (const std::vector<std::string>* texts : {&signs, &condition.parts}) {
        for (const std::string& text : *texts) {
          if (const auto found = bySign.find(text); found != bySign.end())
            alike = std::min(alike, found->second);
        }
      }
      (alike < alike_.size() ? alike_[alike] : alike_.emplace_back()).push_back(index);
      for (const std::string& sign : signs) bySign.try_emplace(sign, alike);
      for (const Subject& subject : condition.subjects) wanting_[subject].insert(alike);
    }
  }

  /// The passage in which a finding stands. A section stands in its own.
  std::uint32_t holderOf(const Barred& finding) const {
    const model::Routine* routine = book_.program.functions[finding.function].routine;
    return (routine != nullptr ? routine->range : finding.diagnostic.range).begin;
  }

  /// What is provided there is not wanted in vain for lack of a way to it.
  void markWhatPlayReaches() {
    std::set<std::uint32_t> barred = offsetsOfChoices(findings_);
    for (const Barred& finding : findings_) {
      if (finding.isSection()) barred.insert(holderOf(finding));
    }
    std::vector<std::uint32_t> pending;
    for (const model::Routine& routine : book_.model.routines) {
      if (routine.kind != model::Routine::Kind::Procedure) pending.push_back(routine.range.begin);
    }
    while (!pending.empty()) {
      const std::uint32_t offset = pending.back();
      pending.pop_back();
      if (barred.contains(offset) || !followed_.insert(offset).second) continue;
      const Passage& passage = passages_[offset];
      pending.insert(pending.end(), passage.next.begin(), passage.next.end());
      for (const Subject& subject : passage.provided) wanting_.erase(subject);
    }
  }

  void addCause(const Group& first) {
    if (Group cause = follow(first); !cause.empty()) causes_.push_back(std::move(cause));
  }

  /// How many findings `follow` would take.
  std::size_t countFollowing(const Group& first) {
    const auto before = std::pair(followed_, isPlaced_);
    const std::size_t count = follow(first).size();
    std::tie(followed_, isPlaced_) = before;
    return count;
  }

  /// Takes those of the findings that have no cause yet, and then all that follows from them.
  Group follow(const Group& first) {
    Group cause;
    std::deque<std::uint32_t> queue;
    const auto take = [&](const Group& group) {
      for (const std::size_t index : group) {
        if (isPlaced_[index]) continue;
        isPlaced_[index] = true;
        cause.push_back(index);
        const Barred& finding = findings_[index];
        if (finding.isSection() || finding.isChoice())
          queue.push_back(finding.diagnostic.range.begin);
      }
    };
    for (take(first); !queue.empty(); queue.pop_front()) {
      if (!followed_.insert(queue.front()).second) continue;
      take(behind_[queue.front()]);
      const Passage& passage = passages_[queue.front()];
      for (const std::uint32_t next : passage.next) {
        if (!withOwnGuards_.contains(next)) queue.push_back(next);
      }
      for (const Subject& subject : passage.provided) {
        for (const std::size_t alike : wanting_[subject]) take(alike_[alike]);
      }
    }
    return cause;
  }

  const std::vector<Barred>& findings_;
  const CompiledBook& book_;
  std::map<std::uint32_t, Condition> conditions_;
  std::map<std::uint32_t, Passage> passages_;

  /// The findings that play comes near, in groups whose guards fail alike.
  std::vector<Group> alike_;
  /// Their source offsets.
  std::set<std::uint32_t> withOwnGuards_;
  /// The other findings, by the passage in which they stand.
  std::map<std::uint32_t, Group> behind_;
  /// The indexes in `alike_` of the groups that want a subject which play never gets to.
  std::map<Subject, std::set<std::size_t>> wanting_;

  /// The passages that play reaches, and those that have been put down to a cause.
  std::set<std::uint32_t> followed_;
  std::vector<bool> isPlaced_;
  std::vector<Group> causes_;
};

void addConsequences(Diagnostic& head, std::vector<const Barred*> others, const Origins& origins) {
  std::ranges::sort(others, {}, [](const Barred* each) { return each->diagnostic.range.begin; });
  const auto say = [&](const std::string& words) {
    head.details.push_back("for the same reason, " + words);
  };
  std::vector<std::string> sections;
  std::vector<SourceRange> choices;
  for (const Barred* other : others) {
    head.consequences.push_back(other->diagnostic);
    if (other->isSection()) {
      sections.push_back(origins.nameOf(static_cast<Word>(other->function)));
    } else if (other->isChoice()) {
      choices.push_back(other->diagnostic.range);
    } else {
      say("the book cannot be won");
    }
  }
  if (!sections.empty()) say("no game reaches " + listOf(sections, kMaxConsequencesNamed));
  if (!choices.empty()) {
    say("the reader can never take the " +
        describeChoices(choices, head.range, origins.book().sources, kMaxConsequencesNamed));
  }
}

}  // namespace

std::vector<Barred> groupByCause(std::vector<Barred> findings, const Origins& origins) {
  if (findings.empty()) return {};
  // A choice goes before the section that it leads to, since it is the line to mend.
  std::ranges::stable_sort(findings, {}, [](const Barred& each) {
    const bool isGoal = !each.isSection() && !each.isChoice();
    return std::tuple(isGoal, offsetOfCause(each), each.isSection());
  });
  std::vector<Barred> heads;
  for (const Group& cause : CauseFinder(findings, origins.book()).run()) {
    std::vector<const Barred*> shown;
    for (const std::size_t index : cause) {
      if (!origins.book().isAllowed(findings[index].diagnostic)) shown.push_back(&findings[index]);
    }
    if (shown.empty()) continue;
    addConsequences(heads.emplace_back(*shown.front()).diagnostic, {shown.begin() + 1, shown.end()},
                    origins);
  }
  return heads;
}

}  // namespace ff::analysis::deep
