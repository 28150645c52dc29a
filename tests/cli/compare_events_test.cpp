// `compare` against games that are written out here in doubles, with their events.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// Each arrow of `kDuel` flies 10 units at 48 a second, and so hits in its 13th tick.
std::string duel_events(int damage = 40, int delay = 13, const std::string& target = "knight") {
  std::string rows;
  for (const int fired : {0, 30, 60}) {
    rows +=
        fmt::format(R"({{"tick":{},"event":"hit","entity":"arrow{}","target":"{}","damage":{}}})"
                    "\n",
                    fired + delay, fired, target, damage);
  }
  return rows;
}

Outcome compare_duel(const std::string& trace, const std::string& options = "--by-order") {
  const Project here;
  here.write("trace", trace);
  return here.run("projsim compare scenarios/duel.txtpb trace " + options);
}

TEST_CASE("a game's hits are held against the simulation's by target, damage and tick") {
  CHECK(compare_duel(duel_events()).out == "3 of 3 events the same\n");
  for (const auto& [trace, words] :
       {std::pair(duel_events(30), "tick 13: bow@0, damage\n  trace      hit knight for 30"),
        std::pair(duel_events(40, 14),
                  "tick 13: bow@0, tick\n  trace      hit knight for 40 at tick 14"),
        std::pair(duel_events(40, 13, "squire"), "tick 13: bow@0, target")}) {
    const Outcome outcome = compare_duel(trace);
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, has(words) && has("simulated  hit knight (body) for 40 at tick 13"));
  }
}

TEST_CASE("a hit that the game lacks fails, unless the trace is said to be partial") {
  const std::string two = duel_events().substr(0, duel_events().rfind('{'));
  CHECK_THAT(compare_duel(two).out, has("tick 73: bow@60, event\n  trace      nothing"));
  CHECK(compare_duel(two).code == 1);
  CHECK(compare_duel(two, "--by-order --partial").code == 0);
  // A game whose gun never hits writes no hit at all.
  CHECK(compare_duel(R"({"tick":0,"event":"fire"})"
                     "\n"
                     R"({"tick":30,"event":"fire"})"
                     "\n"
                     R"({"tick":60,"event":"fire"})",
                     "")
            .code == 1);
}

TEST_CASE("events may be CSV, name no shot, or have names that the simulator lacks") {
  const Outcome outcome = compare_duel(
      "Frame;Event;Target;Damage\n13;hit;knight;40,0\n20;taunt;;\n43;hit;knight;40\n73;hit;knight;"
      "40\n"
      "73;kill;knight;\n",
      "");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("no such events: taunt\n4 of 4 events the same"));
}

TEST_CASE("projsim's own events compare equal, with their ids") {
  CHECK_THAT(Project()
                 .run("projsim run scenarios/duel.txtpb --format jsonl | gzip | "
                      "projsim compare scenarios/duel.txtpb -")
                 .out,
             has("10 of 10 events the same"));
}

/// A ball of radius 0.1 between a floor and a wall at z = 12. In each tick the game moves it once,
/// stops it where it touches, and reflects its velocity, with gravity before or after that.
std::string bouncing_game(bool gravity_first) {
  constexpr double kStep = 1.0 / 60;
  double y = 1.6;
  double z = 0;
  double vy = 6;
  double vz = 8;
  std::string rows;
  for (int tick = 0; tick < 240; ++tick) {
    rows += fmt::format(R"({{"tick":{},"entity":"ball","pos":[0,{},{}]}})"
                        "\n",
                        tick, y, z);
    rows += fmt::format(R"({{"tick":{},"entity":"floor","pos":[0,0,0]}})"
                        "\n",
                        tick);
    vy -= gravity_first ? 9.8 * kStep : 0;
    const double to_floor = vy < 0 ? (0.1 - y) / (vy * kStep) : 2;
    const double to_wall = vz > 0 ? (11.9 - z) / (vz * kStep) : 2;
    const double share = std::min({1.0, to_floor, to_wall});
    y += vy * kStep * share;
    z += vz * kStep * share;
    if (share < 1) {
      vy *= to_floor < to_wall ? -0.6 : 0.9;
      vz *= to_floor < to_wall ? 0.9 : -0.6;
      rows += fmt::format(R"({{"tick":{},"event":"bounce","entity":"ball","target":"{}"}})"
                          "\n",
                          tick + 1, to_floor < to_wall ? "floor" : "wall");
    }
    vy -= gravity_first ? 0 : 9.8 * kStep;
  }
  return rows;
}

TEST_CASE(
    "a grenade is matched to a game that ends its step at a bounce, in either order of steps") {
  const bool gravity_first = GENERATE(true, false);
  const Workspace here;
  here.write("game.jsonl", bouncing_game(gravity_first));
  here.write("a.txtpb", fmt::format(R"(world {{
      solids {{ name: "floor" shape {{ plane {{ normal {{ y: 1 }} }} }} }}
      solids {{ name: "wall" shape {{ plane {{ normal {{ z: -1 }} }} }} position {{ z: 12 }} }} }}
    projectiles {{ name: "ball" speed: 10 radius: 0.1 lifetime: 4
      movement {{ flying {{ gravity {{ y: -9.8 }} step_order: [{}] }} }}
      impact {{ bounce {{ restitution: 0.6 friction: 0.1 keeps_step_order: true ends_step: true }} }} }}
    launchers {{ name: "hand" projectile: "ball" position {{ y: 1.6 }} direction {{ y: 3 z: 4 }} }}
    timeline {{ fire {{ launcher: "hand" }} }})",
                                    gravity_first ? "ACCELERATE, MOVE" : "MOVE, ACCELERATE"));
  const std::string command = "projsim compare a.txtpb game.jsonl --tolerance 0.00001";
  const Outcome outcome = here.run(command);
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("240 of 240 samples") && has("events the same"));
  for (const std::string flag : {"keeps_step_order: ", "ends_step: "}) {
    here.edit("a.txtpb", flag + "true", flag + "false");
    CHECK(here.run(command).code == 1);
    here.edit("a.txtpb", flag + "false", flag + "true");
  }
}

}  // namespace
}  // namespace projsim::test
