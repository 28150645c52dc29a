// The units in a spreadsheet's headers and cells, and how they convert to the schema's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

/// What a column holds.
enum class Dimension : std::uint8_t {
  kText,
  kCount,
  kDamage,
  kDamageOrShare,
  kShare,
  kMultiplier,
  kTime,
  kFireRate,
  kLength,
  kSpeed,
  kAcceleration,
  kAngle,
  kTurnRate,
  kAnyNumber,  ///< A field that is named by its path, for which the unit alone tells the dimension.
};

/// Spells symbols in ASCII, such as "deg" for "°", makes every kind of space plain, and trims.
std::string plain_symbols(std::string_view text);

/// A cell such as "2,5 s" or "x1.5", in two parts. The unit is empty if the cell has none.
struct NumberAndUnit {
  std::string number;
  std::string unit;
};
NumberAndUnit split_unit(std::string_view cell);

/// A number in the schema's unit.
struct Measure {
  double number = 0;
  bool is_share = false;  ///< It was written as a percentage or a multiple.
};

/// Returns nothing unless `unit` is empty or is a unit of the dimension. `metre` is how many of the
/// world's units of length make a metre.
std::optional<Measure> convert_unit(double number, std::string_view unit, Dimension dimension,
                                    double metre);

inline bool is_unit_of(std::string_view unit, Dimension dimension) {
  return convert_unit(1, unit, dimension, 1).has_value();
}

/// Names some of the dimension's units, for a hint.
std::string_view units_in_words(Dimension dimension);

/// Rounds the result of a calculation to 15 digits, as spreadsheets do. So 77.5% is exactly the
/// 0.775 of a scenario, and the last bit of a platform's arithmetic does not show.
double to_15_digits(double number);

}  // namespace projsim
