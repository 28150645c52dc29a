#include "cli/view/picture.h"

#include <fmt/format.h>
#include <projsim/queries.h>

#include <algorithm>

#include "cli/diff/narration.h"
#include "cli/expectations.h"
#include "cli/play.h"
#include "cli/view/choice.h"
#include "cli/view/focus.h"
#include "cli/view/shot_facts.h"
#include "cli/view/tracing.h"
#include "cli/view/waypoints.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/text_log.h"

namespace projsim {
namespace {

/// Finer than the page shows.
constexpr double kFinest = 0.00002;

/// As `goes_on`; but a run that the simulator has stopped is worth seeing, and so is no error.
bool has_more_to_draw(Simulation& simulation, Picture& picture) {
  try {
    return goes_on(simulation, picture.name);
  } catch (const FileError&) {
    if (simulation.status() != Status::kRunaway && simulation.status() != Status::kOverran) {
      throw;
    }
    picture.notices.push_back("The run was stopped: " + printable(simulation.unfinished()) + '.');
    return false;
  }
}

class Painting {
 public:
  Painting(const LoadedScenario& loaded, const std::string& name)
      : picture_{name, loaded.scenario}, tick_rate_(to_double(loaded.scenario.tick_rate)) {
    Output output;
    TextLogWriter writer(output, loaded.fingerprints);
    ExpectationCheck expectations(loaded);
    Simulation simulation(loaded.scenario);
    while (has_more_to_draw(simulation, picture_)) {
      const TickReport report = simulation.step();
      writer.on_tick(report, simulation);
      require_within(Limit::kLogSize, output.buffer().size(), "the size of its log", name);
      expectations.on_tick(report, simulation);
    }
    writer.on_end(simulation);
    expectations.on_end(simulation);
    picture_.digest = simulation.digest();
    unmet_ = lines_of(describe_failures(expectations.failures()), Tone::kBad);
    log_ = read_log(std::move(output.buffer()), name);
  }

  void hold_against(const OldRun& old) {
    const Difference difference = compare_logs(old.log, log_);
    const bool is_same = difference.kind == Difference::Kind::kNone;
    if (is_same && old.only_if_it_differs) {
      return;
    }
    picture_.old_name = old.name;
    append(picture_.story,
           is_same ? Lines{{"this run is the same as the " + old.name + " one", Tone::kGood}}
                   : narrate(difference, {old.name, "now"}));
    old_ = difference.from_summary ? nullptr : &old.log;
    if (difference.first) {
      first_ = &difference.first->earlier();
      picture_.parting = {moment_of(*first_, tick_rate_), first_->tick};
    } else if (difference.state) {
      picture_.parting = {static_cast<double>(difference.state->first.count),
                          difference.state->first};
    }
    if (difference.from_summary && !is_same) {
      picture_.notices.emplace_back("The golden is a summary, so it has no paths to show.");
    }
  }

  Picture finish() && {
    append(picture_.story, unmet_);
    const Choice choice = choose_shots(log_, old_, first_);
    const bool is_whole = choice.events_shown == log_.events.size();
    if (!is_whole) {
      picture_.notices.push_back(
          fmt::format("Thinned out: {} of {} projectiles and {} of {} events are shown{}.",
                      choice.projectiles_shown, choice.projectiles, choice.events_shown,
                      log_.events.size(), old_ != nullptr ? ", those that changed first" : ""));
    }
    constexpr std::size_t kFew = 1000;
    plan_ = {.takes_strangers = is_whole,
             .tolerance = choice.projectiles_shown <= kFew ? kFinest : 0.001};
    for (const ShownShot& shot : choice.shots) {
      add_shot(shot);
    }
    trace_run(picture_, log_, plan_);
    for (const auto& [event, happening] : listed_) {
      picture_.last_tick = std::max(picture_.last_tick, event->tick);
    }
    for (Flown& flown : picture_.flown) {
      const ProjectileType* type = facts_.type_named(flown.type);
      flown.radius = type != nullptr ? type->radius : Fixed{};
    }
    for (const auto& [flown, last] : last_waypoints_) {
      facts_.finish_ray(picture_.flown[flown], *last);
    }
    bound_the_keys();
    place_happenings();
    picture_.focus = focus_of(picture_);
    return std::move(picture_);
  }

 private:
  void add_shot(const ShownShot& shot) {
    const std::optional<std::size_t> now =
        add_side(shot.now, shot.old, shot.differs ? Likeness::kChanged : Likeness::kSame);
    const std::optional<std::size_t> old = add_side(shot.old, shot.now, Likeness::kOld);
    if (now && old) {
      picture_.flown[*now].twin = old;
      picture_.flown[*old].twin = now;
    }
    for (const auto* events : {&shot.now, &shot.old}) {
      if (std::find(events->begin(), events->end(), first_) != events->end()) {
        picture_.parting->flown = now ? now : old;
      }
    }
  }

  /// Returns the place of its path, if it has one.
  std::optional<std::size_t> add_side(const std::vector<const LoggedEvent*>& events,
                                      const std::vector<const LoggedEvent*>& others,
                                      Likeness likeness) {
    std::optional<std::size_t> place;
    if (!events.empty() && !events.front()->projectile.empty()) {
      const LoggedEvent& start = *events.front();
      const bool is_old = likeness == Likeness::kOld;
      place = picture_.flown.size();
      picture_.flown.push_back(
          {unquoted(start.projectile),
           is_old ? estimate_path(events, tick_rate_) : Curve(tick_rate_, plan_.tolerance),
           unquoted(start.field("type")), likeness});
      picture_.flown.back().rewind =
          to_double(facts_.rewind_of(picture_.flown.back().id)) * tick_rate_;
      if (!is_old) {
        plan_.chosen.emplace(start.projectile, *place);
      }
    }
    for (std::size_t i = 0; i < events.size(); ++i) {
      const LoggedEvent& event = *events[i];
      const bool has_twin = i < others.size() && others[i]->name == event.name;
      const std::vector<FieldChange> changes =
          has_twin ? compare_events(&event, others[i], {}).fields : std::vector<FieldChange>();
      const bool is_shared = likeness == Likeness::kSame || (has_twin && changes.empty());
      Happening happening{event.tick,
                          moment_of(event, tick_rate_),
                          std::string(event.name),
                          std::string(event.details),
                          place,
                          spot_in(event, "position"),
                          is_shared ? Likeness::kSame : likeness};
      for (const FieldChange& field : changes) {
        happening.changed_fields.push_back(field.name);
      }
      if (place && is_waypoint(event)) {
        last_waypoints_[*place] = &event;
      }
      if (!is_shared || likeness != Likeness::kOld) {
        listed_.emplace_back(&event, std::move(happening));
      }
    }
    return place;
  }

  /// So that a page stays small enough to open.
  void bound_the_keys() {
    constexpr std::size_t kMostKeys = 400'000;
    std::vector<Curve*> curves;
    curves.reserve(picture_.flown.size() + 2 * picture_.figures.size());
    for (Flown& flown : picture_.flown) {
      curves.push_back(&flown.curve);
    }
    for (Figure& figure : picture_.figures) {
      curves.insert(curves.end(), {&figure.positions, &figure.angles});
    }
    const auto count = [&] {
      std::size_t keys = 0;
      for (const Curve* curve : curves) {
        keys += curve->keys().size();
      }
      return keys;
    };
    double tolerance = plan_.tolerance;
    while (count() > kMostKeys && tolerance < 1) {
      tolerance = tolerance == kFinest ? 0.001 : tolerance * 10;
      for (Curve* curve : curves) {
        curve->thin_again(tolerance);
      }
    }
    if (tolerance > kFinest) {
      picture_.notices.push_back(fmt::format("Paths are drawn to within about {:g}.", tolerance));
    }
  }

  /// One that has no position is drawn at its target, its projectile, or its launcher; but a kill
  /// at the hit that made it.
  void place_happenings() {
    std::sort(listed_.begin(), listed_.end(), [](const auto& a, const auto& b) {
      const auto rank = [](const auto& entry) {
        return std::tuple(entry.second.tick, entry.second.when,
                          entry.second.likeness == Likeness::kOld, entry.first);
      };
      return rank(a) < rank(b);
    });
    BodyNames bodies(picture_.scenario);
    for (auto& [event, happening] : listed_) {
      const std::optional<BodyId> target = bodies.find(unquoted(event->field("target")));
      happening.met = happening.position ? target : std::nullopt;
      const LoggedEvent* log_start =
          (happening.likeness == Likeness::kOld ? *old_ : log_).events.data();
      if (event->name == "kill" && event != log_start && (event - 1)->name == "hit") {
        happening.position = spot_in(*(event - 1), "position");
      }
      const Launcher* launcher = facts_.launcher_named(unquoted(event->field("launcher")));
      const std::optional<BodyId> body = target || launcher == nullptr ? target : launcher->owner;
      const Curve* curve = body ? &picture_.figures[static_cast<std::size_t>(*body)].positions
                           : happening.flown ? &picture_.flown[*happening.flown].curve
                                             : nullptr;
      if (!happening.position && curve != nullptr && !curve->keys().empty()) {
        happening.position = curve->at(happening.when).position;
      } else if (!happening.position && launcher != nullptr) {
        happening.position = to_spot(launcher->position);
      }
      picture_.happenings.push_back(std::move(happening));
    }
  }

  Picture picture_;
  ShotFacts facts_{picture_.scenario};
  double tick_rate_;
  Log log_;
  Lines unmet_;
  const Log* old_ = nullptr;
  const LoggedEvent* first_ = nullptr;
  TracingPlan plan_;
  std::map<std::size_t, const LoggedEvent*> last_waypoints_;  ///< Of each path.
  std::vector<std::pair<const LoggedEvent*, Happening>> listed_;
};

}  // namespace

OldRun read_golden_run(const Path& file) {
  return {"golden", read_log(read_file(file), input_name(file))};
}

Picture take_picture(const LoadedScenario& loaded, const std::string& name,
                     const std::optional<OldRun>& old) {
  Painting painting(loaded, name);
  if (old) {
    painting.hold_against(*old);
  }
  return std::move(painting).finish();
}

}  // namespace projsim
