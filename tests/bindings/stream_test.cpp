// Recordings that a game streams to a file or a callback.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

#include "tests/support/match.h"

namespace projsim::test {
namespace {

/// Waits until the stream's thread has written the file through `tick`.
void wait_for_tick(const Workspace& here, int tick) {
  const std::string replay = fmt::format("projsim replay game.rec --tick {}", tick);
  for (int tries = 0; here.run(replay).code != 0; ++tries) {
    REQUIRE(tries < 200);
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

TEST_CASE("a streamed file holds only the corrected ticks, even if the wrong ones were written") {
  const Workspace here;
  auto game = LiveSimulation::from_bytes(kLiveMatch);
  play_match(game, 1, 20);
  game.record_to_file(here.path("game.rec"));
  play_match(game, 1, 50);
  const std::vector<std::byte> saved = game.simulation().save();
  play_match(game, 2, 150);
  wait_for_tick(here, 140);
  game.restore(saved);
  play_match(game, 1, 90);
  CHECK_THROWS_WITH(game.recording(), has("in memory"));
  game.stop_recording();
  check_recording(here, game.simulation().digest());

  std::string straight;
  auto other = LiveSimulation::from_bytes(kLiveMatch);
  play_match(other, 1, 20);
  other.record_to_callback([&](std::uint64_t offset, std::string_view bytes) {
    straight.resize(offset);
    straight += bytes;
  });
  play_match(other, 1, 90);
  other.stop_recording();
  CHECK(straight == here.read("game.rec"));
}

TEST_CASE("what a killed game leaves replays to its last whole tick, wherever it is cut") {
  const Workspace here;
  const pid_t child = fork();
  if (child == 0) {
    auto game = LiveSimulation::from_bytes(kLiveMatch);
    game.record_to_file(here.path("game.rec"));
    play_match(game, 3, 121);
    for (;;) {
      pause();
    }
  }
  {
    const std::shared_ptr<void> killer(nullptr, [&](void*) { kill(child, SIGKILL); });
    wait_for_tick(here, 120);
  }
  waitpid(child, nullptr, 0);
  auto game = LiveSimulation::from_bytes(kLiveMatch);
  play_match(game, 3, 121);
  check_recording(here, game.simulation().digest());

  const std::string whole = here.read("game.rec");
  for (const std::size_t lost : {1U, 7U, 500U, 3000U}) {
    here.write("cut.rec", whole.substr(0, whole.size() - lost));
    const Outcome replay = here.run("projsim replay cut.rec && projsim bisect cut.rec game.rec");
    CHECK(replay.code == 0);
    CHECK_THAT(replay.err, has("did not finish"));
  }
}

TEST_CASE("a file that cannot be made leaves the recording running") {
  const Workspace here;
  auto game = LiveSimulation::from_bytes(kLiveMatch);
  game.record_to_file(here.path("game.rec"));
  play_match(game, 1, 10);
  CHECK_THROWS_WITH(game.record_to_file(here.path("missing/next.rec")), has("cannot write"));
  play_match(game, 1, 30);
  game.stop_recording();
  check_recording(here, game.simulation().digest());
}

TEST_CASE("a stream keeps what came before a state from the server, and goes on from that") {
  auto server = LiveSimulation::from_bytes(kLiveMatch);
  play_match(server, 4, 60);
  for (const std::int64_t own_ticks : {30, 60, 75}) {
    const Workspace here;
    {
      auto client = LiveSimulation::from_bytes(kLiveMatch);
      client.record_to_file(here.path("game.rec"));
      play_match(client, 5, own_ticks);
      client.restore(server.simulation().save());
      play_match(client, 4, 100);
    }
    auto expected = LiveSimulation::from_bytes(kLiveMatch);
    play_match(expected, 4, 100);
    check_recording(here, expected.simulation().digest());
    CHECK(here.run("projsim replay game.rec --tick 29").code == 0);
    const Outcome early = here.run("projsim convert game.rec a.pb --part-at 9 && projsim run a.pb");
    CHECK_THAT(early.err, has("only ticks 0 to "));
    CHECK_THAT(early.out, has(" spawn ") && !has("\n60 "));
    CHECK_THAT(here.run("projsim view game.rec -o a.html").err, has("only ticks 60 to 99"));
    CHECK_THAT(here.read("a.html"), !has("first difference at"));
  }
}

TEST_CASE(
    "a callback that is stuck holds up no tick, and one that fails stops only the recording") {
  auto game = LiveSimulation::from_bytes(kLiveMatch);
  std::promise<void> called;
  std::promise<void> released;
  game.record_to_callback([&](std::uint64_t /*offset*/, std::string_view /*bytes*/) {
    called.set_value();
    released.get_future().wait();
    throw std::runtime_error("the disk is full");
  });
  play_match(game, 6, 10);
  called.get_future().wait();
  play_match(game, 6, 100);
  CHECK(game.recording_error().empty());
  released.set_value();
  CHECK_THROWS_WITH(game.stop_recording(), "the disk is full");
  play_match(game, 6, 110);

  CHECK_THROWS_WITH(game.record_to_file("/no/such/folder/game.rec"), has("cannot write the file"));
  game.record_to_file("/dev/full");
  game.step();
  CHECK_THROWS_WITH(game.stop_recording(), has("No space left"));
}

}  // namespace
}  // namespace projsim::test
