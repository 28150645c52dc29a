#include "sim/flight/flight_hash.h"
#include "sim/flight/flight_rules.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Returns the set in which a projectile with these fields and this state starts.
FlightSet set_of(const std::string& fields, const ExtendedState& state = {}) {
  const Scenario scenario = load("world {" + kGround + "solids " +
                                 box("lift", {1, 1, 1}, {}, "motion { velocity { y: 1 } }") + "}" +
                                 one_shot("speed: 1 " + fields))
                                .scenario;
  const Actors actors(scenario);
  const World world(scenario, actors);
  Shot shot;
  shot.type = std::get<FireCommand>(scenario.timeline.front().action).type;
  return FlightRules(world).set_at_launch(shot, {}, state);
}

TEST_CASE("an ordinary shot flies in a cohort, and one with a rule for each tick is busy") {
  for (const char* fields :
       {"", "radius: 1", "max_distance: 5", "impact { bounce {} }",
        "movement { flying { quadratic_drag: 0.01 } }", "explosion { radius: 1 }"}) {
    CAPTURE(fields);
    CHECK(set_of(fields) == FlightSet::kCohort);
  }
  CHECK(set_of("movement { flying { step_order: [MOVE, ACCELERATE] } }") == FlightSet::kFlying);
  CHECK(set_of("", {.off_parabola = true}) == FlightSet::kFlying);
  for (const char* fields :
       {"tether: 5", "proximity { radius: 1 }", "filter { hit_projectiles: true }",
        "movement { flying { look_ahead: 1 } }"}) {
    CAPTURE(fields);
    CHECK(set_of(fields) == FlightSet::kBusy);
  }
  CHECK(set_of("", {.from_portal = true}) == FlightSet::kBusy);
}

TEST_CASE("a held projectile sleeps only on a still body, and with no rule for each tick") {
  const ExtendedState in_ground{.phase = ExtendedState::Phase::kHeld, .anchor = BodyId{0}};
  CHECK(set_of("", in_ground) == FlightSet::kStuck);
  CHECK(set_of("", {.phase = in_ground.phase, .is_resting = true, .anchor = BodyId{0}}) ==
        FlightSet::kResting);
  CHECK(set_of("", {.phase = in_ground.phase, .anchor = BodyId{1}}) == FlightSet::kBusy);
  CHECK(set_of("impact { stick {} } pickup { reach: 1 }", in_ground) == FlightSet::kBusy);
}

/// One call of a kernel on a copy of a cohort.
struct KernelRun {
  KernelRun(CohortKernel kernel, Cohort original, const Air& air, const Seconds& seconds)
      : cohort(std::move(original)), blocks(cohort.launches.size()) {
    const Ceiling ceiling{.height = Fixed::whole(3)};
    sum = kernel({cohort, 0, blocks, air, seconds, ceiling});
  }

  bool has(Word BlockStep::*bits, std::size_t index) const {
    return (blocks[index / kLanes].*bits >> index % kLanes & 1) != 0;
  }

  Cohort cohort;
  std::vector<BlockStep> blocks;
  std::uint64_t sum = 0;
};

ProjectileType random_type(Random& random) {
  Flying flying{.gravity = fixed(random.in_cube(30))};
  const std::uint64_t drags = random.below(2) * random.below(8);
  flying.linear_drag = (drags & 1) != 0 ? fixed(random.scale(1e-4, 1)) : Fixed{};
  flying.quadratic_drag = (drags & 2) != 0 ? fixed(random.scale(1e-6, 1e-2)) : Fixed{};
  if ((drags & 4) != 0) {
    flying.ballistics = {random.below(2) == 0 ? Ballistics::Table::kG1 : Ballistics::Table::kG7,
                         fixed(random.scale(0.05, 5))};
  }
  return {.max_distance = random.below(2) == 0 ? std::optional(Fixed::whole(40)) : std::nullopt,
          .movement = flying};
}

TEST_CASE("every vector kernel gives the scalar kernel's bits, or says that it cannot") {
  Random random(1);
  Projectile nobody;
  std::size_t lanes = 0;
  std::size_t settled = 0;
  for (int round = 0; round < 1500; ++round) {
    const ProjectileType type = random_type(random);
    const Clock clock(fixed(random.scale(0.5, 1000)));
    const Tick age{1 + static_cast<std::int64_t>(random.below(200))};
    const Air air{fixed(random.scale(0.01, 20)), fixed(random.scale(0.001, 2000)),
                  fixed(random.in_cube(10))};
    REQUIRE(Cohort::suits(type, air));
    Cohort cohort;
    cohort.type = &type;
    cohort.stores_motion = !is_gravity_only(cohort.flying()) || counts_distance(type);
    cohort.before = {cohort.flying(), clock.seconds(age - Tick{1})};
    cohort.now = {cohort.flying(), clock.seconds(age)};
    for (std::uint64_t left = 1 + random.below(64); left > 0; --left) {
      const Kinematics launch{fixed(random.in_cube(random.scale(1, 1.1e6))),
                              fixed(random.in_cube(random.scale(1e-8, 7e4)))};
      const Kinematics state =
          is_gravity_only(cohort.flying()) ? on_parabola(launch, cohort.before) : launch;
      cohort.push_back({state.position,
                        state.velocity,
                        launch.position,
                        launch.velocity,
                        counts_distance(type) ? fixed(random.between(0, 30)) : Fixed{},
                        {}},
                       random.below(UINT64_MAX), nobody);
    }

    const KernelRun scalar(cohort_kernels().back(), cohort, air, clock.step());
    for (const CohortKernel kernel : cohort_kernels()) {
      const KernelRun run(kernel, cohort, air, clock.step());
      std::uint64_t sum = 0;
      bool agrees = true;
      for (std::size_t index = 0; index < cohort.size; ++index) {
        const std::uint64_t key = cohort.launches[index / kLanes].key[index % kLanes];
        const std::uint64_t hash = hash_of(key, run.cohort.flight_at(index));
        sum += hash;
        const bool is_low = run.has(&BlockStep::is_low, index);
        const bool is_settled = !run.has(&BlockStep::is_unsettled, index);
        const auto start_in = [&](const KernelRun& one) {
          const MotionBlock& from = one.blocks[index / kLanes].from;
          return hash_of(key, from.at(index % kLanes), {from.travelled[index % kLanes]});
        };
        agrees = agrees &&
                 (!is_settled || (hash == hash_of(key, scalar.cohort.flight_at(index)) &&
                                  is_low == scalar.has(&BlockStep::is_low, index) &&
                                  !scalar.has(&BlockStep::is_unsettled, index))) &&
                 ((is_settled && !is_low) || start_in(run) == start_in(scalar));
        lanes += scalar.has(&BlockStep::is_unsettled, index) ? 0U : 1U;
        settled += is_settled ? 1U : 0U;
      }
      CAPTURE(round);
      REQUIRE(agrees);
      REQUIRE(run.sum == sum);
    }
  }
  CHECK(settled > lanes / 10 * 9);
}

}  // namespace
}  // namespace projsim::test
