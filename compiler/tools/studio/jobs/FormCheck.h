#pragma once

#include "compiler/tools/studio/jobs/EditableSource.h"
#include "compiler/tools/studio/jobs/Job.h"

namespace ff::studio {

/// Compiles the job's book as if the edits were made. Throws std::invalid_argument if they would
/// add a mistake, or cut off a part of the story. Mistakes that the book already has do not count.
void checkFormEdits(const Job& job, const EditableSource& file, const std::vector<LineEdit>& edits);

}  // namespace ff::studio
