#include "tests/random/draw/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace projsim::test {

Decimal Decimal::parse(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  const std::size_t point = std::min(text.find('.'), text.size());
  std::int64_t sum = 0;
  for (const char digit : text.substr(0, point)) {
    sum = sum * 10 + (digit - '0') * kOne;
  }
  std::int64_t place = kOne;
  for (const char digit : text.substr(std::min(point + 1, text.size()))) {
    place /= 10;
    sum += (digit - '0') * place;
  }
  return {is_negative ? -sum : sum};
}

std::string Decimal::text() const {
  const std::int64_t size = std::abs(billionths);
  std::string digits =
      fmt::format("{}{}.{:09}", billionths < 0 ? "-" : "", size / kOne, size % kOne);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') {
    digits.pop_back();
  }
  return digits;
}

Decimal Decimal::shifted(int power) const {
  constexpr std::int64_t kLargest = kOne * kOne / 10;
  std::int64_t value = billionths;
  for (; power > 0; --power) {
    value = std::clamp(value, -kLargest, kLargest) * 10;
  }
  for (; power < 0; ++power) {
    value /= 10;
  }
  return {value};
}

}  // namespace projsim::test
