#include <fmt/format.h>

#include "io/log/state_lines.h"
#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

std::string ask_state(const Workspace& here, const std::string& options,
                      const std::string& filter) {
  return here
      .run(fmt::format("projsim state scenarios/duel.txtpb {} | jq -c '{}'", options, filter))
      .out;
}

TEST_CASE("state gives each projectile and actor by name, in decimals and in bits") {
  const Project here;
  // The second arrow has flown for 10 ticks at 48 a second, and the first has landed.
  CHECK(ask_state(here, "--tick 40",
                  R"(select(.name == "bow@30") | .fields.position, .raw.position)") ==
        "[0,0,8]\n"
        R"(["0x0000000000000000","0x0000000000000000","0x0000000800000000"])"
        "\n");
  CHECK(
      ask_state(here, "--tick 40", R"(select(.subsystem == "actors") | [.name, .fields.health])") ==
      R"(["knight",60])"
      "\n");
  CHECK(ask_state(here, "--tick 40", "select(.version) | [.format, .version, .revision]") ==
        R"(["projsim-state",1,2])"
        "\n");
  // 10 away at 48 a second is 12.5 ticks.
  CHECK(ask_state(here, "--tick 13", R"(select(.subsystem == "events") | .fields.event)") ==
        R"("hit")"
        "\n"
        R"("end")"
        "\n");
}

TEST_CASE("an idle tick has the state of the last busy one, and no tick follows the end") {
  const Project here;
  CHECK(ask_state(here, "--tick 20", R"(select(.kind == "entity") | [.name, .fields[]])") ==
        R"(["knight",60])"
        "\n");
  CHECK(here.run("projsim state scenarios/duel.txtpb --tick 73").code == 0);
  const Outcome late = here.run("projsim state scenarios/duel.txtpb --tick 74");
  CHECK(late.code == 2);
  CHECK_THAT(late.err, has("the run ends at tick 73"));
  for (const std::string options : {"", "--tick -1", "--tick 1.5", "--tick 1 --hashes"}) {
    CHECK(here.run("projsim state scenarios/duel.txtpb " + options).code == 2);
  }
}

TEST_CASE("the hashes list each busy tick, as --tick has it, and end with the digest") {
  const Project here;
  CHECK(ask_state(here, "--hashes", "select(.tick == 40)") ==
        ask_state(here, "--tick 40", "select(.tick == 40)"));
  CHECK(here.run("projsim state scenarios/duel.txtpb --hashes | grep -c '\"time\"'").out ==
        "42\n");  // Three flights of 14 ticks.
  CHECK(here.run("projsim state scenarios/duel.txtpb --hashes | jq -r '.digest // empty'").out ==
        here.run("projsim run scenarios/duel.txtpb --digest").out);
}

TEST_CASE("a later release may add lines and members, but a later version is refused") {
  CHECK(read_state_line(R"({"kind":"weather","rain":1})", "other", 1).index() == 0);
  CHECK(read_state_line("Welcome to the build farm", "other", 1).index() == 0);
  const StateLine line = read_state_line(
      R"({"kind":"entity","subsystem":"s","name":"n","new":1,"fields":{"a":-1,"b":[2]},)"
      R"("raw":{"a":"0xffffffff00000000"}})"
      "\r",
      "other", 1);
  CHECK(std::get<Entity>(line) == Entity{"s", "n", {{"a", Fixed::whole(-1)}, {"b", "[2]"}}});
  CHECK_THROWS_WITH(
      read_state_line(R"({"kind":"header","format":"projsim-state","version":2})", "other", 1),
      has("format version 2"));
  CHECK_THROWS_WITH(
      read_state_line(R"({"kind":"tick","tick":1,"time":0,"hashes":{"a":"1"}})", "other", 7),
      has("other:7") && has("hexadecimal"));
}

TEST_CASE("the number of threads changes no byte of the log") {
  const Project here;
  std::string crowd = kDuel;
  for (int i = 0; i < 500; ++i) {
    crowd += fmt::format(
        "timeline {{ times: 10 fire {{ launcher: 'bow' direction {{ x: {} z: 999 }} }} }}\n", i);
  }
  here.write("crowd.txtpb", crowd);
  const std::string log = here.run("projsim run crowd.txtpb --threads 1").out;
  CHECK_THAT(log, has("bow@9.500"));
  for (const std::string threads : {"--threads 2", "--threads 7", ""}) {
    CHECK((here.run("projsim run crowd.txtpb " + threads).out == log));
  }
  CHECK(here.run("projsim run crowd.txtpb --threads 0").code == 2);
}

TEST_CASE("--seed is the same as a seed in the scenario") {
  const Project here;
  const std::string given = here.run("projsim run scenarios/duel.txtpb --format pb --seed 7").out;
  CHECK((given != here.run("projsim run scenarios/duel.txtpb --format pb").out));
  here.change("world {", "seed: 7 world {");
  CHECK((given == here.run("projsim run scenarios/duel.txtpb --format pb").out));
  CHECK(here.run("projsim run scenarios/duel.txtpb --seed -1").code == 2);
}

}  // namespace
}  // namespace projsim::test
