#include "sim/launchers/aim.h"

#include <fmt/format.h>

#include "sim/math/work.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

struct Solved {
  AimedShot shot;
  std::uint64_t work = 0;
};

Solved aim_through_drag(double lifetime, const std::function<Real3(double)>& target) {
  const Scenario scenario =
      load(one_shot(fmt::format("lifetime: {} movement {{ flying {{ gravity {{ y: -9.8 }} "
                                "quadratic_drag: 0.002 }} }}",
                                lifetime)))
          .scenario;
  const auto place = [&](const Seconds& time) { return fixed(target(real(to_fixed(time)))); };
  const WorkMeter meter;
  const AimedShot shot = solve_aim({scenario.projectile_types.front(), fixed(35), {}, place},
                                   scenario, Clock(scenario.tick_rate));
  return {shot, WorkMeter::total()};
}

TEST_CASE("a hopeless aim is given up, however long the shot lasts") {
  const auto too_far = [](double) { return Real3{0, 0, 500}; };
  const Solved brief = aim_through_drag(10, too_far);
  const Solved endless = aim_through_drag(1e9, too_far);
  CHECK(real(endless.shot.miss) == near(real(brief.shot.miss), 1e-3));
  CHECK(real(endless.shot.direction) == Near{real(brief.shot.direction), 1e-3});
  CHECK(endless.work < 500'000 * static_cast<std::uint64_t>(Work::kJourney));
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
  const Solved deep = aim_through_drag(1e9, [](double) { return Real3{0, -60'000, 100}; });
  CHECK(deep.shot.miss == Fixed{});
  CHECK(real(deep.shot.seconds) == near(60'000 / std::sqrt(9.8 / 0.002), 10));
}

}  // namespace
}  // namespace projsim::test
