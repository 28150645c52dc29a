// `projsim aim` prints the low and the high arc of each aimed shot as CSV.
#include <fmt/format.h>
#include <projsim/math/algebra.h>

#include <cmath>
#include <numbers>

#include "cli/play.h"
#include "cli/scenario_input.h"
#include "io/core/numbers.h"
#include "io/file/limits.h"
#include "io/file/output.h"
#include "io/log/sinks.h"
#include "io/log/values.h"

namespace projsim {
namespace {

/// Writes both arcs of each aimed shot, as they are solved at the moment when it is fired.
class ArcWriter : public Sink {
 public:
  ArcWriter(const Scenario& scenario, Output& output) : scenario_(scenario), output_(output) {
    output_.buffer() +=
        "projectile,arc,fired,reachable,flight_time,miss,elevation,vx,vy,vz,yaw,pitch\n";
  }

  void on_tick(const TickReport& /*report*/, const Simulation& simulation) override {
    constexpr Fixed kSameArcSeconds{kOne.raw >> 12};  // Arcs this close in flight time are one.
    for (const auto& [id, low, high, fires_high] : simulation.arcs()) {
      if (abs(high.seconds - low.seconds) < kSameArcSeconds) {
        write(id, "only", "true", fires_high ? high : low);
      } else {
        write(id, "low", fires_high ? "false" : "true", low);
        write(id, "high", fires_high ? "true" : "false", high);
      }
    }
  }

  bool is_empty() const { return is_empty_; }

 private:
  void write(const ProjectileId& id, std::string_view arc, std::string_view fired,
             const AimSolution& solution) {
    const auto& [velocity, seconds, miss, yaw, pitch] = solution;
    const double elevation =
        std::atan2(to_double(dot(velocity, scenario_.up)),
                   to_double(length(project_on_plane(velocity, scenario_.up))));
    output_.buffer() += fmt::format(
        "{},{},{},{},{},{},{:.4f},{},{},{},{:.4f},{:.4f}\n", to_csv_cell(to_string(id)), arc, fired,
        miss == Fixed{}, to_string(seconds), to_string(miss), elevation * 180 / std::numbers::pi,
        to_string(velocity.x), to_string(velocity.y), to_string(velocity.z), to_double(yaw.degrees),
        to_double(pitch.degrees));
    output_.flush_if_full();
    is_empty_ = false;
  }

  const Scenario& scenario_;
  Output& output_;
  bool is_empty_ = true;
};

class PrintAim : public Subcommand {
 public:
  About about() const override {
    return {"aim", "Print the low and high arc of each aimed shot, with its time of flight, as CSV",
            "projsim aim scenarios/aiming/arcs.txtpb"};
  }

  void declare(Options& options) override { input_.declare(options); }

  ExitCode run() override {
    const LoadedScenario loaded = input_.load({.with_fingerprints = false});
    Output output(input_.output);
    ArcWriter writer(loaded.scenario, output);
    try {
      play(loaded.scenario, input_.name(), {&writer});
    } catch (const Overspend&) {
      throw FileError(past_limit(Limit::kSteps, "finding a shot's other arc", input_.name()));
    }
    if (writer.is_empty()) {
      throw FileError({.file = input_.name(),
                       .message = "no shot has an aim field, so there is no arc to print",
                       .hint = "give a launcher or a fire command aim { point { ... } } or "
                               "aim { actor: \"NAME\" }"});
    }
    output.commit();
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
};

}  // namespace

std::unique_ptr<Subcommand> make_aim() { return std::make_unique<PrintAim>(); }

}  // namespace projsim
