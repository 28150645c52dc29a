#include "cli/view/overlays.h"

#include <fmt/format.h>
#include <projsim/math/algebra.h>
#include <projsim/simulation.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/lines.h"
#include "cli/view/framing.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxOverlays = 20'000;

bool has_overlays(const Scenario& scenario) {
  const auto has_region = [](const ProjectileType& type) {
    return type.explosion || type.cloud || type.proximity;
  };
  return std::any_of(scenario.projectile_types.begin(), scenario.projectile_types.end(),
                     has_region) ||
         std::any_of(scenario.launchers.begin(), scenario.launchers.end(),
                     [](const Launcher& launcher) { return !launcher.actions.empty(); });
}

/// Turns the shapes of each tick into overlays.
class OverlayBuilder {
 public:
  OverlayBuilder(const Scenario& scenario, std::vector<Overlay>& out)
      : scenario_(scenario), out_(out) {}

  void add_tick(const TickReport& report, const DebugShapes& shapes) {
    now_ = static_cast<double>(report.tick.count);
    shield_words_.clear();
    for (const auto& [actor, is_in_arc] : shapes.shield_tests) {
      const std::string_view words =
          is_in_arc ? ", met by the shield" : ", outside the shield's arc";
      std::string_view& kept =
          shield_words_.try_emplace(scenario_[actor].name, words).first->second;
      kept = kept == words ? words : ", in a tick with hits on both sides of the shield";
    }
    for (const Event& event : report.events) {
      const auto* hit = std::get_if<events::Hit>(&event.details);
      if (hit != nullptr && (!event.projectile || shield_words_.contains(hit->target))) {
        add_hit(event, *hit);
      }
    }
    for (const BlastShape& blast : shapes.blasts) {
      add_blast(blast, report.events);
    }
    for (const BladeShape& blade : shapes.blades) {
      add_blade(blade);
    }
    // What lasted until the tick before is drawn up to this one, even across idle ticks.
    for (const auto& [key, index] : lasting_) {
      out_[index].until = now_;
    }
    earlier_ = std::exchange(lasting_, {});
    for (const CloudShape& cloud : shapes.clouds) {
      add_cloud(cloud);
    }
    for (const FuseShape& fuse : shapes.fuses) {
      add_fuse(fuse);
    }
    for (const ShieldShape& shield : shapes.shields) {
      add_shield(shield);
    }
  }

 private:
  /// The step starts just after the tick before, so that nothing of it shows at that tick.
  double step_start() const { return now_ - 0.9999; }

  /// Converts a time in this step from seconds to ticks.
  double within_step(Fixed seconds) const {
    return std::clamp(to_double(seconds) * tick_rate_, step_start(), now_);
  }

  /// Goes on with the overlay that had this key in the tick before, or else starts `make()`.
  void continue_or_start(const std::string& key, const auto& make) {
    const auto earlier = earlier_.find(key);
    lasting_[key] = earlier != earlier_.end() ? earlier->second : out_.size();
    if (earlier == earlier_.end()) {
      out_.push_back(make());
    }
  }

  std::string_view shield_words_of(std::string_view actor) const {
    const auto words = shield_words_.find(actor);
    return words == shield_words_.end() ? "" : words->second;
  }

  /// Labels the hit of a blade, or any hit on an actor whose shield is raised.
  void add_hit(const Event& event, const events::Hit& hit) {
    const double when = within_step(event.time);
    out_.push_back({.kind = "hit",
                    .from = when,
                    .until = when + tick_rate_,
                    .projectile = event.projectile ? to_string(*event.projectile) : "",
                    .is_kept = true,
                    .label = fmt::format("{}: {} damage{}", printable(hit.target),
                                         rounded(hit.damage, 1), shield_words_of(hit.target)),
                    .label_at = to_vec3d(hit.position)});
  }

  void add_blast(const BlastShape& blast, std::span<const Event> events) {
    const double when = within_step(blast.time);
    const Overlay blank{"blast", when, when + tick_rate_, to_string(blast.projectile), true};
    const Vec3d centre = to_vec3d(blast.centre);
    out_.push_back(blank);
    out_.back().balls = {{centre, to_double(blast.radius)}};
    for (const BlastLine& line : blast.lines) {
      Overlay& drawn = out_.emplace_back(blank);
      const Vec3d nearest = to_vec3d(line.nearest);
      drawn.lines = {{centre, nearest}};
      drawn.label = printable(scenario_[line.actor].name) + ": " + verdict_of(line, blast, events);
      drawn.label_at = nearest;
      drawn.kind = line.verdict == BlastLine::Verdict::kHurt ? "clear" : "unreached";
      if (line.verdict == BlastLine::Verdict::kBehindCover) {
        drawn.kind = "blocked";
        if (line.cover) {
          drawn.balls = {{to_vec3d(line.blocked_at), to_double(blast.radius) / 50}};
        }
      }
    }
  }

  std::string verdict_of(const BlastLine& line, const BlastShape& blast,
                         std::span<const Event> events) const {
    const std::string cover = line.cover ? printable(scenario_[*line.cover].name) : "cover";
    switch (line.verdict) {
      case BlastLine::Verdict::kBehindCover:
        return "behind " + cover;
      case BlastLine::Verdict::kOutOfRange:
        return "out of range by " + rounded(line.distance - blast.radius, 2);
      case BlastLine::Verdict::kAboveOrBelow:
        return "too far above or below";
      case BlastLine::Verdict::kExempt:
        return "not affected by this explosion";
      case BlastLine::Verdict::kHurt:
        break;
    }
    Fixed damage;
    for (const Event& event : events) {
      const auto* splash = std::get_if<events::Splash>(&event.details);
      if (splash != nullptr && event.projectile == blast.projectile &&
          splash->target == scenario_[line.actor].name) {
        damage = splash->damage;
        break;
      }
    }
    return fmt::format("{} damage at {}{}{}", rounded(damage, 1), rounded(line.distance, 2),
                       line.cover ? ", not fully hidden by " + cover : "",
                       shield_words_of(scenario_[line.actor].name));
  }

  void add_cloud(const CloudShape& cloud) {
    // A cloud that grows is drawn anew at each change of 2%.
    const double radius = std::max(to_double(cloud.radius), 1e-6);
    const std::string id = to_string(cloud.projectile);
    continue_or_start(
        fmt::format("cloud {} {} {}", id, std::lround(std::log(radius) * 50), cloud.is_active),
        [&] {
          return Overlay{.kind = "cloud",
                         .from = now_,
                         .until = now_,
                         .projectile = id,
                         .is_faint = !cloud.is_active,
                         .follows_projectile = true,
                         .rings = {{{}, radius}, {to_vec3d(scenario_.up * cloud.height), radius}}};
        });
  }

  void add_fuse(const FuseShape& fuse) {
    // Most explosives hit something long before their lifetime ends, so only its end is counted.
    constexpr double kCountedSeconds = 5;
    const double end = static_cast<double>(fuse.explodes_at.value_or(Tick{}).count);
    const bool counts = fuse.explodes_at && end - now_ <= kCountedSeconds * tick_rate_;
    if (fuse.radius == Fixed{} && !counts) {
      return;
    }
    const std::string id = to_string(fuse.projectile);
    continue_or_start(fmt::format("fuse {} {} {}", id, fuse.is_armed, counts ? end : 0), [&] {
      Overlay drawn{.kind = "fuse",
                    .from = now_,
                    .until = now_,
                    .projectile = id,
                    .follows_projectile = true};
      if (fuse.radius != Fixed{}) {
        drawn.balls = {{{}, to_double(fuse.radius)}};
        drawn.is_faint = !fuse.is_armed;
        drawn.label = fuse.is_armed ? "" : "not armed";
      }
      if (counts) {
        drawn.label += drawn.label.empty() ? "explodes in" : ", explodes in";
        drawn.counts_down_to = end;
      }
      return drawn;
    });
  }

  /// The blade shows where the step leaves it. An open one also leaves the area that it swept.
  void add_blade(const BladeShape& blade) {
    const auto& [base, tip] = blade.places.back();
    out_.push_back({.kind = "blade",
                    .from = step_start(),
                    .until = now_,
                    .is_faint = !blade.is_open,
                    .rods = {{to_vec3d(base), to_double(blade.radius), to_vec3d(tip)}}});
    if (!blade.is_open) {
      return;
    }
    Overlay& swept = out_.emplace_back(Overlay{
        .kind = "blade", .from = step_start(), .until = now_ + tick_rate_ / 3, .is_kept = true});
    for (std::size_t i = 1; i < blade.places.size(); ++i) {
      const Vec3d base_before = to_vec3d(blade.places[i - 1].first);
      const Vec3d tip_before = to_vec3d(blade.places[i - 1].second);
      const Vec3d base_after = to_vec3d(blade.places[i].first);
      const Vec3d tip_after = to_vec3d(blade.places[i].second);
      swept.triangles.push_back({base_before, tip_before, tip_after});
      swept.triangles.push_back({base_before, tip_after, base_after});
      swept.lines.push_back({tip_before, tip_after});
    }
  }

  /// A shield is a curved wall about its owner.
  void add_shield(const ShieldShape& shield) {
    const Body& body = scenario_[shield.actor];
    continue_or_start(fmt::format("shield {} {}", body.name, shield.arc.degrees.raw), [&] {
      constexpr int kPanels = 16;
      const double reach = reach_of(body) > 0 ? reach_of(body) : 1;
      const Frame frame{perpendicular_to(scenario_.up, {.z = Unit::one()}), scenario_.up};
      const Vec3d half_height = to_vec3d(scenario_.up * kOne) * (0.4 * reach);
      const auto edge = [&](int panel) {
        const SinCos turn =
            sin_cos({{shield.arc.degrees.raw * (2 * panel - kPanels) / kPanels / 2}});
        return to_vec3d(frame.apply(Direction{.x = turn.sin, .z = turn.cos}) * kOne) *
               (0.6 * reach);
      };
      Overlay wall{.kind = "shield", .from = now_, .until = now_, .body = shield.actor};
      for (int panel = 0; panel < kPanels; ++panel) {
        const Vec3d a = edge(panel);
        const Vec3d b = edge(panel + 1);
        wall.triangles.push_back({a - half_height, b - half_height, b + half_height});
        wall.triangles.push_back({a - half_height, b + half_height, a + half_height});
        wall.lines.push_back({a + half_height, b + half_height});
        wall.lines.push_back({a - half_height, b - half_height});
      }
      return wall;
    });
  }

  const Scenario& scenario_;
  std::vector<Overlay>& out_;
  double tick_rate_ = to_double(scenario_.tick_rate);
  double now_ = 0;
  std::map<std::string_view, std::string_view> shield_words_;  ///< By actor, for this tick.
  /// The indices of the overlays that go on, by key: those of this tick, and of the one before.
  std::map<std::string, std::size_t> lasting_;
  std::map<std::string, std::size_t> earlier_;
};

void push_numbers(nlohmann::json& list, const Vec3d& point) {
  for (const Axis axis : kAxes) {
    list.push_back(std::round(point[axis] * 1e5) / 1e5);
  }
}

nlohmann::json numbers_of(const std::vector<Overlay::Round>& rounds) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& [centre, radius, end] : rounds) {
    push_numbers(list, centre);
    list.push_back(radius);
    push_numbers(list, end);
  }
  return list;
}

template <std::size_t kCorners>
nlohmann::json numbers_of(const std::vector<std::array<Vec3d, kCorners>>& polygons) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& corners : polygons) {
    for (const Vec3d& corner : corners) {
      push_numbers(list, corner);
    }
  }
  return list;
}

}  // namespace

bool Overlays::shows_all_kept() const {
  const auto kept = [&](std::string_view kind) {
    return std::count_if(all.begin(), all.end(),
                         [&](const Overlay& one) { return one.is_kept && one.kind == kind; });
  };
  return kept("blast") <= 3 && kept("blade") <= 120 && kept("hit") <= 8;
}

void Overlays::add_to(Bounds3d& focus) const {
  if (!shows_all_kept()) {
    return;
  }
  for (const Overlay& overlay : all) {
    if (overlay.is_kept) {
      for (const Overlay::Round& ball : overlay.balls) {
        focus.add(ball.centre, 0.9 * ball.radius);  // The focus's margin holds the rest.
      }
    }
    if (overlay.kind == "unreached") {
      focus.add(overlay.label_at);
    }
    for (const Overlay::Round& rod : overlay.rods) {
      focus.add(rod.end);
    }
  }
}

Overlays trace_overlays(const Scenario& scenario, Tick last_tick) {
  Overlays overlays{{}, to_vec3d(perpendicular_to(scenario.up, {.z = Unit::one()}) * kOne)};
  if (!has_overlays(scenario)) {
    return overlays;
  }
  Simulation simulation(scenario);
  simulation.record_debug_shapes();
  OverlayBuilder builder(scenario, overlays.all);
  for (simulation.skip_idle_ticks();
       simulation.status() == Status::kRunning && simulation.next_tick() <= last_tick;
       simulation.skip_idle_ticks()) {
    const TickReport report = simulation.step();
    builder.add_tick(report, simulation.debug_shapes());
    if (overlays.all.size() > kMaxOverlays) {
      overlays.all.resize(kMaxOverlays);
      overlays.cut_off_at = report.tick;
      break;
    }
  }
  return overlays;
}

nlohmann::json json_of_overlays(const Overlays& overlays) {
  using Json = nlohmann::json;
  Json list = Json::array();
  for (const Overlay& one : overlays.all) {
    Json label_at = Json::array();
    push_numbers(label_at, one.label_at);
    list.push_back({{"kind", one.kind},
                    {"from", one.from},
                    {"until", one.until},
                    {"projectile", one.projectile},
                    {"isKept", one.is_kept},
                    {"isFaint", one.is_faint},
                    {"follows", one.follows_projectile},
                    {"body", one.body ? Json(static_cast<std::size_t>(*one.body)) : Json()},
                    {"balls", numbers_of(one.balls)},
                    {"rings", numbers_of(one.rings)},
                    {"rods", numbers_of(one.rods)},
                    {"lines", numbers_of(one.lines)},
                    {"triangles", numbers_of(one.triangles)},
                    {"label", one.label},
                    {"labelAt", std::move(label_at)},
                    {"countsDownTo", one.counts_down_to ? Json(*one.counts_down_to) : Json()}});
  }
  Json forward = Json::array();
  push_numbers(forward, overlays.forward);
  return {{"all", std::move(list)},
          {"forward", std::move(forward)},
          {"showsAllKept", overlays.shows_all_kept()}};
}

}  // namespace projsim
