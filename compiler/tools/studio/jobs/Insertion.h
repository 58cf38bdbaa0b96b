#pragma once

#include "compiler/tools/studio/jobs/EditableSource.h"

// Where the lines from a form go in a section, given from its heading on.
namespace ff::studio {

/// At the end of the section's last menu, or else as a new menu. That takes the place of a bare
/// `~ end`, which is how a new section is closed until it is written.
LineEdit placeChoice(const EditableSource& file, EditableSource::Entries section,
                     std::string source);

/// After the paragraph at the cursor, or else just before the section's way out. If the source
/// `leaves` the section on every path, it takes the place of a bare `~ end`. Throws
/// std::invalid_argument if it would cut off anything else.
LineEdit placeStep(const EditableSource& file, EditableSource::Entries section, std::size_t cursor,
                   const std::string& source, bool leaves);

/// As a step, but straight under the heading if the cursor is there.
LineEdit placePicture(const EditableSource& file, EditableSource::Entries section,
                      std::size_t cursor, const std::string& source);

}  // namespace ff::studio
