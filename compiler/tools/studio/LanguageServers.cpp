#include "compiler/tools/studio/LanguageServers.h"

#include <algorithm>

namespace ff::studio {
namespace {

/// Each tab's server holds a whole book, and a tab that closes does not say so.
constexpr std::size_t kMaxTabs = 3;

}  // namespace

std::optional<LanguageServers::Messages> LanguageServers::exchange(const Batch& batch) {
  const std::scoped_lock lock(mutex_);
  if (batch.isFirst) {
    tabs_.remove_if([&](const Tab& tab) { return tab.name == batch.tab; });
    if (tabs_.size() == kMaxTabs) tabs_.pop_back();
    tabs_.emplace_front(batch.tab, folder_.reader());
  }
  const auto tab = std::ranges::find(tabs_, batch.tab, &Tab::name);
  if (tab == tabs_.end()) return std::nullopt;
  tabs_.splice(tabs_.begin(), tabs_, tab);

  Messages replies;
  for (const std::string& message : batch.messages)
    std::ranges::move(tab->server.receive(message), std::back_inserter(replies));
  if (batch.wantsProblems) std::ranges::move(tab->server.publish(), std::back_inserter(replies));
  return replies;
}

}  // namespace ff::studio
