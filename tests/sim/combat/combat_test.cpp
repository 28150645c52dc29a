#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::vector<std::string> ids_of(const std::vector<LoggedEvent>& events) {
  std::vector<std::string> ids;
  ids.reserve(events.size());
  for (const LoggedEvent& event : events) {
    ids.emplace_back(event.projectile);
  }
  return ids;
}

using Ids = std::vector<std::string>;

constexpr const char* kGun = R"(
    projectiles { name: 'shot' speed: 50 lifetime: 1 damage { amount: 30 } }
    launchers { name: 'gun' projectile: 'shot' })";

TEST_CASE("a hitbox scales damage, and an actor dies once") {
  const Played run(std::string(kGun) + "world {" + wall_at(20) + R"(
      actors { name: 'knight' position { z: 10 } health: 100
               hitboxes { name: 'chest' shape { sphere { radius: 0.5 } } }
               hitboxes { name: 'head' shape { sphere { radius: 0.2 } } position { y: 1 }
                          damage_multiplier: 2.5 } } }
      timeline { fire { launcher: 'gun' position { y: 1 } } }
      timeline { tick: 20 times: 2 fire { launcher: 'gun' } }
      timeline { tick: 20 fire { launcher: 'gun' } })");
  CHECK_THAT(std::string(run.one("hit", "gun@0").details), has("part=head damage=75 health=25"));
  CHECK(run.one("kill").projectile == "gun@20");
  // What exists is fixed at the step's start, so the body still stops the shot beside it.
  CHECK(run.one("hit", "gun@20.2").field("health") == "-35");
  CHECK(run.one("impact", "gun@21").field("target") == "wall");
}

TEST_CASE("damage that adds up to the health kills, though it is not exact in binary") {
  const Played run(R"(world { actors { name: 'fly' shape { sphere { radius: 1 } } health: 1 } }
      projectiles { name: 'shot' damage { amount: 0.2 } } launchers { name: 'gun' projectile: 'shot' }
      timeline { times: 5 fire { launcher: 'gun' } })");
  CHECK(run.one("kill").projectile == "gun@4");
  CHECK(run.one("hit", "gun@4").field("health") == "0");
}

TEST_CASE("an actor with no health is hit for ever, and the largest damage does not wrap") {
  const Played run(
      R"(world { actors { name: 'god' hitboxes { name: 'eye' shape { sphere { radius: 1 } }
                                                             damage_multiplier: 1e9 } } })" +
      one_shot("damage { amount: 1e9 }"));
  CHECK(run.one("hit").field("damage") == "1000000000");
  CHECK(run.one("hit").field("health").empty());
  CHECK(run.all("kill").empty());
}

TEST_CASE("each filter lets a shot pass what it names, and nothing else") {
  const auto target = [](const std::string& filter) {
    const Played run(R"(world {
        actors { name: 'me' team: 'red' shape { sphere { radius: 1 } } }
        actors { name: 'mate' team: 'red' shape { sphere { radius: 1 } } position { z: 5 } }
        actors { name: 'foe' team: 'blue' shape { sphere { radius: 1 } } position { z: 10 } })" +
                     wall_at(15, "glass", "layer: 'glass'") +
                     wall_at(20, "goal", "tags: ['a', 'goal']") + "}" +
                     one_shot("speed: 50 filter {" + filter + "}", "owner: 'me'"));
    return std::string(run.log().events.at(1).field("target"));
  };
  CHECK(target("") == "mate");
  CHECK(target("hit_owner: true") == "me");
  CHECK(target("hit_owner: true skip_team: true") == "me");
  CHECK(target("skip_team: true") == "foe");
  CHECK(target("layers: 'glass'") == "glass");
  CHECK(target("layers: 'default' ignore: ['mate', 'foe']") == "goal");
  CHECK(target("required_tag: 'goal'") == "goal");
}

TEST_CASE("actors with no team are not team mates") {
  const Played run(
      R"(world { actors { name: 'me' } actors { name: 'other' shape { sphere { radius: 1 } } } })" +
      one_shot("filter { skip_team: true }", "owner: 'me'"));
  CHECK(run.one("hit").field("target") == "other");
}

TEST_CASE("contacts go by time, launcher name and age, and then lifetimes do") {
  const Played run(std::string(kGun) + "world {" + wall_at(10.3) + R"(}
      launchers { name: 'alpha' extends: 'gun' } launchers { name: 'zulu' extends: 'gun' }
      timeline { fire { launcher: 'alpha' modifier { speed: 0 lifetime: 0.21 } } }
      timeline { times: 1 fire { launcher: 'gun' } }
      timeline { tick: 6 fire { launcher: 'alpha' position { z: 5 } } }
      timeline { fire { launcher: 'alpha' } }
      timeline { fire { launcher: 'zulu' position { z: 0.1 } } })");
  CHECK(ids_of(run.all("end")) == Ids{"zulu@0", "alpha@0.2", "alpha@6", "gun@0", "alpha@0"});
}

TEST_CASE("surfaces that coincide go by name, whichever way each was rounded") {
  for (const double thickness : {0.1, 0.2, 0.3, 0.7, 1.1}) {
    const std::string other =
        fmt::format("shape {{ box {{ size {{ x: 9 y: 9 z: {} }} }} }} position {{ z: {} }}",
                    thickness, 10.3 + thickness / 2);
    const Played first("world {" + wall_at(10.3, "b") + "solids { name: 'a' " + other + "} }" +
                       one_shot("speed: 43"));
    const Played last("world {" + wall_at(10.3, "b") + "solids { name: 'c' " + other + "} }" +
                      one_shot("speed: 43"));
    CHECK(first.one("impact").field("target") == "a");
    CHECK(last.one("impact").field("target") == "b");
  }
}

TEST_CASE("an owned launcher is in its owner's frame, and a command's values are in the world's") {
  const Played run(std::string(kGun) + R"(
      world { actors { name: 'tank' motion { keyframes { time: 0 }
                       keyframes { time: 2 position { x: 8 } rotation { y: 60 } } } } }
      launchers { name: 'turret' extends: 'gun' owner: 'tank' position { y: 1 z: 2 } }
      timeline { tick: 60 fire { launcher: 'turret' } }
      timeline { tick: 60 fire { launcher: 'turret' position { y: 7 } direction { x: -1e-30 } } })");
  const Real3 ahead{0.5, 0, std::sqrt(0.75)};  // 30 degrees from +Z toward +X.
  CHECK(vector_in(run.one("fire", "turret@60"), "position") == Near{Real3{4, 1, 0} + ahead * 2});
  CHECK(vector_in(run.one("fire", "turret@60"), "velocity") == Near{ahead * 50});
  CHECK(run.one("fire", "turret@60.2").details == "type=shot position=(0,7,0) velocity=(-50,0,0)");
}

TEST_CASE("a launcher whose owner is dead does not fire, and says so") {
  const Played run(std::string(kGun) + R"(
      world { actors { name: 'slow' shape { sphere { radius: 1 } } health: 1 } }
      launchers { name: 'reply' extends: 'gun' owner: 'slow' }
      timeline { fire { launcher: 'gun' } } timeline { tick: 1 fire { launcher: 'reply' } })");
  CHECK(run.one("no_fire").details == "launcher=reply reason=owner_killed");
  CHECK(run.all("fire").size() == 1);
}

TEST_CASE("commands repeat, run in file order within a tick, and stop at max_ticks") {
  const Played run(std::string(kGun) + R"(max_ticks: 16 launchers { name: 'a' extends: 'gun' }
      timeline { tick: 9 fire { launcher: 'gun' } }
      timeline { tick: 2 times: 4000000000 every: 7 fire { launcher: 'a' } }
      timeline { tick: 9 fire { launcher: 'a' } }
      timeline { tick: 17 fire { launcher: 'gun' } })");
  CHECK(ids_of(run.log().events) == Ids{"a@2", "gun@9", "a@9", "a@9.2", "a@16"});
}

TEST_CASE("a shot's number is the one it asks for, or else the lowest free one") {
  const Played run(std::string(kGun) + R"(
      timeline { fire { launcher: 'gun' } } timeline { fire { launcher: 'gun' } }
      timeline { fire { launcher: 'gun' number: 2 } } timeline { fire { launcher: 'gun' number: 9 } }
      timeline { fire { launcher: 'gun' } })");
  CHECK(ids_of(run.all("fire")) == Ids{"gun@0", "gun@0.3", "gun@0.2", "gun@0.9", "gun@0.4"});
}

TEST_CASE("the last tick that a command can name has the right time") {
  const Played run(std::string(kGun) + "timeline { tick: 4294967295 fire { launcher: 'gun' } }");
  CHECK(run.one("end").tick.count == 4294967295 + 60);
  CHECK(run.one("end").time == fixed(71582789.25));
}

}  // namespace
}  // namespace projsim::test
