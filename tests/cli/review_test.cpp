// What a reviewer is told: causes with values, failures by cause, renames, expectations that were
// loosened, and changes that no scenario reaches.
#include <fmt/format.h>

#include "cli/review/golden_origin.h"
#include "tests/support/catch.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

/// The damage of rifle_round is on line 4, and spare_round is on line 7.
const std::string kRifleLibrary = R"(projectiles {
  name: "rifle_round"
  speed: 300
  damage { amount: 28 }
}
projectiles { name: "tracer" extends: "rifle_round" }
projectiles { name: "spare_round" speed: 200 }
launchers { name: "rifle" projectile: "rifle_round" }
launchers { name: "tracer_rifle" projectile: "tracer" }
materials { name: "spare_steel" }
)";

/// A git repository on `main`, with a library and three scenarios that each fire four rounds. At 28
/// damage those kill the guard of 100 health in a.txtpb, and at 24 they do not.
struct RifleRange : Workspace {
  RifleRange() {
    write("scenarios/lib.txtpb", kRifleLibrary);
    add_range("a", "rifle", 100);
    add_range("b", "rifle", 500);
    add_range("c", "tracer_rifle", 600);
    run("projsim accept && git init -qb main");
    commit();
  }

  void add_range(const std::string& name, const std::string& launcher, int health) const {
    write("scenarios/" + name + ".txtpb", fmt::format(R"(imports: "lib.txtpb"
world {{ actors {{ name: "guard" shape {{ sphere {{ radius: 1 }} }} position {{ z: 11 }} health: {} }} }}
timeline {{ times: 4 every: 6 fire {{ launcher: "{}" }} }}
)",
                                                      health, launcher));
  }

  void append(const std::string& file, const std::string& text) const {
    write(file, read(file) + text + '\n');
  }
  void commit() const {
    REQUIRE(run("git add -A && git -c user.name=t -c user.email=t@example.com commit -qm change")
                .code == 0);
  }
  void weaken_rifle() const { edit("scenarios/lib.txtpb", "amount: 28", "amount: 24"); }

  /// Runs a command, and counts the times that it runs git.
  int git_runs_of(const std::string& command) const {
    write(".spy/git", "#!/bin/sh\necho >>\"$RUNS\"\nexec \"$REAL_GIT\" \"$@\"\n");
    return std::stoi(run("chmod +x .spy/git; : >.spy/runs; export REAL_GIT=$(command -v git) "
                         "RUNS=$PWD/.spy/runs PATH=$PWD/.spy:$PATH; " +
                         command + " >/dev/null; wc -l <.spy/runs")
                         .out);
  }
};

const std::string kWeakerRifle = "rifle_round damage.amount 28 → 24 (scenarios/lib.txtpb:4)";

TEST_CASE("one changed value fails its scenarios once, with its line and each lost kill") {
  const RifleRange here;
  here.append("scenarios/b.txtpb", R"(expect { event: "hit" total_damage { min: 112 } })");
  here.weaken_rifle();
  const Outcome outcome = here.run("projsim check --junit r.xml --markdown r.md --github");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, Catch::Matchers::StartsWith(
                              "FAIL 3 scenarios, with one cause\n  cause: " + kWeakerRifle +
                              "\n  scenarios/a.txtpb: 4 of 4 shots changed\n"
                              "    guard survives (was killed at tick "));
  CHECK_THAT(outcome.out, has("\n    scenarios/b.txtpb:4:1: expected ") &&
                              has("\n  scenarios/c.txtpb: 4 of 4") && has("0 passed, 3 failed") &&
                              !has("to accept"));
  CHECK(here.run("projsim check --github | grep '^::' | cut -d, -f1,2").out ==
        "::error file=scenarios/lib.txtpb,line=4\n::error file=scenarios/b.txtpb,line=4\n");
  CHECK_THAT(here.read("r.md"), has("### 3 scenarios, with one cause") && has(kWeakerRifle) &&
                                    has("guard survives") && !has("### `"));
  CHECK(here.run("xmllint --xpath 'count(//failure[contains(., \"28 → 24\")])' r.xml").out ==
        "3\n");
}

TEST_CASE("a scenario with an edit of its own is not grouped with the rest") {
  const RifleRange here;
  here.weaken_rifle();
  here.edit("scenarios/b.txtpb", "every: 6", "every: 7");
  here.edit("scenarios/b.txtpb", "z: 11", "z: 12");
  const std::string out = here.run("projsim check").out;
  CHECK_THAT(out, has("FAIL 2 scenarios, with one cause") && has("FAIL scenarios/b.txtpb\n") &&
                      has("cause: guard position.z 11 → 12 (scenarios/b.txtpb:2)\n") &&
                      has("cause: timeline[0].every 6 → 7 (scenarios/b.txtpb:3)\n"));
  here.run("projsim check | sed -n 's/.*to accept every change: //p' | sh");
  CHECK(here.run("projsim check").code == 0);
}

TEST_CASE("an error in a library is reported once") {
  const RifleRange here;
  here.edit("scenarios/lib.txtpb", "speed: 300", "sped: 300");
  const Outcome outcome = here.run("projsim check --junit r.xml");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, Catch::Matchers::StartsWith("ERROR 4 files, with one cause\n"
                                                      "  scenarios/lib.txtpb:3:3: error: unknown"));
  CHECK(here.run("projsim check | grep -c 'unknown field'").out == "1\n");
  CHECK(here.run("projsim check --github | grep -c '^::.*unknown field'").out == "1\n");
  CHECK(here.run("xmllint --xpath 'count(//error)' r.xml").out == "4\n");
}

TEST_CASE("old values come from an earlier commit once the edit is committed") {
  const RifleRange here;
  here.edit("scenarios/lib.txtpb", "amount: 28", "amount: 27");
  here.commit();
  here.edit("scenarios/lib.txtpb", "amount: 27", "amount: 24");
  here.commit();
  CHECK_THAT(here.run("projsim check").out, has(kWeakerRifle));
  CHECK_THAT(here.run("cd scenarios && projsim check a.txtpb").out, has("28 → 24 (lib.txtpb:4)"));

  const auto origin = find_golden_origin(here.path("scenarios/a.txtpb"), here.path("golden/a.log"));
  REQUIRE(origin);
  CHECK(origin->commit + '\n' == here.run("git rev-parse HEAD~2").out);
  CHECK(origin->read(here.path("scenarios/lib.txtpb")) == kRifleLibrary);

  // The last resort is the commit that wrote the golden.
  for (int i = 0; i < 15; ++i) {
    here.append("scenarios/lib.txtpb", "# A comment.");
    here.commit();
  }
  CHECK_THAT(here.run("projsim check").out, has(kWeakerRifle));
}

TEST_CASE("a cause has no values if no commit has the golden's scenario") {
  const RifleRange here;
  here.weaken_rifle();
  here.run("projsim accept");
  here.edit("scenarios/lib.txtpb", "amount: 24", "amount: 20");
  for (const std::string before :
       {"", "P=$(command -v projsim); PATH=${P%/*}; ", "rm -rf .git; "}) {
    const Outcome outcome = here.run(before + "projsim check");
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, has("FAIL 2 scenarios, with one cause\n"
                                "  cause: projectile rifle_round changed\n") &&
                                !has("→"));
  }
}

TEST_CASE("a passing check runs no git, and more failures do not run it more often") {
  const RifleRange here;
  CHECK(here.git_runs_of("projsim check") == 0);
  here.weaken_rifle();
  const int for_three = here.git_runs_of("projsim check");
  CHECK(for_three > 0);
  here.run("projsim accept");
  const int diff_of_three = here.git_runs_of("projsim diff --base main");

  here.run("git checkout -q .");
  for (int i = 0; i < 40; ++i) {
    here.add_range(fmt::format("more{}", i), "rifle", 1000 + i);
  }
  here.run("projsim accept");
  here.commit();
  here.weaken_rifle();
  CHECK(here.git_runs_of("projsim check") == for_three);
  here.run("projsim accept");
  CHECK(here.git_runs_of("projsim diff --base main") == diff_of_three);
}

TEST_CASE("a list that lost an item is one change, and its later items are none") {
  const RifleRange here;
  here.edit("scenarios/lib.txtpb", "speed: 300",
            "speed: 300 spawns { projectile: 'spare_round' count: 2 } spawns { projectile: "
            "'spare_round' count: 3 }");
  REQUIRE(here.run("projsim accept").code == 0);
  here.commit();
  here.edit("scenarios/lib.txtpb", "spawns { projectile: 'spare_round' count: 2 }", "");
  CHECK(here.run("projsim check | grep cause:").out ==
        "  cause: rifle_round spawns 2 items → 1 item (scenarios/lib.txtpb:3)\n");
}

TEST_CASE("a changed cell of a spreadsheet is a cause, or else is unreached") {
  const RifleRange here;
  here.write("scenarios/weapons.csv", "name,damage,speed\nsmg,28,300\npistol,20,250\n");
  here.add_range("d", "smg", 100);
  here.edit("scenarios/d.txtpb", "lib.txtpb", "weapons.csv");
  REQUIRE(here.run("projsim accept").code == 0);
  here.commit();
  here.write("scenarios/weapons.csv", "name,damage,speed\npistol,21,250\nsmg,24,300\n");
  CHECK_THAT(here.run("projsim check --base main").out,
             has("damage.amount 28 → 24 (scenarios/weapons.csv:3)\n  to look") &&
                 has("damage.amount 20 → 21 (scenarios/weapons.csv:2)") &&
                 has("; 1 change that no scenario reaches"));
}

TEST_CASE("a changed mesh file is a cause") {
  const RifleRange here;
  here.write("scenarios/wall.obj", "v -5 -5 5\nv 5 -5 5\nv 0 5 5\nf 1 2 3\n");
  here.append("scenarios/lib.txtpb",
              R"(world { solids { name: "wall" shape { mesh { file: "wall.obj" } } } })");
  here.run("projsim accept");
  here.commit();
  here.run("sed -i 's/ 5$/ 7/' scenarios/wall.obj");
  CHECK_THAT(here.run("projsim check").out,
             has("3 scenarios, with one cause\n  cause: file scenarios/wall.obj changed\n"));
}

TEST_CASE("a rename hides no lost kill, even with an edit") {
  const RifleRange here;
  here.run("mkdir scenarios/far && mv scenarios/a.txtpb scenarios/far/duel.txtpb");
  here.edit("scenarios/far/duel.txtpb", "lib.txtpb", "../lib.txtpb");
  here.run("projsim accept");  // The old golden is left, which must not matter.
  const Outcome moved = here.run("projsim diff --base main");
  CHECK(moved.code == 0);
  CHECK_THAT(moved.out,
             has("the same behaviour\n  golden/far/duel.log (renamed from golden/a.log)"));

  here.edit("scenarios/far/duel.txtpb", "health: 100", "health: 120");
  here.run("projsim accept --prune");
  for (const std::string path : {"", ".", "scenarios/far", "golden/a.log"}) {
    const Outcome edited = here.run("projsim diff --base main " + path);
    CHECK(edited.code == 1);
    CHECK_THAT(edited.out, has("golden/far/duel.log (renamed from golden/a.log): guard survives") &&
                               has("guard health 100 → 120 (scenarios/far/duel.txtpb:2)") &&
                               !has("new goldens") && !has("removed goldens"));
  }
  CHECK(here.run("projsim diff --base main --format json | jq -c '.goldens[] | [.renamed_from, "
                 "(.changes[] | .kind, .name, .field, .old, .new, .file, .line)]'")
            .out ==
        R"(["golden/a.log","actor","guard","health","100","120","scenarios/far/duel.txtpb",2])"
        "\n");
}

TEST_CASE("scenarios that are renamed together each find their own golden") {
  const RifleRange here;
  here.run("cd scenarios; mv a.txtpb z.txtpb; mv b.txtpb y.txtpb; mv c.txtpb x.txtpb");
  here.weaken_rifle();
  here.run("projsim accept --prune");
  CHECK(here.run("projsim diff --base main --format json | "
                 "jq -r '.goldens[] | .renamed_from + .golden' | sort")
            .out ==
        "golden/a.loggolden/z.log\ngolden/b.loggolden/y.log\ngolden/c.loggolden/x.log\n");
}

TEST_CASE("a deleted scenario's kills and expectations are listed") {
  const RifleRange here;
  here.append("scenarios/a.txtpb", R"(expect { event: "kill" })");
  here.commit();
  here.run("rm scenarios/a.txtpb && projsim accept --prune");
  CHECK_THAT(here.run("projsim diff --base main").out,
             has("golden/a.log: guard was killed at tick ") &&
                 has("scenarios/a.txtpb:4 at the base: removed: its scenario was deleted\n"
                     "    was expect { event: \"kill\" }\n"));
}

TEST_CASE("an expectation is listed unless it is certain to be at least as strict") {
  struct Edit {
    std::string before;
    std::string after;
    std::string status;
  };
  const std::string hit = R"(event: "hit" )";
  const std::string hard = R"(where { field: "damage" min: 20 } )";
  const std::string early = R"(where { field: "time" max: 2 } )";
  const std::string ttk = R"(target: "guard" time_to_kill )";
  const std::vector<Edit> edits{
      {ttk + "{ max: 1 }", ttk + "{ max: 2 }", "loosened"},
      {ttk + "{ max: 1 }", ttk + "{ min: 0.1 max: 0.5 }", ""},
      {ttk + "{ min: 0.1 max: 1 }", ttk + "{ max: 0.5 }", "loosened"},
      {hit + "count: 4", hit + "count_range { min: 4 }", "loosened"},
      {hit + "count: 4", hit, "loosened"},
      {hit + "count: 4", hit + "count: 5", "changed"},
      {hit, hit + "count: 4", ""},
      {hit, hit + "count_range { max: 9 }", "loosened"},  // No hit at all now passes.
      {hit, hit + "description: 'It hits.'", ""},
      {hit + hard + early, hit + early + hard, ""},
      {hit + hard + early, hit + early, "loosened"},
      {hit + hard, hit + R"(where { field: "damage" min: 10 })", "loosened"},
      {hit + hard, hit + hard + early, ""},
      {hit + "count: 0", hit + hard + "count: 0", "loosened"},  // Fewer hits are forbidden.
      {hit + hard + "count: 4", hit + "count: 4", "changed"},
      {hit + "target: 'guard'", hit, "loosened"},
      {hit + "tick: 3", hit + "tick: 4", "changed"},
      {hit + "after { event: 'fire' }", hit, "loosened"},
      {hit + "position { z: 10 }", hit + "position { z: 10 } tolerance: 1", "loosened"},
      {hit + "seeds: 20", hit + "seeds: 10", "loosened"},
      {hit + "seeds: 20", hit + "seeds: 30", ""},
      {hit + "seeds: 20", hit + "seeds: 20 share_of_runs { min: 0.9 }", "loosened"},
      {hit + "seeds: 20 share_of_runs { min: 0.9 }", hit + "seeds: 20 share_of_runs { min: 0.5 }",
       "loosened"},
      {hit + "seeds: 20 share_of_runs { max: 0.2 }",
       hit + hard + "seeds: 20 share_of_runs { max: 0.2 }", "changed"},
      {ttk + "{ max: 1 } seeds: 9 percentile: 90", ttk + "{ max: 1 } seeds: 9 percentile: 50",
       "changed"},
      {hit, "event: 'fire'", "removed"}};

  const RifleRange here;
  const std::string plain = here.read("scenarios/a.txtpb");
  const auto write_all = [&](std::string Edit::*side) {
    for (std::size_t i = 0; i < edits.size(); ++i) {
      here.write(fmt::format("scenarios/e{}.txtpb", i),
                 plain + "expect { " + edits[i].*side + " }");
    }
  };
  write_all(&Edit::before);
  here.commit();
  write_all(&Edit::after);
  const Outcome outcome = here.run("projsim diff --base main --format json >d.json");
  CHECK(outcome.code == 0);  // No golden changed.
  for (std::size_t i = 0; i < edits.size(); ++i) {
    INFO(edits[i].before << " -> " << edits[i].after);
    CHECK(here.run(fmt::format(R"(jq -j '.expectations[] | select(.file == "scenarios/e{}.txtpb"))"
                               " | .status' d.json",
                               i))
              .out == edits[i].status);
  }
  CHECK_THAT(
      here.run("projsim diff --base main --format markdown").out,
      has("### Expectations") && has("scenarios/e0.txtpb:4: loosened: time_to_kill.max 1 → 2\n"));
}

TEST_CASE("--strict fails on a changed definition that no scenario reaches") {
  const RifleRange here;
  here.weaken_rifle();
  here.run("projsim accept");
  const Outcome accepted = here.run("projsim check --base main --strict --github");
  CHECK(accepted.code == 0);
  CHECK_THAT(accepted.out,
             has("guard survives") && has("::notice file=scenarios/lib.txtpb,line=4"));

  here.run("git checkout -q .");
  here.edit("scenarios/lib.txtpb", "speed: 200", "speed: 250");
  const std::string change = "spare_round speed 200 → 250 (scenarios/lib.txtpb:7)";
  CHECK(here.run("projsim check --base main").code == 0);
  CHECK(here.run("projsim diff --base main").code == 0);
  CHECK(here.run("projsim diff --base main --strict").code == 1);
  CHECK(here.run("projsim check --strict").code == 2);
  const Outcome strict = here.run("projsim check --base main --strict --github --markdown r.md");
  CHECK(strict.code == 1);
  CHECK_THAT(strict.out, has("::error file=scenarios/lib.txtpb,line=7") &&
                             has("3 passed, 0 failed, 1 unreached change\n"));
  for (const std::string& markdown :
       {here.read("r.md"), here.run("projsim diff --base main --format markdown").out}) {
    CHECK_THAT(markdown, has("### Changes that no scenario reaches\n\n```text\n" + change));
  }

  // A scenario that is not being checked still counts.
  here.add_range("d", "spare", 100);
  here.append("scenarios/d.txtpb", R"(launchers { name: "spare" projectile: "spare_round" })");
  here.run("projsim accept");
  CHECK(here.run("projsim check --base main --strict scenarios/a.txtpb").code == 0);
}

TEST_CASE("a long list in the Markdown summary crowds out nothing after it") {
  const RifleRange here;
  const std::string plain = here.read("scenarios/a.txtpb");
  std::string expectations;
  for (int tick = 0; tick < 2000; ++tick) {
    expectations += fmt::format("expect {{ event: 'hit' tick: {} }}\n", tick);
  }
  here.write("scenarios/a.txtpb", plain + expectations);
  here.commit();
  here.write("scenarios/a.txtpb", plain);
  here.edit("scenarios/lib.txtpb", "speed: 200", "speed: 250");
  CHECK(here.run("projsim check --base main --markdown r.md | grep -c 'was expect'").out ==
        "2000\n");
  const std::string summary = here.read("r.md");
  CHECK(summary.size() < 65'536);
  CHECK_THAT(summary, has("2000 expectations") && has("spare_round speed 200 → 250") &&
                          has("The job's output has "));
}

TEST_CASE("a new definition that no scenario reaches is listed, but a moved one is not") {
  const RifleRange here;
  const std::string spare = R"(projectiles { name: "spare_round" speed: 200 })";
  here.edit("scenarios/lib.txtpb", spare, R"(materials { name: "glass" })");
  here.write("scenarios/spares.txtpb", spare + "\nprojectiles { name: 'dart' speed: 9 }");
  CHECK(here.run("projsim diff --base main --format json | jq -r '.unreached[].name'").out ==
        "glass\ndart\n");
}

/// Adds a spreadsheet whose smg is fired once by each of two scenarios, and so is never reloaded.
struct SheetRange : RifleRange {
  SheetRange() {
    write(sheet,
          "name,damage,speed,rpm,magazine,reload\nsmg,28,300,600,30,2\npistol,20,250,60,9,1\n");
    for (const std::string name : {"d", "e"}) {
      add_range(name, "smg", 500);
      edit("scenarios/" + name + ".txtpb", "lib.txtpb", "weapons.csv");
      edit("scenarios/" + name + ".txtpb", "times: 4 every: 6 ", "");
    }
    REQUIRE(run("projsim accept").code == 0);
    commit();
  }

  std::string sheet = "scenarios/weapons.csv";
};

TEST_CASE("review: an edit that no golden noticed is listed once, and fails --strict") {
  const SheetRange here;
  here.edit(here.sheet, "30,2\n", "30,22\n");
  for (const std::string first : {"true", "projsim accept"}) {
    here.run(first);
    CHECK(here.run("projsim check --base main").code == 0);
    CHECK(here.run("projsim diff --base main --strict").code == 1);
    const Outcome strict = here.run("projsim check --base main --strict --github --markdown r.md");
    CHECK(strict.code == 1);
    CHECK_THAT(strict.out, has("::error file=scenarios/weapons.csv,line=2") &&
                               has("5 passed, 0 failed, 1 unnoticed change\n"));
    CHECK_THAT(here.read("r.md"), has("## 1 change that no golden noticed\n") &&
                                      has("### Changed, but no golden noticed"));
    CHECK(here.run("grep -c '2 → 22 (scenarios/weapons.csv:2)' r.md").out == "1\n");
    CHECK(here.run("projsim diff --base main --format json | jq -r '.unnoticed[].new'").out ==
          "22\n");
  }
  here.append("scenarios/d.txtpb",
              R"(timeline { tick: 60 press { launcher: "smg" } } max_ticks: 2000)");
  REQUIRE(here.run("projsim accept").code == 0);
  CHECK(here.run("projsim check --base main --strict").code == 0);
}

TEST_CASE("review: an edit that fails a run was noticed, though it is not yet accepted") {
  const RifleRange here;
  here.weaken_rifle();
  CHECK_THAT(here.run("projsim check --base main --strict").out,
             has("3 runs changed and not accepted") && !has("noticed"));
}

TEST_CASE("review: an edit that cannot change behaviour passes --strict") {
  const RifleRange here;
  here.edit("scenarios/lib.txtpb", "speed: 300", "extends: 'bullet'");
  here.append("scenarios/lib.txtpb", "projectiles { name: 'bullet' speed: 300 }");
  here.append("scenarios/lib.txtpb", "materials { name: 'flesh' }");
  here.edit("scenarios/a.txtpb", "health:", "material: 'flesh' health:");
  REQUIRE(here.run("projsim accept").code == 0);
  here.commit();
  here.run("sed -i s/flesh/meat/ scenarios/*.txtpb");
  here.edit("scenarios/lib.txtpb", "damage { amount: 28 }", "");
  here.edit("scenarios/lib.txtpb", "speed: 300", "speed: 300 damage { amount: 28 }");
  here.append("scenarios/b.txtpb", "description: 'Four rounds.'");
  const Outcome outcome = here.run("projsim check --base main --strict");
  CHECK_THAT(outcome.out, !has("noticed"));
  CHECK(outcome.code == 0);
}

TEST_CASE("review: scenarios that cannot be loaded are an error, with each cause once") {
  const SheetRange here;
  here.edit(here.sheet, "28", "2S");
  here.edit("scenarios/lib.txtpb", "speed: 300", "sped: 300");
  const Outcome outcome = here.run("projsim diff --base main");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, has("files cannot be loaded\n") && !has("removed") &&
                              has("in scenarios/d.txtpb") && has("weapons.csv:2"));
  CHECK(here.run("projsim diff --base main | grep -c 'unknown field'").out == "1\n");
  CHECK(here.run("projsim diff --base main --format json | jq '.invalid | length'").out == "2\n");
  CHECK(here.run("projsim check --base main --markdown r.md").code == 2);
  CHECK_THAT(here.read("r.md"), has("files cannot be loaded") && !has("No golden changed"));
}

TEST_CASE("review: several edits behind one golden are listed as equals") {
  const SheetRange here;
  here.edit(here.sheet, "28,300,600,30,2", "24,300,600,30,3");
  here.run("projsim accept");
  CHECK_THAT(here.run("projsim diff --base main").out,
             has("\nseveral edits, any of which may be the cause\n  edit: smg ") &&
                 has("  edit: smg damage.amount 28 → 24") && !has("also:"));
  CHECK(here.run("projsim check --base main --github | grep -c '^::.*several.*d.log'").out ==
        "2\n");
}

TEST_CASE("review: a removed row is listed, and passes --strict") {
  const SheetRange here;
  here.edit(here.sheet, "pistol,20,250,60,9,1\n", "");
  const Outcome outcome = here.run("projsim diff --base main --strict");
  CHECK(outcome.code == 0);
  CHECK_THAT(
      outcome.out,
      has("removed definitions\n  launcher pistol removed (scenarios/weapons.csv)") && !has("smg"));
}

TEST_CASE("review: a removed golden counts as removed, and its kill is annotated") {
  const RifleRange here;
  here.run("rm scenarios/a.txtpb golden/a.log");
  CHECK_THAT(here.run("projsim check --base main --github").out,
             has("  1 golden removed\n") &&
                 has("::warning file=golden/a.log,line=1,title=projsim::guard was killed"));
}

TEST_CASE("review: a golden is said to be one of the seeds that its expectations span") {
  const RifleRange here;
  here.append("scenarios/a.txtpb", "expect { event: 'kill' seeds: 20 }");
  here.commit();
  here.edit("scenarios/a.txtpb", "z: 11", "z: 11.01");
  const auto caveat = has("but the golden is only the first of 20 seeds");
  CHECK_THAT(here.run("projsim check").out, caveat);
  CHECK_THAT(here.run("projsim accept >/dev/null; projsim diff --base main").out, caveat);
}

TEST_CASE("review: a warning in a shared file is annotated once") {
  const SheetRange here;
  here.edit(here.sheet, "reload", "relaod");
  CHECK(here.run("projsim check --github | grep -c '^::warning.*relaod'").out == "1\n");
}

TEST_CASE("review: a changed health is named when no shot changed") {
  const RifleRange here;
  here.edit("scenarios/b.txtpb", "health: 500", "health: 550");
  // The first round of 28 damage leaves 522, where it left 472.
  CHECK_THAT(here.run("projsim check").out,
             has("the shots are the same, but guard's health is 522 at tick ") && has("(was 472)"));
}

}  // namespace
}  // namespace projsim::test
