#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/Loader.h"
#include "runtime/system/Files.h"

namespace ff::lsp {

/// The language service for `.ff` and `.fight` files. It speaks the Language Server Protocol 3.17,
/// and leaves it to a front end to carry the messages. One thread may use it at a time.
class Server {
 public:
  /// Each is the JSON text of one JSON-RPC message, without a header.
  using Messages = std::vector<std::string>;

  /// Every file that the client has not opened is read through `read`. It may throw FileError to
  /// refuse one. An editor can show a library's module only as a file, so a read-only copy is
  /// written to `libraryFolder` when an answer points into one. With none, such places are left
  /// out.
  explicit Server(FileReader read = readFile, std::filesystem::path libraryFolder = {});
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Takes one message, and gives the response if it is a request. No message makes it throw.
  Messages receive(std::string_view message);

  /// Checks the books that have changed, and gives the `publishDiagnostics` notifications that
  /// bring the client up to date. Call it when no message is waiting, so that a burst of changes is
  /// checked once.
  Messages publish();

  /// Whether the client has sent `exit`.
  bool hasExited() const;
  /// Whether the client has sent `shutdown`, as it should before `exit`.
  bool wasShutDown() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace ff::lsp
