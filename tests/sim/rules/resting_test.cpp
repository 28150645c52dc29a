// A grenade rides what it rests on, for as long as friction can hold it there.
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// A grenade of radius 0.1 is dropped from y = 1 onto a deck whose top starts at y = 0.
std::string dropped_on_deck(const std::string& motion, const std::string& more = {},
                            const std::string& others = {}, Real3 from = {0, 1, 0}) {
  return "world { solids " + box("deck", {400, 1, 400}, {0, -0.5, 0}, "motion { " + motion + " }") +
         others + "}" +
         one_shot(
             "radius: 0.1 lifetime: 8 movement { flying { gravity { y: -10 } } } "
             "impact { bounce { restitution: 0.3 friction: 0.5 } } " +
                 more,
             "position " + xyz(from));
}

TEST_CASE("a grenade comes to rest on a lift or a train, and rides it") {
  const Real3 velocity =
      GENERATE(Real3{0, 1, 0}, Real3{0, 6, 0}, Real3{0, -2, 0}, Real3{20, 0, 0}, Real3{3, 1, -4});
  const std::string text =
      dropped_on_deck("velocity " + xyz(velocity), GENERATE("", "frozen_poses: true"));
  CAPTURE(text);
  const Played run(text);
  const LoggedEvent rest = run.one("rest");
  const Real3 end = vector_in(run.one("end"), "position");
  CHECK(end.y == Approx(0.1 + 8 * velocity.y).margin(0.0001));
  CHECK(end == Near{vector_in(rest, "position") + velocity * (8 - real(rest.time)), 0.0001});
  CHECK(seen_at(text, 400).velocity == Near{velocity, 0.0001});
  CHECK(run.digest() == digest_when_resumed_at_each_tick(load(text).scenario));
}

TEST_CASE("a lift that starts flush with the floor picks up a grenade") {
  const std::string text =
      dropped_on_deck("keyframes { time: 3 } keyframes { time: 8 position { y: 9.5 } }",
                      GENERATE("", "frozen_poses: true",
                               "frozen_poses: true ricochet { max_angle: 90 speed_loss: 2 }"),
                      "solids { name: 'a_floor' shape { plane {} } }");
  CHECK(vector_in(Played(text).one("end"), "position").y == Approx(10.1).margin(0.0001));
}

TEST_CASE("a belt brings a grenade up to its own speed by friction") {
  // It gains 0.1 x 10 a second, and so goes 8^2 / 2 in its 8 s.
  const Played run(
      "world { solids " + box("belt", {9, 1, 400}, {0, -0.5, 0}, "motion { velocity { z: 10 } }") +
      "}" +
      one_shot(std::string("radius: 0.1 lifetime: 8 movement { flying { gravity { y: -10 } } } "
                           "impact { bounce { friction: 0 sliding_friction: 0.1 } } ") +
                   GENERATE("", "frozen_poses: true"),
               "position { y: 0.1 }"));
  CHECK(vector_in(run.one("end"), "position").z == Approx(32).margin(0.3));
}

TEST_CASE("a grenade flies on when its lift stops short") {
  // It leaves at 4, from y = 12.1, and so rises 4^2 / 20 in 0.4 s.
  const std::string text =
      dropped_on_deck("keyframes {} keyframes { time: 3 position { y: 11.5 } }");
  CHECK(seen_at(text, 204).position.y == Approx(12.9).margin(0.0001));
  CHECK(vector_in(Played(text).one("end"), "position").y == Approx(12.1).margin(0.0001));
}

TEST_CASE("a grenade slides on when its train stops short") {
  // From 5, at a deceleration of 0.5 x 10, it slides 2.5.
  const std::string text =
      dropped_on_deck("keyframes {} keyframes { time: 4 position { x: 20 y: -0.5 } }");
  CHECK(seen_at(text, 400).position.x - seen_at(text, 240).position.x == Approx(2.5).margin(0.01));
}

TEST_CASE("a grenade slides off a deck that tilts past its angle of friction") {
  // The deck tilts 10 degrees a second from 2 s, and atan(0.5) is 26.6 degrees.
  const std::string text =
      dropped_on_deck("keyframes { time: 2 } keyframes { time: 8 rotation { z: 60 } }");
  const auto along_deck = [&](int tick) {
    const Real3 from_pivot = seen_at(text, tick).position - Real3{0, -0.5, 0};
    return turned_about(from_pivot, {0, 0, 1}, -10 * (tick / 60.0 - 2)).x;
  };
  CHECK(along_deck(270) == Approx(0).margin(0.01));
  CHECK(along_deck(330) < -0.1);
}

TEST_CASE("a wall sweeps a grenade off the train that carries it there") {
  const Played run(dropped_on_deck("velocity { x: 2 }", "",
                                   "solids " + box("tunnel", {0.1, 4, 9}, {8.05, 2.01, 0})));
  CHECK(vector_in(run.one("end"), "position").x == Approx(7.9).margin(0.05));
}

TEST_CASE("a resting ricochet falls when its floor is switched off") {
  const Played run("world {" + kGround + "}" +
                   one_shot("radius: 0.1 lifetime: 5 movement { flying { gravity { y: -10 } } } "
                            "ricochet { max_angle: 90 speed_loss: 2 }",
                            std::string("position { y: 1 } ") + GENERATE("", "rewind: 0.5")) +
                   "timeline { tick: 240 set_active { name: 'ground' active: false } }");
  CHECK(run.one("release").tick == Tick{240});
  CHECK(vector_in(run.one("end"), "position").y == Approx(0.1 - 5).margin(0.0001));
}

}  // namespace
}  // namespace projsim::test
