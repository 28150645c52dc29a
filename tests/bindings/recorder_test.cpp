#include <projsim/live.h>

#include "io/log/recording.h"
#include "io/log/values.h"
#include "tests/support/catch.h"
#include "tests/support/duel.h"
#include "tests/support/match.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

LiveSimulation recording_duel(std::optional<Tick> keep = {}) {
  auto game = LiveSimulation::from_bytes(kLiveDuel);
  game.record(keep);
  return game;
}

std::pair<std::int64_t, std::int64_t> ticks_in(const LiveSimulation& game) {
  const std::string bytes = game.recording();
  const GameTicks ticks = RecordingReader(source_of(bytes), "").live().value();
  return {ticks.first.count, ticks.last.value().count};
}

TEST_CASE("a live recording replays, and becomes a regression test") {
  auto game = recording_duel();
  CHECK_THROWS_WITH(game.recording(), has("no tick"));
  play_duel(game, 1, 150);
  check_recording(game);

  const Workspace here;
  game.write_recording(here.path("game.rec"));
  CHECK(here.run("mkdir scenarios && projsim convert game.rec scenarios/bug.txtpb && projsim "
                 "accept && "
                 "projsim verify scenarios --saves 5 && projsim diff game.rec golden/bug.log")
            .code == 0);
  CHECK(here.run("projsim check").code == 0);
  here.edit("scenarios/bug.txtpb", "speed: 20", "speed: 21");
  CHECK_THAT(here.run("projsim check").out, has("projectile bolt changed"));
}

TEST_CASE("a restore cuts the recording back, so it holds only the corrected ticks") {
  for (const std::optional<Tick> keep : {std::optional<Tick>(), std::optional(Tick{40})}) {
    auto straight = recording_duel(keep);
    play_duel(straight, 1, 160);
    auto corrected = recording_duel(keep);
    for (std::int64_t tick = 0; tick < 160; tick += 10) {
      const std::vector<std::byte> saved = corrected.simulation().save();
      play_duel(corrected, 2, tick + 7);
      corrected.restore(saved);
      play_duel(corrected, 1, tick + 10);
    }
    CHECK(corrected.recording() == straight.recording());
  }
}

TEST_CASE("a recording may begin at any tick, with shots in flight and actions playing") {
  for (const std::int64_t first : {1, 59, 60, 61, 133}) {
    auto game = LiveSimulation::from_bytes(kLiveDuel);
    play_duel(game, 3, first);
    game.give("heal { actor: 'red' }");
    game.record();
    play_duel(game, 3, first + 50);
    CHECK(ticks_in(game) == std::pair(first, first + 49));
    check_recording(game);
  }
}

TEST_CASE("a recording of a quiet time still has the state") {
  auto game = LiveSimulation::from_bytes(kLiveDuel);
  play_duel(game, 3, 100);
  while (game.simulation().next_tick() < Tick{1000}) {
    game.step();
  }
  game.record();
  game.step();
  game.step();
  check_recording(game);
}

TEST_CASE("a recording keeps the latest ticks that it is asked to, and at most a quarter more") {
  auto game = recording_duel(Tick{40});
  for (const std::int64_t end : {30, 41, 49, 50, 123, 200}) {
    play_duel(game, 5, end);
    const auto [first, last] = ticks_in(game);
    CHECK(last == end - 1);
    CHECK(end - first >= std::min<std::int64_t>(end, 40));
    CHECK(end - first <= 50);
  }
  check_recording(game);
  CHECK_THROWS_AS(game.record(Tick{-1}), std::invalid_argument);
}

TEST_CASE("state from another run, as a server sends it, starts the recording again") {
  auto server = LiveSimulation::from_bytes(kLiveDuel);
  play_duel(server, 6, 50);
  for (const std::int64_t own_ticks : {20, 50, 80}) {
    auto client = recording_duel();
    play_duel(client, 7, own_ticks);
    client.restore(server.simulation().save());
    play_duel(client, 6, 90);
    CHECK(ticks_in(client).first == 50);
    check_recording(client);
  }
}

TEST_CASE("bisect holds two players' recordings against each other where they overlap") {
  const Workspace here;
  const auto record = [&](const std::string& name, std::int64_t first, std::int64_t end,
                          std::int64_t mishap) {
    auto game = LiveSimulation::from_bytes(kLiveDuel);
    for (std::int64_t tick = 0; tick < end; ++tick) {
      if (tick == first) {
        game.record();
      }
      if (tick == mishap) {
        game.fire("mortar", {.speed = 3});
      }
      play_duel(game, 8, tick + 1);
    }
    game.write_recording(here.path(name));
  };
  record("a.rec", 10, 100, -1);
  record("b.rec", 40, 130, -1);
  record("wrong.rec", 40, 130, 77);
  record("long_wrong.rec", 40, 130, 20);
  record("late.rec", 110, 130, -1);

  const Outcome same = here.run("projsim bisect a.rec b.rec");
  CHECK(same.code == 0);
  CHECK_THAT(same.out, has("both have ticks 40 to 99"));
  const Outcome differing = here.run("projsim bisect a.rec wrong.rec");
  CHECK(differing.code == 1);
  CHECK_THAT(differing.out, has("first divergence at tick 77"));
  CHECK_THAT(differing.out, has("mortar@77"));
  CHECK_THAT(here.run("projsim bisect a.rec long_wrong.rec").out, has("may have diverged earlier"));
  const Outcome apart = here.run("projsim bisect a.rec late.rec");
  CHECK(apart.code == 2);
  CHECK_THAT(apart.err, has("share no tick"));
  CHECK_THAT(here.run("projsim replay b.rec --tick 39").err, has("the run starts at tick 40"));
}

TEST_CASE(
    "a scenario that starts from saved state may change its numbers, but not lose what the state "
    "holds") {
  auto game = LiveSimulation::from_bytes(kLiveDuel);
  game.fire("mortar");
  game.step();
  game.record();
  play_duel(game, 9, 5);
  const Workspace here;
  game.write_recording(here.path("game.rec"));
  REQUIRE(here.run("projsim convert game.rec bug.txtpb").code == 0);
  CHECK(here.run("projsim run bug.txtpb --set projectiles.shell.lifetime=0.3").code == 0);
  CHECK_THAT(here.run("projsim run bug.txtpb --set launchers.mortar.projectile=bolt").err,
             has("\"shell\" is missing here"));
  CHECK_THAT(here.run("projsim run bug.txtpb --set projectiles.shell.movement.hitscan.range=5").err,
             has("of another kind"));
  CHECK_THAT(here.run("projsim run bug.txtpb --set max_ticks=0").err, has("before tick 1"));
  here.edit("bug.txtpb", "projsim-state", "projsim-stale");
  CHECK_THAT(here.run("projsim run bug.txtpb").err, has("is damaged"));
}

TEST_CASE("bisect fails recordings that agree in each tick, but had parted before them") {
  const Workspace here;
  for (const std::string name : {"a", "b"}) {
    auto game =
        LiveSimulation::from_bytes("world { actors { name: 'x' shape { sphere { radius: 1 } } } }");
    game.record(Tick{8});
    for (int tick = 0; tick < (name == "a" ? 40 : 41); ++tick) {
      if (tick < 30) {
        game.set_pose("x", {.position = {{tick == 3 && name == "a" ? 1.0 : 0.0, 0, 0}}});
      }
      game.step();
    }
    game.write_recording(here.path(name));
  }
  const Outcome outcome = here.run("projsim bisect a b");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("the runs diverged before tick 32"));
  CHECK_THAT(here.run("projsim diff a b").out, has("start") && !has("edited"));
  CHECK_THAT(here.run("projsim convert a a.txtpb && projsim run a.txtpb --detail summary | "
                      "projsim diff - b")
                 .out,
             has("start") && !has("edited"));
}

}  // namespace
}  // namespace projsim::test
