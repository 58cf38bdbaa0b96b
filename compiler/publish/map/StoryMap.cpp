#include "compiler/publish/map/StoryMap.h"

#include "compiler/analysis/flow/Destinations.h"
#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/driver/SourceFormat.h"

namespace ff::map {
namespace {

using analysis::Destinations;
using analysis::JumpInfo;
using analysis::kAnywhere;
using analysis::Origin;

class StoryMapBuilder {
 public:
  explicit StoryMapBuilder(const Compilation& compilation)
      : book_(compilation.book()),
        program_(compilation.program()),
        sources_(compilation.sources()),
        values_(book_),
        exits_(book_),
        destinations_(analysis::destinationsOf(exits_, values_)) {}

  StoryMap draw() {
    addSections();
    for (std::size_t index = 0; index < book_.sections.size(); ++index)
      addLinks(index, destinations_[book_.sections[index].routine]);
    for (const model::RoutineId setup : book_.setups) addTrigger(setup, "setup", "");
    for (const model::When& when : book_.whens)
      addTrigger(when.body, "when", sourceOf(when.condition.range));
    for (const model::Action& action : book_.actions)
      addTrigger(action.body, "action", book_.routines[action.body].name);
    while (!unlinked_.empty()) {
      const Origin procedure = unlinked_.back();
      unlinked_.pop_back();
      addLinks(junctions_.at(procedure), destinations_[procedure.id]);
    }
    return std::move(map_);
  }

 private:
  void addSections() {
    const analysis::StoryGraph graph(exits_);
    const std::vector<bool> isReached = graph.reachedFromStart();
    // A line with an error, or one that is not translated, might have been the way to any section.
    const bool isWhole = !book_.isDamaged && !program_.isDamaged &&
                         graph.missingLogic() != analysis::MissingLogic::Links;
    for (Word value = 1; value <= std::ssize(book_.sections); ++value) {
      const model::Section& section = book_.sections[value - 1];
      const model::Routine& routine = book_.routineOf(value);
      const Destinations& destinations = destinations_[section.routine];
      map_.vertices.push_back(
          {.name = routine.name,
           .title = section.title,
           .file = fileOf(routine.range),
           .endings = section.isStub ? std::set<Outcome>() : destinations.endings,
           .isStart = value == book_.start,
           .hasFight = destinations.fights,
           .isUnreachable = isWhole && !isReached[value],
           .isDeadEnd = program_.functions[value].runsOutAfter.has_value(),
           .isUnwritten = section.isStub});
    }
  }

  void addTrigger(model::RoutineId id, const std::string& keyword, const std::string& detail) {
    const model::Routine& routine = book_.routines[id];
    const Destinations& destinations = destinations_[id];
    if (destinations.jumps.empty() && (destinations.endings.empty() || routine.isInLibrary)) return;
    map_.vertices.push_back({.kind = Vertex::Kind::Trigger,
                             .name = keyword,
                             .title = detail,
                             .endings = destinations.endings,
                             .hasFight = destinations.fights});
    addLinks(map_.vertices.size() - 1, destinations);
  }

  void addLinks(std::size_t from, const Destinations& destinations) {
    for (const auto& [origin, info] : destinations.jumps) addLink(from, origin, info);
  }

  void addLink(std::size_t from, Origin target, const JumpInfo& info) {
    const bool isSection = target.kind == Origin::Kind::Section && target != kAnywhere;
    const std::size_t to = isSection ? target.id - 1 : junctionAt(target);
    map_.links.push_back({from, to, info.isComputed, info.choices});
  }

  /// With a vertex of its own, n jumps to m sections take n + m links.
  std::size_t junctionAt(Origin target) {
    const auto [known, isNew] = junctions_.try_emplace(target, map_.vertices.size());
    if (!isNew) return known->second;
    if (target == kAnywhere) {
      map_.vertices.push_back({Vertex::Kind::Variable, "here", "Wherever the reader was"});
    } else if (target.kind == Origin::Kind::Procedure) {
      map_.vertices.push_back({Vertex::Kind::Procedure, book_.routines[target.id].name + "()"});
      unlinked_.push_back(target);
    } else {
      map_.vertices.push_back({Vertex::Kind::Variable, book_.variables[target.id].name});
      for (const Origin section : values_.sectionsFrom(target))
        addLink(known->second, section, {.isComputed = true});
    }
    return known->second;
  }

  std::string fileOf(SourceRange range) const {
    return sources_.fileAt(range.begin).path.filename().string();
  }

  /// Nothing for a line that an importer made up.
  std::string sourceOf(SourceRange range) const {
    const SourceFile& file = sources_.fileAt(range.begin);
    if (formatOf(file.path) != SourceFormat::Book) return "";
    return file.text.substr(range.begin - file.offset, range.end - range.begin);
  }

  const model::Book& book_;
  const ir::Program& program_;
  const Sources& sources_;
  analysis::SectionValues values_;
  analysis::BookExits exits_;
  std::vector<Destinations> destinations_;
  StoryMap map_;
  /// The positions of variables and procedures among the vertices.
  std::map<Origin, std::size_t> junctions_;
  /// The procedures whose own links are still to add.
  std::vector<Origin> unlinked_;
};

}  // namespace

StoryMap mapOf(const Compilation& compilation) {
  const model::Book& book = compilation.book();
  StoryMap map =
      compilation.program().functions.empty() ? StoryMap() : StoryMapBuilder(compilation).draw();
  if (const auto title = book.about.find("title"); title != book.about.end())
    map.title = title->second;
  return map;
}

}  // namespace ff::map
