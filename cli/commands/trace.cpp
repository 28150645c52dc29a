// `projsim trace` prints the path of each projectile as CSV.
#include "cli/play.h"
#include "cli/scenario_input.h"
#include "io/log/sinks.h"

namespace projsim {
namespace {

class Trace : public Subcommand {
 public:
  About about() const override {
    return {
        "trace",
        "Run a scenario, and print every projectile's position and velocity at each tick, as CSV",
        "projsim trace scenarios/flight/parabola.txtpb -o parabola.csv"};
  }

  void declare(Options& options) override { input_.declare(options); }

  ExitCode run() override {
    LoadedScenario loaded = input_.load({.with_fingerprints = false});
    Output output(input_.output);
    TraceWriter writer(output, loaded.scenario);
    RunProgress progress(input_.output);
    play(std::move(loaded.scenario), input_.name(), {&progress, &writer});
    output.commit();
    return ExitCode::kOk;
  }

 private:
  ScenarioInput input_;
};

}  // namespace

std::unique_ptr<Subcommand> make_trace() { return std::make_unique<Trace>(); }

}  // namespace projsim
