#pragma once

#include <string>

// What the studio asks of the system around it. ../native/ and ../node/ each define these.
namespace ff::studio {

/// Does not wait for it, and says so if there is none.
void openBrowser(std::string address);

/// This process is to end with the studio that started it, and to go first if memory runs out.
void becomeDispensable();

}  // namespace ff::studio
