#include "cli/view/tracing.h"

#include <projsim/math/rotation.h>

#include <set>

#include "cli/view/choice.h"
#include "cli/view/waypoints.h"
#include "io/log/text_values.h"

namespace projsim {
namespace {

class Tracer {
 public:
  Tracer(Picture& picture, const Log& log, TracingPlan plan)
      : picture_(picture),
        events_(log.events),
        plan_(std::move(plan)),
        tick_rate_(to_double(picture.scenario.tick_rate)),
        simulation_(picture.scenario) {}

  void run() {
    picture_.first_tick = picture_.last_tick = last_busy_ = simulation_.next_tick();
    picture_.figures.assign(picture_.scenario.bodies.size(),
                            {Curve::straight(plan_.tolerance), Curve::straight(plan_.tolerance)});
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
    for (Flown& flown : picture_.flown) {
      flown.curve.finish();
    }
    for (Figure& figure : picture_.figures) {
      figure.positions.finish();
      figure.angles.finish();
    }
  }

 private:
  enum class Bodies : std::uint8_t { kMovers, kAll };

  /// Bodies move in idle ticks too, so only a long wait is skipped.
  bool has_next_tick() {
    constexpr Tick kMostIdle{3600};
    if (simulation_.next_tick() - last_busy_ >= kMostIdle) {
      simulation_.skip_idle_ticks();
    }
    return simulation_.status() == Status::kRunning;
  }

  /// Returns those that may have changed.
  Bodies trace_events(Tick tick) {
    Bodies changed = Bodies::kMovers;
    jumpers_.clear();
    for (; !events_.empty() && events_.front().tick <= tick; events_ = events_.subspan(1)) {
      const LoggedEvent& event = events_.front();
      changed = event.name == "set_active" ? Bodies::kAll : changed;
      if (event.name == "move" || event.name == "teleport" || event.name == "spawn") {
        jumpers_.insert(unquoted(event.field("target")));
      }
      if (const auto found = plan_.chosen.find(std::string(event.projectile));
          found != plan_.chosen.end()) {
        add_waypoint(picture_.flown[found->second].curve, event, tick_rate_);
      }
    }
    return changed;
  }

  void trace_projectiles(Tick tick) {
    for (const ProjectileState& state : simulation_.projectiles()) {
      const std::string id = to_text(state.id);
      auto found = plan_.chosen.find(id);
      if (found == plan_.chosen.end()) {
        if (!plan_.takes_strangers || picture_.flown.size() >= 2 * kMostShown) {
          continue;
        }
        found = plan_.chosen.emplace(id, picture_.flown.size()).first;
        picture_.flown.push_back({to_string(state.id), {tick_rate_, plan_.tolerance}});
      }
      Flown& flown = picture_.flown[found->second];
      if (flown.type.empty()) {
        flown.type = state.type;
      }
      const CurveKey key{static_cast<double>(tick.count), to_spot(state.position),
                         to_spot(state.velocity)};
      const std::vector<CurveKey>& keys = flown.curve.keys();
      if (keys.empty() || keys.back().tick != key.tick || keys.back().position != key.position ||
          keys.back().velocity != key.velocity) {
        flown.curve.add(key);
      }
    }
  }

  void trace_bodies(Tick tick, Bodies which) {
    for (std::size_t i = 0; i < picture_.figures.size(); ++i) {
      const Body& body = picture_.scenario.bodies[i];
      Figure& figure = picture_.figures[i];
      const bool may_move = body.actor || !body.keyframes.empty() || body.velocity != Vec3{};
      if (!may_move && which == Bodies::kMovers) {
        continue;
      }
      const BodyState state = simulation_.body(static_cast<BodyId>(i));
      if (jumpers_.contains(body.name)) {
        lead_up_to_jump(figure, static_cast<double>(tick.count), velocities_[i]);
      }
      velocities_[i] = state.velocity;
      if (may_move || figure.standings.empty()) {
        figure.positions.add({static_cast<double>(tick.count), to_spot(state.position)});
        figure.angles.add({static_cast<double>(tick.count), to_spot(degrees_of(state.rotation))});
      }
      if (figure.standings.empty() || figure.standings.back().is_in_play != state.is_in_play ||
          figure.standings.back().health != state.health) {
        figure.standings.push_back({tick, state.is_in_play, state.health});
      }
    }
  }

  /// Through the step it went on as it was going, and only then jumped.
  void lead_up_to_jump(Figure& figure, double tick, const Vec3& velocity) const {
    const CurveKey last = figure.positions.keys().back();
    figure.positions.add(
        {tick, last.position + to_spot(velocity) * ((tick - last.tick) / tick_rate_), {}, true});
    figure.angles.add({tick, figure.angles.keys().back().position, {}, true});
  }

  Picture& picture_;
  std::span<const LoggedEvent> events_;  ///< Those still to come.
  TracingPlan plan_;
  double tick_rate_;
  Simulation simulation_;
  Tick last_busy_;
  std::set<std::string> jumpers_;  ///< In this tick.
  std::vector<Vec3> velocities_ = std::vector<Vec3>(picture_.scenario.bodies.size());
};

}  // namespace

void trace_run(Picture& picture, const Log& log, TracingPlan plan) {
  Tracer(picture, log, std::move(plan)).run();
}

}  // namespace projsim
