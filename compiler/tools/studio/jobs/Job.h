#pragma once

#include <fmt/format.h>

#include <chrono>

#include "compiler/tools/operations/Check.h"
#include "compiler/tools/studio/Json.h"
#include "compiler/tools/studio/RootFolder.h"
#include "compiler/tools/studio/jobs/Jobs.h"
#include "runtime/system/Console.h"

namespace ff::studio {

/// The job cannot be done until these are mended.
struct HasErrors : std::runtime_error {
  HasErrors(const Diagnostics& diagnostics, const Sources& sources);
  explicit HasErrors(const Compilation& compilation)
      : HasErrors(compilation.diagnostics(), compilation.sources()) {}

  std::string problems;
};

/// What every job is given. Any exception's message goes to the writer.
class Job {
 public:
  Job(Json order, LineSink send) : order_(std::move(order)), send_(std::move(send)) {}

  const Json& order() const { return order_; }
  std::string text(const char* field) const { return order_.at(field); }
  const RootFolder& folder() const { return folder_; }

  /// Of the order's `book`. A jump to an unwritten section is only a warning.
  Compilation draft() const;
  /// The same, but throws HasErrors.
  Compilation validDraft() const;

  /// It reads the folder's files, and sends progress to the page. It never cancels, since the
  /// studio ends the job's process or worker instead.
  operations::Host host();

 private:
  /// Says nothing if it last spoke a moment ago.
  void report(const operations::ProgressReport& progress);

  Json order_;
  LineSink send_;
  RootFolder folder_{"."};
  std::chrono::steady_clock::time_point lastReport_;
};

/// Lines count from 1.
Json problemsOf(const Diagnostics& diagnostics, const Sources& sources);

// BookJobs.cpp
Json buildBook(Job& job);
Json drawMap(Job& job);
Json startBook(Job& job);
Json importBook(Job& job);
// ExportJobs.cpp
Json exportPage(Job& job);
Json printBook(Job& job);
Json compileBook(Job& job);
// CatalogueJobs.cpp
Json updateCatalogue(Job& job);
Json listCatalogue(Job& job);
// PictureJobs.cpp
Json findMissingPictures(Job& job);
Json namePicture(Job& job);
// WordCountJob.cpp
Json countWords(Job& job);
// AnalysisJobs.cpp
Json deepCheckBook(Job& job);
Json playtestBook(Job& job);
Json solveBook(Job& job);
// MatchJob.cpp
Json stageMatch(Job& job);
// FileJobs.cpp
Json surveyFolder(Job& job);
Json relinkFile(Job& job);
// FormJob.cpp
Json fillForm(Job& job);

}  // namespace ff::studio
