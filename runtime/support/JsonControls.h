#pragma once

#include <string>
#include <string_view>

namespace ff {

/// JSON need not escape DEL or the C1 controls, but a terminal obeys them. Takes valid UTF-8.
inline std::string withControlsEscaped(std::string json) {
  if (json.find('\x7f') == std::string::npos && json.find('\xc2') == std::string::npos) return json;
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string escaped;
  for (const char byte : json) {
    const auto code = static_cast<unsigned char>(byte);
    const bool endsC1 = escaped.ends_with('\xc2') && code < 0xa0;
    if (endsC1) escaped.pop_back();
    if (endsC1 || code == 0x7f) {
      escaped.append("\\u00").append({kDigits[code / 16], kDigits[code % 16]});
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

}  // namespace ff
