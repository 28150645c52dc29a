#include "io/log/decimal.h"

#include <fmt/format.h>
#include <projsim/math/int.h>

#include <array>
#include <charconv>

#include "io/file/number_text.h"

namespace projsim {

// Steele and White's method ("How to print floating-point numbers accurately", 1990): produce
// digits until what is left is under half a raw step from one end or the other.
char* write_decimal(char* place, Fixed value) {
  constexpr int kBits = Fixed::kFractionBits + 1;  // So that half a raw step is whole.
  constexpr std::uint64_t kOne = std::uint64_t{1} << kBits;
  const auto raw = static_cast<std::uint64_t>(value.raw);
  const std::uint64_t magnitude = value.raw < 0 ? 0 - raw : raw;

  *place = '-';
  const auto whole = static_cast<std::uint32_t>(magnitude >> (kBits - 1));
  char* end = std::to_chars(place + (value.raw < 0 ? 1 : 0), place + 11, whole).ptr;
  std::uint64_t rest = (magnitude << 1) % kOne;
  if (rest != 0) {
    *end++ = '.';
    for (std::uint64_t slack = 10;; slack *= 10) {
      const std::uint64_t digit = rest * 10 / kOne;
      rest = rest * 10 % kOne;
      if (rest < slack || kOne - rest < slack) {
        *end++ = static_cast<char>('0' + digit + (rest >= kOne / 2 ? 1 : 0));
        break;
      }
      *end++ = static_cast<char>('0' + digit);
    }
  }
  return end;
}

void append_decimal(std::string& out, Fixed value) {
  std::array<char, kLongestDecimal> text{};
  out.append(text.data(),
             static_cast<std::size_t>(write_decimal(text.data(), value) - text.data()));
}

void append_integer(std::string& out, std::int64_t value) {
  std::array<char, 20> text{};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), value).ptr;
  out.append(text.data(), static_cast<std::size_t>(end - text.data()));
}

std::string to_string(Fixed value) {
  std::string text;
  append_decimal(text, value);
  return text;
}

std::string to_hex(Hash hash) { return fmt::format("{:016x}", hash); }

std::optional<Fixed> parse_decimal(std::string_view text) {
  constexpr std::size_t kMostPlaces = 18;
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const std::size_t dot = text.find('.');
  const std::string_view places = dot == std::string_view::npos ? "0" : text.substr(dot + 1);
  const auto whole = parse_integer<std::uint32_t>(text.substr(0, dot));
  const auto fraction = parse_integer<std::uint64_t>(places);
  if (!whole || !fraction || places.size() > kMostPlaces) {
    return std::nullopt;
  }
  std::int64_t scale = 1;
  for (std::size_t i = 0; i < places.size(); ++i) {
    scale *= 10;
  }
  const auto raw =
      shift_up<Fixed::kFractionBits>(Int<32>(*whole)) +
      divide(shift_up<Fixed::kFractionBits>(Int<60>(static_cast<std::int64_t>(*fraction))),
             Int<60>(scale));
  if (bit_width(raw) >= kWordBits) {
    return std::nullopt;
  }
  return Fixed{to_int64(negative ? -raw : raw)};
}

}  // namespace projsim
