// describe and --set, through the real program.
#include "tests/support/catch.h"
#include "tests/support/items.h"
#include "tests/support/shooting_range.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

TEST_CASE("describe resolves what is inherited, and gives each processor a line") {
  const Workspace here;
  here.write(
      "a.txtpb",
      "imports: 'builtin:weapons' launchers { name: 'mine' extends: 'weapons:bow' slot: 'back' }");
  CHECK(here.run("projsim describe a.txtpb mine").out == R"(launcher mine, from weapons:bow
  projectile: "weapons:arrow"
  position { x: 0 y: 0.4 z: 0.4 }
  aim { owner: true }
  slot: "back"
  action draw
    on start: turn strafing on until the action ends
    on start: charge over 1 s
    on release: fire the launcher's projectile, at speed 15 when uncharged, with 20% damage when uncharged
)");
  CHECK_THAT(
      here.run("projsim describe a.txtpb").out,
      has("projectile weapons:sticky, from weapons:grenade") && has("actor type weapons:fighter"));
  CHECK_THAT(here.run("projsim describe a.txtpb mime").err, has(R"(did you mean "mine")"));
}

TEST_CASE("describe gives the bounds of each solid of a level, where the scenario puts it") {
  const Workspace here;
  here.write("a.obj",
             "o Floor\nv 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n"
             "o Wall\nv 1 0 10\nv 4 0 10\nv 1 3 10\nf 4 5 6\n");
  CHECK_THAT(here.run("projsim describe a.obj").out,
             has("Wall: 1 triangle from (1, 0, 10) to (4, 3, 10)"));
  // A half turn about y negates x and z.
  here.write("a.txtpb", "world { levels { file: 'a.obj' position { y: 5 } rotation { y: 180 } } }");
  CHECK_THAT(here.run("projsim describe a.txtpb").out,
             has("Wall: 1 triangle from (-4, 5, -10) to (-1, 8, -10)"));
}

TEST_CASE("describe counts the blocks of a voxel solid, and says where they are") {
  const Workspace here;
  here.write("a.txtpb", R"(world { solids { name: "hut" shape { voxels {
    blocks { block: "stone" at { x: 1 y: 2 z: 3 } }
    blocks { block: "stone" at { x: 4 y: 2 z: 5 } }
    blocks { block: "oak_slab[type=top]" at { x: 2 y: 3 z: 3 } } } } } })");
  CHECK_THAT(here.run("projsim describe a.txtpb hut").out,
             has("stone: 2, within (1, 2, 3) to (4, 2, 5)") &&
                 has("oak_slab: 1, within (2, 3, 3) to (2, 3, 3)"));
}

TEST_CASE("--set gives the same log as the edit would, in the scenario or in what it inherits") {
  const Workspace here;
  const auto is_like = [&](const std::string& assignment, const std::string& file,
                           const std::string& from, const std::string& to) {
    REQUIRE(
        here.run(
                R"(cp "$SOURCE/scenarios/builtin/weapons.txtpb" lib.txtpb && sed s/builtin:weapons/lib.txtpb/ "$SOURCE/scenarios/weapons/bow.txtpb" | grep -v ^expect >a.txtpb)")
            .code == 0);
    const std::string before = here.run("projsim run a.txtpb --digest").out;
    const Outcome set = here.run("projsim run a.txtpb --digest --set '" + assignment + "'");
    here.edit(file, from, to);
    CAPTURE(assignment, set.err);
    CHECK(set.out != before);
    CHECK(set.out == here.run("projsim run a.txtpb --digest").out);
  };
  is_like("projectiles.weapons:arrow.damage.amount=7", "lib.txtpb", "amount: 50", "amount: 7");
  is_like("launchers.bow.position.y=0.3", "lib.txtpb", "y: 0.4 z: 0.4", "y: 0.3 z: 0.4");
  is_like("launchers[bow].actions.draw.processors.charge.seconds=2", "lib.txtpb", "seconds: 1",
          "seconds: 2");
  is_like("launchers.bow.actions[0].processors[2].delay=0.5", "lib.txtpb", "on: ON_RELEASE",
          "on: ON_RELEASE delay: 0.5");
  is_like("launchers.bow.projectile=weapons:bullet", "lib.txtpb", R"(projectile: "weapons:arrow")",
          R"(projectile: "weapons:bullet")");
  is_like("world.actors.orc.position={x: 3 z: 9}", "a.txtpb", "z: 30", "x: 3 z: 9");
  is_like("timeline[1].tick=40", "a.txtpb", "tick: 30", "tick: 40");
  is_like("tick_rate=30", "a.txtpb", "world {", "tick_rate: 30 world {");
  is_like("projectiles.weapons:arrow.extra.k=v", "lib.txtpb", "speed: 60",
          "speed: 60 extra { key: 'k' value: 'v' }");
}

TEST_CASE("--set cannot change the tick rate or the up direction that a preset is written for") {
  const Project here;
  here.write("blocks.txtpb", "imports: 'builtin:minecraft' " + kDuel);
  here.write("range.txtpb", "imports: 'builtin:range' " + kDuel);
  for (const std::string command :
       {"run blocks.txtpb --set tick_rate=60", "sweep blocks.txtpb --set tick_rate=20,60"}) {
    const Outcome outcome = here.run("projsim " + command);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has("the preset builtin:minecraft") && has("a tick_rate of 20"));
  }
  CHECK_THAT(here.run("projsim run range.txtpb --set world.up.y=1").err,
             has("the preset builtin:range works only with its own up direction"));
  CHECK(here.run("projsim run blocks.txtpb --set tick_rate=20").code == 0);
  CHECK(here.run("projsim run range.txtpb --set tick_rate=30").code == 0);
}

TEST_CASE("--set names what is wrong with a path or a value") {
  const Workspace here;
  here.write("a.txtpb", kRange);
  for (const auto& [assignment, message] : std::vector<std::pair<std::string, std::string>>{
           {"projectiles.shot.sped=1", R"(did you mean "speed")"},
           {"projectiles.shoot.speed=1", R"(did you mean "shot")"},
           {"actors.foe.health=1", "start with world.actors"},
           {"projectiles.shot.speed=fast", R"("fast" is not a valid value)"},
           {"projectiles.shot.speed=-1", "speed must be from 0"},
           {"projectiles.shot.speed.x=1", "set its whole value"},
           {"projectiles.shot.movement.flying.thrust=1", "sets hitscan there, and not flying"},
           {"timeline[9].tick=1", R"(timeline has no "9")"},
           {"world.actors.foe.stats.mana=1", R"(there is no stat "mana")"},
           {"speed", "takes a path and a value"}}) {
    const Outcome outcome = here.run("projsim run a.txtpb --set '" + assignment + "'");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has(message));
  }
}

TEST_CASE("a launcher's name is one cell of text in what aim and trace print") {
  const Workspace here;
  here.write("a.txtpb", R"(projectiles { name: 'p' speed: 40 lifetime: 0.1 }
                           launchers { name: '=a,"\n' projectile: 'p' aim { point { z: 2 } } }
                           timeline { fire { launcher: '=a,"\n' } })");
  for (const std::string command : {"aim", "trace"}) {
    CHECK_THAT(here.run("projsim " + command + " a.txtpb").out, has("\"'=a,\"\"\n@0\","));
  }
}

TEST_CASE("a file's name stays one word in what init and validate print") {
  const Workspace here;
  CHECK_THAT(here.run("projsim init -- -game").out, has("next: cd ./-game && projsim check"));
  here.write("a\nb.txtpb", kRange);
  CHECK(here.run("projsim validate a*.txtpb").out == "\"a\\nb.txtpb\": ok\n");
}

TEST_CASE("a chain that runs away is an error that names the launcher and the tick") {
  const Workspace here;
  here.write("a.txtpb",
             armed(action("update_interval: 0.000001" + signal_on("ON_UPDATE", "s"))) + held(4, 9));
  const Outcome outcome = here.run("projsim run a.txtpb --digest");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, has("stopped at tick 5: the actions of gun passed the limit of 10000"));
  const Outcome drawn = here.run("projsim view a.txtpb -o a.svg");
  CHECK(drawn.code == 0);
  CHECK_THAT(drawn.err, has("The run was stopped: the actions of gun"));
}

TEST_CASE("a change to a blade is told by its item, its action and what it does to the fight") {
  const Workspace here;
  const Outcome outcome = here.run(
      R"(projsim run "$SOURCE/scenarios/weapons/sword.txtpb" --golden "$SOURCE/golden/weapons/sword.log" --set launchers.sword.stats.attack=40)");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.err, has("sword, damage") && has("hit rival (body) for 40, in attack") &&
                              has("rival is killed") && has("launcher sword changed"));
}

TEST_CASE("a change of timing is told as one, and so are a blade's lost hits") {
  const Workspace here;
  const auto report = [&](const std::string& name, const std::string& assignment) {
    return here
        .run(fmt::format(
            R"(projsim run "$SOURCE/scenarios/weapons/{0}.txtpb" --golden "$SOURCE/golden/weapons/{0}.log" --set {1})",
            name, assignment))
        .err;
  };
  CHECK_THAT(report("rifle", "launchers.rifle.actions.fire.processors.1.delay=0.05"),
             has("rifle fires 3 shots 2 ticks sooner"));
  CHECK_THAT(report("sword", "world.actors.rival.position.z=9"),
             has("3 hits lost: sword on rival") && has("1 item acts differently"));
}

}  // namespace
}  // namespace projsim::test
