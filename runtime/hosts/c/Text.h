#pragma once

#include <turnto.h>

#include <string_view>

namespace ff::api {

constexpr turnto_text toText(std::string_view text) {
  return {text.empty() ? "" : text.data(), text.size()};
}

}  // namespace ff::api
