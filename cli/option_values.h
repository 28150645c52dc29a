// Options' values, from their text. Each throws `std::runtime_error`, naming the option.
#pragma once

#include <projsim/numbers.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

/// From 0 to a billion.
double amount_option(std::string_view name, const std::string& text);

/// From 1.
std::size_t count_option(std::string_view name, const std::string& text);

/// Nothing if `text` is empty.
std::optional<Fixed> tolerance_option(const std::string& text);

}  // namespace projsim
