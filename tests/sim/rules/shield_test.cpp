// A shield guards an arc in front of its owner.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// The knight faces +X, and guards from tick 0 to 60.
const std::string kKnight = R"(
    imports: 'builtin:weapons'
    world { actors { name: 'knight' extends: 'weapons:fighter' rotation { y: 90 } clear: 'mass' } }
    launchers { name: 'shield' extends: 'weapons:shield' owner: 'knight' }
    timeline { press { launcher: 'shield' action: 'guard' } }
    timeline { tick: 60 release { launcher: 'shield' action: 'guard' } })";

Real3 from_his_front(double degrees) { return turned_about({1, 0, 0}, {0, 1, 0}, degrees); }

TEST_CASE("the preset shield takes four fifths off what comes within 75 degrees of the front") {
  const double degrees = GENERATE(0, 74, -74, 76, -76, 180);
  const bool is_guarded = std::abs(degrees) < 75;
  const Real3 side = from_his_front(degrees);
  CAPTURE(degrees);
  SECTION("a shot") {
    const Played run(kKnight +
                     one_shot("speed: 60 damage { amount: 20 }",
                              "position " + xyz(side * 3) + " direction " + xyz(side * -1)));
    CHECK(number_in(run.one("hit"), "damage") == Approx(is_guarded ? 4 : 20));
    CHECK(run.one("reaction").field("name") == (is_guarded ? "parry" : "flinch"));
  }
  SECTION("a blast") {
    // His body is a capsule of radius 0.3, so the strength is 1 - 2 / 4.
    const Played run(kKnight + one_shot("lifetime: 0.1 explosion { radius: 4 damage: 40 }",
                                        "position " + xyz(side * 2.3)));
    CHECK(number_in(run.one("splash"), "damage") == Approx(is_guarded ? 4 : 20));
  }
  SECTION("a blade") {
    const Played run(kKnight + "launchers { name: 'pike' position " + xyz(side * 2) +
                     " actions { name: 'jab' duration: 0.1 trigger { radius: 0.1 tip " +
                     xyz(side * -2) + R"( } processors { do_damage { amount: 20 } } } }
                     timeline { tick: 5 press { launcher: 'pike' action: 'jab' } })");
    CHECK(number_in(run.one("hit"), "damage") == Approx(is_guarded ? 4 : 20));
  }
}

TEST_CASE("a shield that is never released stays up for the last attack") {
  const std::string held = kKnight.substr(0, kKnight.rfind("timeline"));
  const std::string attack =
      GENERATE(one_shot("speed: 6 damage { amount: 20 }", "position { x: 3 } direction { x: -1 }"),
               std::string(R"(
          launchers { name: 'pike' position { x: 2 } actions {
            name: 'jab' duration: 0.1 trigger { radius: 0.1 tip { x: -2 } } processors { do_damage { amount: 20 } } } }
          timeline { tick: 5 press { launcher: 'pike' action: 'jab' } })"));
  const Played run(held + attack);
  CHECK(number_in(run.one("hit"), "damage") == Approx(4));
  CHECK(run.all("action_end").back().field("launcher") == "shield");
  CHECK(digest_when_resumed_at_each_tick(load(held + attack).scenario) == run.digest());
}

TEST_CASE("what passes a shield meets the profile that its owner had before") {
  const std::string text = R"(
      world { actors { name: 'knight' shape { sphere { radius: 1 } } profiles { name: 'bare' }
                       profiles { name: 'mail' multiplier: 0.5 } profiles { name: 'guard' multiplier: 0 } } }
      launchers { name: 'shield' owner: 'knight'
                  actions { name: 'guard' processors { damageable { profile: 'guard' arc: 90 } } } }
      projectiles { name: 'shot' movement { hitscan {} } damage { amount: 20 } }
      launchers { name: 'behind' projectile: 'shot' position { z: -5 } }
      launchers { name: 'ahead' projectile: 'shot' position { z: 5 } direction { z: -1 } }
      timeline { set_profile { actor: 'knight' profile: 'mail' } }
      timeline { tick: 1 press { launcher: 'shield' action: 'guard' } }
      timeline { tick: 5 release { launcher: 'shield' action: 'guard' } }
      timeline { tick: 3 times: 2 every: 4 fire { launcher: 'behind' } }
      timeline { tick: 3 times: 2 every: 4 fire { launcher: 'ahead' } })";
  const Played run(text);
  CHECK(number_in(run.one("hit", "ahead@3"), "damage") == 0);
  CHECK(number_in(run.one("hit", "behind@3"), "damage") == 10);
  CHECK(number_in(run.one("hit", "ahead@7"), "damage") == 10);
  CHECK(run.digest() == digest_when_resumed_at_each_tick(load(text).scenario));
}

}  // namespace
}  // namespace projsim::test
