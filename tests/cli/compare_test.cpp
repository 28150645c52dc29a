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
    return "time,x,y,z\n" + rows(100, rate, [&](int, double t, Real3 p) {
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
      rows(60, 60, [](int tick, double, Real3 p) {
        return fmt::format("{},Shell_7,{},0,{}\n", tick, p.z * 100, p.y * 100);
      });
  const std::string columns =
      "--columns tick=Frame,projectile=Actor --columns x=PosX,y=PosY,z=PosZ --scale 0.01 ";
  CHECK(here.compare(unreal, columns + "--by-order --axes unreal").code == 0);
  CHECK(here.compare(unreal, columns + "--by-order --axes y,z,x").code == 0);
  CHECK(here.compare(unreal, columns + "--by-order --axes y,z,-x").code == 1);
  CHECK(here.compare(unreal, columns + "--by-order --axes x,x,y").code == 2);
  CHECK_THAT(here.compare(unreal, columns).err, has("--by-order"));
  CHECK_THAT(here.compare(unreal).err,
             has("t.csv:1: error: the header has no column \"tick\" or \"time\", no \"x\""));
}

TEST_CASE("velocity is compared when the trace has it") {
  const Range here;
  const std::string csv = "tick,x,y,z,vx,vy,vz\n60,0,25,40,0,20.5,40\n";
  CHECK_THAT(here.compare(csv).out, has("velocity off by 0.5"));
  CHECK(here.compare(csv, "--velocity-tolerance 0.5").code == 0);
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
  CHECK(here.compare("tick;x;y;z\n30;0;1.375,0;2 000\n", "--scale 0.01").code == 0);
}

TEST_CASE("a trace that is ambiguous or broken is refused with its line") {
  const Range here;
  const std::string doubtful = "tick;x;y;z\n30;0;13,750;20\n";
  CHECK_THAT(here.compare(doubtful).err,
             has("t.csv:2: error: \"13,750\" could have a decimal mark"));
  CHECK(here.compare(doubtful, "--decimal comma").code == 0);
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

}  // namespace
}  // namespace projsim::test
