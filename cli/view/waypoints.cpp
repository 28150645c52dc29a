#include "cli/view/waypoints.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/log/text_values.h"

namespace projsim {
namespace {

using namespace std::string_view_literals;

bool is_one_of(const LoggedEvent& event, const auto& names) {
  return std::find(names.begin(), names.end(), event.name) != names.end();
}

/// The velocity of these is the one that it leaves with,
constexpr std::array kDepartures{"fire"sv, "ricochet"sv, "bounce"sv, "deflect"sv};
/// and of these, if they have one, the one that it comes with.
constexpr std::array kArrivals{"impact"sv, "hit"sv,    "end"sv,    "penetrate"sv, "enter"sv,
                               "exit"sv,   "portal"sv, "attach"sv, "release"sv,   "rest"sv};

std::optional<Spot> place_on_path(const LoggedEvent& event) {
  return is_one_of(event, kDepartures) || is_one_of(event, kArrivals) ? spot_in(event, "position")
                                                                      : std::nullopt;
}

/// Joins a path's events with parabolas, for as long as they are like its first.
class Estimate {
 public:
  explicit Estimate(double tick_rate) : curve(tick_rate, 0), tick_rate_(tick_rate) {}

  /// Gives `key` the velocity that it arrives with: `arrival`, or else an estimate.
  void lead_to(CurveKey& key, const std::optional<Spot>& arrival) {
    const CurveKey last = curve.keys().back();
    key.tick = std::max(key.tick, last.tick);
    if (key.tick - last.tick <= 1) {
      key.velocity = arrival.value_or(last.velocity);
    } else {
      const double seconds = (key.tick - last.tick) / tick_rate_;
      const Spot mean = (key.position - last.position) * (1 / seconds);
      const Spot pull = (mean - last.velocity) * (2 / seconds);
      first_pull_ = first_pull_.value_or(pull);
      const bool flies = size_of(pull - *first_pull_) <= 0.5 * size_of(*first_pull_) + 0.001;
      if (!arrival && !flies) {
        curve.add({last.tick, last.position, mean, true});
      }
      key.velocity = arrival.value_or(flies ? mean * 2 - last.velocity : mean);
    }
    curve.add(key);
  }

  Curve curve;

 private:
  double tick_rate_;
  std::optional<Spot> first_pull_;
};

void add_departure(Curve& curve, const LoggedEvent& event, CurveKey key) {
  const std::optional<Spot> exit = event.name == "portal" ? spot_in(event, "exit") : std::nullopt;
  key.position = exit.value_or(key.position);
  key.is_jump = exit.has_value();
  curve.add(key);
}

}  // namespace

double moment_of(const LoggedEvent& event, double tick_rate) {
  const auto tick = static_cast<double>(event.tick.count);
  const double moment = to_double(event.time) * tick_rate;
  return tick - moment < 0.0001 ? tick : std::max(moment, tick - 0.9999);
}

std::optional<Spot> spot_in(const LoggedEvent& event, std::string_view field) {
  const std::optional<Vec3> v = parse_vector(event.field(field));
  return v ? std::optional(to_spot(*v)) : std::nullopt;
}

bool is_waypoint(const LoggedEvent& event) { return place_on_path(event).has_value(); }

void add_waypoint(Curve& curve, const LoggedEvent& event, double tick_rate) {
  if (const std::optional<Spot> position = place_on_path(event)) {
    const CurveKey last = curve.keys().empty() ? CurveKey{} : curve.keys().back();
    const CurveKey key{std::max(moment_of(event, tick_rate), last.tick), *position,
                       spot_in(event, "velocity").value_or(last.velocity), true};
    if (event.name == "portal") {
      curve.add(key);
    }
    add_departure(curve, event, key);
  }
}

Curve estimate_path(std::span<const LoggedEvent* const> events, double tick_rate) {
  Estimate estimate(tick_rate);
  for (const LoggedEvent* event : events) {
    if (const std::optional<Spot> position = place_on_path(*event)) {
      const std::optional<Spot> given = spot_in(*event, "velocity");
      CurveKey key{moment_of(*event, tick_rate), *position, given.value_or(Spot{}), true};
      if (!estimate.curve.keys().empty()) {
        estimate.lead_to(key, is_one_of(*event, kDepartures) ? std::nullopt : given);
      }
      key.velocity = given.value_or(key.velocity);
      add_departure(estimate.curve, *event, key);
    }
  }
  return estimate.curve;
}

}  // namespace projsim
