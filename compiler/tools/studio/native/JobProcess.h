#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace ff::studio {

/// Sends a part of a response. False once nobody is listening.
using Sink = std::function<bool(std::string_view)>;

/// Runs a job (jobs/Jobs.h) in a process of its own, so that it can neither hold up a save nor take
/// the studio down, and passes on what it prints. The job is ended once nobody is listening.
void runJobProcess(const std::filesystem::path& folder, std::string_view arguments,
                   const Sink& sink);

}  // namespace ff::studio
