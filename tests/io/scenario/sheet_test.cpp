// Spreadsheets of weapons. Each is held against the scenario that one would write by hand.
#include <fmt/format.h>

#include "io/message/document.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string sheet_as_text(const std::string& csv) {
  const Document document("w.csv", csv);
  return to_string(document.problems()) + to_string(document.warnings()) +
         serialize(document.scenario(), Format::kText);
}

/// The weapon "A", with these fields in its projectile and in its launcher.
std::string weapon_as_text(const std::string& projectile, const std::string& launcher = {}) {
  const Document document("w.txtpb", "projectiles { name: 'A' " + projectile +
                                         " } launchers { name: 'A' projectile: 'A' " + launcher +
                                         " }");
  REQUIRE(document.problems().empty());
  return serialize(document.scenario(), Format::kText);
}

std::string sheet_errors(const std::string& csv) { return errors_in("w.csv", {{"w.csv", csv}}); }

std::string sheet_warnings(const std::string& csv) {
  return to_string(load("imports: 'w.csv'", {{"w.csv", csv}}).warnings);
}

const std::string kHitscan = "movement { hitscan {} } ";

/// Fires one weapon of "w.csv" at a target whose near face is `distance` away.
std::string shooting(const std::string& weapon, double distance) {
  return fmt::format(
      "imports: 'w.csv' world {{ actors {} }} launchers {{ name: 'gun' extends: '{}' }} "
      "timeline {{ fire {{ launcher: 'gun' }} }}",
      box("target", {2, 2, 2}, {0, 0, distance + 1}), weapon);
}

double damage_at(const std::string& csv, const std::string& weapon, double distance) {
  const auto hits = Played(shooting(weapon, distance), {{"w.csv", csv}}).all("hit");
  return hits.empty() ? 0 : number_in(hits.front(), "damage");
}

TEST_CASE("a sheet's plain headers give the fields that a scenario would") {
  CHECK(sheet_as_text(
            "Weapon,DMG,rounds_per_minute,Mag. size,Reload time,Headshot mult,Pellets,Spread,"
            "Muzzle Velocity,Gravity,Range,Falloff start,Falloff end,Min damage,Recoil,"
            "Horizontal recoil,Max recoil,Recoil recovery,Bloom,Bloom max,Bloom recovery,Burst,"
            "Burst pause,Armor pen,Splash radius,Splash damage,Leg multiplier\n"
            "A,40,600,30,2.5,4,8,1.5,715,9.81,300,20,50,10,0.5,0.2,6,12,0.1,3,4,3,0.3,0.775,2,15,"
            "0.75\n") ==
        weapon_as_text(
            "speed: 715 max_distance: 300 movement { flying { gravity { y: -9.81 } } } "
            "explosion { radius: 2 damage: 15 } damage { amount: 40 headshot_multiplier: 4 "
            "armour_penetration: 0.775 part_multipliers { key: 'leg' value: 0.75 } "
            "falloff { start: 20 end: 50 least_amount: 10 } }",
            "rounds_per_minute: 600 magazine: 30 reload_time: 2.5 count: 8 spread { cone: 1.5 } "
            "recoil { up: 0.5 side: 0.2 max: 6 recovery: 12 } burst: 3 burst_pause: 0.3 "
            "bloom { per_shot: 0.1 max: 3 recovery: 4 }"));
}

TEST_CASE("a sheet's units are converted, from a header, a row of units or a cell") {
  for (const char* csv :
       {"Name,Reload (ms)\nA,2500", "Name,reload_ms\nA,2500", "Name,Reload（ms）\nA,2500",
        "Name,Reload [s]\nA,2500 ms", "Name,Reload\n,(ms)\nA,2500",
        "Name,\"Reload\n(ms)\"\nA,2.5e3", "Name;Reload\nA;2,5s"}) {
    CHECK(sheet_as_text(csv) == weapon_as_text(kHitscan, "reload_time: 2.5"));
  }
  for (const char* csv : {"Name,Fire rate (RPM)\nA,600", "Name,Fire rate (shots per second)\nA,10",
                          "Name,Fire rate (s)\nA,0.1", "Name,Time between shots (ms)\nA,100",
                          "Name,Fire rate\nA,10/s", "Name,RPS\nA,10"}) {
    CHECK(sheet_as_text(csv) == weapon_as_text(kHitscan, "rounds_per_minute: 600"));
  }
  for (const char* csv :
       {"Name,Armour pen %\nA,77.5", "Name,Armour pen (%)\nA,77.5%", "Name;Armour pen\nA;77,5 %"}) {
    CHECK(sheet_as_text(csv) == weapon_as_text(kHitscan + "damage { armour_penetration: 0.775 }"));
  }
  for (const std::string cell : {"1.5x", "x1.5", "1.5×", "150%"}) {
    CHECK(sheet_as_text("Name,Headshot\nA," + cell) ==
          weapon_as_text(kHitscan + "damage { headshot_multiplier: 1.5 }"));
  }
  // A foot is 0.3048 m, a yard is three feet, and a degree is 60 minutes of arc.
  CHECK(
      sheet_as_text("Name,Speed (ft/s),Range (yd),Gravity (ft/s²),Spread (MOA)\nA,1000,100,10,3") ==
      weapon_as_text("speed: 304.8 max_distance: 91.44 "
                     "movement { flying { gravity { y: -3.048 } } }",
                     "spread { cone: 0.05 }"));
}

TEST_CASE("a sheet's gravity and metres follow the world that imports it") {
  const auto inlined = [](const std::string& world, const LoadOptions& given = {}) {
    LoadOptions options = given;
    options.with_inlined = true;
    options.read = reading({{"s.txtpb", "imports: ['w.csv', 'world.txtpb']"},
                            {"world.txtpb", "world { " + world + " }"},
                            {"w.csv", "Name,Speed (m/s),Gravity (m/s2),Range\nA,90,10,50"}});
    return Document("s.pb", load_scenario("s.txtpb", options).inlined).scenario().projectiles(0);
  };
  const v1::Projectile unreal = inlined("convention: UNREAL");
  CHECK(unreal.speed() == 9000);
  CHECK(unreal.movement().flying().gravity().z() == -1000);
  CHECK(unreal.max_distance() == 50);
  const v1::Vec3 tilted = inlined("up { x: 3 y: 4 }").movement().flying().gravity();
  CHECK(tilted.x() == -6);
  CHECK(tilted.y() == -8);
  const v1::Projectile changed =
      inlined("", {.assignments = {{"projectiles.A.speed", "7"}, {"world.convention", "UNREAL"}}});
  CHECK(changed.speed() == 7);
  CHECK(changed.movement().flying().gravity().z() == -1000);
}

TEST_CASE("each way to write a sheet's steps of falloff deals the same damage") {
  for (const char* csv : {"Name,Damage,Damage at 40 m,Dmg @ 20m\nAK-47,30,18,24",
                          "Name,Damage at 0 m,Damage at 20 (m),Damage 4000 cm\nAK-47,30,80%,60%",
                          "Name,Damage 1,Range 1,Damage 2,Range 2,Damage 3\nAK-47,30,20,24,40,18",
                          "Name,Damage,Range 1,Damage 2,Range 2,Damage 3\nAK-47,30,20,24,40,18",
                          "Name,Damage,Range 1,Damage 1,Range 2,Damage 2\nAK-47,30,20,24,40,18"}) {
    CAPTURE(csv);
    for (const auto& [distance, damage] : {std::pair(19, 30), {21, 24}, {39, 24}, {41, 18}}) {
      CHECK(std::abs(damage_at(csv, "AK-47", distance) - damage) < 1e-6);
    }
  }
}

TEST_CASE("a sheet's row inherits its empty cells from the row that it extends") {
  const std::string csv =
      "Name,Extends,Damage,Speed,Range,Falloff start,Falloff end,Min damage\n"
      "Desert Eagle,,40,,50,10,30,20\n"
      "Long,Desert Eagle,,,80,,,10\n"
      "Slow,Desert Eagle,,100,,,0,\n"
      "Instant,Slow,,hitscan,90,,,\n";
  CHECK(damage_at(csv, "Desert Eagle", 20) == 30);
  CHECK(damage_at(csv, "Desert Eagle", 60) == 0);
  CHECK(damage_at(csv, "Long", 60) == 10);
  CHECK(damage_at(csv, "Slow", 45) == 40);
  CHECK(damage_at(csv, "Slow", 55) == 0);
  CHECK(damage_at(csv, "Instant", 85) == 40);
  const auto is_hitscan = [&](const std::string& weapon) {
    return std::holds_alternative<Hitscan>(
        load(shooting(weapon, 9), {{"w.csv", csv}}).scenario.projectile_types.at(0).movement);
  };
  CHECK(is_hitscan("Long"));
  CHECK(!is_hitscan("Slow"));
  CHECK(is_hitscan("Instant"));
}

TEST_CASE("a sheet's row with a speed flies, though its base in another sheet is hitscan") {
  const auto files = [](const std::string& cells) {
    return Files{{"w.csv", "Name,Extends,Speed,Range\nA,Base," + cells},
                 {"base.csv", "Name,Damage,Range\nBase,7,10"}};
  };
  const std::string text = shooting("A", 20) + " imports: 'base.csv'";
  const Played played(text, files("100,30"));
  CHECK(number_in(played.one("hit"), "damage") == 7);
  CHECK(vector_in(played.one("hit"), "velocity").z == 100);
  CHECK(std::holds_alternative<Flying>(
      load(text, files("100,")).scenario.projectile_types.at(0).movement));
  CHECK_THAT(errors_of(text, files(",30")), has("needs a speed"));
}

TEST_CASE("a sheet's header may be the path of any field") {
  CHECK(
      sheet_as_text("Name,Speed,projectile.radius (cm),damage.miss_chance,projectile.pierce,"
                    "launcher.slot,filter.layers,projectile.impact,explosion.curve,"
                    "damage.part_multipliers.LeftFoot,extra.Tier,inherit_velocity\n"
                    "A,9,5,10%,Yes,main,\"a, b\",bounce { restitution: 0.5 },steep,0.5,S,FALSE") ==
      weapon_as_text("speed: 9 radius: 0.05 pierce: true filter { layers: ['a', 'b'] } "
                     "impact { bounce { restitution: 0.5 } } explosion { curve: STEEP } "
                     "damage { miss_chance: 0.1 part_multipliers { key: 'LeftFoot' value: 0.5 } } "
                     "extra { key: 'Tier' value: 'S' }",
                     "slot: 'main' inherit_velocity: false"));
}

TEST_CASE("a sheet reads the same however it was saved") {
  using namespace std::string_literals;
  const std::string expected =
      weapon_as_text(kHitscan + "damage { amount: 2.5 }", "rounds_per_minute: 1200");
  std::string wide = "\xff\xfe";
  for (const char c : "Name\tDamage\tRPM\r\nA\t2.5\t1200\r\n"s) {
    wide += {c, '\0'};
  }
  for (const std::string& csv :
       {wide, "\xef\xbb\xbfName,Damage,RPM\r\nA,2.5,\"1,200\"\r\n"s,
        "sep=;\nName;Damage;RPM\nA;2,5;1.200\n"s, "Name|Damage|RPM\rA|2.5|1'200\r"s,
        "Name,Damage,RPM\n\"A\",\"2,5\",1\xc2\xa0"s + "200",
        "Weapons,,\n,,\n NAME , damage ,rpm\nRifles,,\n\n# B,1,2\nA,2.5,1200\nNAME,damage,rpm\n"s,
        ",Damage,RPM,Name,\n,2.5,1200.00,A,\n"s, "Damage,RPM,Name\nRifles,,\n2.5,1200,A\n"s,
        "# Cost,Name,Damage,RPM,Magazine,Reload,Burst\n$5,A,2.5,1200,-,N/A,0\n"s,
        "Name,Damage,RPM,Falloff start,Falloff end,Min damage,Splash radius,Splash damage,Gravity\n"
        "A,2.5,1200,0,0,2.5,0,0,0\n"s}) {
    CAPTURE(csv);
    CHECK(sheet_as_text(csv) == expected);
  }
}

TEST_CASE("a sheet's column or row that is not read gets one warning") {
  CHECK(sheet_warnings("Name,Damage,Magazin,# DPS\nA,1,2,#REF!\nB,1,2,3") ==
        "w.csv:1:13: warning: the column \"Magazin\" is unknown, so it is not read\n"
        "  did you mean \"Magazine\"?");
  CHECK_THAT(sheet_warnings("Name,Damage,DPS\nA,1,2"), has("start its header with #"));
  CHECK_THAT(sheet_warnings("Name,RPM,Damage/s\nA,1,2"), has("\"Damage/s\" is unknown"));
  CHECK_THAT(sheet_warnings("Name,Damage,Slot\nA,1,2"), has("the field \"launcher.slot\"?"));
  CHECK_THAT(sheet_warnings("Name,RPM,damage.elemnt\nA,1,2"), has("did you mean \"element\"?"));
  CHECK_THAT(sheet_warnings("Name,Damage,\nA,1,2"), has("column 3 has no header"));
  CHECK_THAT(sheet_warnings("Name,Damage,# Pellets\nA,1,2"), has("treated as a remark"));
  CHECK_THAT(sheet_warnings("Name,Damage\nA,1\nAverage,1"),
             has("3:1: warning: this row looks like a summary"));
  CHECK_THAT(sheet_warnings("Name,Gravity\nA,9.8"), has("no effect on a hitscan weapon"));
  CHECK_THAT(sheet_warnings("Name,Armour pen (%)\nA,0.5"), has("less than 1%"));
}

TEST_CASE("a sheet that is wrong or ambiguous gets an error with its place and cause") {
  for (const auto& [csv, error] : std::vector<std::pair<std::string, std::string>>{
           {"", "the spreadsheet is empty"},
           {"tick,x\n1,2", "no row is a header"},
           {"Name,AK-47,M4\nDamage,36,33", "each weapon is a row"},
           {"Name,Damage\n", "no weapon below the header"},
           {"Name,Damage\nCaf\xe9,1", "2:4: error: this character is not UTF-8"},
           {"PK\x03\x04", "this is not text"},
           {"Name,Damage\n\"A,1\nB,2", "w.csv:2: error: a quote is never closed"},
           {"Name,Damage\nA,1\n\"B,1\nC,2", "w.csv:3: error: a quote is never closed"},
           {"Name,Damage\nA,#REF!", R"(2:3: error: Damage of "A" is "#REF!", which is a formula)"},
           {"Name,Damage\n#REF!,1", "2:1: error: this row has values, but no name"},
           {"Name,Damage\nA,8x12", "is not a number with a known unit"},
           {"Name,Damage\nA,20-30", "is not a number"},
           {"Name,Damage\nA,1\nA,2", R"(3:1: error: "A" is also the name of the weapon on line 2)"},
           {"Name,Damage\nA,1\nName,RPM\nB,2", "3:1: error: this header differs"},
           {"Name,RPM,Fire interval\nA,1,2", R"(same thing as the column "RPM")"},
           {"Name,Fire rate\nA,10", R"(1:6: error: the column "Fire rate" could be rounds a)"},
           {"Name,Headshot\nA,2", "a multiplier or an amount"},
           {"Name,Headshot multiplier\nA,+50%", "a bonus or a total"},
           {"Name,Reload (frames)\nA,10", R"(has the unit "frames", which cannot be converted)"},
           {"Name,Damage (head)\nA,10", R"(has the unit "head")"},
           {"Name,RPM\nA,\"1,200\"", "a decimal mark or a thousands separator"},
           {"Name;RPM\nA;1.200", "a decimal mark or a thousands separator"},
           {"Name,Reload,RPM\nA,2,5,600", "this row has 4 cells, but the header has 3"},
           {"Name,Reload,RPM,Pellets\nA,2,5,600,\nB,1,1,1", "this row has 5 cells"},
           {"Name,Magazine\nA,7.5", "is not a whole number"},
           {"Name,Armour pen\nA,77", "add (%) to the header"},
           {"Name,Speed\nA,0", "would never move"},
           {"Name,Speed,Gravity\nA,9,-9.8", "gravity is downward"},
           {"Name,Damage,Min damage\nA,9,5", R"(needs a "Falloff end")"},
           {"Name,Damage,Min damage,Falloff end\nA,9,50,9", "is more than its damage"},
           {"Name,Splash damage\nA,9", R"(needs a "Splash radius")"},
           {"Name,Damage 1,Range 1,Damage 2,Range 2\nA,4,1,3,2", "has no damage beyond it"},
           {"Name,Damage,Range 1,Damage 2\nA,4,1,", R"(needs a value in the column "Damage 2")"},
           {"Name,Damage,Range 1,Damage 2,Range 2,Damage 3\nA,4,9,3,8,2", "is no farther than"},
           {"Name,Damage at 9 m\nA,4", "needs the damage before that distance"},
           {"Name,Damage,projectile.damage\nA,4,amount: 5", "another cell gives that too"},
           {"Name,Speed,movement.homing.turn_rate\nA,hitscan,5", "another cell gives homing"},
           {"Name,projectile.pierce\nA,maybe", "is not a valid value"},
           // The loader's own checks point at the cell too.
           {"Name,Damage,Spread\nA,1,1\nB,1,999", R"(3:5: error: launcher "B": cone must be)"},
           {"Name,Extends\nA,Z", R"(2:3: error: launcher "A": unknown launcher "Z")"}}) {
    CAPTURE(csv);
    CHECK_THAT(sheet_errors(csv), has(error));
  }
  CHECK_THAT(errors_of("imports: 'w.xlsx'", {{"w.xlsx", "PK"}}), has("as \"CSV UTF-8\""));
}

TEST_CASE("a sheet knows the cell of each field") {
  const Document document("w.csv", "Title\r\nName;Damage;Range 1;Damage 2\r\né;1;;\r\nB;30;20;24");
  CHECK(document.place_of("projectiles[0].damage.amount").place() == "w.csv:3:3");
  CHECK(document.place_of("projectiles[1].damage.falloff.steps[0].from").place() == "w.csv:4:6");
  CHECK(document.place_of("projectiles[1].damage.falloff.steps[0].amount").place() == "w.csv:4:9");
  CHECK(document.place_of("launchers[1].magazine").place() == "w.csv:4:1");
}

TEST_CASE("a scenario lists each sheet's weapons in order, and inlines them") {
  const LoadedScenario loaded = load_scenario(
      "s.txtpb", {.read = reading({{"s.txtpb", shooting("M4", 9) + " imports: 'b/more.TSV'"},
                                   {"w.csv", "Name,Damage\nM4,1\nAK-47,2"},
                                   {"b/more.TSV", "Name\tExtends\nAKM\tAK-47"}}),
                  .with_inlined = true});
  REQUIRE(loaded.sheets.size() == 2);
  CHECK(loaded.sheets[0].weapons == std::vector<std::string>{"M4", "AK-47"});
  CHECK(loaded.sheets[1].path == "b/more.TSV");
  const LoadedScenario inlined = load_inlined(loaded.inlined, "inlined");
  CHECK(inlined.fingerprints == loaded.fingerprints);
  CHECK(Played(inlined.scenario).digest() == Played(loaded.scenario).digest());
}

}  // namespace
}  // namespace projsim::test
