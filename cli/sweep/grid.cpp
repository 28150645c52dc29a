#include "cli/sweep/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "cli/option_values.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::runtime_error too_many_combinations() {
  return std::runtime_error(fmt::format("a sweep has at most {} combinations\n  take larger steps",
                                        Grid::kMaxCombinations));
}

/// Splits `text` at each separator that is not within brackets, braces or quotes.
std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  bool is_quoted = false;
  for (const char c : text) {
    is_quoted = is_quoted != (c == '"');
    if (!is_quoted) {
      depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
    }
    if (c == separator && depth == 0 && !is_quoted) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

/// Expands FROM:TO:STEP, rounded to the places of FROM and STEP: 0.3, and not 0.30000000000000004.
/// The sweep runs each value as it is printed, so `run --set` with it gives the same run.
std::vector<std::string> expand_range(const std::string& text,
                                      const std::vector<std::string>& parts) {
  const auto number = [&](std::size_t i) {
    return parts.size() == 3 ? parse_double(parts[i]).value_or(NAN) : NAN;
  };
  const double from = number(0);
  const double step = number(2);
  const double step_count = (number(1) - from) / step;
  if (!std::isfinite(step_count) || !std::isfinite(step) || step_count < 0) {
    throw std::runtime_error(
        fmt::format("{} is not a range\n"
                    "  give FROM:TO:STEP, with a STEP that leads from FROM to TO",
                    quote(text)));
  }
  if (step_count >= Grid::kMaxCombinations) {
    throw too_many_combinations();
  }
  const int places = std::max(decimal_places(from), decimal_places(step));
  constexpr double kRounding = 1e-9;  // This keeps TO when the division falls just short of it.
  std::vector<std::string> values(static_cast<std::size_t>(step_count + kRounding) + 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = to_decimal(from + static_cast<double>(i) * step, places);
  }
  return values;
}

std::vector<std::string> values_of(const std::string& text, const Grid::Expand& expand) {
  if (const auto range = split(text, ':'); range.size() > 1 && parse_double(range.front())) {
    return expand_range(text, range);
  }
  std::vector<std::string> values;
  for (const std::string& value : split(text, ',')) {
    const std::vector<std::string> expanded = expand ? expand(value) : std::vector{value};
    values.insert(values.end(), expanded.begin(), expanded.end());
  }
  return values;
}

}  // namespace

int decimal_places(double number) {
  constexpr int kMaxPlaces = 12;
  int places = 0;
  while (places < kMaxPlaces && parse_double(fmt::format("{:.{}f}", number, places)) != number) {
    ++places;
  }
  return places;
}

std::string to_decimal(double number, int places) {
  // Adding 0.0 turns -0 into 0.
  const double value = *parse_double(fmt::format("{:.{}f}", number, places)) + 0.0;
  return fmt::format("{:.{}f}", value, decimal_places(value));
}

Grid::Grid(const std::vector<std::string>& axes, const Expand& expand) {
  for (const std::string& axis : axes) {
    const std::pair<std::string, std::string> given = assignment_option(axis);
    if (std::any_of(axes_.begin(), axes_.end(),
                    [&](const auto& other) { return other.first == given.first; })) {
      throw std::runtime_error(printable(given.first) + " is set twice");
    }
    const std::size_t count =
        axes_.emplace_back(given.first, values_of(given.second, expand)).second.size();
    if (count > kMaxCombinations / size_) {
      throw too_many_combinations();
    }
    size_ *= count;
  }
}

Assignments Grid::point(std::size_t index) const {
  Assignments point(axes_.size());
  for (std::size_t axis = axes_.size(); axis-- > 0;) {
    const auto& [path, values] = axes_[axis];
    point[axis] = {path, values[index % values.size()]};
    index /= values.size();
  }
  return point;
}

std::vector<std::string> Grid::idle_axes(const std::vector<std::uint64_t>& outcomes) const {
  std::vector<std::string> idle;
  std::size_t stride = size_;
  for (const auto& [path, values] : axes_) {
    stride /= values.size();
    bool changes = values.size() == 1;
    for (std::size_t index = 0; index < size_ && !changes; ++index) {
      changes = index / stride % values.size() > 0 && outcomes[index] != outcomes[index - stride];
    }
    if (!changes) {
      idle.push_back(path);
    }
  }
  return idle;
}

}  // namespace projsim
