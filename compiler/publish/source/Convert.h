#pragma once

#include "compiler/driver/Loader.h"

namespace ff {

/// The `.ff` source of a JSON adventure or an Adventure Book folder, which must have no errors.
std::string convertToBook(const std::filesystem::path& source, const FileReader& read);

}  // namespace ff
