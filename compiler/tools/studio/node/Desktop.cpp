#include "compiler/tools/studio/server/Desktop.h"

#include "runtime/system/node/Launcher.h"

namespace ff::studio {

void openBrowser(std::string address) { launcher().call<void>("openBrowser", std::move(address)); }

void becomeDispensable() { launcher().call<void>("endWithParent"); }

}  // namespace ff::studio
