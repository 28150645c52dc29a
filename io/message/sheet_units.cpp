#include "io/message/sheet_units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "io/file/text.h"

namespace projsim {
namespace {

struct NamedUnit {
  std::string_view names;  ///< In lower case, with a space before and after each.
  Dimension dimension;
  double factor = 1;  ///< To metres, seconds, degrees, rounds a minute or a share.
  bool is_in_world_units = false;
};

constexpr double kRadian = 180 / std::numbers::pi;
constexpr double kFoot = 0.3048;

constexpr std::array kNamedUnits{
    NamedUnit{" round rounds rds shot shots bullets pellets count ", Dimension::kCount},
    NamedUnit{" hp dmg points pts body base ", Dimension::kDamage},
    NamedUnit{" % percent pct ", Dimension::kShare, 0.01},
    NamedUnit{" x times share ratio 0-1 ", Dimension::kShare},
    NamedUnit{" s sec secs second seconds ", Dimension::kTime},
    NamedUnit{" ms msec millisecond milliseconds ", Dimension::kTime, 0.001},
    NamedUnit{" min minute minutes ", Dimension::kTime, 60},
    NamedUnit{" h hour ", Dimension::kTime, 3600},
    NamedUnit{" rpm ", Dimension::kFireRate},
    NamedUnit{" rps hz ", Dimension::kFireRate, 60},
    NamedUnit{" m metre metres meter meters ", Dimension::kLength},
    NamedUnit{" cm ", Dimension::kLength, 0.01},
    NamedUnit{" mm ", Dimension::kLength, 0.001},
    NamedUnit{" km ", Dimension::kLength, 1000},
    NamedUnit{" in inch inches ", Dimension::kLength, 0.0254},
    NamedUnit{" ft foot feet ", Dimension::kLength, kFoot},
    NamedUnit{" yd yard yards ", Dimension::kLength, 0.9144},
    NamedUnit{" u unit units ", Dimension::kLength, 1, true},
    NamedUnit{" mps ", Dimension::kSpeed},
    NamedUnit{" fps ", Dimension::kSpeed, kFoot},
    NamedUnit{" kph kmh ", Dimension::kSpeed, 1 / 3.6},
    NamedUnit{" mph ", Dimension::kSpeed, 0.44704},
    NamedUnit{" g ", Dimension::kAcceleration, 9.80665},
    NamedUnit{" deg degree degrees ", Dimension::kAngle},
    NamedUnit{" rad radian radians ", Dimension::kAngle, kRadian},
    NamedUnit{" mrad ", Dimension::kAngle, kRadian / 1000},
    NamedUnit{" moa ", Dimension::kAngle, 1.0 / 60}};

void replace_each(std::string& text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
}

std::optional<NamedUnit> find_simple_unit(const std::string& name) {
  const std::string word = ' ' + name + ' ';
  for (const NamedUnit& unit : kNamedUnits) {
    if (unit.names.find(word) != std::string_view::npos) {
      return unit;
    }
  }
  return std::nullopt;
}

/// Finds a unit such as "ms", or works out one such as "ft/s", "m/s^2" or "shots per second".
std::optional<NamedUnit> find_unit(std::string_view written) {
  std::string name = ' ' + lower_case(plain_symbols(written));
  replace_each(name, " per ", "/");
  std::erase_if(name, [](char c) { return c == ' ' || c == '^' || c == '.'; });
  const std::size_t slash = name.find('/');
  if (slash == std::string::npos) {
    return find_simple_unit(name);
  }
  const std::string above = name.substr(0, slash);
  std::string below = name.substr(slash + 1);
  if (below == "pellet" && (above.empty() || above == "hp")) {
    return find_simple_unit("hp");
  }
  std::optional<NamedUnit> unit = find_simple_unit(above.empty() || above == "1" ? "shots" : above);
  if (unit && below == "shot" &&
      (unit->dimension == Dimension::kAngle || unit->dimension == Dimension::kTime)) {
    return unit;
  }
  const bool is_squared = below == "s2" || below == "s/s";
  const std::optional<NamedUnit> time = find_simple_unit(is_squared ? "s" : below);
  if (!unit || !time || time->dimension != Dimension::kTime) {
    return std::nullopt;
  }
  unit->factor /= time->factor;
  if (unit->dimension == Dimension::kLength) {
    unit->dimension = is_squared ? Dimension::kAcceleration : Dimension::kSpeed;
  } else if (unit->dimension == Dimension::kAngle && !is_squared) {
    unit->dimension = Dimension::kTurnRate;
  } else if (unit->dimension == Dimension::kCount && !is_squared) {
    unit->dimension = Dimension::kFireRate;
    unit->factor *= 60;
  } else {
    return std::nullopt;
  }
  return unit;
}

bool can_measure(Dimension unit, Dimension column) {
  switch (column) {
    case Dimension::kAnyNumber:
      return unit != Dimension::kFireRate;  // The field may count by the minute or by the second.
    case Dimension::kDamageOrShare:
      return unit == Dimension::kDamage || unit == Dimension::kShare;
    case Dimension::kMultiplier:
      return unit == Dimension::kShare;
    default:
      return unit == column;
  }
}

}  // namespace

std::string plain_symbols(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return ' ' <= c && c <= '~'; })) {
    return std::string(trim(text));  // Nearly every cell is so, and a sweep reads each many times.
  }
  std::string plain(text);
  for (const auto& [symbol, ascii] : {std::pair("\xc2\xa0", " "),
                                      {"\xe2\x80\xaf", " "},
                                      {"\xe2\x80\x89", " "},
                                      {"\xe2\x80\x8b", ""},
                                      {"\r", " "},
                                      {"\n", " "},
                                      {"\t", " "},
                                      {"\xc2\xb0", "deg"},
                                      {"\xc2\xba", "deg"},
                                      {"\xc2\xb2", "2"},
                                      {"\xef\xbc\x88", "("},
                                      {"\xef\xbc\x89", ")"},
                                      {"\xef\xbc\x85", "%"},
                                      {"\xc3\x97", "x"},
                                      {"\xe2\x80\x93", "-"},
                                      {"\xe2\x80\x94", "-"},
                                      {"\xe2\x88\x9e", "infinite"}}) {
    replace_each(plain, symbol, ascii);
  }
  return std::string(trim(plain));
}

NumberAndUnit split_unit(std::string_view cell) {
  const std::string text = lower_case(plain_symbols(cell));
  if (text.starts_with('x')) {
    return {std::string(trim(text.substr(1))), "x"};
  }
  constexpr std::string_view kUnitStarts = "abcdefghijklmnopqrstuvwxyz%/";
  std::size_t end = text.find_first_of(kUnitStarts);
  if (end != std::string::npos && text[end] == 'e') {  // No unit starts so, but an exponent does.
    end = text.find_first_of(kUnitStarts, end + 1);
  }
  end = std::min(end, text.size());
  return {std::string(trim(text.substr(0, end))), text.substr(end)};
}

std::optional<Measure> convert_unit(double number, std::string_view unit, Dimension dimension,
                                    double metre) {
  if (unit.empty()) {
    return Measure{number};
  }
  const std::optional<NamedUnit> found = find_unit(unit);
  if (found && found->dimension == Dimension::kTime && dimension == Dimension::kFireRate) {
    return Measure{to_15_digits(60 / (number * found->factor))};  // It is the time between shots.
  }
  if (!found || !can_measure(found->dimension, dimension)) {
    return std::nullopt;
  }
  const bool has_length = found->dimension == Dimension::kLength ||
                          found->dimension == Dimension::kSpeed ||
                          found->dimension == Dimension::kAcceleration;
  const double factor = found->factor * (has_length && !found->is_in_world_units ? metre : 1);
  return Measure{factor == 1 ? number : to_15_digits(number * factor),
                 found->dimension == Dimension::kShare};
}

std::string_view units_in_words(Dimension dimension) {
  constexpr std::array kWords{"no unit",
                              "a plain count",
                              "hp",
                              "hp or %",
                              "% or a share from 0 to 1",
                              "x or %",
                              "s or ms",
                              "rpm, shots/s, or s or ms between shots",
                              "m, cm, mm, km, in, ft, yd or units",
                              "a length a second, such as m/s or ft/s, or km/h or mph",
                              "m/s^2, ft/s^2 or g",
                              "deg, rad, mrad or MOA",
                              "an angle a second, such as deg/s",
                              "a unit of length, speed, time or angle, or %"};
  static_assert(kWords.size() == static_cast<std::size_t>(Dimension::kAnyNumber) + 1);
  return kWords.at(static_cast<std::size_t>(dimension));
}

double to_15_digits(double number) {
  return parse_double(fmt::format("{:.15g}", number)).value_or(number);
}

}  // namespace projsim
