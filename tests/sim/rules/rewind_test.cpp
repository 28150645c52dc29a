// A shot or a blade with a rewind meets the world as it was.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

const std::string kBack = "actors " + box("back", {1, 2, 1}, {0, 0, 20});

/// At tick 60 a shot is fired along +Z that sees tick 45. It is a hitscan, or takes under a tick.
Played rewound(const std::string& world, const std::string& timeline, const std::string& shot) {
  const std::string text = "imports: 'builtin:hindsight' world {" + world + "}" + timeline +
                           "projectiles { name: 'shot' damage { amount: 10 } " + shot + R"( }
      launchers { name: 'gun' projectile: 'shot' }
      timeline { tick: 60 fire { launcher: 'gun' rewind: 0.25 } })";
  Played run(text);
  CHECK(run.digest() == digest_when_resumed_at_each_tick(load(text).scenario));
  return run;
}

std::string first_met(const Played& run) {
  std::vector<LoggedEvent> met = run.all("hit", "gun@60");
  met = met.empty() ? run.all("impact", "gun@60") : met;
  return met.empty() ? "nothing" : std::string(met.front().field("target"));
}

TEST_CASE("a rewound shot meets what was there, and Hindsight's only takes back poses") {
  const std::string front = box("front", {1, 2, 1}, {0, 0, 10}, "health: 5");
  const std::string door = box("front", {1, 2, 1}, {0, 0, 10});
  const auto switched = [](int tick, bool on) {
    return fmt::format("timeline {{ tick: {} set_active {{ name: 'front' active: {} }} }}", tick,
                       on);
  };
  struct Case {
    std::string world, timeline, then, now;
  };
  const Case one = GENERATE_COPY(values<Case>({
      {"actors " + front, "timeline { tick: 55 remove { actor: 'front' } }", "front", "back"},
      {"actors " + front, "timeline { tick: 40 remove { actor: 'front' } }", "back", "back"},
      {"actors " + front, switched(55, false), "front", "back"},
      {"actors " + front, "timeline { tick: 55 fire { launcher: 'gun' } }", "front", "back"},
      {"solids " + door, switched(55, false), "front", "back"},
      {"solids " + door, switched(0, false) + switched(55, true), "back", "front"},
      {"solids " + door, switched(40, false) + switched(44, true) + switched(50, false), "front",
       "back"},
      // It is across the line from 0.65 s to 0.85 s.
      {"solids " + box("front", {1, 2, 1}, {0, -7.5, 10}, "motion { velocity { y: 10 } }"), "",
       "front", "back"},
  }));
  CAPTURE(one.world, one.timeline);
  for (const std::string shot : {"movement { hitscan {} }", "speed: 5000"}) {
    CHECK(first_met(rewound(one.world + kBack, one.timeline, shot)) == one.then);
  }
  CHECK(first_met(rewound(one.world + kBack, one.timeline, "extends: 'hindsight:hitscan'")) ==
        one.now);
}

TEST_CASE("an actor's earlier life blocks a rewound shot, and its new one takes no harm") {
  const Played run =
      rewound("actors " + box("front", {1, 2, 1}, {0, 0, 10}, "health: 5") + kBack,
              "timeline { tick: 55 respawn { actor: 'front' position { x: 50 } } }",
              GENERATE("movement { hitscan {} } explosion { radius: 3 damage: 9 }", "speed: 5000"));
  CHECK(vector_in(run.one("hit"), "position") == Near{{0, 0, 9.5}, 0.000001});
  CHECK(number_in(run.one("hit"), "health") == 5);
  CHECK(run.all("splash").empty());
}

TEST_CASE("a rewound blast has the cover and the victims of its own time") {
  const std::string blast = "lifetime: 0.01 explosion { radius: 40 damage: 40 }";
  CHECK(rewound(kBack + wall_at(5),
                "timeline { tick: 55 set_active { name: 'wall' active: false } }", blast)
            .all("splash")
            .empty());
  CHECK(number_in(
            rewound(kBack, "timeline { tick: 55 remove { actor: 'back' } }", blast).one("splash"),
            "damage") == Approx(40 - 19.5));
}

TEST_CASE("a rewound shot enters water where that was") {
  // A volume stands where the step leaves it, which for this shot is a tick after 0.75 s.
  const Played run = rewound(
      "volumes " + box("pool", {9, 9, 1}, {0, 0, 3}, "water {} motion { velocity { z: 10 } }"), "",
      "speed: 5000 lifetime: 0.01");
  CHECK(vector_in(run.one("enter"), "position").z == Approx(2.5 + 10 * (0.75 + 1 / 60.0)));
}

TEST_CASE("a shooter goes back with the lift or the train that it stands in") {
  const std::string motion =
      "motion { velocity " + xyz(GENERATE(Real3{0, -8, 0}, Real3{0, 0, 30})) + " }";
  const Played run("imports: 'builtin:weapons' world { solids " +
                   box("car", {9, 4, 9}, {0, -3, 0}, motion) +
                   "actors { name: 'me' extends: 'weapons:fighter' " + motion + " }" + "actors " +
                   box("rider", {1, 2, 1}, {0, 0, 1.5}, motion) + R"( }
      launchers { name: 'rifle' extends: 'weapons:rifle' owner: 'me' rewind: 0.25 }
      launchers { name: 'sword' extends: 'weapons:sword' owner: 'me' rewind: 0.25 slot: 'left' }
      timeline { tick: 60 fire { launcher: 'rifle' } }
      timeline { tick: 70 press { launcher: 'sword' action: 'attack' } })");
  CHECK(run.all("impact").empty());
  CHECK(run.all("hit").size() == 2);
}

TEST_CASE("a sword turns to the target that its rewind sees") {
  const Played run(
      "imports: 'builtin:weapons' world { actors { name: 'me' extends: 'weapons:fighter' } "
      "actors " +
      box("foe", {0.5, 2, 0.5}, {0, 0, 1.2}) + R"( }
      launchers { name: 'sword' extends: 'weapons:sword' owner: 'me' rewind: 0.5 }
      timeline { tick: 59 move { actor: 'foe' position { z: -2 } } }
      timeline { tick: 60 press { launcher: 'sword' action: 'attack' } })");
  CHECK(number_in(run.one("hit"), "damage") == 20);
}

TEST_CASE("a blade with a rewind meets an actor where it was") {
  const auto hits = [](double rewind, const std::string& more = {}) {
    // The runner is on the blade from 0.69 s to 0.81 s.
    return Played("world { actors " +
                  box("runner", {1, 2, 1}, {-7.5, 0, 1.5}, "motion { velocity { x: 10 } }") + "}" +
                  more + fmt::format("launchers {{ name: 'sword' rewind: {} ", rewind) + R"(
        actions { name: 'stab' duration: 0.05 trigger { tip { z: 2 } radius: 0.1 }
                  processors { do_damage { amount: 10 } } } }
        timeline { tick: 60 press { launcher: 'sword' action: 'stab' } })")
        .all("hit")
        .size();
  };
  CHECK(hits(0) == 0);
  CHECK(hits(0.18) == 0);
  CHECK(hits(0.2) == 1);
  CHECK(hits(0.35) == 1);
  CHECK(hits(0.37) == 0);
  CHECK(hits(0.25, "timeline { tick: 55 remove { actor: 'runner' } }") == 1);
  CHECK(hits(0.25, "timeline { tick: 55 move { actor: 'runner' position { x: 40 } } }") == 1);
}

}  // namespace
}  // namespace projsim::test
