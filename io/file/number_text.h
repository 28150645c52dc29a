// Numbers from text, whatever the locale. The whole text must be the number.
#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace projsim {

template <class Integer>
std::optional<Integer> parse_integer(std::string_view text, int base = 10) {
  Integer value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

/// Correctly rounded. It may be infinite, or not a number.
std::optional<double> parse_double(std::string_view text);

}  // namespace projsim
