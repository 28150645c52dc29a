// What a trace means, however it is written.
#include <map>

#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/random.h"
#include "tests/support/traces.h"

namespace projsim::test {
namespace {

int diff_values(const std::string& a, const std::string& b) {
  return diff_traces({"{'tick':0,'v':" + a + "}|", "{'tick':0,'v':" + b + "}|"}).code;
}

TEST_CASE("the spelling of a number means nothing") {
  for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{
           {"1", "1.0"},
           {"1", "1e0"},
           {"0.1", "0.10000000000000001"},
           {"-0", "-0.0"},
           {"NaN", "NaN"},
           {"-Infinity", "-inf"},
           {"9007199254740993", "9007199254740993.0"},
           {"18446744073709551615", "1.8446744073709551615e19"},
           {"1e20", "100000000000000000000"},
           {"-18446744073709551616", "-1.8446744073709552e19"},
           {"'\\u00e9'", "'\xc3\xa9'"}}) {
    CAPTURE(a, b);
    CHECK(diff_values(a, b) == 0);
  }
}

TEST_CASE("values are exact, to the last bit of a double or of a checksum") {
  for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{
           {"0.1", "0.10000000000000002"},
           {"0", "-0.0"},
           {"NaN", "0"},
           {"Infinity", "-Infinity"},
           {"9007199254740992", "9007199254740993"},
           {"18446744073709551615", "18446744073709551614"},
           {"-9223372036854775808", "-9223372036854775807"},
           {"-1", "18446744073709551615"},
           {"340282366920938463463374607431768211455", "340282366920938463463374607431768211454"},
           {"1", "'1'"},
           {"1", "true"},
           {"null", "0"},
           {"[]", "{}"},
           {"[1,2]", "[2,1]"},
           {"[1]", "[1,2]"}}) {
    CAPTURE(a, b);
    CHECK(diff_values(a, b) == 1);
  }
}

TEST_CASE("members and rows may come in any order, and under any of their names") {
  CHECK(diff_traces({"{'tick':1,'entity':7,'gun':{'ammo':2},'pos':[1,2]}|"
                     "{'tick':1,'event':'hit','entity':'b','damage':1}|"
                     "{'tick':1,'event':'hit','entity':'b','damage':2}|",
                     "{'damage':2,'projectile':'b','event':'hit','frame':1}||"
                     "{'pos':[1,2],'gun':{'ammo':2},'Id':'7','Frame':1.0}|"
                     "{'damage':1,'id':'b','event':'hit','tick':'1'}"})
            .code == 0);
  // With a tick there, "frame" is an animation's, and with an entity there, "id" is a field too.
  CHECK_THAT(diff_traces({"{'frame':3,'tick':1,'id':1,'entity':'a'}|",
                          "{'frame':4,'tick':1,'id':1,'entity':'a'}|"})
                 .out,
             has("tick 1: a, frame"));
  CHECK(diff_traces({"{'Step':1,'Who':'a','PosX':2}|", "{'tick':1,'entity':'a','x':2}|"},
                    "--columns tick=Step,entity=Who,x=PosX")
            .code == 0);
  CHECK_THAT(diff_traces({walk(0, 1), walk(0, 1)}, "--columns entity=Actr").err,
             has("no row has it"));
}

TEST_CASE("CSV, as spreadsheets save it, is the same trace as JSON lines") {
  const Workspace here;
  here.write("a.jsonl", json_lines("{'tick':1,'entity':'a, b','pos':[1.5,2000],'alive':true}|"
                                   "{'tick':2,'event':'hit','entity':7,'note':'two\\nlines'}|"));
  for (const char* csv :
       {"tick,event,entity,pos[0],pos[1],alive,note\n1,,\"a, "
        "b\",1.5,2000,true,\n2,hit,7,,,,\"two\nlines\"\n",
        "\xef\xbb\xbfMatch 12\r\n\r\nFrame;Event;Entity;POS[0];POS[1];Alive;Note\r\n;;;m;m;;\r\n"
        "1;;a, b;1,5;2.000;TRUE\r\n# half time\r\n;;;\r\n2;hit;7.0;;;;\"two\nlines\""}) {
    here.write("b.csv", csv);
    const Outcome outcome = here.run("projsim diff a.jsonl b.csv");
    CHECK(outcome.out + outcome.err == "no difference in 2 ticks\n");
  }
  CHECK(diff_traces({"tick,sum|1,00001e02|", "tick,sum|1,00000100|"}).code == 1);
  here.write("b.csv", "tick,x\n1,2\n\n2,3,4\n");
  CHECK_THAT(here.run("projsim diff b.csv b.csv").err, has("b.csv:4: error: this row has 3 cells"));
}

TEST_CASE("a trace may be gzipped, piped, in UTF-16, or written by projsim itself") {
  const Project here;
  here.write("a", json_lines(walk(0, 3000)));
  for (const char* command :
       {"gzip <a >b && projsim diff a b",
        "(head -9 a | gzip; tail -n +10 a | gzip) | projsim diff a -",
        "iconv -t UTF-16 a >b && projsim diff a b", "sed 's/$/\\r/' a | projsim diff - a",
        "projsim trace scenarios/duel.txtpb >b && projsim diff b b",
        "projsim run scenarios/duel.txtpb --format jsonl | projsim diff golden/duel.log -"}) {
    CAPTURE(command);
    CHECK(here.run(command).code == 0);
  }
  CHECK_THAT(here.run("gzip <a | head -c 9000 | projsim diff --peers a -").out,
             has("no desync") && has("is cut off"));
  CHECK_THAT(here.run("gzip <a | projsim diff a - --limit log_size=300000").err, !has("error"));
  CHECK_THAT(here.run("gzip <a >b; projsim diff b b --limit log_size=100000").err,
             has("past the limit log_size"));
}

TEST_CASE("a bad row is an error that names its line") {
  for (const auto& [row, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{'tick':1,'x':", "ends in the middle of its row"},
           {"Godot Engine v4", "not a JSON object"},
           {"{'entity':'a'}", "has no tick"},
           {"{'tick':1.5}", "not a whole number"},
           {"{'tick':1,'x':1.2.3}", "not a JSON value"},
           {"{'tick':1,'x':1,}", "not valid JSON"},
           {"{'tick':1}{'tick':1}", "more on this line"},
           {"{'tick':1,'x':'\xff'}", "not UTF-8"},
           {"{'tick':1,'x':" + std::string(99, '[') + std::string(99, ']') + "}",
            "limit nesting"}}) {
    const Outcome outcome = diff_traces({walk(0, 2), walk(0, 0) + row + "|" + walk(2, 2)});
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has("b:3: error: ") && has(cause));
  }
}

TEST_CASE("a trace with no rows is an error, and never a pass") {
  for (const std::string empty : {"", "||", "tick,x|", "{'tick':0,'x"}) {
    CHECK(diff_traces({empty, empty}).code == 2);
    CHECK(diff_traces({empty, empty}, "--peers").code == 2);
  }
}

TEST_CASE("a half-written last line is a trace that ends there") {
  const Outcome outcome = diff_traces({walk(0, 9), walk(0, 4) + "{'tick':5,'entity':'a','x"});
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("tick 5: a") && has("since it ends at tick 4") &&
                              has("b is cut off: it ends in the middle of line 11"));
}

TEST_CASE("a tick that is written again replaces the whole of it, events included") {
  const std::string guess =
      "{'tick':2,'event':'hit'}|{'tick':2,'entity':'a','x':9}|{'tick':2,'entity':'ghost'}|";
  const std::string guess_events_last = "{'tick':2,'entity':'a','x':9}|{'tick':2,'event':'hit'}|";
  const std::string real = "{'tick':2,'event':'miss'}|";
  const std::string clean = walk(0, 1) + real + walk(2, 4);
  CHECK(diff_traces({clean, walk(0, 1) + guess + walk(3, 3, 0) + real + walk(2, 4)}).code == 0);
  // A rollback of one tick puts both writes in one block.
  CHECK(diff_traces({clean, walk(0, 1) + guess + real + walk(2, 4)}).code == 0);
  CHECK(
      diff_traces({clean, walk(0, 1) + guess_events_last + walk(2, 2) + real + walk(3, 4)}).code ==
      0);
  CHECK(diff_traces({clean, walk(0, 1) + "{'tick':2}|" + guess_events_last + "{'tick':2}|" + real +
                                walk(2, 4)})
            .code == 0);
  // It is the last write that counts, even if the first was right.
  CHECK(diff_traces({clean, clean + guess}).code == 1);
}

TEST_CASE("rows that only look like one entity's are refused, and are not taken for a rollback") {
  const std::string rows =
      "{'tick':0,'name':'a','x':1}|{'tick':0,'name':'b','x':2}|"
      "{'tick':1,'name':'a','x':3}|{'tick':1,'name':'b','x':4}|";
  CHECK_THAT(diff_traces({rows, rows}).err, has("a:2: error") && has("--columns entity=name"));
  CHECK(diff_traces({rows, rows}, "--columns entity=name").code == 0);
  CHECK(diff_traces({"{'tick':0,'id':1,'x':1}|{'tick':0,'id':1,'hp':2}|",
                     "{'tick':0,'id':1,'hp':2,'x':1}|"})
            .code == 0);
}

TEST_CASE("two entities of one name are an error, and never hide the rest of their tick") {
  std::string marked;
  std::string unmarked;
  std::string unnamed;
  for (int tick = 0; tick < 5; ++tick) {
    const std::string rows =
        walk(tick, tick) + fmt::format("{{'tick':{},'entity':'b','x':9}}|", tick);
    marked += fmt::format("{{'tick':{}}}|", tick) + rows;
    unmarked += rows;
    unnamed +=
        fmt::format("{{'tick':{0},'seat':0,'x':{0}}}|{{'tick':{0},'seat':1,'x':0.5}}|", tick);
  }
  CHECK_THAT(diff_traces({marked, marked}).err,
             has("a:4: error: this row and that of line 3 are both the state of b"));
  CHECK_THAT(diff_traces({unmarked, unmarked}).err, has("are both the state of b"));
  CHECK_THAT(diff_traces({unnamed, unnamed}).err, has("--columns entity=seat"));
  const std::string components =
      "{'tick':0,'id':1,'team':0,'hp':1}|{'tick':0,'id':1,'team':0,'x':1}|";
  CHECK(diff_traces({components, components}).code == 2);
}

TEST_CASE("a game that predicts and then confirms every tick is read as its confirmed ticks") {
  std::string twice;
  for (int tick = 0; tick < 9; ++tick) {
    twice += walk(tick, tick, 0) + walk(tick, tick);
  }
  CHECK(diff_traces({walk(0, 8), twice}).code == 0);
}

TEST_CASE("a checksum that is logged a few ticks late adds to its tick") {
  const auto late = [](int wrong_from, const char* marker) {
    std::string rows;
    for (int tick = 0; tick < 9; ++tick) {
      rows += fmt::format("{{'tick':{0}}}|{{'tick':{0},'rng':1}}|", tick) +
              walk(tick, tick, wrong_from) + fmt::format(fmt::runtime(marker), tick - 2) +
              fmt::format("{{'tick':{},'sum':7}}|", tick - 2);
    }
    return rows;
  };
  for (const char* marker : {"", "{{'tick':{}}}|"}) {
    CHECK_THAT(diff_traces({late(99, marker), late(3, marker)}, "--peers").out,
               has("desync at tick 3"));
    CHECK_THAT(diff_traces({late(99, marker), late(8, marker)}, "--peers").out,
               has("desync at tick 8"));
  }
}

TEST_CASE("any order of blocks gives what the rule for blocks, applied one by one, does") {
  Random random(20);
  for (int trial = 0; trial < 40; ++trial) {
    struct Rows {
      std::map<std::uint64_t, std::string> state;
      std::string events;
    };
    std::map<std::uint64_t, Rows> ticks;
    std::string written;
    for (std::uint64_t block = 0, tick = 0; block < 60; ++block) {
      tick = (tick + 1 + random.below(7)) % 8;
      Rows rows;
      for (std::uint64_t i = random.below(3); i > 0; --i) {
        const std::uint64_t id = random.below(9);
        rows.state[id] = fmt::format("{{'tick':{},'id':{},'x':{}}}|", tick, id, block);
      }
      rows.events = fmt::format("{{'tick':{},'event':'e','n':{}}}|", tick, random.below(3));
      Rows& kept = ticks[tick];
      written += rows.events;
      for (const auto& [id, row] : rows.state) {
        written += row;
        kept = kept.state.contains(id) ? Rows() : kept;
      }
      kept.state.merge(rows.state);
      kept.events += rows.events;
    }
    std::string expected;
    for (const auto& [tick, rows] : ticks) {
      expected += rows.events;
      for (const auto& [id, row] : rows.state) {
        expected += row;
      }
    }
    REQUIRE(diff_traces({expected, written}).code == 0);
  }
}

}  // namespace
}  // namespace projsim::test
