#include <fmt/format.h>

#include <functional>

#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// One shell, launched at (0, 30, 40) under a gravity of 10, for two seconds.
struct Range : Workspace {
  Range() {
    write("a.txtpb", one_shot("speed: 50 lifetime: 2 movement { flying { gravity { y: -10 } } }",
                              "direction { y: 3 z: 4 }"));
  }

  Outcome compare(const std::string& csv, const std::string& options = {}) const {
    write("t.csv", csv);
    return run("projsim compare a.txtpb t.csv " + options);
  }
};

/// A row for each of the samples from 0 to `last`, at `rate` a second, on the true parabola.
std::string rows(int last, double rate, const std::function<std::string(int, double, Real3)>& row) {
  std::string text;
  for (int i = 0; i <= last; ++i) {
    const double t = i / rate;
    text += row(i, t, {0, 30 * t - 5 * t * t, 40 * t});
  }
  return text;
}

TEST_CASE("projsim's own trace compares equal") {
  const Project here;
  CHECK_THAT(here.run("projsim trace scenarios/duel.txtpb | projsim compare scenarios/duel.txtpb - "
                      "--tolerance 1e-9")
                 .out,
             has("39 of 39 samples within"));
}

TEST_CASE(
    "an Euler integrator is caught at the first sample out of tolerance, with its worst error") {
  // Moving before accelerating leaves it g t dt / 2 too high: 1/720 a tick.
  const std::string csv = "tick,projectile,x,y,z\n" + rows(120, 60, [](int tick, double, Real3 p) {
                            return fmt::format("{},gun@0,0,{},{}\n", tick, p.y + tick / 720.0, p.z);
                          });
  const Range here;
  const Outcome outcome = here.compare(csv, "--tolerance 0.01");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out,
             has("first out of tolerance at tick 8 (0.133333 s): gun@0, position off by 0.01111") &&
                 has("t.csv:10") &&
                 has("gun@0: position 0.1667 at tick 120, 113 of 121 samples out"));
  CHECK(here.compare(csv, "--tolerance 0.17").code == 0);
}

TEST_CASE("a trace may go by time, at another rate or rounded to a few places") {
  const Range here;
  const auto by_time = [](double rate, int places) {
    return "time,x,y,z\n" + rows(static_cast<int>(2 * rate), rate, [&](int, double t, Real3 p) {
             return fmt::format("{:.{}f},0,{},{}\n", t, places, p.y, p.z);
           });
  };
  // Between ticks the path is a chord, up to g dt² / 8 = 0.00035 from the parabola.
  CHECK(here.compare(by_time(50, 2), "--tolerance 0.00035").code == 0);
  CHECK(here.compare(by_time(50, 2), "--tolerance 0.0003").code == 1);
  CHECK(here.compare(by_time(60, 2), "--tolerance 1e-6").code == 0);
}

TEST_CASE("columns, axes and units are mapped") {
  const Range here;
  const std::string unreal =
      "Frame,Actor,Pos X (cm),Pos Y (cm),Pos Z (cm)\n" +
      rows(120, 60, [](int tick, double, Real3 p) {
        return fmt::format("{},Shell_7,0,{},{}\n", tick, p.z * 100, p.y * 100);
      });
  const std::string columns =
      "--columns tick=Frame,projectile=Actor --columns x=PosX,y=PosY,z=PosZ --scale 0.01 ";
  CHECK(here.compare(unreal, columns + "--by-order --axes unreal").code == 0);
  CHECK(here.compare(unreal, columns + "--by-order --axes x,z,y").code == 0);
  CHECK(here.compare(unreal, columns + "--by-order --axes x,z,-y").code == 1);
  CHECK(here.compare(unreal, columns + "--by-order --axes x,x,y").code == 2);
  // One projectile and one shot pair off whatever their ids, but two need --by-order.
  CHECK_THAT(here.compare(unreal, columns).out, has("gun@0 ("));
  here.write("two.txtpb", kDuel);
  CHECK_THAT(here.run("projsim compare two.txtpb t.csv " + columns).err, has("--by-order"));
  CHECK_THAT(here.compare(unreal).err,
             has("t.csv:1: error: the header has no column \"x\", no \"y\""));
}

TEST_CASE("an engine's trace lines up with the level that the engine exports as glTF") {
  // Each exporter writes the engine's point (1, 2, 3) as the glTF position beside its name.
  const Range here;
  for (const auto& [engine, exported] : std::map<std::string, Real3>{{"blender", {1, 3, -2}},
                                                                     {"godot", {1, 2, 3}},
                                                                     {"unity", {-1, 2, 3}},
                                                                     {"unreal", {1, 3, 2}}}) {
    CAPTURE(engine);
    here.write("a.txtpb", one_shot("speed: 1 lifetime: 0.01", "position " + xyz(exported)));
    CHECK(here.compare("tick,x,y,z\n0,1,2,3\n", "--axes " + engine).code == 0);
  }
}

TEST_CASE("velocity is compared when the trace has it") {
  const Range here;
  const std::string csv = "tick,x,y,z,vx,vy,vz\n60,0,25,40,0,20.5,40\n";
  CHECK_THAT(here.compare(csv).out, has("velocity off by 0.5"));
  CHECK(here.compare(csv, "--velocity-tolerance 0.5 --partial").code == 0);
}

TEST_CASE("a sample of a projectile that the simulation does not have then is out of tolerance") {
  const Range here;
  const std::string start = "tick,projectile,x,y,z\n0,gun@0,0,0,0\n";
  CHECK_THAT(here.compare(start + "121,gun@0,0,40,80\n").out,
             has("it ended in tick 120 (lifetime)"));
  CHECK_THAT(here.compare(start + "5,gun@5,0,0,0\n").out, has("no such projectile is fired"));
  CHECK(here.compare(start + "5,gun@5,0,0,0\n").code == 1);
  here.edit("a.txtpb", "timeline {", "timeline { tick: 3");
  CHECK_THAT(here.compare("tick,x,y,z\n2,0,0,0\n").out, has("not fired until tick 3"));
}

TEST_CASE("CSV is read as spreadsheets save it") {
  const Range here;
  for (const char* csv :
       {"Run 4, Tuesday\n\ntick,x,y,z\n\n30,0,13.75,20\n,,,\n",
        "\xef\xbb\xbfsep=;\r\nTick;X;Y;Z;\r\n30;0;13,75;20;\r\n;;;;\r\n",
        "tick\tx\ty\tz\r30\t\u22120\t1,375E+01\t20\r",
        "\"tick\",\"x\",\"y\",\"z\",note\n\"30\",\"0\",\"13,75\",\"20\",\"a \"\"b\"\",\nc\"",
        "z | y | x | tick\n20 | 13.75 | 0 | 30\nz | y | x | tick\n"}) {
    CAPTURE(csv);
    CHECK_THAT(here.compare(csv).out, has("1 of 1 sample within"));
  }
  CHECK(here.compare("tick;x;y;z\n30;0;1.375,0;2 000\n", "--scale 0.01 --partial").code == 0);
}

TEST_CASE("a trace that is ambiguous or broken is refused with its line") {
  const Range here;
  const std::string doubtful = "tick;x;y;z\n30;0;13,750;20\n";
  CHECK_THAT(here.compare(doubtful).err,
             has("t.csv:2: error: \"13,750\" could have a decimal mark"));
  CHECK(here.compare(doubtful, "--decimal comma --partial").code == 0);
  CHECK_THAT(here.compare("tick,x,y,z\n30,0,13,75,20\n").err,
             has("t.csv:2: error: this row has 5 cells"));
  CHECK_THAT(here.compare("tick;x;y;z\n0;0.0;0;0\n30;0;13,75;20\n").err,
             has("t.csv:3: error: y is \"13,75\""));
  CHECK_THAT(here.compare("tick,x,y,z\n30,0,nan,20\n").err, has("not a number"));
  CHECK_THAT(here.compare("tick,x,y,z\n# Go.\n0,0,0,0\n#N/A,0,9,9\n").err, has("t.csv:4: error"));
  CHECK_THAT(here.compare("tick,x,y,z\n30,0,,20\n").err, has("this row has no y"));
  CHECK_THAT(here.compare("tick,x,y,z,x\n0,0,0,0,0\n").err, has("two columns"));
  CHECK_THAT(here.compare("tick,x,y,z\n").err, has("no sample"));
  CHECK(here.compare("").code == 2);
}

/// The shell's samples at the ticks from `first` to `last`, `step` apart.
std::string samples(int first, int last, int step = 1) {
  return rows(last, 60, [&](int tick, double, Real3 p) {
    return tick >= first && (tick - first) % step == 0 ? fmt::format("{},0,{},{}\n", tick, p.y, p.z)
                                                       : "";
  });
}

TEST_CASE("a time with an exponent is rounded to the same places as one without") {
  const Range here;
  const std::string csv = "time,x,y,z\n" + rows(120, 60, [](int, double t, Real3 p) {
                            return fmt::format("{:.2E},0,{},{}\n", t, p.y, p.z);
                          });
  REQUIRE_THAT(csv, has("\n8.33E-02,"));
  CHECK_THAT(here.compare(csv, "--tolerance 1e-6").out, has("121 of 121 samples within"));
  // 0.08300 is not 5/60 to its five places, so the shell is then at 40 × 0.083 = 3.32.
  CHECK(here.compare("time,x,y,z\n8.300E-02,0,2.4555,3.32\n", "--partial").code == 0);
}

TEST_CASE("comments and a row of units change nothing") {
  const Range here;
  const std::string clean = here.compare("tick,x,y,z\n" + samples(0, 120)).out;
  REQUIRE_THAT(clean, has("121 of 121 samples within"));
  for (const std::string top :
       {"tick,x,y,z\n# wind, rain, fog, snow\n", "tick,x,y,z\n#a,b,c,d,e,f\n",
        "tick,x,y,z\n# 5,0,9,9\n#5,0,9,9\n", "# a 5, \"inch shell\ntick,x,y,z\n  # and, \"one\n",
        "# columns, tick, x, y, z\ntick,x,y,z\n", "# tick,x,y,z\n", "tick,x,y,z\n,m,m,m\n",
        "tick,x,y,z\n# Units:\n[-],[m],[m],[m]\ntick,x,y,z\n[-],[m],[m],[m]\n"}) {
    CAPTURE(top);
    CHECK(here.compare(top + samples(0, 120)).out == clean);
  }
  CHECK_THAT(here.compare("projectile,tick,x,y,z\n#7,0,0,0,0\n", "--by-order").out, has("(#7)"));
  CHECK_THAT(here.compare("tick,x,y,z\n0,0,0,0\nn,m,m,m\n").err, has("t.csv:3: error"));
  CHECK_THAT(here.compare("tick,x,y,z\n0,m,m,m\n").err, has("t.csv:2: error"));
}

TEST_CASE("a trace that lacks the start or the end of a flight differs, unless it is partial") {
  const Range here;  // The shell flies from tick 0 to tick 120.
  const auto code = [&](const std::string& csv) { return here.compare("tick,x,y,z\n" + csv).code; };
  const std::string cut = "tick,x,y,z\n" + samples(0, 60);
  const Outcome outcome = here.compare(cut);
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("gun@0 flies until tick 120, but its samples stop at tick 60"));
  CHECK(here.compare(cut, "--partial").code == 0);
  CHECK(here.compare(cut + "61,0,0,0\n", "--partial").code == 1);
  CHECK_THAT(here.compare("tick,x,y,z\n" + samples(2, 120)).out,
             has("gun@0 is fired at tick 0, but its samples start at tick 2"));

  CHECK(code(samples(1, 119)) == 0);
  CHECK(code(samples(0, 118)) == 1);
  CHECK(code(samples(0, 100, 25)) == 0);
  CHECK(code(samples(0, 75, 25)) == 1);
  CHECK(code(samples(0, 0)) == 1);
  // A pause in the trace is not its sampling interval.
  CHECK(code(samples(0, 10) + samples(70, 80)) == 1);
}

TEST_CASE("a trace that lacks a shot differs, unless the shot is between two of its samples") {
  const Project here;  // The arrows are fired at ticks 0, 30 and 60, and each flies 12.5 ticks.
  const auto keeping = [&](const std::string& rows, const std::string& options = {}) {
    return here.run("projsim trace scenarios/duel.txtpb | awk -F, 'NR == 1 || (" + rows +
                    ")' | projsim compare scenarios/duel.txtpb - " + options);
  };
  const Outcome outcome = keeping("$1 < 30 || $1 >= 60");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("bow@30 is fired at tick 30, but has no sample"));
  CHECK(keeping("$1 < 30", "--partial").code == 0);
  CHECK(keeping("$1 % 5 == 0").code == 0);
  CHECK(keeping("$1 % 5 == 0 && $1 < 60").code == 1);
  CHECK(keeping("$1 % 20 == 0").code == 0);
  // Samples at ticks 0, 22, 44 and 66 miss the second arrow, which flies from 30 to 42.5.
  const Outcome sparse = keeping("$1 % 22 == 0");
  CHECK(sparse.code == 0);
  CHECK_THAT(sparse.out, has("not compared: 1 shot"));
}

TEST_CASE("projsim's own trace is whole with hitscans, and from a saved state") {
  const Workspace here;
  for (const std::string name : {"materials/no_power", "timeline/rewind", "timeline/resumed"}) {
    const std::string scenario = "$SOURCE/scenarios/" + name + ".txtpb";
    CAPTURE(name);
    CHECK(here.run(fmt::format("projsim trace {0} | projsim compare {0} -", scenario)).code == 0);
  }
}

TEST_CASE("a trace may stop once its projectile has stuck") {
  const Range here;
  here.write("a.txtpb", "world {" + wall_at(2.5) + "}" +
                            one_shot("speed: 60 lifetime: 5 impact { stick {} }"));
  CHECK(here.compare("tick,x,y,z\n0,0,0,0\n1,0,0,1\n2,0,0,2\n").code == 0);
  CHECK(here.compare("tick,x,y,z\n0,0,0,0\n1,0,0,1\n").code == 1);
}

}  // namespace
}  // namespace projsim::test
