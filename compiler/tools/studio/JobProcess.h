#pragma once

#include <filesystem>

#include "compiler/tools/studio/http/Http.h"

namespace ff::studio {

/// Runs a job (jobs/Jobs.h) in a process of its own, so that it can neither hold up a save nor take
/// the studio down, and passes on what it prints. The job is ended once nobody is listening.
void runJobProcess(const std::filesystem::path& folder, std::string_view arguments,
                   const Sink& sink);

}  // namespace ff::studio
