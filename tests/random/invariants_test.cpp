// Each check of the random scenarios can fail.
#include "tests/random/check/invariants.h"

#include "tests/random/check/examine.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Everything short of z = 5.
const Room kNearSide{{{{0, 0, 5}, {0, 0, -1}}}};

/// It goes 1 along +Z in each tick, and so meets the wall in tick 5.
std::string shot_at_wall(const std::string& more = {}, const std::string& launcher = {}) {
  return "world {" + wall_at(5, "room") + "}" +
         one_shot("speed: 60 lifetime: 0.2 " + more, launcher);
}

Transcript transcript_of(const std::string& text) { return transcribe(load(text).scenario); }

std::string escape_in(const std::string& text) {
  return find_escape(transcript_of(text), kNearSide).value_or("");
}

TEST_CASE("a shot that passes a wall of its room has escaped") {
  CHECK(escape_in(shot_at_wall()).empty());
  CHECK_THAT(escape_in(shot_at_wall("filter { skip_solids: true }")),
             has("out of the room by 1 at tick 6"));
  CHECK_THAT(escape_in(shot_at_wall("filter { skip_solids: true } movement { hitscan {} } "
                                    "spawns { projectile: 'bit' }") +
                       "projectiles { name: 'bit' }"),
             has("fire gun@0/1"));
  CHECK(escape_in(shot_at_wall("impact { stick { depth: 0.5 } }")).empty());
  CHECK(escape_in(shot_at_wall("", "position { z: 9 }")).empty());
}

TEST_CASE("a second end, a missing one, and a life after one are each found") {
  const Transcript sound = transcript_of(shot_at_wall());
  CHECK_FALSE(find_wrong_ending(sound));
  Transcript run = sound;
  Transcript::Moment& last = run.moments.back();
  REQUIRE(last.events.back().name == "end");
  std::string wanted;
  SECTION("twice") {
    last.events.push_back(last.events.back());
    wanted = "gun@0 ends twice";
  }
  SECTION("never") {
    last.events.pop_back();
    wanted = "gun@0 is gone with no end";
  }
  SECTION("still there") {
    last.live = run.moments.front().live;
    wanted = "gun@0 is live, but has ended";
  }
  CHECK_THAT(find_wrong_ending(run).value_or(""), has(wanted));
}

TEST_CASE("an image that is one bit out is no mirror image") {
  const Transcript run = transcript_of(shot_at_wall("", "direction { x: 1 z: 9 }"));
  Transcript image = transcript_of(shot_at_wall("", "direction { x: -1 z: 9 }"));
  CHECK_FALSE(find_asymmetry(run, image));
  CHECK_THAT(find_asymmetry(run, run).value().words, has("differs at tick 0"));
  image.moments[3].live[0].position.y.raw ^= 1;
  CHECK_THAT(find_asymmetry(run, image).value().words, has("differs at tick 3"));
  CHECK_FALSE(find_asymmetry(run, image).value().is_tie);
}

TEST_CASE("a turn from dead astern is a tie, and a random direction has no mirror image") {
  const auto verdict_on = [](const std::string& text) {
    const Verdict verdict = examine({text, {}}, Depth::kBrief);
    CHECK(verdict.breaches.empty());
    return verdict.mirror;
  };
  const auto chase = [](Real3 place) {
    return "world { actors " + ball("prey", 1, place) + "}" +
           one_shot(
               "speed: 9 lifetime: 0.1 movement { homing { turn_rate: 90 "
               "target_source: NEAREST_IN_RADIUS search_radius: 20 } }");
  };
  CHECK(verdict_on(chase({1, 0, -9})) == Verdict::Mirror::kWhole);
  CHECK(verdict_on(chase({0, 0, -9})) == Verdict::Mirror::kToATie);
  CHECK(verdict_on(shot_at_wall("", "spread { cone: 5 }")) == Verdict::Mirror::kNone);
}

TEST_CASE("a scenario that does not load is a breach") {
  CHECK(examine({"tick_rate: 0", {}}, Depth::kFull).breaches.size() == 1);
}

}  // namespace
}  // namespace projsim::test
