#pragma once

#include "runtime/system/Console.h"

namespace ff::studio {

/// Does one piece of the compiler's work for the page, on the files of the current folder. The
/// order is a JSON object on standard input, which page/Jobs.ts describes. Each line of standard
/// output is an object: any number with `progress`, and then one with `result` or `error`.
ExitCode runJob();

}  // namespace ff::studio
