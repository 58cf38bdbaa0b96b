#pragma once

#include <functional>
#include <string_view>

namespace ff::fuzz {

/// Aborts if a claim is false, so that the fuzzer keeps the input.
void require(bool isTrue, std::string_view claim);

/// Requires UTF-8 with no control code but the line feed.
void requirePrintable(std::string_view output);

/// The same, of all that `show` prints on standard output and standard error, which goes no
/// further.
void requirePrintableOutput(const std::function<void()>& show);

}  // namespace ff::fuzz
