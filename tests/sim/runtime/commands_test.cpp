#include "tests/support/catch.h"
#include "tests/support/items.h"

namespace projsim::test {
namespace {

const std::string kFoe = "actors " + ball("foe", 1, {0, 0, 11}, "health: 25");

/// Hitscan shots along +Z.
std::string range(const std::string& world = kFoe, const std::string& me = {}) {
  return armed("movement { hitscan {} }", me, world);
}

std::string shot(int tick, const std::string& more = {}) {
  return at(tick, "fire", "launcher: 'gun' " + more);
}

TEST_CASE("a spawned actor and its launchers exist from then, and its motion counts from then") {
  const Played run(range("") + shot(0) + shot(120) + at(59, "fire", "launcher: 'his'") +
                   at(90, "fire", "launcher: 'his'") +
                   at(60, "spawn",
                      "actor " + ball("foe", 1, {0, 0, 11}, "motion { velocity { z: 2 } }") +
                          "launchers { name: 'his' projectile: 'shot' }"));
  CHECK(vector_in(run.one("hit"), "position") == Near{{0, 0, 12}, 1e-6});
  CHECK(story(run, "no_fire", "reason") == "owner_absent@59");
  CHECK(vector_in(run.one("fire", "his@90"), "position") == Near{{0, 0, 12}, 1e-6});
}

TEST_CASE("a respawn brings back the dead as new, with full ammunition and no arrows in them") {
  const Played run(
      range() + "launchers { name: 'his' owner: 'foe' projectile: 'shot' ammo { chamber: 1 } }" +
      at(0, "fire", "launcher: 'his'") + "timeline { times: 4 fire { launcher: 'gun' } }" +
      at(9, "respawn", "actor: 'foe' position { z: 21 }") + shot(9) +
      at(9, "fire", "launcher: 'his'"));
  CHECK(story(run, "hit", "health") == "15@0 5@1 -5@2 15@9");
  CHECK(vector_in(run.one("fire", "his@9"), "position") == Near{{0, 0, 21}});
  CHECK(Played(armed("", "", kFoe) + shot(0, "modifier { impact { stick {} } }") +
               at(20, "respawn", "actor: 'foe'"))
            .one("release")
            .tick.count == 20);
}

TEST_CASE("a shot that looks back before a spawn does not see that actor") {
  const std::string text =
      range() + at(10, "remove", "actor: 'foe'") + at(30, "respawn", "actor: 'foe'");
  CHECK(Played(text + shot(35, "rewind: 0.1")).all("hit").empty());
  CHECK(Played(text + shot(36, "rewind: 0.1")).all("hit").size() == 1);
}

TEST_CASE("a move jumps, glides or drifts, and leaves the rest of the motion as it was") {
  const auto after = [](const std::string& move, const std::string& me = {}) {
    const Played run(armed("", me) + at(60, "move", "actor: 'me' " + move) + shot(120));
    return std::pair(vector_in(run.one("fire"), "position"),
                     unit(vector_in(run.one("fire"), "velocity")));
  };
  CHECK(after("position { x: 8 }", "motion { velocity { y: 1 } }").first == Near{{8, 0, 0}});
  CHECK(after("position { x: 8 } seconds: 4").first == Near{{2, 0, 0}, 1e-6});
  CHECK(after("position { x: 8 } seconds: 0.5 velocity { y: 2 }").first == Near{{8, 1, 0}, 1e-6});
  CHECK(after("velocity { z: 3 }", "motion { velocity { y: 1 } }").first == Near{{0, 1, 3}, 1e-6});
  const auto [position, forward] =
      after("rotation { y: 270 } seconds: 2", "motion { velocity { y: 1 } }");
  CHECK(position == Near{{0, 2, 0}, 1e-6});
  CHECK(forward == Near{turned({0, 0, 1}, {0, -45, 0}), 1e-6});
}

TEST_CASE("a moved actor is met where it now is, or with rewind where it was") {
  const std::string moved = range() + at(30, "move", "actor: 'foe' position { z: 501 }");
  CHECK(vector_in(Played(moved + shot(30)).one("hit"), "position").z == near(500));
  CHECK(vector_in(Played(moved + shot(40, "rewind: 0.2")).one("hit"), "position").z == near(10));
  // The shot sees the jump in mid-step, after it has passed z = 10.
  const std::string dodged = armed("", "", kFoe) + at(30, "move", "actor: 'foe' position { x: 9 }");
  CHECK(Played(dodged + shot(25, "position { z: -0.25 } rewind: 0.09")).all("hit").size() == 1);
  CHECK(Played(dodged + shot(25, "position { z: -0.75 } rewind: 0.09")).all("hit").empty());
  // It is swept too: it crosses the path within one step.
  CHECK(Played(armed("speed: 1", "", "actors " + ball("foe", 1, {-50, 0, 0})) + shot(0) +
               at(1, "move", "actor: 'foe' position { x: 50 } seconds: 0.01"))
            .all("hit")
            .size() == 1);
}

TEST_CASE("a jump ends a push, and a turn does not") {
  const auto distance_after = [](const std::string& move) {
    const Played run(range("actors " + ball("foe", 1, {0, 0, 11}, "mass: 1")) +
                     shot(0, "modifier { push { force { min: 2 } } }") +
                     at(60, "move", "actor: 'foe' " + move) + shot(120));
    return vector_in(run.one("hit", "gun@120"), "position").z;
  };
  CHECK(distance_after("position { z: 6 }") == near(5, 1e-6));
  CHECK(distance_after("rotation { y: 90 }") == near(14, 1e-6));
}

TEST_CASE("an aim steers the launchers that follow it, homing shots, and if asked the actor") {
  const std::string side = "actors " + ball("foe", 1, {9, 0, 0});
  const std::string aims = at(5, "aim", "actor: 'me' target: 'foe'");
  CHECK(story(Played(armed("movement { hitscan {} } aim { owner: true }", "", side) + shot(0) +
                     aims + shot(5)),
              "hit", "target") == "foe@5");
  CHECK(Played(armed("movement { homing { turn_rate: 9000 } }", "", side) + shot(0) + aims)
            .all("hit")
            .size() == 1);
  CHECK(Played(range(side) + aims + shot(5)).all("hit").empty());
  CHECK(Played(range(side) + at(5, "aim", "actor: 'me' point { x: 3 y: 7 } turn: true") + shot(5))
            .all("hit")
            .size() == 1);
}

TEST_CASE("healing stops at full health, and does not raise the dead") {
  const Played run(range() + shot(0) + at(1, "heal", "actor: 'foe' amount: 4") +
                   at(2, "heal", "actor: 'foe' amount: 99") +
                   "timeline { tick: 3 times: 3 fire { launcher: 'gun' } }" +
                   at(9, "heal", "actor: 'foe'"));
  CHECK(story(run, "heal", "amount") == "4@1 6@2");
  CHECK(run.one("kill").tick.count == 5);
}

TEST_CASE("what is switched off comes back when it is switched on, and what is removed does not") {
  const std::string back = at(3, "set_active", "name: 'foe' active: true") + shot(2) + shot(3);
  CHECK(story(Played(range() + at(1, "set_active", "name: 'foe' active: false") + back), "hit",
              "target") == "foe@3");
  CHECK(Played(range() + at(1, "remove", "actor: 'foe'") + back).all("hit").empty());
  const Played off(armed("active: false") + shot(0) +
                   at(1, "set_active", "launcher: 'gun' active: true") + shot(1));
  CHECK(story(off, "no_fire", "reason") == "disabled@0");
  CHECK(off.all("fire").size() == 1);
}

TEST_CASE("a solid that is switched off gives no cover, and drops what rests on it") {
  const std::string off = at(1, "set_active", "name: 'wall' active: false");
  const std::string bomb = armed("speed: 0", "", wall_at(2) + kFoe) +
                           shot(0, "modifier { explosion { radius: 20 damage: 1 } }");
  CHECK(Played(bomb).all("splash").empty());
  CHECK(Played(bomb + off).all("splash").size() == 1);
  const Played dropped(
      armed("speed: 0 position { y: 0.01 } movement { flying { gravity { y: -10 } } }", "",
            kGround) +
      shot(0, "modifier { lifetime: 2 impact { bounce {} } }") +
      at(60, "set_active", "name: 'ground' active: false"));
  CHECK(vector_in(dropped.one("end"), "position").y == near(-5, 1e-3));
}

}  // namespace
}  // namespace projsim::test
