#include "cli/sweep/solver.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "cli/option_values.h"
#include "cli/sweep/grid.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::int64_t kScanned = 32;

struct Crossing {
  std::int64_t before = 0;
  std::int64_t after = 0;
};

}  // namespace

Solver::Solver(const std::string& field, const std::string& goal) {
  const std::size_t equals = goal.rfind('=');
  goal_ = equals == std::string::npos ? NAN : parse_double(goal.substr(equals + 1)).value_or(NAN);
  if (!std::isfinite(goal_)) {
    throw std::runtime_error(
        "--solve needs --for COLUMN=NUMBER, such as --for landing_distance=120");
  }
  column_ = goal.substr(0, equals);

  std::string range;
  if (field.find('=') != std::string::npos) {
    std::tie(path_, range) = assignment_option(field);
  }
  const std::vector<std::string_view> parts = split_trimmed(range, ':');
  const auto number = [&](std::size_t i) {
    return i < parts.size() && parts.size() <= 3 ? parse_double(parts[i]).value_or(NAN) : NAN;
  };
  from_ = number(0);
  const double span = number(1) - from_;
  // The default step gives the answer to about five digits of the range.
  step_ = parts.size() == 3
              ? number(2)
              : std::copysign(std::pow(10, std::floor(std::log10(std::abs(span))) - 4), span);
  constexpr double kMostSteps = 1e15;
  if (const double steps = span / step_ + 1e-9; steps >= 1 && steps <= kMostSteps) {
    steps_ = static_cast<std::int64_t>(steps);
  } else {
    throw std::runtime_error(fmt::format(
        "--solve takes a field and the range to search, and not {}\n"
        "  give PATH=FROM:TO, or PATH=FROM:TO:STEP with a STEP that leads from FROM to TO",
        quote(field)));
  }
}

std::string Solver::value_at(std::int64_t step) const {
  return to_decimal(from_ + static_cast<double>(step) * step_,
                    std::max(decimal_places(from_), decimal_places(step_)));
}

std::vector<std::string> Solver::scanned_values() const {
  std::vector<std::string> values;
  for (std::int64_t part = 0; part <= kScanned; ++part) {
    values.push_back(value_at(steps_ * part / kScanned));
  }
  return values;
}

std::vector<Solver::Solution> Solver::solve(const Measure& measure) const {
  std::map<std::int64_t, double> errors;
  const auto error_at = [&](std::int64_t step) {
    if (!errors.contains(step)) {
      errors[step] = measure(value_at(step)) - goal_;
    }
    return errors[step];
  };
  // Returns the step before and the step at which the error first changes its sign, or comes within
  // `tolerance`. A column need not change one way only, so the range is scanned before it is
  // halved.
  const auto first_crossing = [&](double tolerance) -> std::optional<Crossing> {
    const auto has_crossed = [&](std::int64_t step) {
      return std::abs(error_at(step)) <= tolerance || (error_at(step) < 0) != (error_at(0) < 0);
    };
    Crossing at;
    for (std::int64_t part = 1; !has_crossed(at.after); ++part) {
      if (part > kScanned) {
        return std::nullopt;
      }
      at = {at.after, steps_ * part / kScanned};
    }
    while (at.after - at.before > 1) {
      const std::int64_t middle = at.before + (at.after - at.before) / 2;
      (has_crossed(middle) ? at.after : at.before) = middle;
    }
    return at;
  };
  const auto distance = [&](std::int64_t step) { return std::abs(error_at(step)); };

  constexpr double kLastPrintedPlace = 1e-6;
  const double close = std::max(std::abs(goal_) / 1000, kLastPrintedPlace);
  // A column that changes smoothly passes the goal between two steps, by very little.
  if (const std::optional<Crossing> at = first_crossing(kLastPrintedPlace);
      at && std::max(distance(at->before), distance(at->after)) <= close) {
    return {{value_at(distance(at->before) < distance(at->after) ? at->before : at->after), "met"}};
  }
  const std::optional<Crossing> at = first_crossing(close);
  if (!at) {
    const auto nearest = std::min_element(errors.begin(), errors.end(), [](auto a, auto b) {
      return std::abs(a.second) < std::abs(b.second);
    });
    return {{value_at(nearest->first), "nearest"}};
  }
  if (distance(at->after) <= close) {
    return {{value_at(at->after), "met"}};
  }
  const bool rises = error_at(0) < 0;
  return {{value_at(at->before), rises ? "under" : "over"},
          {value_at(at->after), rises ? "over" : "under"}};
}

}  // namespace projsim
