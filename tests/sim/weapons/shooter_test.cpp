// A launcher that aims as a person does, and the high arc of a projectile that ends too soon.
#include <fmt/format.h>

#include <numbers>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// A runner at z = 90 goes right at 5 a second until time 1, and then back. A straight shot of
/// speed 100 is fired at `tick`. Returns the x at which the shot crosses the runner's line.
double aimed_x(const std::string& shooter, int tick, const std::string& turn) {
  const Played run(fmt::format(
      R"(world {{ actors {{ name: 'foe' shape {{ sphere {{ radius: 0.3 }} }} position {{ z: 90 }}
                            motion {{ {} }} }} }} {}
         projectiles {{ name: 'arrow' speed: 100 lifetime: 2 }}
         launchers {{ name: 'bow' projectile: 'arrow' aim {{ actor: 'foe' }} {} }}
         timeline {{ tick: {} fire {{ launcher: 'bow' }} }})",
      turn.empty() ? "keyframes { time: 0 } keyframes { time: 1 position { x: 5 z: 90 } } "
                     "keyframes { time: 4 position { x: -10 z: 90 } }"
                   : "velocity { x: 5 }",
      turn, shooter, tick));
  const Real3 velocity = vector_in(run.one("fire"), "velocity");
  return 90 * velocity.x / velocity.z;
}

/// Where a shot of speed 100 meets a point that starts at (x, 90) and moves along X at `speed`.
double intercept(double x, double speed) {
  const double a = 100 * 100 - speed * speed;
  const double time = (x * speed + std::sqrt(x * x * speed * speed + a * (x * x + 90 * 90))) / a;
  return x + speed * time;
}

TEST_CASE("a shooter leads by the velocity that it saw, where a plain aim knows of the turn") {
  const std::string turn =
      GENERATE("", "timeline { tick: 60 move { actor: 'foe' velocity { x: -5 } } }");
  if (turn.empty()) {
    CHECK(aimed_x("", 30, turn) == near(intercept(7.5, -5), 1e-4));
  }
  CHECK(aimed_x("shooter {}", 30, turn) == near(intercept(2.5, 5), 1e-4));
  CHECK(aimed_x("shooter { lead: 0 }", 30, turn) == near(2.5, 1e-4));
  CHECK(aimed_x("shooter { lead: 0.5 }", 30, turn) == near(intercept(2.5, 2.5), 1e-4));
  // At time 1.2 the runner has been going back for 0.2 s, which only the quicker shooter has seen.
  CHECK(aimed_x("shooter { reaction_time: 0.1 }", 72, turn) == near(intercept(4, -5), 1e-4));
  CHECK(aimed_x("shooter { reaction_time: 0.3 }", 72, turn) == near(intercept(6, 5), 1e-4));
}

TEST_CASE("a shooter's first round comes a reaction time after the press") {
  const Played run(R"(max_ticks: 20 projectiles { name: 'round' movement { hitscan {} } }
      launchers { name: 'gun' projectile: 'round' rounds_per_minute: 60 shooter { reaction_time: 0.25 } }
      timeline { press { launcher: 'gun' } })");
  CHECK(run.one("fire").tick == Tick{15});
}

TEST_CASE("aim error hits a round target as often as the Rayleigh distribution says") {
  const double deviations = GENERATE(0.5, 1, 2);
  const double radius = 50 * std::sin(deviations * std::numbers::pi / 180);
  const Played run("world { actors " + ball("foe", radius, {0, 0, 50}) + R"(}
      projectiles { name: 'round' movement { hitscan {} } }
      launchers { name: 'gun' projectile: 'round' count: 2 aim { actor: 'foe' } shooter { aim_error: 1 } }
      timeline { times: 8000 fire { launcher: 'gun' } })");
  const std::size_t hits = run.all("hit").size();
  CHECK(hits % 2 == 0);  // The two pellets share one error.
  CHECK(static_cast<double>(hits) / 16000 ==
        near(1 - std::exp(-deviations * deviations / 2), 0.017));
}

TEST_CASE("a high arc that the projectile does not outlast is fired, and marked unreachable") {
  // sin(2 x angle) = g x range / speed^2 gives 6 and 84 degrees. The high arc takes 20.3 s.
  const std::string limit =
      GENERATE("lifetime: 10", "lifetime: 30 max_distance: 400", "lifetime: 30");
  const Played run(one_shot("speed: 100 movement { flying { gravity { y: -9.8 } } } " + limit,
                            "aim { point { z: 212.1548 } high_arc: true }"));
  const Real3 velocity = vector_in(run.one("fire"), "velocity");
  CHECK(std::atan2(velocity.y, velocity.z) * 180 / std::numbers::pi == near(84, 0.001));
  CHECK((run.text().find("unreachable=true") == std::string::npos) == (limit == "lifetime: 30"));
}

}  // namespace
}  // namespace projsim::test
