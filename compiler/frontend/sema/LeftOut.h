// `~ use classic without LUCK`. A stat that is left out stays blank, and off the sheet.
#pragma once

#include <set>

#include "compiler/frontend/sema/Context.h"

namespace ff::sema {

/// Needs every name to be declared, and none to be resolved.
void leaveOut(Context& context);

/// Reports the book's calls of library procedures that cannot do without such a stat.
void reportNeedsOfLeftOut(Context& context);
std::set<model::RoutineId> proceduresThatNeedLeftOut(Context& context);

}  // namespace ff::sema
