// Holds the figures of the balance tutorial against a designer's own arithmetic.
#include <fmt/format.h>

#include <numbers>

#include "tests/support/catch.h"
#include "tests/support/shooting_range.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

/// The tutorial's spreadsheet, and the duel of its first block of text format.
struct Arena : Workspace {
  Arena() {
    REQUIRE(run(R"(cp "$SOURCE/examples/balance/weapons.csv" . &&
                   sed -n '/^# scenarios.duel/,/^timeline/p' "$SOURCE/docs/tutorials/balancing.md" >duel.txtpb)")
                .code == 0);
  }

  std::vector<TableRow> sweep(const std::string& options) const {
    return rows_in(run("projsim sweep duel.txtpb " + options).out);
  }
};

double cell(const TableRow& row, const std::string& column) { return std::stod(row.at(column)); }

TEST_CASE("with steady hands, each weapon's shots, time, flight and drop are the spreadsheet's") {
  const Arena here;
  const std::vector<TableRow> sheet = rows_in(here.read("weapons.csv"));
  const std::vector<TableRow> rows = here.sweep(
      "--set launchers.gun.extends=weapons.csv --set world.actors.soldier.position.z=10,40,70 "
      "--set launchers.gun.spread.cone=0 --set launchers.gun.recoil.up=0 "
      "--set launchers.gun.bloom.per_shot=0");
  REQUIRE(rows.size() == 24);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const TableRow& weapon = sheet[i / 3];
    const TableRow& row = rows[i];
    CAPTURE(weapon.at("Weapon"), i % 3);
    REQUIRE(row.at("launchers.gun.extends") == weapon.at("Weapon"));

    const std::string step = std::array{"Damage", "Damage at 25 m", "Damage at 50 m"}.at(i % 3);
    const double damage = cell(weapon, weapon.at(step).empty() ? "Damage" : step);
    const double shots = std::ceil(150 / (damage * cell(weapon, "Pellets")));
    const double reloads = std::floor((shots - 1) / cell(weapon, "Magazine"));
    const double seconds =
        (shots - 1 - reloads) * 60 / cell(weapon, "RPM") + reloads * cell(weapon, "Reload (s)");
    CHECK(cell(row, "damage_per_hit") == damage);
    CHECK(cell(row, "shots_to_kill") == shots);
    CHECK(cell(row, "hit_rate") == 1);
    CHECK(cell(row, "time_to_kill") == near(std::ceil(seconds * 60 - 1e-9) / 60, 2e-6));

    // The low arc to the chest's centre, which meets the chest 0.15 before that.
    const double range = cell(row, "world.actors.soldier.position.z");
    const double speed = cell(weapon, "Speed (m/s)");
    const double flight =
        (range - 0.15) / (speed * std::cos(std::asin(9.81 * range / (speed * speed)) / 2));
    CHECK(cell(row, "landing_distance") == near(range - 0.15, 1e-5));
    CHECK(cell(row, "flight_time") == near(flight, 1e-5));
    CHECK(cell(row, "drop") == near(9.81 * flight * flight / 2, 0.0004));  // A step is a chord.
    CHECK(cell(row, "impact_speed") == near(speed, 0.01));
  }
}

TEST_CASE("a shaky rifle's hit rate and times to kill follow the negative binomial distribution") {
  const Arena here;
  // Nothing but the chest can be hit, and the rifle neither spreads nor kicks.
  here.edit("duel.txtpb", "position { y: 0.87 }", "position { y: 99 }");
  const TableRow row =
      here.sweep(
              "--set launchers.gun.spread.cone=0 --set launchers.gun.recoil.up=0 --set "
              "launchers.gun.bloom.per_shot=0 --set launchers.gun.shooter.aim_error=1.5 --seeds "
              "3000")
          .at(0);
  // The chest's front is 0.5 by 1.5, at 9.85. The errors on the two axes are independent.
  const auto within = [](double half_size) {
    return std::erf(std::atan(half_size / 9.85) * 180 / std::numbers::pi / 1.5 /
                    std::numbers::sqrt2);
  };
  const double chance = within(0.25) * within(0.75);
  CHECK(cell(row, "hit_rate") == near(chance, 0.01));

  // After the first hit, five more take n shots with a chance of C(n - 1, 4) p^5 (1 - p)^(n - 5).
  const auto seconds_at = [&](double share) {
    int shots = 5;
    double exactly = std::pow(chance, 5);
    double sum = exactly;
    while (sum < share) {
      exactly *= (1 - chance) * shots / (shots - 4);
      sum += exactly;
      ++shots;
    }
    return shots * 0.1;
  };
  CHECK(cell(row, "time_to_kill") == near(5 / chance * 0.1, 0.015));
  CHECK(cell(row, "time_to_kill_p10") == near(seconds_at(0.1), 0.001));
  CHECK(cell(row, "time_to_kill_p50") == near(seconds_at(0.5), 0.001));
  CHECK(cell(row, "time_to_kill_p90") == near(seconds_at(0.9), 0.001));
}

TEST_CASE("a human archer often misses a strafing target at 90 m, which a plain aim always hits") {
  const Arena here;
  const std::string far =
      "--set launchers.gun.extends=Crossbow --set world.actors.soldier.position.z=90 --set "
      "world.actors.soldier.motion.strafe.speed=4 --seeds 100";
  CHECK(here.sweep(far).at(0).at("hit_rate") == "1");
  // The bolt flies for 1.3 s, and the soldier turns round at least once in that time.
  CHECK(cell(here.sweep(far + " --set launchers.gun.shooter.reaction_time=0").at(0), "hit_rate") <
        0.1);
}

}  // namespace
}  // namespace projsim::test
