#pragma once

#include "compiler/analysis/deep/Barred.h"

namespace ff::analysis::deep {

/// One finding for each cause, with the others as its consequences. Findings have the same cause if
/// their guards fail alike, if one lies behind the other, or if one wants something that is only to
/// be had behind the other. Those that are allowed are left out.
std::vector<Barred> groupByCause(std::vector<Barred> findings, const Origins& origins);

}  // namespace ff::analysis::deep
