// The reports of `diff` and `diff --peers` on traces.
#include "tests/support/catch.h"
#include "tests/support/traces.h"

namespace projsim::test {
namespace {

std::string first_as_json(const std::vector<std::string>& traces, const std::string& options = {}) {
  return diff_traces(traces,
                     options + " --format json | jq -c '.first | [.tick,.entity,.field,.old,.new]'")
      .out;
}

TEST_CASE("the report names the tick, the entity and the field, then the spread and the events") {
  const Outcome outcome =
      diff_traces({walk(0, 9) + "{'tick':6,'event':'hit','entity':'b','target':'a','damage':25}|{'"
                                "tick':8,'event':'kill','target':'a'}|",
                   walk(0, 7, 4) + walk(8, 9) +
                       "{'tick':6,'event':'hit','entity':'b','target':'a','damage':20}|{'tick':7,'"
                       "event':'taunt','entity':'a'}|"});
  CHECK(outcome.code == 1);
  CHECK(outcome.out ==
        "a (old) and b (new) differ\n"
        "  first difference at tick 4: b, x\n"
        "    old  4\n"
        "    new  5\n"
        "  in all: 5 of 10 ticks differ, and they agree again after tick 8\n"
        "    a survives (was killed at tick 8, 2 ticks after the first hit)\n"
        "    a takes 20 damage in 1 hit (was 25 in 1)\n"
        "    it spreads to a at tick 7, world at tick 8\n"
        "    state differs in x\n"
        "    1 hit event changed, at tick 6: b has damage 20 (was 25)\n"
        "    1 taunt event gained, at tick 7: taunt a\n"
        "    1 kill event lost, at tick 8: kill world target=a\n");
}

TEST_CASE("within a tick, inputs come first, then events, then state, and a checksum last") {
  const auto tick = [](int input, int event, int state) {
    return fmt::format(
        "{{'tick':3,'sum':{2}}}|{{'tick':3,'entity':'zed','hp':{2}}}|"
        "{{'tick':3,'event':'hit','entity':'m','damage':{1}}}|{{'tick':3,'input':'p','keys':{0}}}|",
        input, event, state);
  };
  CHECK(first_as_json({tick(0, 0, 0), tick(1, 1, 1)}) == "[3,\"p\",\"keys\",0,1]\n");
  CHECK(first_as_json({tick(0, 0, 0), tick(0, 1, 1)}) == "[3,\"m\",\"damage\",0,1]\n");
  CHECK(first_as_json({tick(0, 0, 0), tick(0, 0, 1)}) == "[3,\"zed\",\"hp\",0,1]\n");
  CHECK_THAT(diff_traces({tick(0, 0, 0), tick(1, 1, 1)}, "--peers").out,
             has("look at the network"));
}

TEST_CASE("a missing entity, field, event or tick is a difference") {
  CHECK(first_as_json({walk(0, 2), walk(0, 2) + "{'tick':1,'entity':'c'}|"}) ==
        "[1,\"c\",\"entity\",null,\"c\"]\n");
  CHECK(first_as_json({"{'tick':1,'a':{'b':[NaN]}}|", "{'tick':1,'c':1}|"}) ==
        "[1,\"world\",\"a.b[0]\",\"NaN\",null]\n");
  CHECK(first_as_json({"{'tick':1,'event':'e'}|{'tick':1,'event':'e'}|",
                       "{'tick':1,'event':'e'}|"}) == "[1,\"world\",\"event\",\"e\",null]\n");
  CHECK_THAT(diff_traces({walk(0, 5), walk(0, 2) + walk(4, 5)}).out,
             has("tick 3: a") && has("has no such tick"));
}

TEST_CASE("near floats are told apart in ULPs of the type that holds both") {
  const auto report = [](const char* a, const char* b) {
    return diff_traces(
               {fmt::format("{{'tick':0,'x':{}}}|", a), fmt::format("{{'tick':0,'x':{}}}|", b)})
        .out;
  };
  // One ULP of 1 is 2^-23 as a float, and 2^-52 as a double.
  CHECK_THAT(report("1", "1.0000003576278687"), has("3 ULPs of a 32-bit float"));
  CHECK_THAT(report("1", "1.0000000000000004"), has("2 ULPs of a 64-bit float"));
  CHECK_THAT(report("0.1", "0.10000001"), has("1 ULP of a 32-bit float"));
  CHECK_THAT(report("-5e-324", "5e-324"), has("2 ULPs of a 64-bit float"));
  CHECK_THAT(report("1.5", "2.5") + report("100000", "100001"), !has("ULP"));
}

TEST_CASE(
    "a cosmetic field or entity can be ignored, and a pattern that matches nothing is an error") {
  const std::vector<std::string> traces{
      "{'tick':0,'entity':'player','pos':[1],'anim':{'t':1}}|{'tick':0,'entity':'spark1','pos':[1]}"
      "|",
      "{'tick':0,'entity':'player','pos':[1],'anim':{'t':2}}|{'tick':0,'event':'sound'}|"};
  const std::string effects = "--ignore 'spark*.*' --ignore 'sound.*' ";
  for (const std::string pattern : {"anim", "anim.t", "'*.anim'", "'pl*.an*'"}) {
    CHECK(diff_traces(traces, effects + "--ignore " + pattern).code == 0);
  }
  // "p*" names fields, and not the entity "player".
  CHECK(diff_traces(traces, effects + "--ignore 'p*'").code == 1);
  for (const std::string option :
       {"--ignore anin", "--ignore spark1.anim", "--tolerance hp=1", "--ignore '*.*'"}) {
    CHECK(diff_traces(traces, option).code == 2);
  }
}

TEST_CASE("a tolerance passes numbers that are near, and no others") {
  const std::vector<std::string> traces{
      "{'tick':0,'pos':[1,2],'hp':5,'sum':18446744073709551615}|",
      "{'tick':0,'pos':[1,2.25],'hp':5.5,'sum':18446744073709551613}|"};
  CHECK_THAT(diff_traces(traces, "--tolerance 2").out, has("differ, within the tolerance"));
  CHECK(diff_traces(traces, "--tolerance 2").code == 0);
  CHECK(first_as_json(traces, "--tolerance 1").starts_with("[0,\"world\",\"sum\""));
  CHECK(first_as_json(traces, "--tolerance 2 --tolerance pos=0.2") ==
        "[0,\"world\",\"pos[1]\",2,2.25]\n");
  CHECK(diff_traces({"{'tick':0,'x':NaN}|", "{'tick':0,'x':1}|"}, "--tolerance 1e9").code == 1);
  // Events that a tolerance makes equal pair off, whichever way they sort.
  CHECK(
      diff_traces({"{'tick':0,'event':'e','a':1.01,'b':1}|{'tick':0,'event':'e','a':1.02,'b':2}|",
                   "{'tick':0,'event':'e','a':1.02,'b':1}|{'tick':0,'event':'e','a':1.01,'b':2}|"},
                  "--tolerance 0.1")
          .code == 0);
}

TEST_CASE("peers that joined and stopped at different ticks are compared where they overlap") {
  const Outcome outcome = diff_traces({walk(0, 50), walk(10, 60), walk(20, 40)}, "--peers");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out,
             has("share ticks 20 to 40") && has("two or more of them have ticks 10 to 50"));
  CHECK(first_as_json({walk(0, 50), walk(10, 60, 15), walk(20, 40)}, "--peers") ==
        "[15,\"b\",\"x\",15,16]\n");
  CHECK(diff_traces({walk(0, 9), walk(10, 19)}, "--peers").code == 2);
  CHECK_THAT(diff_traces({walk(0, 9), walk(0, 9), walk(20, 29)}, "--peers").err,
             has("c: error: this peer shares no tick"));
}

TEST_CASE("with three peers or more, the odd one out is named") {
  const auto odd_ones = [](const std::vector<std::string>& traces) {
    return diff_traces(traces, "--peers --format json | jq -c .odd_one_out").out;
  };
  const std::string good = walk(0, 9);
  const std::string bad = walk(0, 9, 5);
  CHECK(odd_ones({bad, good, good}) == "[\"a\"]\n");
  CHECK(odd_ones({good, good, bad}) == "[\"c\"]\n");
  CHECK(odd_ones({good, bad, good, walk(0, 9, 5, 2), good}) == "[\"b\",\"d\"]\n");
  CHECK(odd_ones({good, bad, walk(7, 9)}) == "[\"b\"]\n");  // The peer that joins late decides.
  for (const auto& no_majority :
       {std::vector{good, bad}, {good, bad, good, bad}, {good, good, good}}) {
    CHECK(odd_ones(no_majority) == "[]\n");
  }
  CHECK_THAT(diff_traces({good, bad, good}, "--peers").out,
             has("desync at tick 5") && has("odd one out: b"));
}

TEST_CASE("a predicted tick is never held against a confirmed one") {
  const std::string predicted = walk(0, 8, 5);
  CHECK(diff_traces({walk(0, 9), predicted + walk(5, 9)}, "--peers").code == 0);
  // This peer stops in the middle of its rollback, so its ticks 7 and 8 are still predictions.
  const Outcome outcome = diff_traces({walk(0, 9), predicted + walk(5, 6)}, "--peers");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("b stops before it has finished or confirmed ticks 7 to 8"));
  // A rollback that does not put things right is a desync.
  CHECK(diff_traces({walk(0, 9), predicted + walk(5, 9, 6)}, "--peers").code == 1);
}

TEST_CASE("a wrong input that a peer had no time to roll back is a prediction, and no desync") {
  const auto play = [](int last, int wrong_from) {
    std::string rows;
    for (int tick = 0; tick <= last; ++tick) {
      rows +=
          fmt::format("{{'tick':{},'input':'p','keys':{}}}|", tick, tick >= wrong_from ? 1 : 0) +
          walk(tick, tick, wrong_from);
    }
    return rows;
  };
  // This peer has once rolled back by three ticks, so only its last three can be predictions.
  const std::string rollback = play(2, 0);
  const Outcome outcome = diff_traces({play(30, 99), rollback + play(20, 18)}, "--peers");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("b stops before it has finished or confirmed ticks 18 to 20"));
  CHECK(diff_traces({play(30, 99), rollback + play(20, 17)}, "--peers").code == 1);
  CHECK(diff_traces({play(30, 99), play(20, 18)}, "--peers").code == 1);
  // The other peers are still compared with each other.
  CHECK_THAT(diff_traces({play(30, 99), rollback + play(20, 18), play(30, 25)}, "--peers").out,
             has("desync at tick 25"));
}

TEST_CASE("a peer that crashed in the middle of a tick is no desync") {
  const std::string half_a_tick = "{'tick':5,'entity':'a','x':5}|{'tick':5,'ent";
  CHECK(diff_traces({walk(0, 9), walk(0, 4) + half_a_tick}, "--peers").code == 0);
  CHECK(diff_traces({walk(0, 9), walk(0, 4, 4) + "{'tick':5,'ent"}, "--peers").code == 1);
}

TEST_CASE("a peer that was killed between two rows, or within a number of CSV, is no desync") {
  for (const std::string last : {"{'tick':5}|", "{'tick':5,'entity':'a','x':5}|", "{'tick':3}|"}) {
    CHECK_THAT(diff_traces({walk(0, 9), walk(0, 4) + last}, "--peers").out,
               has("no desync") && has("b stops before it has finished"));
  }
  CHECK(diff_traces({"tick,x|1,1.25|2,2.25|3,3.25|", "tick,x|1,1.25|2,2.2"}, "--peers").code == 0);
  // If both stop in that tick, or a row that is there differs, it is a desync.
  CHECK(diff_traces({walk(0, 5), walk(0, 4) + "{'tick':5,'entity':'a','x':5}|"}, "--peers").code ==
        1);
  CHECK(diff_traces({walk(0, 9), walk(0, 4) + "{'tick':5,'entity':'a','x':6}|"}, "--peers").code ==
        1);
}

TEST_CASE("peers never agree for want of state to compare") {
  std::string inputs;
  for (int tick = 0; tick < 9; ++tick) {
    inputs += fmt::format("{{'tick':{},'input':'p'}}|", tick);
  }
  for (const std::string& state : {walk(2, 2) + walk(4, 4), std::string()}) {
    CHECK_THAT(diff_traces({inputs + walk(1, 1) + walk(3, 3), inputs + state}, "--peers").err,
               has("state cannot be compared"));
  }
  // This peer has written state in every tick, so from tick 5 on it has lost its entities.
  CHECK_THAT(diff_traces({walk(0, 8) + inputs, walk(0, 4) + inputs}, "--peers").out,
             has("desync at tick 5"));
}

TEST_CASE("peers may write state at different intervals, but must have the same events") {
  const std::string event = "{'tick':3,'event':'e'}|";
  const std::string sparse = walk(0, 0) + "{'tick':2}|" + walk(5, 5);
  CHECK(diff_traces({walk(0, 5) + event, sparse + event}, "--peers").code == 0);
  CHECK(diff_traces({sparse, sparse + event}, "--peers").code == 1);
}

}  // namespace
}  // namespace projsim::test
