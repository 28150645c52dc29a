// `projsim compare`: compares the trace that a game's own engine wrote with the simulation.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/compare/sample_check.h"
#include "cli/console.h"
#include "cli/option_values.h"
#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

Lines describe_sample_failure(const SampleFailure& failure, const std::string& file,
                              double tick_rate) {
  const double tick = failure.sample->tick;
  const bool is_absent = !failure.absence.empty();
  const std::array notes{fmt::format("  at {}:{}", printable(file), failure.sample->line),
                         is_absent ? ": " + failure.absence : ""};
  return describe_difference(
      failure.row, {"trace", "simulated"},
      {"first out of tolerance", fmt::format("tick {:.9g} ({:.6g} s)", tick, tick / tick_rate),
       is_absent ? "" : fmt::format(" off by {:.4g}", failure.row.distance),
       [&](std::size_t side, const std::string& value) { return value + notes[side]; }});
}

Lines describe_event_failure(const EventFailure& failure, const std::string& file) {
  const auto side_text = [&](std::size_t side, const std::string& value) {
    const std::optional<ComparedEvent>& event = failure.events[side];
    if (!event) {
      return value;
    }
    return fmt::format("{}{}{}{} at tick {}{}", event->name,
                       event->target.empty() ? "" : ' ' + printable(event->target),
                       event->part.empty() ? "" : " (" + printable(event->part) + ')',
                       event->damage ? fmt::format(" for {:.9g}", *event->damage) : "",
                       event->tick.count,
                       side == 0 ? fmt::format("  at {}:{}", printable(file), event->line) : "");
  };
  RowDifference row = failure.row;
  row.entity = printable(row.entity);
  return describe_difference(
      row, {"trace", "simulated"},
      {"an event differs", fmt::format("tick {}", row.tick.count), "", side_text});
}

/// Lists the projectiles that failed first, and within each group those with the largest error.
Lines describe_worst_errors(std::vector<ProjectileFit> fits) {
  std::erase_if(fits, [](const ProjectileFit& fit) { return fit.traced->samples.empty(); });
  const auto rank = [](const ProjectileFit& fit) {
    return std::pair(fit.failures > 0,
                     fit.worst.empty() ? HUGE_VAL : fit.worst.at("position").size);
  };
  std::stable_sort(fits.begin(), fits.end(), [&](auto& a, auto& b) { return rank(a) > rank(b); });
  Lines lines{{"worst error of each projectile:"}};
  for (const ProjectileFit& fit : fits) {
    std::string errors;
    for (const auto& [field, worst] : fit.worst) {
      errors += fmt::format(" {} {:.4g} at tick {:.9g},", field, worst.size, worst.tick);
    }
    lines.push_back({fmt::format("  {}:{} {} of {} out", fit.name, errors, fit.failures,
                                 counted(fit.traced->samples.size(), "sample")),
                     fit.failures > 0 ? Tone::kBad : Tone::kPlain});
  }
  return lines;
}

class Compare : public Subcommand {
 public:
  About about() const override {
    return {"compare",
            "Compare a trace from your own engine with projsim's simulation of the same scenario",
            "projsim compare bow.txtpb engine.csv --tolerance 0.01\n"
            "projsim compare bow.txtpb unreal.csv --axes unreal --scale 0.01 --by-order \\\n"
            "  --columns time=Seconds,projectile=Actor,x=PosX,y=PosY,z=PosZ"};
  }

  void declare(Options& options) override {
    options.required({"SCENARIO", "The scenario that your engine ran"}, scenario_);
    options.required({"TRACE",
                      "Your engine's trace, in JSON lines or CSV: projectile positions, events "
                      "such as hit, or both"},
                     trace_);
    options.optional({"--tolerance",
                      "The largest error allowed in a position, in the scenario's units, or in "
                      "damage (default: 0.001)",
                      "D"},
                     tolerance_);
    options.optional(
        {"--velocity-tolerance",
         "The largest error allowed in a velocity (default: the value of --tolerance)", "D"},
        velocity_tolerance_);
    options.optional({"--columns",
                      "The trace's own column names for tick, time, projectile, x, vx, event and "
                      "so on, such as x=PosX",
                      "NAME=HEADER,..."},
                     columns_);
    options.optional(
        {"--ignore", "Ignore the entities or events that match PATTERN; * matches any text",
         "PATTERN"},
        ignored_);
    options.optional({"--axes",
                      "The trace's axes that match the scenario's X, Y and Z, such as x,z,-y; or "
                      "unity, unreal, godot or blender (default: x,y,z)",
                      "AXES"},
                     axes_);
    options.optional({"--scale",
                      "Multiply the trace's lengths by K, such as 0.01 to turn centimetres into "
                      "metres (default: 1)",
                      "K"},
                     scale_);
    options.flag(
        {"--by-order",
         "Match the trace's projectiles to the scenario's shots in firing order, instead of by id"},
        by_order_);
    options.flag(
        {"--partial", "Allow the trace to omit whole shots, or the start or end of a flight"},
        partial_);
    options.choice(
        {"--decimal", "The decimal mark of a CSV trace (default: detected from the numbers)"},
        decimal_, {"point", "comma"});
    printer_.declare(options);
  }

  ExitCode run() override {
    const double tolerance = amount_option("--tolerance", tolerance_);
    const double velocity_tolerance =
        velocity_tolerance_.empty() ? tolerance
                                    : amount_option("--velocity-tolerance", velocity_tolerance_);
    TraceFormat format = trace_format();
    LoadedScenario loaded = load_scenario(scenario_, {.with_fingerprints = false});
    print_problems(loaded.warnings);
    const double tick_rate = to_double(loaded.scenario.tick_rate);
    for (const Body& body : loaded.scenario.bodies) {
      format.bodies.insert(body.name);
    }
    const EngineTrace trace = read_engine_trace(trace_, format, tick_rate);
    const std::vector<TracedProjectile>& traced = trace.projectiles;

    const bool has_ids = traced.empty() || !traced.front().id.empty();
    TraceCheckOptions options{by_order_ || !has_ids, tolerance, velocity_tolerance};
    TraceCheck check = check_trace(loaded.scenario, input_name(scenario_), trace, options);
    if (traced.size() == 1 && check.shots.size() == 1 && check.fits[0].shot.empty()) {
      options.by_order = true;  // One projectile and one shot pair off, whatever their ids.
      check = check_trace(loaded.scenario, input_name(scenario_), trace, options);
    }
    const std::size_t shots = check.shots.size();
    if (!has_ids && shots > 1) {
      throw FileError(
          {.file = input_name(trace_),
           .message = fmt::format(
               "the trace has no column of projectile ids, but the scenario fires {} projectiles",
               shots),
           .hint = "name the column as in --columns projectile=Id"});
    }
    if (shots > 0 && !traced.empty() &&
        std::none_of(check.fits.begin(), check.fits.end(),
                     [](const ProjectileFit& fit) { return !fit.shot.empty(); })) {
      throw FileError({.file = input_name(trace_),
                       .message = fmt::format(
                           "no id in the trace, such as {}, matches the id of a shot, such as {}",
                           quote(traced.front().id), quote(check.shots.front())),
                       .hint = "give --by-order to match projectiles to shots in firing order"});
    }
    const bool samples_differ = trace.samples > 0 && report_samples(check, tick_rate);
    const bool events_differ = report_events(check.events, trace);
    return samples_differ || events_differ ? ExitCode::kDiffers : ExitCode::kOk;
  }

 private:
  TraceFormat trace_format() const {
    TraceFormat format;
    const double scale = amount_option("--scale", scale_);
    if (scale == 0) {
      throw std::runtime_error("--scale must be above 0");
    }
    format.set_axes(axes_, scale);
    format.ignored = ignored_;
    for (const std::string& option : columns_) {
      format.map_columns(option);
    }
    if (!decimal_.empty()) {
      format.decimal_mark = decimal_ == "point" ? '.' : ',';
    }
    return format;
  }

  /// This and `report_events` return whether the trace fails.
  bool report_samples(const TraceCheck& check, double tick_rate) const {
    constexpr std::size_t kMaxGapsListed = 10;
    std::optional<SampleFailure> first;
    std::size_t samples = 0;
    std::size_t failures = 0;
    for (const ProjectileFit& fit : check.fits) {
      samples += fit.traced->samples.size();
      failures += fit.failures;
      if (fit.first_failure && (!first || fit.first_failure->sample->tick < first->sample->tick)) {
        first = fit.first_failure;
      }
    }
    Lines lines = first ? describe_sample_failure(*first, input_name(trace_), tick_rate) : Lines();
    append(lines, describe_worst_errors(check.fits));
    for (std::size_t i = 0; i < std::min(check.missing.size(), kMaxGapsListed + 1); ++i) {
      const std::string rest = fmt::format("{} more", check.missing.size() - i);
      lines.push_back({"missing from the trace: " + (i < kMaxGapsListed ? check.missing[i] : rest),
                       partial_ ? Tone::kNotice : Tone::kBad});
    }
    if (check.too_brief > 0) {
      lines.push_back({fmt::format("not compared: {} that began and ended between two samples",
                                   counted(check.too_brief, "shot")),
                       Tone::kNotice});
    }
    const bool is_incomplete = !partial_ && !check.missing.empty();
    const bool differs = first || is_incomplete;
    lines.push_back(
        {fmt::format("{} of {} within {}{}", samples - failures, counted(samples, "sample"),
                     tolerance_,
                     is_incomplete ? ", but the trace is incomplete; --partial allows that" : ""),
         differs ? Tone::kBad : Tone::kGood});
    printer_.print(lines);
    return differs;
  }

  bool report_events(const EventCheck& check, const EngineTrace& trace) const {
    constexpr std::size_t kMaxListed = 3;
    Lines lines;
    std::size_t failures = 0;
    for (const EventFailure& failure : check.failures) {
      if ((failure.events[0] || !partial_) && failures++ < kMaxListed) {
        append(lines, describe_event_failure(failure, input_name(trace_)));
      }
    }
    if (const auto& names = trace.unknown_events; !names.empty()) {
      lines.push_back({"not compared, since the simulator has no such events: " +
                           printable(list_of({names.begin(), names.end()}, 2 * kMaxListed)),
                       Tone::kNotice});
    }
    if (check.count > 0) {
      const std::size_t excused = check.failures.size() - failures;
      lines.push_back(
          {fmt::format("{} of {} the same{}", check.count - check.failures.size(),
                       counted(check.count, "event"),
                       excused > 0 ? fmt::format(", and {} missing from the trace", excused) : ""),
           failures > 0 ? Tone::kBad : Tone::kGood});
    }
    printer_.print(lines);
    return failures > 0;
  }

  std::string scenario_;
  std::string trace_;
  std::string tolerance_ = "0.001";
  std::string velocity_tolerance_;
  std::vector<std::string> columns_;
  std::vector<std::string> ignored_;
  std::string axes_ = "x,y,z";
  std::string scale_ = "1";
  std::string decimal_;
  bool by_order_ = false;
  bool partial_ = false;
  ReportPrinter printer_;
};

}  // namespace

std::unique_ptr<Subcommand> make_compare() { return std::make_unique<Compare>(); }

}  // namespace projsim
