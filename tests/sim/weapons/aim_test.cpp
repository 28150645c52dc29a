#include "sim/weapons/aim.h"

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

/// A shell that leaves at 800 m/s, under gravity and in a crosswind.
struct Shell {
  std::string drag;  ///< As the scenario gives it.
  double linear = 0;
  double quadratic = 0;

  /// By the classical Runge-Kutta method, in doubles.
  Real3 place_after(double seconds, Real3 velocity) const {
    const auto acceleration = [&](Real3 v) {
      const Real3 through_air = v - Real3{5, 0, 0};
      return Real3{0, -9.8, 0} - through_air * (linear + quadratic * norm(through_air));
    };
    constexpr int kSteps = 2000;
    const double h = seconds / kSteps;
    Real3 place;
    for (int i = 0; i < kSteps; ++i) {
      const Real3 a = acceleration(velocity);
      const Real3 b = acceleration(velocity + a * (h / 2));
      const Real3 c = acceleration(velocity + b * (h / 2));
      const Real3 d = acceleration(velocity + c * h);
      place = place + velocity * h + (a + b + c) * (h * h / 6);
      velocity = velocity + (a + b * 2 + c * 2 + d) * (h / 6);
    }
    return place;
  }
};

Solved solve_shot(const std::string& text, double speed, Real3 target, Real3 target_velocity,
                  bool high_arc) {
  const Scenario scenario = load(text).scenario;
  const auto place = [&](const Seconds& time) {
    return fixed(target + target_velocity * real(to_fixed(time)));
  };
  std::uint64_t steps_left = UINT64_MAX;
  const AimedShot shot =
      solve_aim({scenario.projectile_types.front(), fixed(speed), {}, place, high_arc}, scenario,
                Clock(scenario.tick_rate), steps_left);
  return {shot, UINT64_MAX - steps_left};
}

TEST_CASE("both arcs of a howitzer meet a moving target 15 km off, in a few flights") {
  const Real3 target{0, 0, 15'000};
  const Real3 drive{8, 0, -3};
  for (const Shell& shell : {Shell{"", 0, 0}, Shell{"linear_drag: 0.02", 0.02, 0},
                             Shell{"quadratic_drag: 0.00005", 0, 0.00005}}) {
    for (const int rate : {60, 1000}) {
      for (const bool high_arc : {false, true}) {
        CAPTURE(shell.drag, rate, high_arc);
        const auto [shot, steps] =
            solve_shot(fmt::format("tick_rate: {} world {{ air {{ wind {{ x: 5 }} }} }}", rate) +
                           one_shot("lifetime: 300 movement { flying { gravity { y: -9.8 } " +
                                    shell.drag + " } }"),
                       800, target, drive, high_arc);
        const double seconds = real(shot.seconds);
        CHECK(shot.miss == Fixed{});
        CHECK((real(shot.direction).y > std::sqrt(0.5)) == high_arc);
        // The simulator rounds the drag of each tick, which adds up to a few centimetres.
        CHECK(shell.place_after(seconds, real(shot.direction) * 800) ==
              Near{target + drive * seconds, 0.1});
        CHECK(static_cast<double>(steps) < 350'000 + seconds * rate);
      }
    }
  }
}

TEST_CASE("a long flight hits a target 2 mm wide by the arc asked for, whatever acts on it") {
  for (const char* forces :
       {"ballistics { table: G1 coefficient: 6 }", "ballistics { table: G7 coefficient: 3 }",
        "quadratic_drag: 0.00005 step_order: [ACCELERATE, DRAG, MOVE]",
        "keep_per_tick: 0.9999 step_order: [MOVE, DRAG, ACCELERATE]",
        "gain_per_tick { y: -0.0001 } step_order: [MOVE, DRAG, ACCELERATE]",
        "quadratic_drag: 0.00005 thrust: 20 burn_time: 3 gravity_after_distance: 500",
        "linear_drag: 0.01 top_speed: 600"}) {
    for (const bool high_arc : {false, true}) {
      CAPTURE(forces, high_arc);
      const Played run(
          "tick_rate: 128 world { air { wind { x: 5 } } actors " +
          ball("tank", 0.001, {0, 0, 15'000}, "motion { velocity { x: 8 } }") + "}" +
          one_shot(
              fmt::format(
                  "speed: 800 lifetime: 300 movement {{ flying {{ gravity {{ y: -9.8 }} {} }} }}",
                  forces),
              fmt::format("aim {{ actor: 'tank' high_arc: {} }}", high_arc)));
      CHECK(run.all("hit").size() == 1);
      CHECK(run.one("fire").field("unreachable").empty());
      CHECK((unit(vector_in(run.one("fire"), "velocity")).y > std::sqrt(0.5)) == high_arc);
    }
  }
}

TEST_CASE("the reach of a long flight through drag is that of the closed form") {
  // With linear drag k and no gravity, a shot of speed v has come v (1 - exp(-k t)) / k.
  const auto aim_at = [](double range, double lifetime) {
    return solve_shot(fmt::format("tick_rate: 1000 {}",
                                  one_shot(fmt::format(
                                      "lifetime: {} movement {{ flying {{ linear_drag: 0.01 }} }}",
                                      lifetime))),
                      100, {0, 0, range}, {}, false)
        .shot;
  };
  CHECK(aim_at(9000, 1000).miss == Fixed{});
  CHECK(real(aim_at(9000, 1000).seconds) == near(100 * std::log(10), 0.01));
  CHECK(real(aim_at(9000, 200).miss) == near(9000 - 10'000 * (1 - std::exp(-2)), 0.1));
  CHECK(real(aim_at(12'000, 1e9).miss) == near(2000, 0.1));
}

TEST_CASE("an aim reaches from one side of the range to the other") {
  const Played run(
      "world { actors " + ball("far", 1, {0, 0, 900'000}) + "}" +
      one_shot("speed: 50000 lifetime: 60", "position { z: -900000 } aim { actor: 'far' }"));
  CHECK(run.one("fire").field("unreachable").empty());
  CHECK(real(run.one("hit").time) == near(1'799'999 / 50'000.0, 1e-6));
}

TEST_CASE("with frozen poses, an aim hits a target that closes fast, or is marked unreachable") {
  constexpr double kRadius = 0.3;
  int jumps_hit = 0;
  int jumps_missed = 0;
  for (int i = 0; i < 100; ++i) {
    const Real3 start{-20, 0, 40 + 0.07 * i};
    const Real3 in_a_step{1.5, 0, -1.5};
    // The shot covers 3 m in a step. A shot straight at where the target stands in step k passes
    // its centre by this much in that step.
    double least = 1e9;
    for (int k = 1; k < 20; ++k) {
      const double range = norm(start + in_a_step * k);
      least = std::min(least, std::max({range - 3 * k, 3 * (k - 1) - range, 0.0}));
    }
    CAPTURE(i, least);
    const Played run(
        "tick_rate: 20 world { actors " +
        ball("hare", kRadius, start, "motion { velocity " + xyz(in_a_step * 20) + " }") + "}" +
        one_shot("speed: 60 lifetime: 2 frozen_poses: true", "aim { actor: 'hare' }"));
    CHECK(run.all("hit").size() == (least < kRadius ? 1U : 0U));
    CHECK(run.one("fire").field("unreachable").empty() == (least < kRadius));
    jumps_hit += least > 0 && least < kRadius ? 1 : 0;
    jumps_missed += least > kRadius ? 1 : 0;
  }
  CHECK(jumps_hit > 5);
  CHECK(jumps_missed > 5);
}

}  // namespace
}  // namespace projsim::test
