// Parses and spells the values of a trace. A number has one form in memory however it was spelt:
// an integer if it is whole and fits 64 bits, signed or not, and otherwise a `Real`. So equal
// values compare equal. Minus zero is a `Real`, since it is not zero to the bit.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/diff/rows.h"

namespace projsim {

RowValue canonical_number(double number);

/// Parses a number, NaN, Infinity, true, false, null, [] or {}. A whole number that neither 64 bits
/// nor a double can hold stays as text, so that no digit of a long checksum is lost.
std::optional<RowValue> parse_scalar(std::string_view token);
/// The same in place, for the reader's inner loop. Returns false if the token is none of those.
bool parse_scalar(std::string_view token, RowValue& value);

/// A number as `digits` × radix^`exponent`, where the radix does not divide `digits` unless it is
/// 0.
struct ScaledNumber {
  bool is_negative = false;
  std::uint64_t digits = 0;
  int exponent = 0;
};

/// Takes apart a decimal such as "-1.50e3". Returns nothing if its digits do not fit.
std::optional<ScaledNumber> parse_decimal_digits(std::string_view token);

/// Returns a text as it is, and spells any other value.
std::string as_text(const RowValue& value);

/// These spell a name or a value as one token of a log, with quotes only where it needs them.
std::string spell_name(std::string_view name);
std::string spell_value(const RowValue& value);

/// Returns how many floats apart two near numbers are, as in "1 ULP of a 32-bit float". Returns ""
/// for any other values.
std::string describe_ulps(const RowValue& a, const RowValue& b);

}  // namespace projsim
