#include "compiler/tools/studio/jobs/Jobs.h"

#include <map>

#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {
namespace {

Json outcomeOf(std::string_view order, const LineSink& send) {
  const std::map<std::string, Json (*)(Job&)> kinds = {
      {"build", buildBook},           {"map", drawMap},
      {"export", exportPage},         {"start", startBook},
      {"import", importBook},         {"check", deepCheckBook},
      {"playtest", playtestBook},     {"solve", solveBook},
      {"match", stageMatch},          {"survey", surveyFolder},
      {"relink", relinkFile},         {"form", fillForm},
      {"print", printBook},           {"compile", compileBook},
      {"translate", updateCatalogue}, {"catalogue", listCatalogue},
      {"count", countWords},          {"missingPictures", findMissingPictures},
      {"namePicture", namePicture}};
  try {
    Job job(Json::parse(order), send);
    const auto kind = kinds.find(job.text("kind"));
    if (kind == kinds.end()) return {{"error", "there is no such job"}};
    return {{"result", kind->second(job)}};
  } catch (const HasErrors& error) {
    return {{"error", error.what()}, {"problems", Json::parse(error.problems)}};
  } catch (const std::bad_alloc&) {
    return {{"error", "This needs more memory than there is. Your text is safe."}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace

void runJob(std::string_view order, const LineSink& send) { send(textOf(outcomeOf(order, send))); }

}  // namespace ff::studio
