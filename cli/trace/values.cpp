#include "cli/trace/values.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "io/file/text.h"

namespace projsim {
namespace {

/// From here on, a double cannot hold every whole number.
constexpr double kLeastInexact = 0x1p53;

bool append_digit(std::uint64_t& number, unsigned digit) {
  const bool fits = number <= (UINT64_MAX - digit) / 10;
  number = number * 10 + digit;
  return fits;
}

std::optional<RowValue> exact_integer(ScaledNumber number) {
  for (; number.exponent > 0; --number.exponent) {
    if (!append_digit(number.digits, 0)) {
      return std::nullopt;
    }
  }
  if (number.exponent < 0 || (number.is_negative && number.digits > 1ULL << 63)) {
    return std::nullopt;
  }
  return number.is_negative || number.digits <= INT64_MAX
             ? RowValue(static_cast<std::int64_t>(number.is_negative ? 0 - number.digits
                                                                     : number.digits))
             : RowValue(number.digits);
}

/// Parses a token whose nearest double, `number`, may have lost some of its digits.
RowValue parse_large_number(std::string_view token, double number) {
  constexpr std::uint64_t kPastADouble = 100'000'000'000'000'000;  // A double has 17 digits.
  const std::optional<ScaledNumber> scaled = parse_decimal_digits(token);
  if (const std::optional<RowValue> exact = scaled ? exact_integer(*scaled) : std::nullopt) {
    return *exact;
  }
  const bool is_too_long = token.find_first_of(".eE") == std::string_view::npos &&
                           (!scaled || scaled->digits >= kPastADouble) &&
                           fmt::format("{:.0f}", number) != token;
  const bool has_digits = token.find_first_of("0123456789") != std::string_view::npos;
  return has_digits && (is_too_long || std::isinf(number)) ? RowValue(std::string(token))
                                                           : canonical_number(number);
}

/// Counts the steps from one number to another through every value of their type.
template <class Bits, class Float>
std::uint64_t ulps_between(Float a, Float b) {
  const auto place_of = [](Float number) {
    constexpr Bits kSign = Bits{1} << (std::numeric_limits<Bits>::digits - 1);
    const auto bits = std::bit_cast<Bits>(number);
    return (bits & kSign) != 0 ? kSign - (bits - kSign) : kSign + bits;
  };
  return std::max(place_of(a), place_of(b)) - std::min(place_of(a), place_of(b));
}

/// Returns whether `number` is a 32-bit float, or what one prints as with just enough digits.
bool is_a_printed_float(double number) {
  const auto narrow = static_cast<float>(number);
  return narrow == number || parse_double(fmt::format("{}", narrow)) == number ||
         parse_double(fmt::format("{:.9g}", narrow)) == number;
}

}  // namespace

RowValue canonical_number(double number) {
  if (-0x1p63 <= number && number < 0x1p63) {
    const auto whole = static_cast<std::int64_t>(number);
    if (static_cast<double>(whole) == number && (whole != 0 || !std::signbit(number))) {
      return whole;
    }
  } else if (0 < number && number < 0x1p64) {
    return static_cast<std::uint64_t>(number);
  }
  return Real{std::isnan(number) ? std::numeric_limits<double>::quiet_NaN() : number};
}

[[gnu::noinline]] std::optional<RowValue> parse_scalar(std::string_view token) {
  if (const std::optional<double> number = parse_double(token)) {
    return std::abs(*number) >= kLeastInexact ? parse_large_number(token, *number)
                                              : canonical_number(*number);
  }
  const auto* word = std::find(kLiterals.begin(), kLiterals.end(), token);
  return word != kLiterals.end()
             ? std::optional(RowValue(static_cast<Literal>(word - kLiterals.begin())))
             : std::nullopt;
}

bool parse_scalar(std::string_view token, RowValue& value) {
  double number = 0;
  const char* end = token.data() + token.size();
  if (const auto [stop, error] = fast_float::from_chars(token.data(), end, number);
      error == std::errc() && stop == end && number != 0 && std::abs(number) < kLeastInexact) {
    if (const auto whole = static_cast<std::int64_t>(number);
        static_cast<double>(whole) == number) {
      value = whole;
    } else {
      value = Real{number};
    }
    return true;
  }
  std::optional<RowValue> other = token == "0" ? RowValue(std::int64_t{0}) : parse_scalar(token);
  if (other) {
    value = std::move(*other);
  }
  return other.has_value();
}

std::optional<ScaledNumber> parse_decimal_digits(std::string_view token) {
  ScaledNumber number{.is_negative = token.starts_with('-')};
  token.remove_prefix(token.starts_with('-') || token.starts_with('+') ? 1 : 0);
  if (const std::size_t e = token.find_first_of("eE"); e != std::string_view::npos) {
    const auto exponent = parse_integer<std::int16_t>(
        token.substr(e + (token.substr(e + 1).starts_with('+') ? 2 : 1)));
    if (!exponent) {
      return std::nullopt;
    }
    number.exponent = *exponent;
    token = token.substr(0, e);
  }
  // The digits are read up to the last that is not 0, whose place gives the exponent.
  const std::size_t point = std::min(token.find('.'), token.size());
  const std::size_t end = token.find_last_not_of("0.") + 1;
  for (const char c : token.substr(0, end)) {
    if (c != '.' &&
        (c < '0' || c > '9' || !append_digit(number.digits, static_cast<unsigned>(c - '0')))) {
      return std::nullopt;
    }
  }
  number.exponent += static_cast<int>(point) - static_cast<int>(end) + (end > point ? 1 : 0);
  return number;
}

std::string as_text(const RowValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? *text : value_text(value);
}

std::string spell_name(std::string_view name) {
  const bool is_bare = !name.empty() && std::all_of(name.begin(), name.end(), [](char c) {
    return static_cast<unsigned char>(c) > ' ' && c != '"' && c != '=';
  });
  return is_bare ? std::string(name) : quote(name);
}

std::string spell_value(const RowValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text == nullptr       ? value_text(value)
         : parse_scalar(*text) ? quote(*text)
                               : spell_name(*text);
}

std::string describe_ulps(const RowValue& a, const RowValue& b) {
  constexpr std::uint64_t kNearAsFloats = 1 << 10;
  constexpr std::uint64_t kNearAsDoubles = 1 << 20;
  const std::optional<double> x = number_in(a);
  const std::optional<double> y = number_in(b);
  if (!x || !y || !std::isfinite(*x) || !std::isfinite(*y) || *x == *y ||
      !(std::holds_alternative<Real>(a) || std::holds_alternative<Real>(b))) {
    return "";
  }
  if (const std::uint64_t ulps = ulps_between<std::uint64_t>(*x, *y); ulps <= kNearAsDoubles) {
    return counted(static_cast<std::size_t>(ulps), "ULP") + " of a 64-bit float";
  }
  if (std::max(std::abs(*x), std::abs(*y)) > std::numeric_limits<float>::max() ||
      !is_a_printed_float(*x) || !is_a_printed_float(*y)) {
    return "";
  }
  const auto ulps = ulps_between<std::uint32_t>(static_cast<float>(*x), static_cast<float>(*y));
  return 0 < ulps && ulps <= kNearAsFloats
             ? counted(static_cast<std::size_t>(ulps), "ULP") + " of a 32-bit float"
             : "";
}

}  // namespace projsim
