#pragma once

#include "compiler/driver/Loader.h"

namespace ff {

/// The `.ff` source of an imported book, which must have no errors.
std::string convertToBook(const std::filesystem::path& source, const FileReader& read);

}  // namespace ff
