#include "cli/option_values.h"

#include <fmt/format.h>

#include <stdexcept>

#include "proto/io/number_text.h"
#include "proto/io/text.h"
#include "proto/read/numbers.h"

namespace projsim {

double amount_option(std::string_view name, const std::string& text) {
  const std::optional<double> number = parse_double(text);
  if (!number || *number < 0 || !is_within(*number, limits::kPoints)) {
    throw std::runtime_error(
        fmt::format("{} takes a number from 0 to 1000000000, not {}", name, quote(text)));
  }
  return *number;
}

std::size_t count_option(std::string_view name, const std::string& text) {
  const std::size_t count = parse_integer<std::uint32_t>(text).value_or(0);
  if (count == 0) {
    throw std::runtime_error(
        fmt::format("{} takes a whole number from 1, not {}", name, quote(text)));
  }
  return count;
}

std::optional<Fixed> tolerance_option(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(to_fixed(amount_option("--tolerance", text)));
}

}  // namespace projsim
