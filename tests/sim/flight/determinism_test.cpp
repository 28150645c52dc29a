#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "io/log/values.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"
#include "tests/support/skirmish.h"

namespace projsim::test {
namespace {

/// In the plane x = 0.
Scenario mirrored(Scenario scenario) {
  const auto flip = [](auto& v) { v.x = -v.x; };
  const auto flip_pose = [&](auto& thing) {
    flip(thing.position);
    thing.rotation = {thing.rotation.x, {-thing.rotation.y.degrees}, {-thing.rotation.z.degrees}};
  };
  for (Body& body : scenario.bodies) {
    flip_pose(body);
    flip(body.velocity);
    std::for_each(body.keyframes.begin(), body.keyframes.end(), flip_pose);
    flip_pose(body.parts[0]);
    if (auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&body.parts[0].shape)) {
      auto copy = std::make_shared<Mesh>(**mesh);
      std::for_each(copy->vertices.begin(), copy->vertices.end(), flip);
      *mesh = copy;
    }
  }
  flip(scenario.launchers[1].position);
  for (Command& command : scenario.timeline) {
    if (auto& fire = std::get<FireCommand>(command.action); fire.position && fire.direction) {
      flip(*fire.position);
      flip(*fire.direction);
    }
  }
  return scenario;
}

Hash digest_at_end(Simulation& simulation) {
  while (simulation.status() == Status::kRunning) {
    simulation.step();
  }
  return simulation.digest();
}

void require_mirrored(const Played& run, const Played& image) {
  REQUIRE(run.log().events.size() == image.log().events.size());
  for (std::size_t i = 0; i < run.log().events.size(); ++i) {
    const LoggedEvent& event = run.log().events[i];
    const LoggedEvent& other = image.log().events[i];
    CAPTURE(event.projectile, event.details);
    REQUIRE(event.time == other.time);
    for (const auto& [name, value] : event.fields()) {
      const std::optional<Vec3> v = parse_vector(value);
      const Vec3 flipped = v ? Vec3{-v->x, v->y, v->z} : Vec3{};
      REQUIRE(other.field(name) ==
              (v ? to_text(name == "rotation" ? -flipped : flipped) : std::string(value)));
    }
  }
}

TEST_CASE("a mirrored scene gives a mirrored log, bit for bit") {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Played run(skirmish(seed));
    REQUIRE(run.all("hit").size() > 5);
    require_mirrored(run, Played(mirrored(skirmish(seed))));
  }
}

TEST_CASE("the order of the bodies changes neither the log nor a saved state") {
  Scenario shuffled = skirmish(1);
  Random(2).shuffle(shuffled.bodies);
  const auto owner = std::find_if(shuffled.bodies.begin(), shuffled.bodies.end(),
                                  [](const Body& body) { return body.name == "body0"; });
  shuffled.launchers[1].owner = static_cast<BodyId>(owner - shuffled.bodies.begin());
  CHECK(log_text(shuffled) == log_text(skirmish(1)));

  Simulation one(skirmish(1));
  Simulation other(shuffled);
  run_through(one, 90);
  run_through(other, 90);
  CHECK(one.save() == other.save());
}

TEST_CASE("a run that is saved and restored at every tick gives the same digest") {
  const Scenario scenario = skirmish(3);
  CHECK(digest_when_resumed_at_each_tick(scenario) == Played(scenario).digest());
}

TEST_CASE("restoring an earlier state brings the dead back and replays the same future") {
  Simulation simulation(skirmish(4));
  run_through(simulation, 20);
  const std::vector<std::byte> saved = simulation.save();
  const Hash first = digest_at_end(simulation);
  simulation.restore(saved);
  CHECK(digest_at_end(simulation) == first);
  CHECK_FALSE(Played(skirmish(4)).all("kill").empty());
}

TEST_CASE("a damaged or foreign state is refused, and nothing changes") {
  Simulation simulation(skirmish(5));
  run_through(simulation, 40);
  const std::vector<std::byte> saved = simulation.save();
  for (std::size_t i = 0; i < saved.size(); i += 7) {
    std::vector<std::byte> damaged = saved;
    damaged[i] ^= std::byte{1};
    REQUIRE_THROWS_AS(simulation.restore(damaged), std::invalid_argument);
    REQUIRE_THROWS_AS(simulation.restore(std::span(saved).first(i)), std::invalid_argument);
  }
  CHECK(simulation.save() == saved);
  CHECK_THROWS_WITH(Simulation(skirmish(6)).restore(saved), has("another scenario"));
}

TEST_CASE("the digest follows behaviour alone") {
  const auto digest = [](const std::string& more, const std::string& shot = "speed: 1",
                         const std::string& world = "") {
    return Played(more + " world {" + wall_at(0.5) + world + "}" + one_shot(shot)).digest();
  };
  const Hash plain = digest("");
  CHECK(digest("", "speed: 1.000000001") != plain);
  CHECK(digest("name: 'x' description: 'y' seed: 7 max_ticks: 9000") == plain);
  CHECK(digest("projectiles { name: 'a' } launchers { name: 'a' } actor_types { name: 'a' }") ==
        plain);
  CHECK(digest("", "speed: 1 lifetime: 5 damage { amount: 3 }") == plain);
  CHECK(digest("", "speed: 1",
               wall_at(9, "a") + "actors { name: 'b' health: 5 motion { velocity { x: 1 } } }") ==
        plain);
}

TEST_CASE("a drift in mid-flight moves the digest though it moves no event") {
  const auto run = [](const std::string& gravity) {
    return Played("max_ticks: 70 " +
                  one_shot("speed: 1 movement { flying { gravity { y: " + gravity + " } } }"));
  };
  const Played level = run("0");
  const Played sagging = run("2.4e-10");
  CHECK(level.log().events == sagging.log().events);
  CHECK(level.digest() != sagging.digest());
}

TEST_CASE("a line of state hashes covers only its own span") {
  const auto spans = [](const std::string& first_speed) {
    return Played(one_shot("lifetime: 0.5 speed: " + first_speed) +
                  "timeline { tick: 200 fire { launcher: 'gun' modifier { speed: 5 } } }");
  };
  const Played one = spans("1");
  const Played other = spans("2");
  REQUIRE(one.log().spans.size() == 2);
  CHECK(one.log().spans[0] != other.log().spans[0]);
  CHECK(one.log().spans[1] == other.log().spans[1]);
  CHECK(one.log().spans[1].first.count == 180);
}

TEST_CASE("the digest is the hash of the encoding that the manual gives") {
  const auto n = [](auto... values) {
    std::string bytes;
    for (const std::uint64_t value : {static_cast<std::uint64_t>(values)...}) {
      for (int shift = 0; shift < 64; shift += 8) {
        bytes += static_cast<char>(value >> shift);
      }
    }
    return bytes;
  };
  const auto s = [&](const std::string& text) { return n(text.size()) + text; };
  const auto hash = [](const std::string& bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
  };

  const std::string id = s("gun") + n(0, 1);
  const std::string position = n(0, 0, 0);
  const std::string velocity = n(0, 0, 2LL << 32);
  const Hash after_fire = hash(n(0) + s("fire") + n(0, 0) + s("projectile") + id + s("type") +
                               s("shot") + s("position") + position + s("velocity") + velocity);
  const Hash projectiles = hash(n(hash(id)) + position + velocity);
  const Hash span = hash(n(0, 0, projectiles));
  CHECK(Played("max_ticks: 0 " + one_shot("speed: 2")).digest() ==
        hash(n(after_fire) + s("state") + n(0, 59) + s("projectiles") + n(span)));
}

TEST_CASE("a scenario that a game fills in wrongly is refused") {
  const auto refusal = [](const std::function<void(Scenario&)>& spoil) {
    Scenario scenario = skirmish(1);
    spoil(scenario);
    try {
      const Simulation simulation(scenario);
      return std::string();
    } catch (const std::invalid_argument& error) {
      return std::string(error.what());
    }
  };
  CHECK(refusal([](Scenario&) {}).empty());
  CHECK_THAT(refusal([](Scenario& s) { s.tick_rate = {}; }), has("tick rate"));
  CHECK_THAT(refusal([](Scenario& s) { s.bodies[0].name = "ramp"; }), has("same name"));
  CHECK_THAT(refusal([](Scenario& s) { s.bodies[0].position.x = fixed(2e6); }), has("ground"));
  CHECK_THAT(refusal([](Scenario& s) { s.bodies[1].parts[0].shape = Sphere{}; }), has("ramp"));
  CHECK_THAT(refusal([](Scenario& s) { s.launchers[0].owner = BodyId{99}; }), has("owner"));
  CHECK_THAT(refusal([](Scenario& s) { s.launchers[0].direction = {}; }), has("direction"));
  CHECK_THAT(refusal([](Scenario& s) { s.projectile_types.pop_back(); }), has("type"));
  CHECK_THAT(refusal([](Scenario& s) { s.timeline[0].every = {}; }), has("ticks"));
}

}  // namespace
}  // namespace projsim::test
