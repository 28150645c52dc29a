#include "cli/view/paths.h"

#include <projsim/simulation.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "io/log/values.h"

namespace projsim {
namespace {

bool is_one_of(const LoggedEvent& event, const auto& names) {
  return std::find(names.begin(), names.end(), event.name) != names.end();
}

/// These events give the velocity with which the projectile leaves.
constexpr std::array kDepartures{"fire", "ricochet", "bounce", "deflect"};
/// These events give the velocity with which the projectile arrives, if they give any.
constexpr std::array kArrivals{"impact", "hit",    "end",    "penetrate", "enter",
                               "exit",   "portal", "attach", "release",   "rest"};

/// These events may bring a still solid into the world, or take one out.
constexpr std::array kSwitches{"set_active", "spawn", "remove"};

/// Returns a hitbox's Euler angles in degrees, each within half a turn of those `near`.
Vec3d angles_of(const HitboxPose& pose, const Vec3d& near) {
  const Rotation rotation = Rotation::of_quaternion(pose.rotation);
  const Frame frame{rotation.apply(Direction{.z = Unit::one()}),
                    rotation.apply(Direction{.y = Unit::one()})};
  return near + each(to_vec3d(degrees_of(frame.angles())) - near,
                     [](double turn) { return std::remainder(turn, 360); });
}

/// Adds `key` to an estimated path, with the velocity that it arrives with: `arrival`, or else an
/// estimate. The estimate is a parabola's if the acceleration is within 50% of the path's first.
void add_arrival(Curve& curve, CurveKey& key, const std::optional<Vec3d>& arrival, double tick_rate,
                 std::optional<Vec3d>& first_acceleration) {
  const CurveKey last = curve.keys().back();
  key.tick = std::max(key.tick, last.tick);
  key.velocity = arrival.value_or(last.velocity);
  if (key.tick - last.tick > 1) {
    const double seconds = (key.tick - last.tick) / tick_rate;
    const Vec3d mean = (key.position - last.position) * (1 / seconds);
    const Vec3d acceleration = (mean - last.velocity) * (2 / seconds);
    first_acceleration = first_acceleration.value_or(acceleration);
    const bool is_ballistic = magnitude(acceleration - *first_acceleration) <=
                              0.5 * magnitude(*first_acceleration) + 0.001;
    if (!arrival && !is_ballistic) {
      curve.add({last.tick, last.position, mean, true});
    }
    key.velocity = arrival.value_or(is_ballistic ? mean * 2 - last.velocity : mean);
  }
  curve.add(key);
}

/// Adds the key at which a projectile leaves an event, which for a portal is at its exit.
void add_departure(Curve& curve, const LoggedEvent& event, CurveKey key) {
  const std::optional<Vec3d> exit =
      event.name == "portal" ? vector_field(event, "exit") : std::nullopt;
  key.position = exit.value_or(key.position);
  key.is_jump = exit.has_value();
  curve.add(key);
}

/// Adds an event to a traced path, if the event gives the projectile's position.
void add_waypoint(Curve& curve, const LoggedEvent& event, double tick_rate) {
  if (const std::optional<Vec3d> position = waypoint_of(event)) {
    const CurveKey last = curve.keys().empty() ? CurveKey{} : curve.keys().back();
    const CurveKey key{std::max(exact_tick_of(event, tick_rate), last.tick), *position,
                       vector_field(event, "velocity").value_or(last.velocity), true};
    if (event.name == "portal") {
      curve.add(key);
    }
    add_departure(curve, event, key);
  }
}

/// Runs a scenario, and adds a key to each chosen path and each moving body at each tick.
class Tracer {
 public:
  Tracer(Picture& picture, const Log& log, TraceOptions options)
      : picture_(picture), events_(log.events), options_(std::move(options)) {}

  void run() {
    picture_.first_tick = picture_.last_tick = last_busy_ = simulation_.next_tick();
    picture_.bodies.assign(picture_.scenario.bodies.size(), {new_motion()});
    for (const Command& command : picture_.scenario.timeline) {
      if (const auto* pose = std::get_if<PoseCommand>(&command.action)) {
        posed_.insert(pose->actor);
      }
    }
    trace_bodies(picture_.first_tick - Tick{picture_.first_tick > Tick{} ? 1 : 0}, Bodies::kAll);
    trace_projectiles(picture_.first_tick - Tick{1});
    while (has_next_tick()) {
      const TickReport report = simulation_.step();
      picture_.last_tick = report.tick;
      if (!report.events.empty() || simulation_.projectile_count() > 0) {
        last_busy_ = report.tick;
      }
      trace_bodies(report.tick, trace_events(report.tick));
      trace_projectiles(report.tick);
    }
  }

 private:
  enum class Bodies : std::uint8_t { kMovers, kAll };

  DrawnMotion new_motion() const {
    return {Curve::straight(options_.tolerance), Curve::straight(options_.tolerance)};
  }

  /// Bodies move in idle ticks too, so only a long wait is skipped.
  bool has_next_tick() {
    constexpr Tick kMaxIdle{3600};
    if (simulation_.next_tick() - last_busy_ >= kMaxIdle) {
      simulation_.skip_idle_ticks();
    }
    return simulation_.status() == Status::kRunning;
  }

  /// Adds this tick's events to the paths, and returns which bodies may have changed.
  Bodies trace_events(Tick tick) {
    Bodies changed = Bodies::kMovers;
    teleported_.clear();
    for (; !events_.empty() && events_.front().tick <= tick; events_ = events_.subspan(1)) {
      const LoggedEvent& event = events_.front();
      changed = is_one_of(event, kSwitches) ? Bodies::kAll : changed;
      if (event.name == "move" || event.name == "teleport" || event.name == "spawn") {
        teleported_.insert(unquoted(event.field("target")));
      }
      if (const auto found = options_.chosen.find(std::string(event.projectile));
          found != options_.chosen.end()) {
        add_waypoint(picture_.paths[found->second].curve, event, tick_rate_);
      }
    }
    return changed;
  }

  void trace_projectiles(Tick tick) {
    for (const ProjectileState& state : simulation_.projectiles()) {
      const std::string id = to_text(state.id);
      auto found = options_.chosen.find(id);
      if (found == options_.chosen.end()) {
        if (!options_.adds_unlogged || picture_.paths.size() >= 2 * kMaxProjectilesShown) {
          continue;
        }
        found = options_.chosen.emplace(id, picture_.paths.size()).first;
        picture_.paths.push_back({to_string(state.id), {tick_rate_, options_.tolerance}});
      }
      DrawnPath& path = picture_.paths[found->second];
      if (path.type.empty()) {
        path.type = state.type;
      }
      const CurveKey key{static_cast<double>(tick.count), to_vec3d(state.position),
                         to_vec3d(state.velocity)};
      const std::vector<CurveKey>& keys = path.curve.keys();
      if (keys.empty() || keys.back().tick != key.tick || keys.back().position != key.position ||
          keys.back().velocity != key.velocity) {
        path.curve.add(key);
      }
    }
  }

  void trace_bodies(Tick tick, Bodies which) {
    for (std::size_t i = 0; i < picture_.bodies.size(); ++i) {
      const auto id = static_cast<BodyId>(i);
      const Body& body = picture_.scenario[id];
      DrawnBody& motion = picture_.bodies[i];
      const bool may_move = body.actor || body.has_motion() || posed_.contains(id);
      if (!may_move && which == Bodies::kMovers) {
        continue;
      }
      const BodyState state = simulation_.body(id);
      if (teleported_.contains(body.name)) {
        lead_up_to_jump(motion, static_cast<double>(tick.count), velocities_[i]);
      }
      velocities_[i] = state.velocity;
      if (may_move || motion.statuses.empty()) {
        motion.positions.add({static_cast<double>(tick.count), to_vec3d(state.position)});
        motion.angles.add({static_cast<double>(tick.count), to_vec3d(degrees_of(state.rotation))});
      }
      if (motion.statuses.empty() || motion.statuses.back().is_in_play != state.is_in_play ||
          motion.statuses.back().health != state.health) {
        motion.statuses.push_back({tick, state.is_in_play, state.health});
      }
      trace_hitboxes(static_cast<double>(tick.count), body, simulation_.hitboxes(id),
                     motion.hitboxes);
    }
  }

  void trace_hitboxes(double tick, const Body& body, std::span<const HitboxPose> poses,
                      std::vector<DrawnMotion>& hitboxes) const {
    if (poses.empty()) {
      return;
    }
    for (std::size_t i = hitboxes.size(); i < poses.size(); ++i) {
      DrawnMotion& at_rest = hitboxes.emplace_back(new_motion());
      at_rest.positions.add({tick - 1, to_vec3d(body.parts[i].position)});
      at_rest.angles.add({tick - 1, to_vec3d(degrees_of(body.parts[i].rotation))});
    }
    const HitboxPose* pose = poses.data();
    for (const std::size_t index : in_order_of_name(body.parts)) {
      auto& [positions, angles] = hitboxes[index];
      positions.add({tick, to_vec3d(pose->exact_position())});
      angles.add({tick, angles_of(*pose++, angles.keys().back().position)});
    }
  }

  /// A body that teleports keeps its old motion through the step, and jumps only at the end.
  void lead_up_to_jump(DrawnBody& motion, double tick, const Vec3& velocity) const {
    const CurveKey last = motion.positions.keys().back();
    motion.positions.add(
        {tick, last.position + to_vec3d(velocity) * ((tick - last.tick) / tick_rate_), {}, true});
    motion.angles.add({tick, motion.angles.keys().back().position, {}, true});
  }

  Picture& picture_;
  std::span<const LoggedEvent> events_;  ///< The events that are still to come.
  TraceOptions options_;
  double tick_rate_ = to_double(picture_.scenario.tick_rate);
  Simulation simulation_{picture_.scenario};
  Tick last_busy_;                    ///< The last tick that had an event or a projectile.
  std::set<std::string> teleported_;  ///< The bodies that teleport in this tick.
  std::set<BodyId> posed_;            ///< The bodies that any command poses.
  std::vector<Vec3> velocities_ = std::vector<Vec3>(picture_.scenario.bodies.size());
};

}  // namespace

double exact_tick_of(const LoggedEvent& event, double tick_rate) {
  const auto tick = static_cast<double>(event.tick.count);
  const double moment = to_double(event.time) * tick_rate;
  // A time that rounding left just short of the tick snaps to it. None reaches the tick before.
  return tick - moment < 0.0001 ? tick : std::max(moment, tick - 0.9999);
}

std::optional<Vec3d> vector_field(const LoggedEvent& event, std::string_view field) {
  const std::optional<Vec3> v = parse_vector(event.field(field));
  return v ? std::optional(to_vec3d(*v)) : std::nullopt;
}

std::optional<Vec3d> waypoint_of(const LoggedEvent& event) {
  return is_one_of(event, kDepartures) || is_one_of(event, kArrivals)
             ? vector_field(event, "position")
             : std::nullopt;
}

Curve estimate_path(std::span<const LoggedEvent* const> events, double tick_rate) {
  Curve curve(tick_rate, 0);
  std::optional<Vec3d> first_acceleration;
  for (const LoggedEvent* event : events) {
    if (const std::optional<Vec3d> position = waypoint_of(*event)) {
      const std::optional<Vec3d> given = vector_field(*event, "velocity");
      CurveKey key{exact_tick_of(*event, tick_rate), *position, given.value_or(Vec3d{}), true};
      if (!curve.keys().empty()) {
        add_arrival(curve, key, is_one_of(*event, kDepartures) ? std::nullopt : given, tick_rate,
                    first_acceleration);
      }
      key.velocity = given.value_or(key.velocity);
      add_departure(curve, *event, key);
    }
  }
  return curve;
}

void trace_run(Picture& picture, const Log& log, TraceOptions options) {
  Tracer(picture, log, std::move(options)).run();
}

void extend_ray(Curve& curve, const ProjectileType& type, const LoggedEvent& last) {
  const auto* ray = std::get_if<Hitscan>(&type.movement);
  const std::vector<CurveKey>& keys = curve.keys();
  if (ray == nullptr || keys.empty() || last.name == "impact" || last.name == "end" ||
      (last.name == "hit" && (!type.pierce || !last.field("missed").empty()))) {
    return;
  }
  double left = to_double(ray->range);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    left -= keys[i].is_jump ? 0 : magnitude(keys[i].position - keys[i - 1].position);
  }
  if (const CurveKey from = keys.back(); left > 0 && magnitude(from.velocity) > 0) {
    curve.add({.tick = from.tick,
               .position = from.position + from.velocity * (left / magnitude(from.velocity)),
               .velocity = from.velocity,
               .is_corner = true,
               .is_open_end = true});
  }
}

}  // namespace projsim
