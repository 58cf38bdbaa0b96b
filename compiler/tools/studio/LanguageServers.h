#pragma once

#include <list>
#include <mutex>

#include "compiler/tools/lsp/Server.h"
#include "compiler/tools/studio/RootFolder.h"

namespace ff::studio {

/// A language server for each of the last few tabs that asked for one. Any thread may call it.
class LanguageServers {
 public:
  using Messages = lsp::Server::Messages;

  struct Batch {
    std::string tab;
    /// The tab's earlier server, if any, is dropped.
    bool isFirst = false;
    bool wantsProblems = false;
    Messages messages;
  };

  explicit LanguageServers(const RootFolder& folder) : folder_(folder) {}

  /// Nothing if the tab's server is gone, and it must start again.
  std::optional<Messages> exchange(const Batch& batch);

 private:
  struct Tab {
    Tab(std::string name, FileReader read) : name(std::move(name)), server(std::move(read)) {}

    std::string name;
    lsp::Server server;
  };

  const RootFolder& folder_;
  std::mutex mutex_;
  /// The most recently used is first.
  std::list<Tab> tabs_;
};

}  // namespace ff::studio
