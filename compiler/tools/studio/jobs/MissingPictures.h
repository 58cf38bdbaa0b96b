#pragma once

#include <set>

#include "compiler/driver/Compilation.h"

namespace ff::studio {

/// The places where a draft, or a book of another format, expects a picture and finds no file.
std::set<std::string> missingPicturesOf(const Compilation& book);

}  // namespace ff::studio
