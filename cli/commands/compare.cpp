#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/compare/trace_check.h"
#include "cli/compare/trace_gaps.h"
#include "cli/console.h"
#include "cli/option_values.h"
#include "cli/play.h"
#include "cli/terminal.h"
#include "io/file/text.h"
#include "io/message/numbers.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

std::string in_brackets(const Real3& v) {
  return fmt::format("({:.9g}, {:.9g}, {:.9g})", v.x + 0, v.y + 0, v.z + 0);
}

std::string name_of(const ProjectileFit& fit) {
  const std::string& theirs = fit.traced->id;
  if (fit.id.empty() || theirs.empty() || theirs == fit.id) {
    return printable(fit.id.empty() ? theirs : fit.id);
  }
  return fmt::format("{} ({})", printable(fit.id), printable(theirs));
}

Lines tell_failure(const ProjectileFit& fit, const Deviation& failure, const std::string& file,
                   double tick_rate) {
  const Sample& sample = *failure.sample;
  const bool is_absent = std::isinf(failure.size);
  return {
      {fmt::format(
          "first out of tolerance at tick {:.9g} ({:.6g} s): {}{}", sample.tick,
          sample.tick / tick_rate, name_of(fit),
          is_absent ? "" : fmt::format(", {} off by {:.4g}", failure.field, failure.size))},
      {fmt::format("  trace      {}  at {}:{}", in_brackets(failure.traced), printable(file),
                   sample.line),
       Tone::kBad},
      {"  simulated  " + (is_absent ? "nothing: " + failure.field : in_brackets(failure.simulated)),
       Tone::kGood}};
}

/// The worst first.
Lines tell_worst(std::vector<ProjectileFit> fits) {
  const auto badness = [](const ProjectileFit& fit) {
    return std::pair(fit.failures > 0, fit.worst_position ? fit.worst_position->size : HUGE_VAL);
  };
  std::stable_sort(fits.begin(), fits.end(),
                   [&](const auto& a, const auto& b) { return badness(a) > badness(b); });
  Lines lines{{"worst error of each projectile:"}};
  for (const ProjectileFit& fit : fits) {
    std::string text = "  " + name_of(fit) + ":";
    for (const std::optional<Deviation>& worst : {fit.worst_position, fit.worst_velocity}) {
      text += worst ? fmt::format(" {} {:.4g} at tick {:.9g},", worst->field, worst->size,
                                  worst->sample->tick)
                    : "";
    }
    lines.push_back({fmt::format("{} {} of {} out", text, fit.failures,
                                 counted(fit.traced->samples.size(), "sample")),
                     fit.failures > 0 ? Tone::kBad : Tone::kPlain});
  }
  return lines;
}

Lines tell_missing(const std::vector<std::string>& missing, Tone tone) {
  constexpr std::size_t kMostListed = 10;
  Lines lines;
  for (std::size_t i = 0; i < std::min(missing.size(), kMostListed); ++i) {
    lines.push_back({"missing from the trace: " + missing[i], tone});
  }
  if (missing.size() > kMostListed) {
    lines.push_back(
        {fmt::format("missing from the trace: {} more", missing.size() - kMostListed), tone});
  }
  return lines;
}

class Compare : public Subcommand {
 public:
  About about() const override {
    return {"compare", "Hold a trace from your own engine against the simulation",
            "projsim compare bow.txtpb engine.csv --tolerance 0.01\n"
            "projsim compare bow.txtpb unreal.csv --axes unreal --scale 0.01 --by-order \\\n"
            "  --columns time=Seconds,projectile=Actor,x=PosX,y=PosY,z=PosZ"};
  }

  void declare(Options& options) override {
    options.required({"SCENARIO", "The scenario that the engine ran"}, scenario_);
    options.required(
        {"TRACE",
         "CSV with tick or time, x, y and z; and if you have them, projectile, vx, vy and vz"},
        trace_);
    options.optional(
        {"--tolerance", "The largest error of position, in the scenario's units (default: 0.001)",
         "D"},
        tolerance_);
    options.optional(
        {"--velocity-tolerance", "The same for velocity (default: as --tolerance)", "D"},
        velocity_tolerance_);
    options.optional({"--columns", "Your headers for those columns", "NAME=HEADER,..."}, columns_);
    options.optional({"--axes",
                      "The trace's axes for the scenario's X, Y and Z, as in x,z,-y; or unity, "
                      "unreal, godot or blender",
                      "AXES"},
                     axes_);
    options.optional(
        {"--scale",
         "The trace's unit of length, in the scenario's: 0.01 for centimetres against metres", "K"},
        scale_);
    options.flag(
        {"--by-order", "Pair the trace's projectiles with the shots in order, and not by id"},
        by_order_);
    options.flag({"--partial", "Pass a trace that lacks shots, or the start or end of a flight"},
                 partial_);
    options.choice({"--decimal", "The decimal mark, for a file that does not show it"}, decimal_,
                   {"point", "comma"});
    painter_.declare(options);
  }

  ExitCode run() override {
    const double tolerance = amount_option("--tolerance", tolerance_);
    const TraceCheck::Tolerances tolerances{
        tolerance, velocity_tolerance_.empty()
                       ? tolerance
                       : amount_option("--velocity-tolerance", velocity_tolerance_)};
    const TraceFormat format = trace_format();
    LoadedScenario loaded = load_scenario(scenario_, {.with_fingerprints = false});
    print_problems(loaded.warnings);
    const double tick_rate = to_double(loaded.scenario.tick_rate);
    const std::vector<TracedProjectile> traced =
        read_engine_trace(read_file(trace_), input_name(trace_), format, tick_rate);

    const bool has_ids = !traced.front().id.empty();
    TraceCheck check(
        traced, by_order_ || !has_ids ? TraceCheck::Pairing::kByOrder : TraceCheck::Pairing::kById,
        tolerances, tick_rate);
    play(std::move(loaded.scenario), input_name(scenario_), {&check});
    const auto paired = static_cast<std::size_t>(
        std::count_if(check.fits().begin(), check.fits().end(),
                      [](const ProjectileFit& fit) { return !fit.id.empty(); }));
    const std::size_t shots = check.flights().size();
    if (!has_ids && shots > 1) {
      throw FileError({.file = input_name(trace_),
                       .message = fmt::format(
                           "it has no column of projectiles, and the scenario fires {}", shots),
                       .hint = "name the column as in --columns projectile=Id"});
    }
    if (paired == 0 && shots > 0) {
      throw FileError(
          {.file = input_name(trace_),
           .message = fmt::format("none of its ids, such as {}, is a shot's, such as {}",
                                  quote(traced.front().id), quote(check.flights().front().id)),
           .hint = "give --by-order to pair them in order of firing"});
    }
    return report(check, find_gaps(traced, check.flights()), tick_rate);
  }

 private:
  TraceFormat trace_format() const {
    TraceFormat format;
    const double scale = amount_option("--scale", scale_);
    if (scale == 0) {
      throw std::runtime_error("--scale must be above 0");
    }
    format.set_axes(axes_, scale);
    for (const std::string& option : columns_) {
      format.map_columns(option);
    }
    if (!decimal_.empty()) {
      format.decimal_mark = decimal_ == "point" ? '.' : ',';
    }
    return format;
  }

  ExitCode report(const TraceCheck& check, const TraceGaps& gaps, double tick_rate) const {
    const ProjectileFit* first = nullptr;
    std::optional<Deviation> failure;
    std::size_t samples = 0;
    std::size_t failures = 0;
    for (const ProjectileFit& fit : check.fits()) {
      samples += fit.traced->samples.size();
      failures += fit.failures;
      if (fit.first_failure &&
          (!failure || fit.first_failure->sample->tick < failure->sample->tick)) {
        first = &fit;
        failure = fit.first_failure;
      }
    }
    Lines lines = failure ? tell_failure(*first, *failure, input_name(trace_), tick_rate) : Lines();
    append(lines, tell_worst(check.fits()));
    append(lines, tell_missing(gaps.missing, partial_ ? Tone::kNotice : Tone::kBad));
    if (gaps.too_brief > 0) {
      lines.push_back({fmt::format("not compared: {} that began and ended between two samples",
                                   counted(gaps.too_brief, "shot")),
                       Tone::kNotice});
    }
    const bool is_incomplete = !partial_ && !gaps.missing.empty();
    const bool differs = failure || is_incomplete;
    lines.push_back(
        {fmt::format("{} of {} within {}{}", samples - failures, counted(samples, "sample"),
                     tolerance_,
                     is_incomplete ? ", but the trace is incomplete; --partial allows that" : ""),
         differs ? Tone::kBad : Tone::kGood});
    painter_.print(lines);
    return differs ? ExitCode::kDiffers : ExitCode::kOk;
  }

  std::string scenario_;
  std::string trace_;
  std::string tolerance_ = "0.001";
  std::string velocity_tolerance_;
  std::vector<std::string> columns_;
  std::string axes_ = "x,y,z";
  std::string scale_ = "1";
  std::string decimal_;
  bool by_order_ = false;
  bool partial_ = false;
  Painter painter_;
};

}  // namespace

std::unique_ptr<Subcommand> make_compare() { return std::make_unique<Compare>(); }

}  // namespace projsim
