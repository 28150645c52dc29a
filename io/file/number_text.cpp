#include "io/file/number_text.h"

#include <fast_float/fast_float.h>

namespace projsim {

// Not every standard library has `std::from_chars` for doubles.
std::optional<double> parse_double(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  // Out of range, the value is still the nearest: zero, or infinite.
  return error != std::errc::invalid_argument && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace projsim
