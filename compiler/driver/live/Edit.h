#pragma once

#include <string_view>

#include "compiler/frontend/source/SourceRange.h"

namespace ff::live {

/// The shortest stretch of `before` that must be replaced to make it `after`.
SourceRange findEdit(Excerpt before, std::string_view after);

}  // namespace ff::live
