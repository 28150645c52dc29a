#include <fmt/format.h>

#include "io/log/header.h"
#include "io/log/recording.h"
#include "tests/support/catch.h"
#include "tests/support/planted.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

struct Recorded : Workspace {
  explicit Recorded(const std::string& scenario) {
    write("a.txtpb", scenario);
    run("projsim run a.txtpb --format pb -o a.rec");
  }
};

/// The ticks that can be read, and then "whole", "cut off" or the error.
std::pair<std::size_t, std::string> read_through(const std::string& bytes) {
  std::size_t ticks = 0;
  try {
    RecordingReader reader(source_of(bytes), "a.rec");
    while (reader.next_tick()) {
      ++ticks;
    }
    return {ticks, reader.end() ? "whole" : "cut off"};
  } catch (const FileError& error) {
    return {ticks, error.what()};
  }
}

TEST_CASE("a recording replays with no other file, and holds a shared mesh once") {
  const Workspace here;
  std::string mesh = "v -9 -9 5\nv 9 -9 5\nv 0 9 5\n";
  for (int i = 0; i < 3000; ++i) {
    mesh += "f 1 2 3\n";
  }
  here.write("game/lib/m.obj", mesh);
  here.write("game/m.obj", "v -9 -9 3\nv 9 -9 3\nv 0 9 3\nf 1 2 3\n");
  std::string library = "solids { name: 'near' shape { mesh { file: '../m.obj' } } }";
  for (int i = 0; i < 50; ++i) {
    library += fmt::format("solids {{ name: 'm{}' shape {{ mesh {{ file: 'm.obj' }} }} }}", i);
  }
  here.write("game/lib/level.txtpb", "world {" + library + "}");
  here.write("game/a.txtpb", "imports: 'lib/level.txtpb'" + kDuel);
  const std::string digest = here.run("projsim run game/a.txtpb --digest").out;
  here.run(
      "projsim run game/a.txtpb --format pb -o a.rec; (cd game; projsim run a.txtpb --format pb) "
      ">b.rec; rm -r game");
  const Outcome replayed = here.run("projsim replay a.rec");
  CHECK(replayed.code == 0);
  CHECK_THAT(replayed.out, has("every tick agrees") && has(digest));
  CHECK(here.run("projsim convert a.rec out.txtpb; projsim run out.txtpb --digest").out == digest);
  CHECK(here.read("a.rec").size() < 20'000);
  CHECK((here.read("a.rec") == here.read("b.rec")));
}

TEST_CASE("replay stops at a tick, and prints what state would") {
  const Recorded here(kDuel);
  for (const std::string tick : {"0", "13", "20", "73"}) {
    const Outcome stopped = here.run("projsim replay - <a.rec --tick " + tick);
    CHECK(stopped.code == 0);
    CHECK(stopped.out == here.run("projsim state a.txtpb --tick " + tick).out);
  }
  CHECK_THAT(here.run("projsim replay a.rec --tick 74").err, has("ends at tick 73"));
}

TEST_CASE("replay finds the tick of a drift, and with that tick's state the field") {
  const Recorded here(kVolleys);
  CHECK(here.run("projsim_faulty replay a.rec").code == 0);
  CHECK(here.run("FAULT=drift projsim_faulty replay a.rec --tick 36").code == 0);
  const Outcome by_hash = here.run("FAULT=drift projsim_faulty replay a.rec");
  CHECK(by_hash.code == 1);
  CHECK_THAT(by_hash.out,
             has("tick 37 (0.617 s): the hash of the projectiles") && has("--state-ticks 37:37"));

  here.run("projsim run a.txtpb --format pb --state-ticks 37:37 -o b.rec");
  CHECK_THAT(here.run("FAULT=drift projsim_faulty replay b.rec | cut -c3-").out,
             has(drift_report("recorded", "here    ")));
}

TEST_CASE("a cut-off recording replays as far as it goes, and says so") {
  const Recorded here(kVolleys);
  const std::string whole = here.read("a.rec");
  std::size_t ticks_so_far = 0;
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const auto [ticks, outcome] = read_through(whole.substr(0, size));
    REQUIRE_THAT(outcome, has("cut off"));
    REQUIRE(ticks - ticks_so_far <= 1);
    ticks_so_far = ticks;
    if (ticks == 20) {  // Ticks 20 to 39.
      here.write("cut.rec", whole.substr(0, size));
    }
  }
  CHECK(read_through(whole) == std::pair(ticks_so_far, std::string("whole")));

  const Outcome replayed = here.run("projsim replay cut.rec");
  CHECK(replayed.code == 2);
  CHECK_THAT(replayed.err, has("cut off") && has("agrees through tick 39"));
  CHECK(here.run("projsim replay cut.rec --tick 39").code == 0);
  CHECK(here.run("projsim replay cut.rec --tick 40").code == 2);
  CHECK(here.run("FAULT=drift projsim_faulty replay cut.rec").code == 1);
}

TEST_CASE("no damage to a recording passes, or is taken for a divergence") {
  const Recorded here(kDuel);
  const std::string whole = here.read("a.rec");
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] ^ 1 << i % 8);
    REQUIRE(read_through(damaged).second != "whole");
  }
  CHECK_THAT(read_through(whole + whole).second, has("followed by something else"));
  here.write("b.rec", std::string(whole).replace(whole.rfind("knight"), 1, "K"));
  const Outcome replayed = here.run("projsim replay b.rec");
  CHECK(replayed.code == 2);
  CHECK_THAT(replayed.err, has("b.rec") && has("damaged, at byte"));
}

TEST_CASE("a file of the wrong kind is called what it is") {
  const Recorded here(kDuel);
  here.run(
      "projsim run a.txtpb -o a.log; projsim convert a.txtpb a.pb; projsim convert a.pb a.json;"
      "tr -d '\\r' <a.rec >lf.rec; echo hello >other; : >empty");
  const auto error = [&](const std::string& command) {
    const Outcome outcome = here.run("projsim " + command);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  for (const std::string file : {"a.txtpb", "a.pb", "a.json"}) {
    CHECK_THAT(error("replay " + file), has("this is a scenario, not a recording"));
    CHECK_THAT(error("bisect a.rec " + file), has("this is a scenario, not a recording"));
  }
  for (const std::string command : {"run", "verify", "state --hashes", "bisect --against projsim",
                                    "shrink --test false -o b.txtpb"}) {
    CHECK_THAT(error(command + " a.rec"), has("this is a recording, not a scenario"));
  }
  CHECK_THAT(error("replay a.log"), has("this is a text log, not a recording"));
  CHECK_THAT(error("replay lf.rec"), has("handled as text"));
  CHECK_THAT(error("replay other"), has("this is not a recording"));
  CHECK_THAT(error("replay empty"), has("the file is empty"));
}

TEST_CASE("a change of revision names the corrections between the two") {
  constexpr std::array<std::string_view, 3> kMade{"slopes", "drag", "ties"};
  CHECK(describe_revisions(2, 4, kMade) ==
        "the behaviour revision went from 2 to 4 (3: drag; 4: ties)");
  CHECK(describe_revisions(2, 1, kMade) == "the behaviour revision went from 2 to 1 (2: slopes)");
  CHECK_THAT(describe_revisions(3, 6, kMade), has("(4: ties; only a later projsim knows"));
}

}  // namespace
}  // namespace projsim::test
