#include "cli/compare/trace_gaps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/file/text.h"

namespace projsim {
namespace {

/// In ticks. It allows for times that are rounded to a few places.
constexpr double kTimeSlack = 0.01;

void add_steps(const std::set<double>& ticks, std::vector<double>& steps) {
  for (auto tick = ticks.begin(); tick != ticks.end() && std::next(tick) != ticks.end(); ++tick) {
    steps.push_back(*std::next(tick) - *tick);
  }
}

std::set<double> ticks_of(const TracedProjectile& projectile) {
  std::set<double> ticks;
  for (const Sample& sample : projectile.samples) {
    ticks.insert(sample.tick);
  }
  return ticks;
}

/// The longest step between samples, since frames vary in length, and at least one tick. A step of
/// more than twice the median is a pause in the trace, and does not count.
double sampling_interval(std::vector<double> steps) {
  if (steps.empty()) {
    return 1;
  }
  std::sort(steps.begin(), steps.end());
  const double median = steps[(steps.size() - 1) / 2];
  return std::max(1.0, *std::prev(std::upper_bound(steps.begin(), steps.end(), 2 * median)));
}

/// The first tick from `start` on at which the trace has a sample, or would have one if it went on.
double next_sample(const std::set<double>& ticks, double interval, double start) {
  const auto after = ticks.lower_bound(start);
  const double known = after == ticks.begin() ? *after : *std::prev(after);
  const double expected = known + std::ceil((start - known) / interval) * interval;
  return after == ticks.end() ? expected : std::min(expected, *after);
}

}  // namespace

TraceGaps find_gaps(const std::vector<TracedProjectile>& traced,
                    const std::vector<Flight>& flights) {
  std::set<double> all_ticks;
  std::vector<double> all_steps;
  for (const TracedProjectile& projectile : traced) {
    std::set<double> ticks = ticks_of(projectile);
    add_steps(ticks, all_steps);
    all_ticks.merge(ticks);
  }
  if (all_steps.empty()) {  // No projectile has two samples.
    add_steps(all_ticks, all_steps);
  }
  const double interval = sampling_interval(std::move(all_steps));

  TraceGaps gaps;
  for (const Flight& flight : flights) {
    const std::string name = printable(flight.id);
    if (flight.traced == nullptr) {
      if (next_sample(all_ticks, interval, flight.fired) < flight.ended - kTimeSlack) {
        gaps.missing.push_back(
            fmt::format("{} is fired at tick {}, but has no sample", name, flight.fired));
      } else {
        ++gaps.too_brief;
      }
      continue;
    }
    // An engine may sample one projectile less often than the rest.
    std::vector<double> steps;
    add_steps(ticks_of(*flight.traced), steps);
    const double reach = std::max(interval, sampling_interval(std::move(steps))) + kTimeSlack;
    const double first = flight.traced->samples.front().tick;
    const double last = flight.traced->samples.back().tick;
    if (first > flight.fired + reach) {
      gaps.missing.push_back(
          fmt::format("{} is fired at tick {}, but its samples start at tick {:.9g}", name,
                      flight.fired, first));
    }
    if (last + reach < flight.last_moved) {
      gaps.missing.push_back(
          fmt::format("{} flies until tick {}, but its samples stop at tick {:.9g}", name,
                      std::ceil(flight.last_moved - kTimeSlack), last));
    }
  }
  return gaps;
}

}  // namespace projsim
