// sweep, through the real program. Each figure is worked out by hand.
#include <fmt/format.h>

#include <numbers>

#include "cli/sweep/grid.h"
#include "tests/support/catch.h"
#include "tests/support/shooting_range.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

std::vector<TableRow> sweep(const std::string& scenario, const std::string& options) {
  const Workspace here;
  here.write("a.txtpb", scenario);
  const Outcome outcome = here.run("projsim sweep a.txtpb " + options);
  CAPTURE(outcome.err);
  REQUIRE(outcome.code == 0);
  return rows_in(outcome.out);
}

double number(const TableRow& row, const std::string& column) { return std::stod(row.at(column)); }

TEST_CASE("sweep runs every combination, and its figures are those worked out by hand") {
  const Workspace here;
  here.write("a.txtpb", kRange + "expect { event: 'kill' }");
  // 25 kills with the fourth hit, and 40 with the third; the shots after that do not count.
  CHECK(
      here.run("projsim sweep - --set world.actors.foe.position.x=0,5 --set "
               "projectiles.shot.damage.amount=10:41:15 <a.txtpb | cut -d, -f1-13")
          .out ==
      "world.actors.foe.position.x,projectiles.shot.damage.amount,runs,attacks,hits,hit_rate,"
      "damage,kills,time_to_kill,time_to_kill_min,time_to_kill_max,kill_time,failed_expectations\n"
      "0,10,1,6,6,1,60,0,,,,,1\n0,25,1,4,4,1,100,1,1.5,1.5,1.5,1.5,0\n0,40,1,3,3,1,120,1,"
      "1,1,1,1,0\n"
      "5,10,1,6,0,0,0,0,,,,,1\n5,25,1,6,0,0,0,0,,,,,1\n5,40,1,6,0,0,0,0,,,,,1\n");
  CHECK(here.run("projsim sweep a.txtpb --target foe --set projectiles.shot.damage.amount=40 --set "
                 "timeline[0].tick=30 | tail -1 | cut -d, -f1-13")
            .out == "40,30,1,3,3,1,120,1,1,1,1,1.5,0\n");
  CHECK_THAT(here.run("projsim sweep a.txtpb --set projectiles.shot.lifetime=1,2").err,
             has("every value of projectiles.shot.lifetime gave the same run"));
  CHECK(here.run("projsim sweep a.txtpb --set world.actors.foe.position.y=0.3:-0.1:-0.1 | cut -d, "
                 "-f1 | tail -n +2 | xargs")
            .out == "0.3 0.2 0.1 0 -0.1\n");
  CHECK(
      here.run(
              R"(projsim sweep "$SOURCE/scenarios/weapons/sword.txtpb" --launcher sword --target rival | tail -1 | cut -d, -f1-11)")
          .out == "1,3,3,1,64,0,,,,,0\n");
}

TEST_CASE("over many seeds its hit rate is the share of the cone that the target fills") {
  const Workspace here;
  here.write("a.txtpb", kRange);
  const std::string sweep = "projsim sweep a.txtpb --set launchers.gun.spread.cone=10 --seeds 1000";
  const double share =
      (1 - std::cos(std::asin(1.0 / 11))) / (1 - std::cos(10 * std::numbers::pi / 180));
  CHECK(std::stod(here.run(sweep + " | tail -1 | cut -d, -f5").out) == near(share, 0.023));
  CHECK(here.run(sweep + " -j 1").out == here.run(sweep + " -j 5").out);
}

TEST_CASE("no name in a sweep's table is a formula, even one that reads as a number") {
  const Workspace here;
  here.write("a.txtpb",
             kRange + "projectiles { name: '-inf' speed: 9 } projectiles { name: '=x' speed: 8 }");
  CHECK(
      here.run("projsim sweep a.txtpb --set launchers.gun.projectile=-inf,=x | cut -d, -f1").out ==
      "launchers.gun.projectile\n'-inf\n'=x\n");
}

TEST_CASE("a bracket within quotes does not join a sweep's values") {
  CHECK(Grid({R"(description="a[","b")"}).size() == 2);
}

TEST_CASE("a sweep that cannot run says why, and writes nothing") {
  const Workspace here;
  here.write("a.txtpb", kRange);
  for (const auto& [options, message] : std::vector<std::pair<std::string, std::string>>{
           {"--set tick_rate=1:9:0", "is not a range"},
           {"--set tick_rate=9:1:1", "is not a range"},
           {"--set tick_rate=1:9", "is not a range"},
           {"--set tick_rate=1:2000:1 --set seed=1:2000:1", "at most 1000000"},
           {"--set seed=1 --set seed=2", "set twice"},
           {"--set tick_rate=1,0,2", "with tick_rate=0"},
           {"--column hit.helth", R"(did you mean "health")"},
           {"--column hit.part:max", "only a field that holds a number"},
           {"--column hit_rat", R"(did you mean "hit_rate")"},
           {"--chart hit_rate", "ends in .svg or .html"},
           {"--solve tick_rate=1:9", "needs --for"},
           {"--solve tick_rate=9 --for hits=1", "the range to search"},
           {"--for hits=1", "needs --solve"},
           {"--target fo", R"(did you mean "foe")"}}) {
    const Outcome outcome = here.run("projsim sweep a.txtpb -o out.csv " + options);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has(message));
    CHECK_FALSE(here.exists("out.csv"));
  }
}

/// Ten slow rounds a second, of which four kill. Ten more are in flight by then.
const std::string kSlowRounds =
    "world { actors " + ball("foe", 1, {0, 0, 101}, "health: 100") + R"(}
    projectiles { name: 'round' speed: 100 damage { amount: 25 } }
    launchers { name: 'gun' projectile: 'round' }
    timeline { times: 115 every: 6 fire { launcher: 'gun' } })";

TEST_CASE("shots that follow the killing one are no misses, even those already in flight") {
  const TableRow row = sweep(kSlowRounds, GENERATE("", "--target foe", "--launcher gun")).at(0);
  CHECK(row.at("attacks") == "4");
  CHECK(row.at("hit_rate") == "1");
  CHECK(row.at("shots_to_kill") == "4");
  CHECK(row.at("time_to_kill") == "0.3");
  CHECK(row.at("kill_time") == "1.3");
}

TEST_CASE(
    "a run stops at the kill, unless the target comes back or an expectation needs the rest") {
  const Workspace here;
  here.write("a.txtpb", kSlowRounds);
  const std::string within_100_ticks = "projsim sweep a.txtpb --limit ticks=100";
  CHECK(here.run(within_100_ticks).code == 0);
  here.write("a.txtpb", kSlowRounds + "expect { event: 'fire' count: 115 }");
  CHECK(here.run(within_100_ticks).code == 2);
  const TableRow row = rows_in(here.run("projsim sweep a.txtpb").out).at(0);
  CHECK(row.at("failed_expectations") == "0");
  CHECK(row.at("attacks") == "4");

  const TableRow twice =
      sweep(kSlowRounds + "timeline { tick: 300 respawn { actor: 'foe' } }", "").at(0);
  CHECK(twice.at("kills") == "2");
  CHECK(twice.at("attacks") == "8");
  CHECK(twice.at("time_to_kill_max") == "0.3");
}

TEST_CASE(
    "shots at a second enemy count after the first is dead, and a shotgun's pellets are one shot") {
  const std::string scenario = "world { actors " + ball("near", 1, {0, 0, 5}, "health: 50") +
                               " actors " + ball("far", 1, {0, 0, 9}, "health: 50") + R"(}
      projectiles { name: 'pellet' movement { hitscan {} } damage { amount: 10 } }
      launchers { name: 'gun' projectile: 'pellet' count: 4 }
      timeline { times: 9 every: 30 fire { launcher: 'gun' } })";
  const TableRow both = sweep(scenario, "--column shots_to_kill_p100").at(0);
  CHECK(both.at("attacks") == "16");
  CHECK(both.at("hit_rate") == "1");
  CHECK(both.at("shots_to_kill_p100") == "2");
  CHECK(sweep(scenario, "--target near").at(0).at("attacks") == "8");
}

TEST_CASE("in a duel, --target leaves out the target's own shots, and no filter gets a warning") {
  // Red kills with its third shot, before blue has fired its fourth.
  const std::string duel = "world { actors " + ball("red", 1, {0, 0, 0}, "health: 100") +
                           " actors " + ball("blue", 1, {0, 0, 9}, "health: 30") + R"(}
      projectiles { name: 'round' movement { hitscan {} } damage { amount: 10 } }
      launchers { name: 'a' projectile: 'round' owner: 'red' aim { actor: 'blue' } }
      launchers { name: 'b' projectile: 'round' owner: 'blue' direction { z: -1 } }
      timeline { times: 9 every: 10 fire { launcher: 'a' } }
      timeline { tick: 1 times: 9 every: 7 fire { launcher: 'b' } })";
  const TableRow row = sweep(duel, "--target blue").at(0);
  CHECK(row.at("attacks") == "3");
  CHECK(row.at("hit_rate") == "1");
  const Workspace here;
  here.write("a.txtpb", duel);
  CHECK_THAT(here.run("projsim sweep a.txtpb").err, has("both sides of a fight"));
  CHECK(here.run("projsim sweep a.txtpb --launcher a").err.empty());
}

TEST_CASE("shots that are aimed at another actor are no misses of the --target") {
  const std::string scenario = "world { actors " + ball("a", 1, {0, 0, 9}, "health: 20") +
                               " actors " + ball("b", 1, {9, 0, 0}, "health: 30") + R"(}
      projectiles { name: 'round' movement { hitscan {} } damage { amount: 10 } }
      launchers { name: 'gun' projectile: 'round' }
      timeline { times: 4 fire { launcher: 'gun' aim { actor: 'a' } } }
      timeline { tick: 9 times: 4 fire { launcher: 'gun' aim { actor: 'b' } } })";
  const TableRow row = sweep(scenario, "--target b").at(0);
  CHECK(row.at("shots_to_kill") == "3");
  CHECK(row.at("hit_rate") == "1");
}

TEST_CASE(
    "a miss that lands beyond its target is not in the flight time, and a blast is in the shot") {
  const std::string scenario =
      "world { " + wall_at(100) + " actors " + ball("foe", 1, {0, 0, 41}) + R"(}
      projectiles { name: 'shell' speed: 80 damage { amount: 20 } explosion { radius: 4 damage: 90 } }
      launchers { name: 'gun' projectile: 'shell' aim { actor: 'foe' } spread { cone: 2 } }
      timeline { times: 50 fire { launcher: 'gun' } })";
  const TableRow row = sweep(scenario, "").at(0);
  CHECK(number(row, "hit_rate") < 0.8);
  CHECK(number(row, "flight_time") == near(0.505, 0.005));
  CHECK(row.at("damage_per_hit") == "55");
  CHECK(row.at("damage_per_shot") == "110");
}

TEST_CASE("a run with no kill is the slowest run, and is never left out") {
  // Each of six shots misses half the time, and two hits kill. So the second hit is shot n with a
  // chance of (n - 1) / 2^n, which adds up to 0.25, 0.5, 0.6875, 0.8125 and 57 / 64.
  const Workspace here;
  here.write("a.txtpb", kRange);
  const Outcome outcome = here.run(
      "projsim sweep a.txtpb --seeds 4000 --set projectiles.shot.damage.amount=50 --set "
      "projectiles.shot.damage.miss_chance=0.5 --column shots_to_kill_p60 --column "
      "shots_to_kill_p85 --column shots_to_kill_p95");
  const TableRow row = rows_in(outcome.out).at(0);
  CHECK(number(row, "kill_rate") == near(57.0 / 64, 0.015));
  CHECK(number(row, "hit_rate") == near(0.5, 0.015));
  CHECK(row.at("shots_to_kill_p60") == "4");
  CHECK(row.at("shots_to_kill_p85") == "6");
  CHECK(row.at("time_to_kill_p10") == "0.5");
  for (const char* never : {"shots_to_kill_p95", "time_to_kill", "time_to_kill_max", "kill_time"}) {
    CHECK(row.at(never).empty());
  }
  // The two hits are 1 to 5 shots apart, in 31, 15, 7, 3 and 1 of each 64 runs.
  CHECK(number(row, "time_to_kill_if_killed") == near(0.5 * 99 / 57, 0.02));
  CHECK_THAT(outcome.err, has("only some runs kill"));
}

/// A shell leaves the ground at 30 degrees.
const std::string kMortar = "world { " + kGround + R"(}
    projectiles { name: 'shell' speed: 40 lifetime: 30 movement { flying { gravity { y: -10 } } } }
    launchers { name: 'mortar' projectile: 'shell' elevation: 30 position { y: 0.000001 } }
    timeline { fire { launcher: 'mortar' } })";

TEST_CASE("the landing distance, flight time, speed and drop are the parabola's") {
  const TableRow row = sweep(kMortar, "").at(0);
  CHECK(number(row, "landing_distance") == near(40 * 40 * std::sqrt(0.75) / 10, 0.001));
  CHECK(number(row, "flight_time") == near(4, 0.0001));
  CHECK(number(row, "impact_speed") == near(40, 0.001));
  CHECK(number(row, "drop") == near(10 * 4 * 4 / 2.0, 0.001));
}

TEST_CASE("any field of any event can be a column") {
  const TableRow row =
      sweep(kSlowRounds,
            "--column hit --column hit.health --column hit.health:first --column hit.health:last "
            "--column hit.health:min --column hit.health:max --column hit.damage:sum --column "
            "hit.part --column hit.part=body --column hit.position.z --column fire.velocity "
            "--column splash.damage")
          .at(0);
  for (const auto& [column, value] : TableRow{{"hit", "4"},
                                              {"hit.health", "37.5"},
                                              {"hit.health:first", "75"},
                                              {"hit.health:last", "0"},
                                              {"hit.health:min", "0"},
                                              {"hit.health:max", "75"},
                                              {"hit.damage:sum", "100"},
                                              {"hit.part", "body"},
                                              {"hit.part=body", "1"},
                                              {"hit.position.z", "100"},
                                              {"fire.velocity", "100"},
                                              {"splash.damage", ""}}) {
    CAPTURE(column);
    CHECK(row.at(column) == value);
  }
}

TEST_CASE("a swept field that changes nothing is named, beside one that does") {
  const Workspace here;
  here.write("a.txtpb", kRange);
  const std::string idle = " --set projectiles.shot.lifetime=1,2,3";
  const std::string used = " --set projectiles.shot.damage.amount=10,20";
  for (const std::string& axes : {idle + used, used + idle}) {
    const std::string warnings = here.run("projsim sweep a.txtpb" + axes).err;
    CHECK_THAT(warnings, has("every value of projectiles.shot.lifetime") && !has("damage.amount"));
  }
}

TEST_CASE("run and sweep say when a lifetime is too short for the high arc") {
  const Workspace here;
  here.write("a.txtpb", one_shot("speed: 100 movement { flying { gravity { y: -9.8 } } }",
                                 "aim { point { z: 212.1548 } high_arc: true }"));
  for (const std::string command : {"run", "sweep"}) {
    CHECK_THAT(here.run("projsim " + command + " a.txtpb").err,
               has("gun@0 cannot reach its target: its high arc takes 20.3 s, and the lifetime"));
  }
}

TEST_CASE("solve finds the speed that lands at 120, for each elevation") {
  const std::vector<TableRow> rows =
      sweep(kMortar,
            "--set launchers.mortar.elevation=30,45 --solve projectiles.shell.speed=10:100 "
            "--for landing_distance=120");
  REQUIRE(rows.size() == 2);
  // The range is speed^2 x sin(2 x elevation) / g.
  CHECK(number(rows[0], "projectiles.shell.speed") ==
        near(std::sqrt(1200 / std::sqrt(0.75)), 0.001));
  CHECK(number(rows[1], "projectiles.shell.speed") == near(std::sqrt(1200), 0.001));
  CHECK(rows[0].at("goal") == "met");
}

TEST_CASE("solve says when a lifetime is what stops the search, and takes a name with a dot") {
  const Workspace here;
  here.write("a.txtpb", kMortar);
  here.edit("a.txtpb", "'shell' speed: 40 lifetime: 30", "'M .81' speed: 40 lifetime: 3");
  here.edit("a.txtpb", "'shell'", "'M .81'");
  CHECK_THAT(here.run("projsim sweep a.txtpb --solve 'projectiles.M .81.speed=10:100' --for "
                      "landing_distance=120")
                 .err,
             has("lifetime ends before it lands"));
}

TEST_CASE("solve finds the first crossing of a column that rises and falls, from either end") {
  const auto [range, degrees] = GENERATE(table<std::string, double>({{"1:89", 15}, {"89:1", 75}}));
  const TableRow row =
      sweep(kMortar, "--solve launchers.mortar.elevation=" + range + " --for landing_distance=80")
          .at(0);
  CHECK(number(row, "launchers.mortar.elevation") == near(degrees, 0.001));
}

TEST_CASE("solve gives the least damage that kills in a time, or the two steps around that time") {
  const std::string damage = "projectiles.round.damage.amount";
  const auto solve = [&](const std::string& range, const std::string& goal) {
    std::string found;
    for (const TableRow& row : sweep(kSlowRounds, fmt::format("--solve {}={} --for time_to_kill={}",
                                                              damage, range, goal))) {
      found += fmt::format("{} {} {};", row.at(damage), row.at("goal"), row.at("time_to_kill"));
    }
    return found;
  };
  // Six hits take 0.5 s, and need a damage of 100 / 6. Five take 0.4 s, and need 20.
  CHECK(solve("0:50", "0.5") == "16.667 met 0.5;");
  CHECK(solve("1:50:1", "0.5") == "17 met 0.5;");
  CHECK(solve("1:50:1", "0.4998") == "17 met 0.5;");
  CHECK(solve("1:50:1", "0.45") == "19 over 0.5;20 under 0.4;");
  CHECK(solve("5:10:1", "0.5") == "10 nearest 0.9;");
}

TEST_CASE("solve gives no value in a row that does not use the field") {
  const Workspace here;
  here.write("a.txtpb",
             kSlowRounds + "projectiles { name: 'other' speed: 100 damage { amount: 25 } }");
  // Four hits of 25 take 0.3 s, so the low end of the range is a true answer for 'round' only.
  const Outcome outcome = here.run(
      "projsim sweep a.txtpb --set launchers.gun.projectile=round,other --solve "
      "projectiles.round.damage.amount=25:30:1 --for time_to_kill=0.3 --only time_to_kill");
  CHECK_THAT(outcome.out, has("\nround,25,met,0.3\nother,,no_effect,0.3\n"));
  CHECK_THAT(outcome.err,
             has("makes no difference from 25 to 30 with launchers.gun.projectile=other"));
}

TEST_CASE("the output's extension chooses its format") {
  const Workspace here;
  here.write("a.txtpb", kSlowRounds);
  const std::string command = "projsim sweep a.txtpb --set world.actors.foe.position.z=10,20 -o ";
  REQUIRE(here.run(command + "a.SVG && xmllint --noout a.SVG && " + command + "a.html").code == 0);
  CHECK_THAT(here.read("a.SVG"), has("<svg") && has("Time to kill"));
  CHECK_THAT(here.read("a.html"), has("<script"));
  CHECK_THAT(here.run(command + "a.png").err, has("cannot write a .png file"));
}

TEST_CASE("--watch writes the output again after each save, and outlasts a mistake") {
  const Workspace here;
  here.write("a.txtpb", kSlowRounds);
  const Outcome outcome = here.run(R"sh(
      projsim sweep a.txtpb --only attacks -o out.csv --watch 2>log & watcher=$!
      passes() { for i in $(seq 300); do [ "$(grep -c ^watching log)" = "$1" ] && return; sleep 0.1; done; }
      passes 1; tail -1 out.csv
      sed -i 's/amount: 25/amont: 50/' a.txtpb; passes 2; grep -c 'did you mean' log
      sed -i 's/amont/amount/' a.txtpb; passes 3; tail -1 out.csv
      kill $watcher)sh");
  CHECK(outcome.out == "4\n1\n2\n");
}

}  // namespace
}  // namespace projsim::test
