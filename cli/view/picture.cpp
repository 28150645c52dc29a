#include "cli/view/picture.h"

#include <fmt/format.h>
#include <projsim/digest.h>
#include <projsim/queries.h>
#include <projsim/schedule.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <tuple>

#include "cli/diff/log_report.h"
#include "cli/diff/shots.h"
#include "cli/expectations.h"
#include "cli/play.h"
#include "cli/view/cropping.h"
#include "cli/view/paths.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/sinks.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxEventsShown = 100'000;

/// The events of one projectile, or one subject's events that have no projectile.
struct ShotEvents {
  std::vector<const LoggedEvent*> now;
  std::vector<const LoggedEvent*> old;  ///< Empty unless the shot differs.
  bool differs = false;
  bool is_projectile = false;
  std::tuple<bool, bool, Hash> rank;  ///< The lowest is shown first.
};

bool have_same_events(Shot old, Shot now) {
  return std::equal(old.begin(), old.end(), now.begin(), now.end(),
                    [](const LoggedEvent* a, const LoggedEvent* b) {
                      return compare_events(a, b, {}).kind == EventChange::Kind::kNone;
                    });
}

/// Returns the shots in order of interest: the one that has the event `first`, then those that
/// differ from `old`, and then the others by the hash of their ids. Either pointer may be null.
std::vector<ShotEvents> rank_shots(const Log& now, const Log* old, const LoggedEvent* first) {
  std::vector<ShotEvents> shots;
  const Log nothing;
  pair_shots(old != nullptr ? *old : nothing, now, [&](Shot before, Shot after) {
    const LoggedEvent& start = *(after.empty() ? before : after).front();
    const bool differs = old != nullptr && !have_same_events(before, after);
    const auto has_first = [&](Shot shot) {
      return std::find(shot.begin(), shot.end(), first) != shot.end();
    };
    const std::string_view label = start.projectile.empty() ? start.details : start.projectile;
    shots.push_back({{after.begin(), after.end()},
                     {before.begin(), differs ? before.end() : before.begin()},
                     differs,
                     !start.projectile.empty(),
                     {!has_first(before) && !has_first(after), !differs,
                      hash_bytes(std::as_bytes(std::span(label)))}});
  });
  std::stable_sort(shots.begin(), shots.end(),
                   [](const ShotEvents& a, const ShotEvents& b) { return a.rank < b.rank; });
  return shots;
}

/// Looks up what a scenario says about a shot, and a log does not.
struct ShotLookup {
  // A name that the scenario does not have maps to null.
  std::map<std::string, const ProjectileType*> types;
  std::map<std::string, const Launcher*> launchers;
  /// The fire commands that set their own rewind, by launcher and tick, or tick -1 if they repeat.
  std::multimap<std::pair<std::string, Tick>, const Command*> rewinds;

  explicit ShotLookup(const Scenario& scenario) {
    for (const ProjectileType& type : scenario.projectile_types) {
      types.emplace(type.name, &type);
    }
    for (const Launcher& launcher : scenario.launchers) {
      launchers.emplace(launcher.name, &launcher);
    }
    for (const Command& command : scenario.timeline) {
      if (const auto* fire = std::get_if<FireCommand>(&command.action);
          fire != nullptr && fire->rewind != scenario[fire->launcher].rewind) {
        const Tick tick = command.times > 1 ? Tick{-1} : command.tick;
        rewinds.insert({{scenario[fire->launcher].name, tick}, &command});
      }
    }
  }

  /// Returns how many seconds the projectile with this id rewinds.
  Fixed rewind_of(const std::string& id) {
    const std::string name = id.substr(0, id.rfind('@'));
    Tick fired;
    std::from_chars(id.data() + std::min(name.size() + 1, id.size()), id.data() + id.size(),
                    fired.count);
    for (const Tick key : {fired, Tick{-1}}) {
      for (auto [entry, end] = rewinds.equal_range({name, key}); entry != end; ++entry) {
        if (runs_at(*entry->second, fired)) {
          return std::get<FireCommand>(entry->second->action).rewind;
        }
      }
    }
    return launchers[name] != nullptr ? launchers[name]->rewind : Fixed{};
  }
};

void add_body(Bounds3d& focus, const Picture& picture, BodyId body, double tick) {
  double reach = 0;
  for (const Part& part : picture.scenario[body].parts) {
    reach = std::max(reach, to_double(length(part.position)) +
                                to_double(display_shape(part.shape).framing_radius));
  }
  focus.add(picture.bodies[static_cast<std::size_t>(body)].positions.at(tick).position, reach);
}

/// Returns the region of the action: the actors, and each path as far as its last contact. A miss
/// may fly far, so it counts only if every shot misses. The region is never empty or flat.
Bounds3d focus_of(const Picture& picture) {
  Bounds3d focus;
  std::vector<double> until(picture.paths.size(), -1);
  bool any_contact = false;
  for (const DrawnEvent& event : picture.events) {
    if (event.path && (event.touched || event.name == "fire")) {
      until[*event.path] = event.when;
      any_contact = any_contact || event.touched;
    }
    if (event.touched && picture.scenario[*event.touched].actor) {
      add_body(focus, picture, *event.touched, event.when);
    }
  }
  for (std::size_t i = 0; i < until.size(); ++i) {
    for (const CurveKey& key : picture.paths[i].curve.polyline()) {
      if (!any_contact || (key.tick <= until[i] && !key.is_open_end)) {
        focus.add(key.position);
      }
    }
  }
  const bool frames_every_body = picture.paths.empty();
  for (std::size_t i = 0; i < picture.bodies.size(); ++i) {
    if (frames_every_body || picture.scenario.bodies[i].actor) {
      add_body(focus, picture, static_cast<BodyId>(i), 0);
    }
  }
  const Vec3d size = focus.is_empty() ? Vec3d{} : focus.size();
  const double widest = std::max({size.x, size.y, size.z});
  focus.add(focus.is_empty() ? Vec3d{} : focus.centre(), widest > 0 ? widest / 16 : 2);
  return focus;
}

/// Returns a level view in which the longest horizontal side of `focus` runs to the right.
ViewAxes side_view_of(const Bounds3d& focus, const Direction& up) {
  const auto horizontal_size = [&](Axis axis) {
    return focus.size()[axis] * (1 - std::abs(to_double(kOne * up[axis])));
  };
  Direction ahead;
  ahead[std::max({Axis::kZ, Axis::kY, Axis::kX}, [&](Axis a, Axis b) {
    return horizontal_size(a) < horizontal_size(b);
  })] = Unit::one();
  const Direction right = perpendicular_to(up, ahead);
  return {to_vec3d(right * kOne), to_vec3d(up * kOne), to_vec3d(cross(right, up) * kOne)};
}

/// A tolerance for paths that is finer than the page can show.
constexpr double kFinestTolerance = 0.00002;
constexpr double kCoarseTolerance = 0.001;  ///< The tolerance when there are many paths or keys.

/// Like `has_next_tick`, but an endless run adds a notice and does not throw, so it can be drawn.
bool keep_running(Simulation& simulation, Picture& picture) {
  try {
    return has_next_tick(simulation, picture.name);
  } catch (const FileError&) {
    if (simulation.status() != Status::kRunaway && simulation.status() != Status::kOverran) {
      throw;
    }
    picture.notices.push_back("The run was stopped: " + printable(simulation.unfinished()) + '.');
    return false;
  }
}

class PictureBuilder {
 public:
  /// Runs the scenario for its log.
  PictureBuilder(const LoadedScenario& loaded, const std::string& name)
      : picture_{name, loaded.scenario},
        tick_rate_(to_double(loaded.scenario.tick_rate)),
        is_left_handed_(loaded.is_left_handed) {
    Output output;
    TextLogWriter writer(output, loaded.fingerprints);
    ExpectationCheck expectations(loaded);
    Simulation simulation(loaded.scenario);
    while (keep_running(simulation, picture_)) {
      const TickReport report = simulation.step();
      writer.on_tick(report, simulation);
      require_within(Limit::kLogSize, output.buffer().size(), "the size of its log", name);
      expectations.on_tick(report, simulation);
    }
    writer.on_end(simulation);
    expectations.on_end(simulation);
    picture_.digest = simulation.digest();
    failures_ = lines_of(describe_failures(expectations.failures()), Tone::kBad);
    log_ = read_log(std::move(output.buffer()), name);
  }

  void compare_with(const OldRun& old) {
    const Difference difference = compare_logs(old.log, log_);
    const bool is_same = difference.kind == Difference::Kind::kNone;
    if (is_same && old.only_if_it_differs) {
      return;
    }
    picture_.old_name = old.name;
    append(picture_.report,
           is_same ? Lines{{"this run is the same as the " + old.name + " one", Tone::kGood}}
                   : narrate(difference, {old.name, "now"}));
    old_ = difference.from_summary ? nullptr : &old.log;
    if (difference.first) {
      first_ = &difference.first->earlier();
      picture_.first_difference = {exact_tick_of(*first_, tick_rate_), first_->tick};
    } else if (difference.state) {
      picture_.first_difference = {static_cast<double>(difference.state->first.count),
                                   difference.state->first};
    }
    if (difference.from_summary && !is_same) {
      picture_.notices.emplace_back("The golden is a summary, so it has no paths to show.");
    }
  }

  Picture finish() && {
    append(picture_.report, failures_);
    for (const ShotEvents& shot : select_shots()) {
      add_shot(shot);
    }
    trace_run(picture_, log_, options_);
    finish_curves();
    place_events();
    picture_.focus = focus_of(picture_);
    picture_.side_view = side_view_of(picture_.focus, picture_.scenario.up);
    if (is_left_handed_) {
      picture_.side_view.back = -picture_.side_view.back;
    }
    crop_meshes(picture_);
    return std::move(picture_);
  }

 private:
  /// Returns as many shots as a page can hold, and sets the options for tracing them.
  std::vector<ShotEvents> select_shots() {
    std::vector<ShotEvents> shown;
    std::size_t projectiles = 0;
    std::size_t projectiles_shown = 0;
    std::size_t new_events = 0;
    std::size_t old_events = 0;
    for (ShotEvents& shot : rank_shots(log_, old_, first_)) {
      projectiles += shot.is_projectile ? 1 : 0;
      if (new_events + old_events < kMaxEventsShown &&
          (!shot.is_projectile || projectiles_shown < kMaxProjectilesShown)) {
        new_events += shot.now.size();
        old_events += shot.old.size();
        projectiles_shown += shot.is_projectile ? 1 : 0;
        shown.push_back(std::move(shot));
      }
    }
    constexpr std::size_t kMaxFinePaths = 1000;
    options_ = {
        .adds_unlogged = new_events == log_.events.size(),
        .tolerance = projectiles_shown <= kMaxFinePaths ? kFinestTolerance : kCoarseTolerance};
    if (!options_.adds_unlogged) {
      picture_.notices.push_back(
          fmt::format("Thinned out: {} of {} projectiles and {} of {} events are shown{}.",
                      projectiles_shown, projectiles, new_events, log_.events.size(),
                      old_ != nullptr ? ", those that changed first" : ""));
    }
    return shown;
  }

  void add_shot(const ShotEvents& shot) {
    const std::optional<std::size_t> now =
        add_side(shot.now, shot.old, shot.differs ? DiffMark::kChanged : DiffMark::kSame);
    const std::optional<std::size_t> old = add_side(shot.old, shot.now, DiffMark::kOld);
    if (now && old) {
      picture_.paths[*now].counterpart = old;
      picture_.paths[*old].counterpart = now;
    }
    for (const auto* events : {&shot.now, &shot.old}) {
      if (std::find(events->begin(), events->end(), first_) != events->end()) {
        picture_.first_difference->path = now ? now : old;
      }
    }
  }

  /// Adds one run's `events` for a shot, given the `others` that the other run has for it. Returns
  /// the index of the shot's path, if it has one.
  std::optional<std::size_t> add_side(const std::vector<const LoggedEvent*>& events,
                                      const std::vector<const LoggedEvent*>& others,
                                      DiffMark diff) {
    std::optional<std::size_t> path_index;
    if (!events.empty() && !events.front()->projectile.empty()) {
      const LoggedEvent& start = *events.front();
      const bool is_old = diff == DiffMark::kOld;
      path_index = picture_.paths.size();
      picture_.paths.push_back(
          {unquoted(start.projectile),
           is_old ? estimate_path(events, tick_rate_) : Curve(tick_rate_, options_.tolerance),
           unquoted(start.field("type")), diff});
      picture_.paths.back().rewind =
          to_double(lookup_.rewind_of(picture_.paths.back().id)) * tick_rate_;
      if (!is_old) {
        options_.chosen.emplace(start.projectile, *path_index);
      }
    }
    for (std::size_t i = 0; i < events.size(); ++i) {
      const LoggedEvent& event = *events[i];
      const bool has_counterpart = i < others.size() && others[i]->name == event.name;
      const std::vector<RowDifference> changes = has_counterpart
                                                     ? compare_events(&event, others[i], {}).fields
                                                     : std::vector<RowDifference>();
      const bool is_shared = diff == DiffMark::kSame || (has_counterpart && changes.empty());
      DrawnEvent drawn{event.tick,
                       exact_tick_of(event, tick_rate_),
                       std::string(event.name),
                       std::string(event.details),
                       path_index,
                       vector_field(event, "position"),
                       is_shared ? DiffMark::kSame : diff};
      for (const RowDifference& field : changes) {
        drawn.changed_fields.push_back(field.field);
      }
      if (path_index && waypoint_of(event)) {
        last_waypoints_[*path_index] = &event;
      }
      if (!is_shared || diff != DiffMark::kOld) {
        pending_events_.emplace_back(&event, std::move(drawn));
      }
    }
    return path_index;
  }

  /// Extends the rays, and thins the curves until the page is small enough to open.
  void finish_curves() {
    constexpr std::size_t kMaxKeys = 400'000;
    std::vector<Curve*> curves;
    for (DrawnPath& path : picture_.paths) {
      path.curve.thin();
      if (const ProjectileType* type = lookup_.types[path.type]) {
        path.radius = type->radius;
        if (const LoggedEvent* last = last_waypoints_[curves.size()]) {
          extend_ray(path.curve, *type, *last);
        }
      }
      curves.push_back(&path.curve);
    }
    for (DrawnBody& motion : picture_.bodies) {
      motion.positions.thin();
      motion.angles.thin();
      curves.insert(curves.end(), {&motion.positions, &motion.angles});
    }
    const auto count = [&] {
      std::size_t keys = 0;
      for (const Curve* curve : curves) {
        keys += curve->keys().size();
      }
      return keys;
    };
    double tolerance = options_.tolerance;
    while (count() > kMaxKeys && tolerance < 1) {
      tolerance = tolerance == kFinestTolerance ? kCoarseTolerance : tolerance * 10;
      for (Curve* curve : curves) {
        curve->thin_again(tolerance);
      }
    }
    if (tolerance > kFinestTolerance) {
      picture_.notices.push_back(fmt::format("Paths are drawn to within about {:g}.", tolerance));
    }
  }

  /// Sorts the events and gives each a position. An event that has none is drawn at its target, its
  /// projectile or its launcher, except that a kill is drawn at the hit that caused it.
  void place_events() {
    std::sort(pending_events_.begin(), pending_events_.end(), [](const auto& a, const auto& b) {
      const auto rank = [](const auto& entry) {
        return std::tuple(entry.second.tick, entry.second.when, entry.second.diff == DiffMark::kOld,
                          entry.first);
      };
      return rank(a) < rank(b);
    });
    BodyNames bodies(picture_.scenario);
    for (auto& [event, drawn] : pending_events_) {
      const std::optional<BodyId> target = bodies.find(unquoted(event->field("target")));
      drawn.touched = drawn.position ? target : std::nullopt;
      const LoggedEvent* log_start = (drawn.diff == DiffMark::kOld ? *old_ : log_).events.data();
      if (event->name == "kill" && event != log_start && (event - 1)->name == "hit") {
        drawn.position = vector_field(*(event - 1), "position");
      }
      const Launcher* launcher = lookup_.launchers[unquoted(event->field("launcher"))];
      const std::optional<BodyId> body = target || launcher == nullptr ? target : launcher->owner;
      const Curve* curve = body ? &picture_.bodies[static_cast<std::size_t>(*body)].positions
                           : drawn.path ? &picture_.paths[*drawn.path].curve
                                        : nullptr;
      if (!drawn.position && curve != nullptr && !curve->keys().empty()) {
        drawn.position = curve->at(drawn.when).position;
      } else if (!drawn.position && launcher != nullptr) {
        drawn.position = to_vec3d(launcher->position);
      }
      picture_.last_tick = std::max(picture_.last_tick, drawn.tick);
      picture_.events.push_back(std::move(drawn));
    }
  }

  Picture picture_;
  ShotLookup lookup_{picture_.scenario};
  double tick_rate_;
  bool is_left_handed_;
  Log log_;
  Lines failures_;  ///< The expectations that failed.
  const Log* old_ = nullptr;
  const LoggedEvent* first_ = nullptr;  ///< The first event that differs.
  TraceOptions options_;
  std::map<std::size_t, const LoggedEvent*> last_waypoints_;  ///< The last waypoint of each path.
  std::vector<std::pair<const LoggedEvent*, DrawnEvent>> pending_events_;  ///< Not yet placed.
};

}  // namespace

OldRun read_golden_run(const Path& file) {
  return {"golden", read_log(read_file(file), input_name(file))};
}

Picture take_picture(const LoadedScenario& loaded, const std::string& name,
                     const std::optional<OldRun>& old) {
  PictureBuilder builder(loaded, name);
  if (old) {
    builder.compare_with(*old);
  }
  return std::move(builder).finish();
}

}  // namespace projsim
