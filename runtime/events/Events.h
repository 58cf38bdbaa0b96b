#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "vm/Machine.h"

// A game as the JSON events of docs/commands.md. The web player is built from this too, so it uses
// nothing but the VM: no I/O, no exceptions and no runtime/support.
namespace ff {

using EventJson = nlohmann::ordered_json;

/// Whatever the game's current signal stands for.
EventJson eventOf(const Machine& game);
/// The end of a game that its reader has left.
EventJson quitEventOf(const Machine& game);
EventJson jsonOf(const Value& value);

/// Bytes that are not UTF-8 are replaced.
std::string oneLineOf(const EventJson& json);

}  // namespace ff
