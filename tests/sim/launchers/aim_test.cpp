#include "sim/launchers/aim.h"

#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

struct Solved {
  AimedShot shot;
  std::uint64_t steps = 0;
};

Solved aim_through_drag(double lifetime, const std::function<Real3(double)>& target) {
  const Scenario scenario =
      load(one_shot(fmt::format("lifetime: {} movement {{ flying {{ gravity {{ y: -9.8 }} "
                                "quadratic_drag: 0.002 }} }}",
                                lifetime)))
          .scenario;
  const auto place = [&](const Seconds& time) { return fixed(target(real(to_fixed(time)))); };
  std::uint64_t steps_left = UINT64_MAX;
  const AimedShot shot = solve_aim({scenario.projectile_types.front(), fixed(35), {}, place},
                                   scenario, Clock(scenario.tick_rate), steps_left);
  return {shot, UINT64_MAX - steps_left};
}

TEST_CASE("a hopeless aim is given up, however long the shot lasts") {
  const auto too_far = [](double) { return Real3{0, 0, 500}; };
  const Solved brief = aim_through_drag(10, too_far);
  const Solved endless = aim_through_drag(1e9, too_far);
  CHECK(real(endless.shot.miss) == near(real(brief.shot.miss), 1e-3));
  CHECK(real(endless.shot.direction) == Near{real(brief.shot.direction), 1e-3});
  CHECK(endless.steps < 500'000);
}

TEST_CASE("an aim that loses ground at first is followed up") {
  // The target leaps away, and then comes back to where it can be hit.
  const Solved late = aim_through_drag(1e9, [](double time) {
    return time < 0.01 || time > 1 ? Real3{0, 0, 80} : Real3{0, 0, 900 + 900 * time};
  });
  const Solved still = aim_through_drag(1e9, [](double) { return Real3{0, 0, 80}; });
  CHECK(late.shot.miss == Fixed{});
  CHECK(real(late.shot.direction) == Near{real(still.shot.direction), 1e-6});

  // It is a long fall, and the shot gains ground all the way.
  const Solved deep = aim_through_drag(1e9, [](double) { return Real3{0, -60'000, 0}; });
  CHECK(deep.shot.miss == Fixed{});
  CHECK(real(deep.shot.seconds) == near(60'000 / std::sqrt(9.8 / 0.002), 10));

  // The target falls faster than the shot, and stops before it is twice as far off.
  const Solved chase = aim_through_drag(1e9, [](double time) {
    return Real3{0, -10'000 - 76 * std::min(time, 1300.0), 0};
  });
  CHECK(chase.shot.miss == Fixed{});
  CHECK(real(chase.shot.seconds) == near(108'800 / std::sqrt(9.8 / 0.002), 10));
}

TEST_CASE("the trial shots of all the aims in a run count against its steps") {
  const std::string shot =
      "speed: 35 lifetime: 9 movement { flying { gravity { y: -9.8 } quadratic_drag: 0.002 } }";
  const auto status_within = [&](std::uint64_t steps) {
    Scenario scenario = load("max_ticks: 1 " + one_shot(shot, "aim { point { z: 80 } }") +
                             "timeline { tick: 1 fire { launcher: 'gun' } }")
                            .scenario;
    scenario.budget.steps = steps;
    Simulation simulation(std::move(scenario));
    while (simulation.status() == Status::kRunning) {
      simulation.step();
    }
    return simulation.status();
  };
  const std::uint64_t one = aim_through_drag(9, [](double) { return Real3{0, 0, 80}; }).steps;
  // The first shot also makes one step of its own.
  CHECK(status_within(2 * one + 1) == Status::kStopped);
  CHECK(status_within(2 * one) == Status::kOverBudget);
}

}  // namespace
}  // namespace projsim::test
