// Reports for CI, and suites that are spread over machines.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// One scenario passes, one fails under an awkward name, one is bad, and one is a library.
struct Troubled : Project {
  Troubled() {
    write("scenarios/a<&\"`,\x01\xff\n::b.txtpb", kDuel);
    write("scenarios/lib.txtpb", "tick_rate: 60");
    run(R"(projsim accept; sed -i 's/knight/]]><```\\357\\277\\277%/' scenarios/a*)");
    write("scenarios/bad.txtpb", "\n  sped: 1");
  }
};

/// Seven scenarios with no golden, so that each one which runs is named.
struct Seven : Workspace {
  Seven() {
    for (const char name : std::string("abcdefg")) {
      write(fmt::format("scenarios/{}.txtpb", name), kDuel);
    }
  }

  std::string ran(const std::string& command) const {
    return run(command + R"( | sed -n 's|^FAIL scenarios/\(.\).*|\1|p' | tr -d '\n')").out;
  }
};

TEST_CASE("the JUnit report is sound XML whatever the names hold") {
  const Troubled here;
  CHECK(here.run("projsim check --junit out/junit.xml").code == 2);
  const auto query = [&](const std::string& path) {
    return here.run("xmllint --xpath '" + path + "' out/junit.xml").out;
  };
  CHECK(query("concat(count(//testcase), count(//failure), count(//error), //@tests, //@failures, "
              "//@errors)") == "311311\n");
  CHECK_THAT(query("string(//failure)"), has("]]><```"));
  CHECK_THAT(query("string(//failure/../@name)"), has("a<&"));
}

TEST_CASE("the Markdown summary keeps names as text") {
  const Troubled here;
  here.run("projsim check --markdown summary.md");
  CHECK_THAT(here.read("summary.md"), has("## projsim: 1 passed, 1 failed, 1 invalid\n") &&
                                          has("### `` \"scenarios/a<&") && has("\n````text\n") &&
                                          has("### `scenarios/bad.txtpb`"));
}

TEST_CASE("GitHub annotations point at the line, and a name cannot start a command") {
  const Troubled here;
  const std::string commands = here.run("projsim check --github | grep -a '^ *::'").out;
  CHECK_THAT(
      commands,
      has("::error file=scenarios/bad.txtpb,line=2,col=3,title=projsim::unknown field \"sped\""));
  CHECK_THAT(commands, has("%2C") &&
                           has("%0A%3A%3Ab.txtpb,line=1,title=projsim::first difference") &&
                           has("%25"));
  CHECK(std::count(commands.begin(), commands.end(), '\n') == 2);
  // The command that it suggests still names the file.
  CHECK(here.run("projsim check | sed -n 's/.*to accept: //p' | sh").code == 0);
}

TEST_CASE("the actual logs of failures go into a folder, and never over the goldens") {
  const Project here;
  here.write("scenarios/deep/new.txtpb", kDuel);
  here.run("projsim check --actual-dir actual");
  CHECK(here.run("find actual -type f").out == "actual/deep/new.log\n");
  CHECK(here.read("actual/deep/new.log") == here.read("golden/duel.log"));
  CHECK(here.run("projsim check --actual-dir golden").code == 2);
  CHECK_FALSE(here.exists("golden/deep/new.log"));
  here.run("projsim accept; projsim check --actual-dir actual");
  CHECK_FALSE(here.exists("actual/deep/new.log"));
}

TEST_CASE("a report never replaces a scenario or a golden") {
  const Project here;
  CHECK(here.run("projsim check --junit scenarios/duel.txtpb").code == 2);
  CHECK(here.run("projsim check --markdown golden/duel.log").code == 2);
  CHECK(here.run("projsim check").code == 0);
}

TEST_CASE("shards are even, cover each scenario once, and may be empty") {
  const Seven here;
  CHECK(here.ran("projsim check --shard 1/3") == "adg");
  CHECK(here.ran("projsim check --shard 2/3") == "be");
  CHECK(here.ran("projsim check --shard 3/3 scenarios/f.txtpb scenarios") == "cf");
  CHECK(here.run("projsim check --shard 8/8 --junit r.xml && xmllint r.xml").code == 0);
  for (const std::string bad : {"0/3", "4/3", "3", "1/0", "a/b"}) {
    CHECK(here.run("projsim check --shard " + bad).code == 2);
  }
}

TEST_CASE("Bazel's test protocol is followed") {
  const Seven here;
  CHECK(here.ran("TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=1 TEST_SHARD_STATUS_FILE=status "
                 "XML_OUTPUT_FILE=r.xml "
                 "TEST_UNDECLARED_OUTPUTS_DIR=kept projsim check") == "be");
  CHECK(here.exists("status"));
  CHECK(here.exists("kept/b.log"));
  CHECK_THAT(here.read("r.xml"), has("tests=\"2\""));
  CHECK(here.ran("TESTBRIDGE_TEST_ONLY=f.txt projsim check") == "f");
  CHECK(here.run("TEST_TOTAL_SHARDS=3 TEST_SHARD_INDEX=3 projsim check").code == 2);
}

TEST_CASE("a Slurm job array is a set of shards, unless it has gaps") {
  const Seven here;
  const auto task = [](int id, int min, int max, int step) {
    return fmt::format(
        "SLURM_ARRAY_TASK_COUNT=3 SLURM_ARRAY_TASK_ID={} SLURM_ARRAY_TASK_MIN={} "
        "SLURM_ARRAY_TASK_MAX={} SLURM_ARRAY_TASK_STEP={} projsim check",
        id, min, max, step);
  };
  CHECK(here.ran(task(0, 0, 2, 1)) == "adg");
  CHECK(here.ran(task(3, 1, 3, 1)) == "cf");
  CHECK(here.ran(task(15, 10, 20, 5)) == "be");
  CHECK(here.ran(task(1, 0, 2, 1) + " --shard 1/1") == "abcdefg");
  CHECK(here.run(task(1, 1, 8, 1)).code == 2);
}

TEST_CASE("a suite runs under GNU parallel") {
  const Seven here;
  const std::string command =
      "seq 4 | parallel --will-cite --keep-order projsim check --shard {}/4";
  CHECK(here.ran(command) == "aebfcgd");
  CHECK(here.run("projsim accept && " + command).code == 0);
}

TEST_CASE("the CMake function makes each scenario a CTest test") {
  const Project here;
  here.write("scenarios/deep/two [words.txtpb", kDuel);
  here.write("scenarios/lib.txtpb", "tick_rate: 60");
  here.write(
      "CMakeLists.txt",
      "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\nenable_testing()\n"
      "include($ENV{SOURCE}/cmake/ProjsimTests.cmake)\nprojsim_add_tests(LABELS gameplay)\n");
  const std::string ctest = "ctest --test-dir build -L gameplay";
  const Outcome passing = here.run("projsim accept && cmake -B build && " + ctest);
  CHECK(passing.code == 0);
  CHECK_THAT(passing.out, has("0 tests failed out of 4") && has("projsim/lib.txtpb (Skipped)"));

  CHECK_THAT(here.run("mkdir 'in[1]'; cp -r CMakeLists.txt scenarios golden 'in[1]'; cd 'in[1]'; "
                      "cmake -B build && " +
                      ctest)
                 .out,
             has("0 tests failed out of 4"));

  here.change("amount: 40", "amount: 30");
  here.write("golden/stray.log", here.read("golden/duel.log"));
  CHECK_THAT(here.run(ctest).out, has("2 tests failed") && has("projsim/duel.txtpb (Failed)") &&
                                      has("stray_goldens (Failed)"));
}

}  // namespace
}  // namespace projsim::test
