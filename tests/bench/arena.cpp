// The arena: a square kilometre of ground with 10,000 boxes, and 100,000 shots fired at once.
// Times the steps alone, with their events and every tick's hash.
//
// With --print it writes the workload as a scenario instead, for timing the whole program.
// Given a scenario, it times that one.
#include <fmt/format.h>
#include <projsim/simulation.h>

#include <chrono>

#include "proto/load/load.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

constexpr int kBoxes = 10'000;
constexpr int kShots = 100'000;
constexpr std::size_t kRuns = 9;

std::string text_of(Real3 v) {
  return fmt::format("{{ x: {:.6f} y: {:.6f} z: {:.6f} }}", v.x, v.y, v.z);
}

std::string arena() {
  Random random(1);
  const auto somewhere = [&](double height) {
    return Real3{random.between(-500, 500), height, random.between(-500, 500)};
  };
  std::string text = "world {\n";
  const auto add_box = [&](const std::string& name, Real3 size, Real3 centre, double yaw) {
    text += fmt::format(
        "  solids {{ name: '{}' shape {{ box {{ size {} }} }} position {} rotation {} }}\n", name,
        text_of(size), text_of(centre), text_of({0, yaw, 0}));
  };
  add_box("ground", {1000, 1, 1000}, {0, -0.5, 0}, 0);
  for (int i = 0; i < kBoxes; ++i) {
    const Real3 size{random.between(1, 8), random.between(1, 8), random.between(1, 8)};
    const Real3 centre = somewhere(size.y / 2);
    add_box(fmt::format("b{}", i), size, centre, random.between(0, 360));
  }
  text +=
      "}\nprojectiles { name: 'bullet' lifetime: 3 movement { flying { gravity { y: -9.8 } } } }\n"
      "launchers { name: 'gun' projectile: 'bullet' }\n";
  for (int i = 0; i < kShots; ++i) {
    const Real3 position = somewhere(random.between(1, 2));
    const Real3 direction = turned({0, 0, 1}, {-random.between(0, 15), random.between(0, 360), 0});
    text += fmt::format(
        "timeline {{ fire {{ launcher: 'gun' position {} direction {} modifier {{ speed: {:.6f} }} "
        "}} }}\n",
        text_of(position), text_of(direction), random.between(50, 400));
  }
  return text;
}

struct Run {
  double seconds = 0;
  std::size_t projectile_ticks = 0;
  std::size_t impacts = 0;
  Hash digest = 0;
};

Run time_steps(const Scenario& scenario) {
  Simulation simulation(scenario);
  Run run;
  while (simulation.status() == Status::kRunning) {
    run.projectile_ticks += simulation.projectile_count();
    const auto start = std::chrono::steady_clock::now();
    const TickReport report = simulation.step();
    run.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    for (const Event& event : report.events) {
      run.impacts += std::holds_alternative<events::Impact>(event.details) ? 1U : 0U;
    }
  }
  run.digest = simulation.digest();
  return run;
}

void report(std::string_view name, const Scenario& scenario) {
  std::array<Run, kRuns> runs;
  std::generate(runs.begin(), runs.end(), [&] { return time_steps(scenario); });
  std::sort(runs.begin(), runs.end(),
            [](const Run& a, const Run& b) { return a.seconds < b.seconds; });
  const auto nanoseconds = [](const Run& run) {
    return run.seconds * 1e9 / static_cast<double>(run.projectile_ticks);
  };
  const Run& median = runs[kRuns / 2];
  fmt::print(
      "{:<12} {:5.1f} ns per projectile-tick (median of {}; {:.1f} to {:.1f}); {} "
      "projectile-ticks, {} "
      "impacts, digest {:016x}\n",
      name, nanoseconds(median), kRuns, nanoseconds(runs.front()), nanoseconds(runs.back()),
      median.projectile_ticks, median.impacts, median.digest);
}

}  // namespace
}  // namespace projsim::test

int main(int argc, char** argv) {
  using namespace projsim;
  try {
    if (argc > 1 && std::string_view(argv[1]) == "--print") {
      fmt::print("{}", test::arena());
      return 0;
    }
    Scenario scenario =
        argc > 1 ? load_scenario(argv[1]).scenario
                 : load_scenario("arena", {[](const Path&) { return test::arena(); }}).scenario;
    test::report("arena", scenario);
    scenario.bodies.clear();
    test::report("plain flight", scenario);
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 2;
  }
}
