#pragma once

#include <functional>
#include <string>

namespace ff::studio {

using LineSink = std::function<void(const std::string& line)>;

/// Does one piece of the compiler's work for the page, on the files of the current folder. The
/// order is a JSON object, which page/Jobs.ts describes. Each line that it sends is an object: any
/// number with `progress`, and then one with `result` or `error`.
void runJob(std::string_view order, const LineSink& send);

}  // namespace ff::studio
