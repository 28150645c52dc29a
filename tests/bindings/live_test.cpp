#include <projsim/live.h>

#include <algorithm>
#include <cmath>

#include "io/log/values.h"
#include "io/message/format.h"
#include "tests/support/catch.h"
#include "tests/support/duel.h"
#include "tests/support/lowered_limit.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

const std::string kRange = R"(
  world { actors { name: "dummy" health: 100 shape { box { size { x: 1 y: 1 z: 1 } } } position { x: -5 z: 10.5 } } }
  projectiles { name: "shot" speed: 60 lifetime: 1 damage { amount: 10 } }
  launchers { name: "gun" projectile: "shot" }
)";

/// The times of the hits in the ticks before `end`.
std::vector<double> hits_until(LiveSimulation& game, std::int64_t end) {
  std::vector<double> times;
  while (game.simulation().next_tick().count < end) {
    for (const Event& event : game.step().events) {
      if (event.name() == "hit") {
        times.push_back(as_double(event.time));
      }
    }
  }
  return times;
}

TEST_CASE("commands that are given have the digest of a timeline with the same ones") {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    std::string planned = kLiveDuel + "max_ticks: 199\n";
    for (std::int64_t tick = 0; tick < 200; ++tick) {
      // The timeline's own order: bodies and then launchers, each by name.
      std::vector<std::string> inputs = duel_inputs(seed, tick);
      for (const char* subject : {"'blue'", "'red'", "'bow'", "'gun'", "'mortar'", "'rifle'"}) {
        for (const std::string& input : inputs) {
          if (input.find(subject) != std::string::npos) {
            planned += fmt::format("timeline {{ tick: {} {} }}\n", tick, input);
          }
        }
      }
    }
    auto game = LiveSimulation::from_bytes(kLiveDuel);
    play_duel(game, seed, 200);
    const Played played(planned);
    CHECK(played.all("hit").size() > 10);
    CHECK(game.simulation().digest() == played.digest());
  }
}

TEST_CASE("the order in which a tick's commands for different subjects arrive does not matter") {
  auto forward = LiveSimulation::from_bytes(kLiveDuel);
  auto backward = LiveSimulation::from_bytes(kLiveDuel);
  forward.record();
  backward.record();
  play_duel(forward, 4, 200);
  for (std::int64_t tick = 0; tick < 200; ++tick) {
    const std::vector<std::string> inputs = duel_inputs(4, tick);
    std::for_each(inputs.rbegin(), inputs.rend(),
                  [&](const std::string& input) { backward.give(input); });
    backward.step();
  }
  CHECK(forward.simulation().digest() == backward.simulation().digest());
  CHECK(forward.recording() == backward.recording());
}

TEST_CASE("one launcher's commands keep their order") {
  auto game = LiveSimulation::from_bytes(kRange);
  game.fire("gun", {.speed = 2});
  game.fire("gun", {.speed = 1});
  game.step();
  const std::vector<ProjectileState> shots = game.simulation().projectiles();
  REQUIRE(shots.size() == 2);
  CHECK(to_string(shots[1].id) == "gun@0.2");
  CHECK(shots[1].velocity.z == Fixed::whole(1));
  CHECK(shots[1].type == "shot");
}

TEST_CASE("an actor is swept to its pose through the step, so it cannot jump over a shot") {
  // In step 11 the shot goes from z = 10 to 11, inside the dummy's depth. The dummy goes from x =
  // -5 to 5, so its side reaches x = 0 after 0.45 of the step.
  const auto crossing = [](const std::string& command) {
    auto game = LiveSimulation::from_bytes(kRange);
    game.fire("gun");
    hits_until(game, 11);
    game.give(command + " { actor: 'dummy' position { x: 5 z: 10.5 } }");
    const std::vector<double> hits = hits_until(game, 12);
    CHECK(game.body("dummy").position.x == Fixed::whole(5));
    return hits;
  };
  const std::vector<double> hits = crossing("pose");
  REQUIRE(hits.size() == 1);
  CHECK(hits[0] == near(10.45 / 60));
  CHECK(crossing("move").empty());
}

TEST_CASE("an actor stands at its pose, or goes on at the pose's velocity") {
  auto game = LiveSimulation::from_bytes(kRange);
  game.set_pose("dummy", {.position = {{1, 2, 3}}, .rotation = {{0, 90, 0}}});
  hits_until(game, 30);
  CHECK(game.body("dummy").position == vec(1, 2, 3));
  CHECK(game.body("dummy").rotation.y.degrees == Fixed::whole(90));
  game.set_pose("dummy", {.position = {{0, 0, 0}}, .velocity = {{6, 0, 0}}});
  hits_until(game, 41);
  CHECK(as_double(game.body("dummy").position.x) == near(1));
  CHECK(as_double(game.body("dummy").velocity.x) == near(6));
  CHECK(game.body("dummy").health == Fixed::whole(100));
}

TEST_CASE("after a jump or a respawn, a pose in the same tick puts the actor there with no sweep") {
  for (const char* jump :
       {"move { actor: 'dummy' position { x: 4 z: 10.5 } }", "respawn { actor: 'dummy' }"}) {
    auto game = LiveSimulation::from_bytes(kRange);
    game.fire("gun");
    hits_until(game, 11);
    game.give(jump);
    game.set_pose("dummy", {.position = {{5, 0, 10.5}}});
    CHECK(hits_until(game, 12).empty());
    CHECK(game.body("dummy").position == vec(5, 0, 10.5));
  }
}

TEST_CASE("poses of one tick add up, and a velocity starts at its tick") {
  auto game = LiveSimulation::from_bytes(kRange);
  hits_until(game, 5);
  game.set_pose("dummy", {.position = {{1, 0, 0}}});
  game.set_pose("dummy", {.velocity = {{0, 60, 0}}});
  hits_until(game, 7);
  CHECK(as_double(game.body("dummy").position.x) == near(1));
  CHECK(as_double(game.body("dummy").position.y) == near(1));
  game.set_pose("dummy", {.velocity = {{0, 0, 60}}});
  hits_until(game, 9);
  CHECK(as_double(game.body("dummy").position.y) == near(2));
  CHECK(as_double(game.body("dummy").position.z) == near(1));
}

TEST_CASE("a launcher fires in the tick in which another replaces it, whatever their names") {
  for (const char* next : {"axe", "sword"}) {
    auto game = LiveSimulation::from_bytes(kRange + fmt::format(R"(
      launchers {{ name: "rifle" projectile: "shot" owner: "dummy" slot: "hands" }}
      launchers {{ name: "{}" projectile: "shot" owner: "dummy" slot: "hands" holstered: true }})",
                                                                next));
    game.give(fmt::format("equip {{ launcher: '{}' }}", next));
    game.fire(next);
    game.fire("rifle");
    game.step();
    CHECK(game.simulation().projectile_count() == 2);
  }
}

TEST_CASE("a shot that rewinds meets an actor where its poses had it, after a restore too") {
  const auto hits_with = [](double rewind) {
    auto game = LiveSimulation::from_bytes(kRange);
    for (int tick = 0; tick <= 60; ++tick) {
      // It is in the line of fire only from tick 38 to 42.
      game.set_pose("dummy", {.position = {{(tick - 40) * 0.2, 0, 10.5}}});
      if (tick == 60) {
        game.fire("gun", {.rewind = rewind});
      }
      game.step();
    }
    auto other = LiveSimulation::from_bytes(kRange);
    other.restore(game.simulation().save());
    const std::size_t hits = hits_until(game, 90).size();
    CHECK(hits_until(other, 90).size() == hits);
    return hits;
  };
  CHECK(hits_with(0.5) == 1);  // It arrives at tick 70, and sees tick 40.
  CHECK(hits_with(0.25) == 0);
}

TEST_CASE("raw numbers arrive with every bit, and a double is rounded as a file's is") {
  auto game = LiveSimulation::from_bytes(kRange);
  const Vec3 far{{limits::kCoordinate.raw - 1}, {1}, {-3}};
  game.fire("gun", {.position = far, .speed = Fixed{12345}});
  game.fire("gun", {.position = {{0.1, 0, 0}}});
  game.step();
  CHECK(game.simulation().projectiles()[0].position == far);
  CHECK(game.simulation().projectiles()[0].velocity.z == Fixed{12345});
  CHECK(game.simulation().projectiles()[1].position.x == parse_decimal("0.1"));
}

TEST_CASE("a bad command is refused with its cause, and changes nothing") {
  auto game = LiveSimulation::from_bytes(kLiveDuel);
  const auto refusal = [&](const std::string& command) -> std::string {
    try {
      game.give(command);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "accepted";
  };
  CHECK(refusal("fire { launcher: 'gnu' }") == "unknown launcher \"gnu\"\n  did you mean \"gun\"?");
  CHECK_THAT(refusal("fire { launcher: 'gun' direction {} }"), has("points nowhere"));
  CHECK_THAT(refusal("fire { launcher: 'gun' position { x: nan } }"),
             has("position.x must be from"));
  CHECK_THAT(refusal("fire { launcher: 'gun' modifier { radius: 1 } }"), has("only speed"));
  CHECK_THAT(refusal("fire { launcher: 'weapons:bow' }"),
             has("add live { launchers: \"weapons:bow\" }"));
  CHECK_THAT(refusal("press { launcher: 'bow' action: 'drw' }"), has("did you mean \"draw\""));
  CHECK_THAT(refusal("heal { actor: 'ground' }"), has("that is a solid"));
  CHECK_THAT(refusal("pose { actor: 'red' }"), has("needs a position"));
  CHECK_THAT(refusal("tick: 3 heal { actor: 'red' }"), has("runs once"));
  CHECK_THAT(refusal("spawn { actor { name: 'new' } }"), has("respawn"));
  CHECK_THAT(refusal("set_state { actor: 'red' state: '\\377' }"), has("UTF-8"));
  CHECK_THAT(refusal("fier {}"), has("did you mean \"fire\""));
  CHECK_THAT(refusal(""), has("does nothing"));
  CHECK_THROWS_AS(game.body("nobody"), std::invalid_argument);

  auto untouched = LiveSimulation::from_bytes(kLiveDuel);
  play_duel(game, 1, 30);
  play_duel(untouched, 1, 30);
  CHECK(game.simulation().save() == untouched.simulation().save());
}

TEST_CASE("a launcher that is extended takes part only if the scenario lists it") {
  const std::string extended = kRange + "launchers { name: 'carbine' extends: 'gun' }";
  CHECK_THROWS_WITH(LiveSimulation::from_bytes(extended).fire("gun"), has("is a template"));
  CHECK_THAT(
      LiveSimulation::from_bytes(
          kLiveDuel + "launchers { name: 'new' extends: 'gun' } launchers { name: 'newer' extends: "
                      "'new' owner: 'red' } launchers { name: 'last' extends: 'newer' }")
          .warnings(),
      has("only a template"));
  auto game = LiveSimulation::from_bytes(extended + "live { launchers: 'gun' }");
  game.fire("gun");
  game.step();
  CHECK(game.simulation().projectile_count() == 1);
}

TEST_CASE("an actor that starts out of the world joins at a respawn") {
  auto game = LiveSimulation::from_bytes(
      "world { actors { name: 'late' active: false shape { sphere { radius: 1 } } } }");
  game.step();
  CHECK_FALSE(game.body("late").is_in_play);
  game.give("respawn { actor: 'late' position { x: 4 } }");
  game.step();
  CHECK(game.body("late").is_in_play);
  CHECK(game.body("late").position.x == Fixed::whole(4));
}

TEST_CASE(
    "a live run never completes, holds an action until it is released, and stops at max_ticks") {
  auto game = LiveSimulation::from_bytes(kLiveDuel + "max_ticks: 999");
  game.press("bow", "draw");
  hits_until(game, 900);
  CHECK(game.simulation().projectile_count() == 0);
  game.release("bow", "draw");
  CHECK(hits_until(game, 1000).size() == 1);
  CHECK(game.simulation().status() == Status::kStopped);
  CHECK_THROWS_WITH(game.step(), has("over"));
}

TEST_CASE("a restore drops the commands that wait") {
  auto game = LiveSimulation::from_bytes(kRange);
  game.fire("gun");
  game.restore(game.simulation().save());
  CHECK(game.step().events.empty());
}

TEST_CASE(
    "state is refused by a scenario that differs in any input, and taken by one that only reads "
    "differently") {
  auto game = LiveSimulation::from_bytes(kRange);
  const std::vector<std::byte> saved = game.simulation().save();
  for (const auto& [from, to] : {std::pair("speed: 60", "speed: 61"),
                                 {"x: -5", "x: -6"},
                                 {"\"shot\" }", "\"shot\" count: 2 }"}}) {
    std::string other = kRange;
    other.replace(other.find(from), std::string_view(from).size(), to);
    CHECK_THROWS_WITH(LiveSimulation::from_bytes(other).restore(saved), has("another scenario"));
  }
  CHECK_THROWS_WITH(LiveSimulation::from_bytes(kRange, {.seed = 2}).restore(saved),
                    has("another seed"));
  CHECK_NOTHROW(LiveSimulation::from_bytes("description: 'The same' " + kRange).restore(saved));
}

TEST_CASE("each example gives its golden's digest when it is scripted, and loads for a game") {
  const Path root = PROJSIM_SOURCE_DIR;
  int compared = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "scenarios")) {
    const Path& file = entry.path();
    // A library's launchers may leave their owners to whatever extends them.
    if (!format_named_by(file) || file.parent_path() == root / "scenarios/lib") {
      continue;
    }
    INFO(file);
    auto live = LiveSimulation::from_file(file);
    live.step();
    Path golden = root / "golden" / file.lexically_relative(root / "scenarios");
    if (std::filesystem::exists(golden.replace_extension(".log"))) {
      auto scripted = LiveSimulation::from_file(file, {.scripted = true});
      while (scripted.simulation().status() == Status::kRunning) {
        scripted.step();
      }
      CHECK(scripted.simulation().digest() == read_log(read_file(golden), "golden").digest);
      CHECK_THROWS_WITH(scripted.fire("gun"), has("scripted"));
      ++compared;
    }
  }
  CHECK(compared > 50);
}

TEST_CASE("the idle ticks of a scripted run pass no limit that projsim run keeps within") {
  const LoweredLimit ticks("ticks", 100);
  const LoweredLimit steps("steps", 100);
  const std::string late = kRange + R"(timeline { tick: 5000 fire { launcher: "gun" } })";
  auto scripted = LiveSimulation::from_bytes(late, {.scripted = true});
  while (scripted.simulation().status() == Status::kRunning) {
    scripted.step();
  }
  CHECK(scripted.simulation().status() == Status::kComplete);
  CHECK(scripted.simulation().digest() == Played(late).digest());
}

TEST_CASE(
    "the simulator itself refuses a command that is out of range, or that it is not live for") {
  Scenario scenario{.projectile_types = {{.name = "shot"}}, .launchers = {{.name = "gun"}}};
  CHECK_THROWS_WITH(Simulation(scenario).give(FireCommand{}), has("not live"));
  scenario.is_live = true;
  Simulation simulation(scenario);
  CHECK_THROWS_AS(simulation.give(FireCommand{.launcher = LauncherId{1}}), std::invalid_argument);
  CHECK_THROWS_AS(simulation.give(FireCommand{.rewind = Fixed::whole(2)}), std::invalid_argument);
  CHECK_THROWS_AS(simulation.give(PoseCommand{}), std::invalid_argument);
  CHECK_THROWS_AS(simulation.body(BodyId{}), std::out_of_range);
  CHECK(simulation.step().events.empty());
}

}  // namespace
}  // namespace projsim::test
