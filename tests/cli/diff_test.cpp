#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

Outcome diff(const Project& here, const std::string& options = {}) {
  return here.run(
      "projsim run scenarios/duel.txtpb -o new.log && projsim diff golden/duel.log new.log " +
      options);
}

TEST_CASE("diff exits with 0 for equal logs, 1 for unequal ones and 2 for what is no log") {
  const Project here;
  CHECK(here.run("projsim run scenarios/duel.txtpb | projsim diff golden/duel.log -").code == 0);
  CHECK(here.run("projsim diff golden/duel.log scenarios/duel.txtpb").code == 2);
  CHECK(here.run("projsim diff golden/duel.log").code == 2);
  here.change("speed: 48", "speed: 48.001");
  CHECK(diff(here).code == 1);
}

TEST_CASE("a change of outcome is told as the first divergence, then as play, then by its cause") {
  const Project here;
  here.change("amount: 40", "amount: 30");
  // Each arrow flies 10 units at 48 a second, which is 12.5 ticks.
  CHECK(diff(here).out ==
        "golden/duel.log (old) and new.log (new) differ\n"
        "  first difference at tick 13 (0.208 s): bow@0, damage\n"
        "    old  hit knight (body) for 40\n"
        "    new  hit knight (body) for 30\n"
        "  in all: 3 of 3 shots changed\n"
        "    knight survives (was killed at tick 73, 1 s after the first hit)\n"
        "    knight takes 90 damage in 3 hits (was 120 in 3)\n"
        "  cause: projectile arrow changed\n");
}

TEST_CASE("hits that are lost and gained are named") {
  const Project here;
  here.change("amount: 40", "amount: 50");
  CHECK_THAT(diff(here).out,
             has("knight is killed at tick 43, 0.5 s after the first hit (was killed at tick 73") &&
                 has("1 hit lost: bow@60 on knight") && has("wall: 1 impact (was 0)"));
  CHECK_THAT(here.run("projsim diff new.log golden/duel.log").out,
             has("1 hit gained: bow@60 on knight"));
}

TEST_CASE(
    "one added shot is one difference, even when it renumbers others or lowers later health") {
  const Project here;
  here.change("health: 100", "health: 900");
  here.run("projsim accept");
  here.change("timeline {", "timeline { fire { launcher: 'bow' position { z: 5 } } } timeline {");
  CHECK_THAT(diff(here).out,
             has("in all: 1 of 4 shots added\n") && has("cause: the timeline changed\n"));
}

TEST_CASE("large logs pair their shots by the whole of a long name, and name the damaged file") {
  const Project here;
  const auto run = [&](std::string_view log, int damage) {
    here.write("many.txtpb", fmt::format(R"(
        world {{ actors {{ name: 'dummy' shape {{ sphere {{ radius: 1 }} }} position {{ z: 3 }} health: 1e6 }} }}
        projectiles {{ name: 'a' speed: 100 damage {{ amount: 1 }} }}
        projectiles {{ name: 'b' speed: 100 damage {{ amount: {} }} }}
        launchers {{ name: 'the_gun_on_the_tower_a' projectile: 'a' }}
        launchers {{ name: 'the_gun_on_the_tower_b' projectile: 'b' }}
        timeline {{ times: 6000 fire {{ launcher: 'the_gun_on_the_tower_a' }} }}
        timeline {{ times: 6000 fire {{ launcher: 'the_gun_on_the_tower_b' }} }})",
                                         damage));
    REQUIRE(here.run(fmt::format("projsim run many.txtpb -o {}", log)).code == 0);
  };
  run("old.log", 1);
  run("new.log", 2);
  CHECK_THAT(here.run("projsim diff old.log new.log").out,
             has("6000 of 12000 shots changed") &&
                 has("dummy takes 18000 damage in 12000 hits (was 12000 in 12000)"));
  const Outcome cut = here.run("head -n 30000 new.log > cut.log && projsim diff old.log cut.log");
  CHECK(cut.code == 2);
  CHECK_THAT(cut.err, has("cut.log"));
}

TEST_CASE("drift is told from a change of outcome, with its largest size, and can be tolerated") {
  const Project here;
  here.change("speed: 48", "speed: 48.25");
  CHECK_THAT(diff(here).out, has("tick 0 (0 s): bow@0, velocity") && has("numeric drift only") &&
                                 has("largest drift: 0.25, in the velocity"));
  CHECK(diff(here, "--tolerance 0.25").code == 0);
  CHECK(diff(here, "--tolerance 0.24").code == 1);
  CHECK(here.run("projsim check --tolerance 0.25").code == 0);
  CHECK(diff(here, "--tolerance -1").code == 2);
  here.change("health: 100", "health: 121");
  CHECK(diff(here, "--tolerance 1000").code == 1);  // The knight now lives.
}

TEST_CASE("drift in hidden state alone names the subsystem and the ticks") {
  const Project here;
  here.write("scenarios/duel.txtpb", R"(max_ticks: 200 launchers { name: 'g' projectile: 'p' }
      projectiles { name: 'p' movement { flying { gravity { y: 0 } } } } timeline { tick: 70 fire { launcher: 'g' } })");
  here.run("projsim accept");
  here.change("y: 0", "y: 1e-6");
  CHECK_THAT(diff(here).out, has("every event is the same, but the hidden state of the projectiles "
                                 "differs in ticks 60 to 239"));
  CHECK(diff(here).code == 1);
  CHECK(diff(here, "--tolerance 0.001").code == 1);  // It is still in flight, who knows where.

  // Too small to move any event, but not the velocity.
  here.write("scenarios/duel.txtpb",
             one_shot("lifetime: 0.9 movement { flying { gravity { y: 0 } } }"));
  here.run("projsim accept");
  here.change("y: 0", "y: 2.4e-10");
  CHECK_THAT(diff(here).out, has("hidden state"));
  CHECK(diff(here, "--tolerance 0.001").code == 0);
  CHECK(diff(here, "--tolerance 0").code == 1);
}

TEST_CASE("with the same input, a difference is blamed on the simulator") {
  const Project here;
  here.change("speed: 48", "speed: 40");
  // The log that another build might write: this run's body under the golden's header.
  here.run(
      "projsim run scenarios/duel.txtpb | grep -v -e ^input -e ^projsim -e ^revision >body;"
      "grep -e ^input -e ^projsim -e ^revision golden/duel.log | sed 's/^revision 2/revision 3/' | "
      "cat - body >new.log");
  CHECK_THAT(here.run("projsim diff golden/duel.log new.log").out,
             has("the input is the same, so the simulator changed; the behaviour revision went "
                 "from 2 to 3"));
}

TEST_CASE("fingerprints name just what the run used and what changed") {
  const Project here;
  const auto cause = [&](const std::string& from, const std::string& to) {
    here.change(from, to);
    const std::string out = diff(here).out;
    here.run("projsim accept");
    return out.substr(out.rfind(": ") + 2);
  };
  CHECK_THAT(cause("world {", "projectiles { name: 'unused' } world {"), has("both have digest"));
  CHECK_THAT(cause("position { z: 11 }", "position { x: 0 z: 11 }"), has("both have digest"));
  CHECK(cause("z: 20.5", "z: 30") == "the world changed\n");
  CHECK(cause("world {", "seed: 3 world {") == "the settings changed\n");
  CHECK(cause("projectile: \"arrow\"", "projectile: \"arrow\" speed: 50") ==
        "launcher bow changed\n");
  here.change("world {", "actor_types { name: 't' health: 100 } world {");
  CHECK(cause("} health: 100", "} extends: 't'") == "actor_type t is new; the world changed\n");
  CHECK(cause("health: 100", "health: 90") == "actor_type t changed\n");
}

TEST_CASE("a changed mesh file is a change to the world") {
  const Project here;
  here.write("scenarios/m.obj", "v -9 -9 5\nv 9 -9 5\nv 0 9 5\nf 1 2 3\n");
  here.change("world {", "world { solids { name: 'm' shape { mesh { file: 'm.obj' } } }");
  here.run("projsim accept");
  here.edit("scenarios/m.obj", "v 0 9 5", "v 0 9 6");
  CHECK_THAT(diff(here).out, has("cause: the world changed"));
}

TEST_CASE("diff takes recordings and text logs in any mix") {
  const Project here;
  here.change("speed: 48", "speed: 48 extra { key: 'a b' value: 'c' }");
  here.run("projsim accept; projsim run scenarios/duel.txtpb --format pb -o old.pb");
  CHECK(here.run("projsim diff old.pb golden/duel.log").code == 0);
  here.change("amount: 40", "amount: 30");
  here.run("projsim run scenarios/duel.txtpb --format pb -o new.pb");
  const std::string want = diff(here, "--format json").out;
  for (const std::string pair : {"old.pb new.pb", "old.pb new.log", "golden/duel.log new.pb"}) {
    CHECK(here.run("projsim diff --format json " + pair).out == want);
  }
  CHECK_THAT(here.run("head -c -3 new.pb >cut.pb; projsim diff old.pb cut.pb").err, has("cut off"));
  CHECK_THAT(here.run("projsim run new.pb").err, has("this is a recording, not a scenario"));
}

TEST_CASE("the JSON report has the divergence and the outcome") {
  const Project here;
  here.change("amount: 40", "amount: 30");
  here.run(R"(sed -i 's/knight/kn\\"i\\ngh\\\\t/' scenarios/duel.txtpb)");
  diff(here, "--format json >d.json");
  CHECK(here.run("jq -c '[.passed, .kind, .first.tick, .first.projectile, .first.field, "
                 ".first.old, .first.new]' d.json")
            .out == R"([false,"outcome",13,"bow@0","target","knight","kn\"i\ngh\\t"])"
                    "\n");
  CHECK(here.run("jq -c '.targets[0] | [.name, .old.killed_tick, .old.time_to_kill, "
                 ".new.killed_tick]' d.json")
            .out == "[\"knight\",73,1,null]\n");
  CHECK(here.run("jq -c '[.inputs[0].name, (.hits_lost | length)]' d.json").out ==
        "[\"arrow\",3]\n");
}

TEST_CASE("colour is for a terminal, unless NO_COLOR is set") {
  const Project here;
  here.change("amount: 40", "amount: 30");
  const std::string on_terminal = "script -qec 'projsim diff golden/duel.log new.log' /dev/null";
  CHECK_THAT(diff(here).out, !has("\x1b"));
  CHECK_THAT(diff(here, "--color always").out, has("\x1b[31m"));
  CHECK_THAT(here.run(on_terminal).out, has("\x1b[31m"));
  CHECK_THAT(here.run("NO_COLOR=1 " + on_terminal).out, has("differ") && !has("\x1b"));
}

TEST_CASE("diff --base sums up a branch by changed definition, with kills first") {
  const Project here;
  const std::string commit =
      "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm change";
  for (const std::string name : {"drifts", "gone", "main_only", "with space"}) {
    here.write("scenarios/" + name + ".txtpb", kDuel);
  }
  REQUIRE(
      here.run("projsim accept && git init -qb main && " + commit + " && git branch topic").code ==
      0);
  CHECK(here.run("projsim diff --base main").code == 0);
  here.edit("scenarios/main_only.txtpb", "speed: 48", "speed: 9");
  here.run("projsim accept && " + commit + " && git checkout -q topic");

  here.change("amount: 40", "amount: 30");
  here.edit("scenarios/with space.txtpb", "amount: 40", "amount: 41");
  here.run("git mv scenarios/gone.txtpb scenarios/new.txtpb && projsim accept --prune && " +
           commit);
  here.edit("scenarios/drifts.txtpb", "z: 11", "z: 11.01");  // Not yet committed.
  here.run("projsim accept");

  const Outcome text = here.run("projsim diff --base main");
  CHECK(text.code == 1);
  CHECK_THAT(
      text.out,
      Catch::Matchers::StartsWith(
          "3 goldens changed\n\nkills and time to kill\n"
          "  golden/duel.log: knight survives (was killed at tick 73, 1 s after the first hit)\n\n"
          "arrow damage.amount 40 → 30 (scenarios/duel.txtpb:5)\n"
          "  golden/duel.log: 3 of 3 shots changed\n"));
  CHECK_THAT(text.out,
             has("  golden/with space.log: 3 of 3") &&
                 has("the same behaviour\n  golden/new.log (renamed from golden/gone.log)") &&
                 has("knight position.z 11 → 11.01 (scenarios/drifts.txtpb:2)\n"
                     "  golden/drifts.log: numeric drift only") &&
                 !has("main_only"));
  CHECK_THAT(
      here.run("projsim diff --base main --format markdown").out,
      has("### Kills and time to kill\n\n```text\n") && has("### `arrow damage.amount 40 → 30"));
  CHECK(here.run("projsim diff --base main --format json scenarios/duel.txtpb | jq -r "
                 "'.goldens[].golden'")
            .out == "golden/duel.log\n");
  CHECK(here.run("projsim diff --base main golden/drifts.log --tolerance 0.1").code == 0);
  here.write(".gitignore", "*.log");
  here.write("scenarios/hidden.txtpb", kDuel);
  CHECK_THAT(here.run("projsim accept; projsim diff --base main").out, has("  golden/hidden.log"));
  CHECK(here.run("projsim diff --base 'no; touch owned'").code == 2);
  CHECK(here.run("projsim diff --base main goldne").code == 2);
  CHECK_FALSE(here.exists("owned"));
}

TEST_CASE("a name breaks no line and closes no fence in any report of a difference") {
  const Project here;
  here.run(R"(sed -i 's/bow/=a\\n```/; s/knight/-k\\n</' scenarios/duel.txtpb)");
  here.run("projsim run scenarios/duel.txtpb --format pb -o old.rec");
  here.change("amount: 40", "amount: 30");
  here.change("timeline", R"(expect { event: "kill" target: "-k\n<" } timeline)");
  const std::string unmet = here.run("projsim run scenarios/duel.txtpb --format pb -o new.rec").err;
  CHECK_THAT(unmet, has(R"(with target "-k\n<")") && !has("=a\n") && !has("-k\n"));
  for (const std::string command : {"diff", "diff --format markdown", "bisect"}) {
    CHECK_THAT(here.run("projsim " + command + " old.rec new.rec").out,
               has(R"("=a\n```)") && !has("=a\n") && !has("-k\n"));
  }
  CHECK_THAT(here.run("projsim diff --format markdown old.rec new.rec").out,
             Catch::Matchers::StartsWith("````text\n"));
}

TEST_CASE("diff --base reads the old goldens through git's filters, as LFS needs") {
  const Project here;
  here.write(".gitattributes", "*.log filter=packed\n");
  here.run(
      "git init -qb main; git config filter.packed.clean 'gzip -n'; git config "
      "filter.packed.smudge 'gzip -d'; "
      "git add -A; git -c user.name=t -c user.email=t@example.com commit -qm first");
  here.change("amount: 40", "amount: 30");
  CHECK_THAT(here.run("projsim accept >/dev/null; projsim diff --base main").out,
             has("knight survives"));
}

}  // namespace
}  // namespace projsim::test
