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
#include "cli/view/framing.h"
#include "cli/view/old_bodies.h"
#include "cli/view/paths.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/sinks.h"
#include "io/log/values.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxEventsListed = 300'000;

/// The events of one projectile, or one subject's events that have no projectile.
struct ShotEvents {
  std::vector<const LoggedEvent*> now;
  std::vector<const LoggedEvent*> old;  ///< Empty unless the shot differs.
  bool differs = false;
  bool is_projectile = false;
  std::tuple<bool, bool, Hash> rank;  ///< The lowest is shown first.
  bool has_path = false;              ///< Whether the page has room for the projectile's path.
};

/// Returns the counterpart of each of `events` among `others`, or null. Equal events are paired
/// first, and then events of the same name in order, so an added event shifts no later pair.
std::vector<const LoggedEvent*> counterparts_of(Shot events, Shot others) {
  std::vector<const LoggedEvent*> found(events.size());
  std::vector<const LoggedEvent*> left(others.begin(), others.end());
  const auto pair_by = [&](const auto& key_of) {
    std::multimap<decltype(key_of(LoggedEvent{})), std::size_t> open;
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (left[i] != nullptr) {
        open.emplace(key_of(*left[i]), i);
      }
    }
    for (std::size_t i = 0; i < events.size() && !open.empty(); ++i) {
      const auto key = key_of(*events[i]);
      const auto match = open.lower_bound(key);
      if (found[i] == nullptr && match != open.end() && match->first == key) {
        found[i] = std::exchange(left[match->second], nullptr);
        open.erase(match);
      }
    }
  };
  pair_by(
      [](const LoggedEvent& one) { return std::tuple(one.tick, one.time, one.name, one.details); });
  pair_by([](const LoggedEvent& one) { return one.name; });
  return found;
}

/// Lists the fields in which `event` differs from its counterpart. A row does not usually show the
/// exact time, so the time is added to the details if nothing else would tell the two apart.
void note_changes(DrawnEvent& drawn, const LoggedEvent& event, const LoggedEvent& other) {
  for (const RowDifference& change : compare_events(&event, &other, {}).fields) {
    drawn.changed_fields.push_back({change.field, std::string(other.field(change.field))});
  }
  if (event.time != other.time && event.tick == other.tick && event.details == other.details) {
    drawn.details = "time=" + to_string(event.time) + ' ' + drawn.details;
    drawn.changed_fields = {{"time", to_string(other.time)}};
  }
}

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

/// Runs a scenario, and returns its full log. `expectations` may be null.
Log log_of_run(const LoadedScenario& loaded, Picture& picture, ExpectationCheck* expectations) {
  Output output;
  TextLogWriter writer(output, loaded.fingerprints);
  Simulation simulation(loaded.scenario);
  while (keep_running(simulation, picture)) {
    const TickReport report = simulation.step();
    writer.on_tick(report, simulation);
    require_within(Limit::kLogSize, output.buffer().size(), "the size of its log", picture.name);
    if (expectations != nullptr) {
      expectations->on_tick(report, simulation);
    }
  }
  writer.on_end(simulation);
  if (expectations != nullptr) {
    expectations->on_end(simulation);
  }
  return read_log(std::move(output.buffer()), picture.name);
}

/// The old scenario, which has been run again and has given the old log's digest.
struct Rerun {
  explicit Rerun(Picture start) : picture(std::move(start)) {}

  Picture picture;
  Log log;
  ShotLookup lookup{picture.scenario};
  TraceOptions options;
};

class PictureBuilder {
 public:
  /// Runs the scenario for its log.
  PictureBuilder(const LoadedScenario& loaded, const std::string& name)
      : picture_{name, loaded.scenario},
        tick_rate_(to_double(loaded.scenario.tick_rate)),
        is_left_handed_(loaded.is_left_handed) {
    ExpectationCheck expectations(loaded);
    log_ = log_of_run(loaded, picture_, &expectations);
    picture_.digest = log_.digest;
    picture_.event_count = log_.events.size();
    failures_ = lines_of(describe_failures(expectations.failures()), Tone::kBad);
  }

  void compare_with(const OldRun& old) {
    Difference difference = compare_logs(old.log, log_);
    const bool is_same = difference.kind == Difference::Kind::kNone;
    if (is_same && old.only_if_it_differs) {
      return;
    }
    const std::string obstacle = is_same ? "" : run_again(old);
    const Log& old_log = rerun_ && difference.from_summary ? rerun_->log : old.log;
    if (&old_log != &old.log) {
      difference = compare_logs(old_log, log_);
    }
    picture_.old_name = old.name;
    append(picture_.report,
           is_same ? Lines{{"this run is the same as the " + old.name + " one", Tone::kGood}}
                   : narrate(difference, {old.name, "now"}));
    old_ = difference.from_summary ? nullptr : &old_log;
    if (difference.first) {
      first_ = &difference.first->earlier();
      picture_.first_difference = {exact_tick_of(*first_, tick_rate_), first_->tick};
    } else if (difference.state) {
      picture_.first_difference = {static_cast<double>(difference.state->first.count),
                                   difference.state->first};
    }
    if (!obstacle.empty()) {
      const char* result = difference.from_summary
                               ? "is not drawn, because its log is only a summary and"
                               : "has paths that are estimated from its events, because";
      picture_.notices.push_back(fmt::format("The {} run {} {}.", old.name, result, obstacle));
    }
  }

  Picture finish() && {
    append(picture_.report, failures_);
    for (const ShotEvents& shot : select_shots()) {
      add_shot(shot);
    }
    const std::size_t logged_paths = picture_.paths.size();
    trace_run(picture_, log_, options_);
    picture_.projectile_count += picture_.paths.size() - logged_paths;
    const Tick last_shared_tick = trace_rerun();
    finish_curves();
    place_events();
    picture_.focus = focus_of(picture_, rerun_ ? &rerun_->picture : nullptr);
    add_overlays();
    picture_.side_view = side_view_of(picture_.focus, picture_.scenario.up);
    if (is_left_handed_) {
      picture_.side_view.back = -picture_.side_view.back;
    }
    if (rerun_) {
      picture_.old_bodies = changed_bodies(std::move(rerun_->picture), picture_, last_shared_tick);
    }
    crop_meshes(picture_);
    return std::move(picture_);
  }

 private:
  void add_overlays() {
    picture_.overlays = trace_overlays(picture_.scenario, picture_.last_tick);
    picture_.overlays.add_to(picture_.focus);
    if (const std::optional<Tick> tick = picture_.overlays.cut_off_at) {
      picture_.notices.push_back(fmt::format(
          "There are too many blasts, clouds, fuses and blades to draw. They stop at tick {}.",
          tick->count));
    }
  }

  /// Runs the old scenario, and keeps the run if it is the one that `old` logged. Returns why the
  /// run cannot be used, or an empty string if it can.
  std::string run_again(const OldRun& old) {
    const std::optional<OldScenario> found = old.find_scenario();
    if (!found) {
      return "its scenario was not found in git";
    }
    if (found->loaded.scenario.tick_rate != picture_.scenario.tick_rate) {
      return "its tick rate differs";
    }
    auto rerun = std::make_unique<Rerun>(Picture{picture_.name, found->loaded.scenario});
    try {
      rerun->log = log_of_run(found->loaded, rerun->picture, nullptr);
    } catch (const FileError&) {
      return found->source + " fails to run";
    }
    if (rerun->log.digest != old.log.digest) {
      return found->source + " gives another result with this version of projsim";
    }
    rerun_ = std::move(rerun);
    picture_.old_source = found->source;
    return "";
  }

  /// Fills in the true paths of the old run, if it was run again. Returns the last tick that both
  /// runs have.
  Tick trace_rerun() {
    if (!rerun_) {
      return picture_.last_tick;
    }
    Picture& old = rerun_->picture;
    old.paths = std::move(picture_.paths);  // The old paths have their places among the new.
    rerun_->options.tolerance = options_.tolerance;
    trace_run(old, rerun_->log, rerun_->options);
    picture_.paths = std::exchange(old.paths, {});
    for (DrawnBody& motion : old.bodies) {
      motion.positions.thin();
      motion.angles.thin();
    }
    const Tick shared = std::min(picture_.last_tick, old.last_tick);
    picture_.last_tick = std::max(picture_.last_tick, old.last_tick);
    return shared;
  }

  ShotLookup& lookup_for(DiffMark diff) {
    return diff == DiffMark::kOld && rerun_ ? rerun_->lookup : lookup_;
  }

  /// Returns as many shots as a page can list, marks those that it can also draw, and sets the
  /// options for tracing them.
  std::vector<ShotEvents> select_shots() {
    std::vector<ShotEvents> listed;
    std::size_t paths = 0;
    std::size_t new_paths = 0;
    std::size_t new_events = 0;
    std::size_t old_events = 0;
    bool draws_all = true;
    bool lists_all = true;
    for (ShotEvents& shot : rank_shots(log_, old_, first_)) {
      const bool is_new_projectile = shot.is_projectile && !shot.now.empty();
      const bool is_listed = new_events + old_events < kMaxEventsListed;
      shot.has_path = is_listed && shot.is_projectile && paths < kMaxProjectilesShown;
      picture_.projectile_count += is_new_projectile ? 1 : 0;
      paths += shot.has_path ? 1 : 0;
      new_paths += shot.has_path && is_new_projectile ? 1 : 0;
      draws_all = draws_all && shot.has_path == shot.is_projectile;
      lists_all = lists_all && is_listed;
      if (is_listed) {
        new_events += shot.now.size();
        old_events += shot.old.size();
        listed.push_back(std::move(shot));
      }
    }
    constexpr std::size_t kMaxFinePaths = 1000;
    options_ = {.adds_unlogged = draws_all,
                .tolerance = paths <= kMaxFinePaths ? kFinestTolerance : kCoarseTolerance};
    const char* order = old_ != nullptr ? ", starting with the shots that changed" : "";
    if (!draws_all) {
      picture_.notices.push_back(fmt::format("Paths are drawn for {} of {} projectiles{}.{}",
                                             new_paths, picture_.projectile_count, order,
                                             lists_all ? " No event is left out." : ""));
    }
    if (!lists_all) {
      picture_.notices.push_back(
          fmt::format("Only {} of {} events fit here{}. To get them all, use projsim run.",
                      new_events, log_.events.size(), order));
    }
    return listed;
  }

  void add_shot(const ShotEvents& shot) {
    const DiffMark mark = shot.differs ? DiffMark::kChanged : DiffMark::kSame;
    const auto now = shot.has_path ? add_path(shot.now, mark) : std::nullopt;
    const auto old = shot.has_path ? add_path(shot.old, DiffMark::kOld) : std::nullopt;
    add_events(shot.now, shot.old, mark, now);
    add_events(shot.old, shot.now, DiffMark::kOld, old);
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

  /// Adds the path of a projectile in one run, and returns its index. A run that lacks the
  /// projectile has no `events`, and gets no path.
  std::optional<std::size_t> add_path(Shot events, DiffMark diff) {
    if (events.empty()) {
      return std::nullopt;
    }
    const LoggedEvent& start = *events.front();
    const std::size_t index = picture_.paths.size();
    const bool is_old = diff == DiffMark::kOld;
    const bool is_estimated = is_old && !rerun_;
    picture_.paths.push_back(
        {unquoted(start.projectile),
         is_estimated ? estimate_path(events, tick_rate_) : Curve(tick_rate_, options_.tolerance),
         unquoted(start.field("type")), diff});
    DrawnPath& path = picture_.paths.back();
    path.rewind = to_double(lookup_for(diff).rewind_of(path.id)) * tick_rate_;
    if (!is_estimated) {
      (is_old ? rerun_->options : options_).chosen.emplace(start.projectile, index);
    }
    return index;
  }

  /// Adds one run's `events` for a shot, given the `others` that the other run has for it. An event
  /// that both runs share is added only once.
  void add_events(Shot events, Shot others, DiffMark diff, std::optional<std::size_t> path) {
    const std::vector<const LoggedEvent*> counterparts = counterparts_of(events, others);
    for (std::size_t i = 0; i < events.size(); ++i) {
      const LoggedEvent& event = *events[i];
      DrawnEvent drawn{event.tick,
                       exact_tick_of(event, tick_rate_),
                       std::string(event.name),
                       std::string(event.details),
                       path,
                       vector_field(event, "position")};
      drawn.projectile = unquoted(event.projectile);
      if (counterparts[i] != nullptr) {
        note_changes(drawn, event, *counterparts[i]);
      }
      const bool is_shared = counterparts[i] != nullptr && drawn.changed_fields.empty();
      drawn.diff = is_shared ? DiffMark::kSame : diff;
      if (path && waypoint_of(event)) {
        last_waypoints_[*path] = &event;
      }
      if (!is_shared || diff != DiffMark::kOld) {
        pending_events_.emplace_back(&event, std::move(drawn));
      }
    }
  }

  /// Extends the rays, and thins the curves until the page is small enough to open.
  void finish_curves() {
    constexpr std::size_t kMaxKeys = 400'000;
    std::vector<Curve*> curves;
    for (DrawnPath& path : picture_.paths) {
      path.curve.thin();
      if (const ProjectileType* type = lookup_for(path.diff).types[path.type]) {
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
    const Picture& old = rerun_ ? rerun_->picture : picture_;
    BodyNames bodies(picture_.scenario);
    BodyNames old_bodies(old.scenario);
    for (auto& [event, drawn] : pending_events_) {
      const bool is_old = drawn.diff == DiffMark::kOld;
      const std::string target_name = unquoted(event->field("target"));
      const std::optional<BodyId> target = (is_old ? old_bodies : bodies).find(target_name);
      drawn.touched = drawn.position ? bodies.find(target_name) : std::nullopt;
      const LoggedEvent* log_start = (is_old ? *old_ : log_).events.data();
      if (event->name == "kill" && event != log_start && (event - 1)->name == "hit") {
        drawn.position = vector_field(*(event - 1), "position");
      }
      const Launcher* launcher =
          lookup_for(drawn.diff).launchers[unquoted(event->field("launcher"))];
      const std::optional<BodyId> body = target || launcher == nullptr ? target : launcher->owner;
      const std::vector<DrawnBody>& motions = (is_old ? old : picture_).bodies;
      const Curve* curve = body         ? &motions[static_cast<std::size_t>(*body)].positions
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
  std::unique_ptr<Rerun> rerun_;        ///< Null if the old paths can only be estimated.
  const LoggedEvent* first_ = nullptr;  ///< The first event that differs.
  TraceOptions options_;
  std::map<std::size_t, const LoggedEvent*> last_waypoints_;  ///< The last waypoint of each path.
  std::vector<std::pair<const LoggedEvent*, DrawnEvent>> pending_events_;  ///< Not yet placed.
};

}  // namespace

Picture take_picture(const LoadedScenario& loaded, const std::string& name,
                     const std::optional<OldRun>& old) {
  PictureBuilder builder(loaded, name);
  if (old) {
    builder.compare_with(*old);
  }
  return std::move(builder).finish();
}

}  // namespace projsim
