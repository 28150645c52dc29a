#include <projsim/live.h>
#include <projsim/projsim.h>

#include <cmath>
#include <memory>
#include <thread>

#include "bindings/c/guard.h"
#include "bindings/c/handle.h"
#include "tests/support/catch.h"
#include "tests/support/lowered_limit.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

const std::string kGallery = R"(
  world { actors { name: "dummy" health: 100 shape { box { size { x: 1 y: 1 z: 1 } } } position { z: 10.5 } } }
  projectiles { name: "shot" speed: 60 damage { amount: 10 critical_chance: 1 } extra { key: "ammo" value: "ball" } }
  launchers { name: "gun" projectile: "shot" actions { name: "pull" processors { on: ON_RELEASE fire {} } } }
)";

using OwnedSim = std::unique_ptr<projsim_sim, void (*)(projsim_sim*)>;

OwnedSim load_gallery() {
  projsim_sim* sim = nullptr;
  const projsim_result result =
      projsim_load_bytes(kGallery.data(), kGallery.size(), 0, nullptr, &sim);
  INFO(projsim_last_error());
  REQUIRE(result == PROJSIM_OK);
  return {sim, projsim_free};
}

void step_to(const OwnedSim& sim, std::int64_t end) {
  while (projsim_next_tick(sim.get()) < end) {
    REQUIRE(projsim_step(sim.get()) == PROJSIM_OK);
  }
}

TEST_CASE("events, projectiles and bodies come as doubles and as raw bits") {
  constexpr std::int64_t kOne = std::int64_t{1} << 32;
  const OwnedSim sim = load_gallery();
  CHECK(projsim_tick_rate(sim.get()) == 60);
  REQUIRE(projsim_fire(sim.get(), "gun", nullptr, nullptr, nullptr, nullptr) == PROJSIM_OK);
  step_to(sim, 4);
  const projsim_projectile* shots = nullptr;
  std::size_t count = 0;
  REQUIRE(projsim_projectiles(sim.get(), &shots, &count) == PROJSIM_OK);
  REQUIRE(count == 1);
  CHECK(std::string(shots->id) + shots->type == "gun@0shot");
  CHECK(shots->position.z == 3);
  CHECK(shots->velocity_raw.z == 60 * kOne);

  step_to(sim, 11);
  const projsim_event* events = nullptr;
  REQUIRE(projsim_events(sim.get(), &events, &count) == PROJSIM_OK);
  REQUIRE(count == 2);
  CHECK(std::string(events[0].name) + events[0].projectile + events[1].name == "hitgun@0end");
  CHECK(events->time == near(10.0 / 60));
  CHECK(std::string(projsim_event_field(events, "target")->text) == "dummy");
  CHECK(std::string(projsim_event_field(events, "extra.ammo")->text) == "ball");
  CHECK(projsim_event_field(events, "normal")->raw.z == -kOne);
  CHECK(projsim_event_field(events, "normal")->kind == PROJSIM_FIELD_VECTOR);
  CHECK(projsim_event_field(events, "critical")->kind == PROJSIM_FIELD_FLAG);
  CHECK(projsim_event_field(events, "missed") == nullptr);
  CHECK(std::string(projsim_event_field(&events[1], "reason")->text) == "impact");

  projsim_body dummy{};
  REQUIRE(projsim_get_body(sim.get(), "dummy", &dummy) == PROJSIM_OK);
  CHECK(dummy.health == 100 - projsim_event_field(events, "damage")->value.x);
  CHECK(dummy.position_raw.z == 21 * kOne / 2);
  CHECK(dummy.has_health + dummy.is_in_play == 2);
}

TEST_CASE("raw numbers, doubles, text and C++ give one digest") {
  constexpr std::int64_t kHalf = std::int64_t{1} << 31;
  const projsim_vec3 half{0.5, 0, 1};
  const projsim_vec3_raw raw_half{kHalf, 0, 2 * kHalf};
  const double speed = 30;
  const std::int64_t raw_speed = 60 * kHalf;
  const OwnedSim doubles = load_gallery();
  const OwnedSim raw = load_gallery();
  const OwnedSim text = load_gallery();
  auto cpp = LiveSimulation::from_bytes(kGallery);
  projsim_fire(doubles.get(), "gun", &half, &half, &speed, &half.x);
  projsim_set_pose(doubles.get(), "dummy", &half, &half, &half);
  projsim_press(doubles.get(), "gun", "pull");
  projsim_release(doubles.get(), "gun", "pull");
  projsim_fire_raw(raw.get(), "gun", &raw_half, &raw_half, &raw_speed, &kHalf);
  projsim_set_pose_raw(raw.get(), "dummy", &raw_half, &raw_half, &raw_half);
  for (const char* command : {"fire { launcher: 'gun' position { x: 0.5 z: 1 } direction { x: 1 z: "
                              "2 } modifier { speed: 30 } rewind: 0.5 }",
                              "pose { actor: 'dummy' position { x: 0.5 z: 1 } rotation { x: 0.5 z: "
                              "1 } velocity { x: 0.5 z: 1 } }"}) {
    projsim_command(text.get(), command);
    cpp.give(command);
  }
  for (const char* command :
       {"press { launcher: 'gun' action: 'pull' }", "release { launcher: 'gun' action: 'pull' }"}) {
    projsim_command(text.get(), command);
    projsim_command(raw.get(), command);
    cpp.give(command);
  }
  CHECK(cpp.step().events.size() >= 4);
  for (const OwnedSim* sim : {&doubles, &raw, &text}) {
    step_to(*sim, 1);
    CHECK(projsim_digest(sim->get()) == cpp.simulation().digest());
  }
}

TEST_CASE("a restore takes back the digest, the events and the recording") {
  const OwnedSim sim = load_gallery();
  REQUIRE(projsim_record(sim.get(), 0) == PROJSIM_OK);
  step_to(sim, 3);
  const void* bytes = nullptr;
  std::size_t size = 0;
  REQUIRE(projsim_recording(sim.get(), &bytes, &size) == PROJSIM_OK);
  const std::string before(static_cast<const char*>(bytes), size);
  const std::uint64_t digest = projsim_digest(sim.get());
  REQUIRE(projsim_save(sim.get(), &bytes, &size) == PROJSIM_OK);

  projsim_fire(sim.get(), "gun", nullptr, nullptr, nullptr, nullptr);
  step_to(sim, 4);
  CHECK(projsim_digest(sim.get()) != digest);
  CHECK(projsim_restore(sim.get(), bytes, size - 1) == PROJSIM_ERROR_ARGUMENT);
  REQUIRE(projsim_restore(sim.get(), bytes, size) == PROJSIM_OK);
  CHECK(projsim_digest(sim.get()) == digest);
  const projsim_event* events = nullptr;
  CHECK(projsim_events(sim.get(), &events, &size) == PROJSIM_OK);
  CHECK(size == 0);

  const Workspace here;
  CHECK(projsim_write_recording(sim.get(), here.path("a.rec").c_str()) == PROJSIM_OK);
  CHECK(here.read("a.rec") == before);
  CHECK(projsim_write_recording(sim.get(), here.path("no/a.rec").c_str()) == PROJSIM_ERROR_FILE);
  CHECK(projsim_stop_recording(sim.get()) == PROJSIM_OK);
  CHECK(projsim_recording(sim.get(), &bytes, &size) == PROJSIM_ERROR_MISUSE);
}

TEST_CASE("a null pointer anywhere is an error, and no crash") {
  const OwnedSim handle = load_gallery();
  projsim_sim* sim = handle.get();
  projsim_sim* other = sim;
  const void* bytes = nullptr;
  const projsim_event* events = nullptr;
  const projsim_projectile* shots = nullptr;
  projsim_body body{};
  std::size_t size = 0;
  for (const projsim_result result :
       {projsim_load_file(nullptr, 0, nullptr, &other),
        projsim_load_file("a", 0, nullptr, nullptr),
        projsim_load_bytes(nullptr, 9, 0, nullptr, &other),
        projsim_command(nullptr, ""),
        projsim_command(sim, nullptr),
        projsim_fire(nullptr, "gun", nullptr, nullptr, nullptr, nullptr),
        projsim_fire_raw(sim, nullptr, nullptr, nullptr, nullptr, nullptr),
        projsim_press(sim, "gun", nullptr),
        projsim_release(sim, nullptr, "pull"),
        projsim_set_pose(sim, nullptr, nullptr, nullptr, nullptr),
        projsim_set_pose_raw(sim, "dummy", nullptr, nullptr, nullptr),
        projsim_step(nullptr),
        projsim_events(nullptr, &events, &size),
        projsim_events(sim, nullptr, &size),
        projsim_projectiles(sim, &shots, nullptr),
        projsim_get_body(sim, nullptr, &body),
        projsim_get_body(sim, "dummy", nullptr),
        projsim_save(nullptr, &bytes, &size),
        projsim_restore(sim, nullptr, 9),
        projsim_restore(nullptr, "", 0),
        projsim_record(nullptr, 0),
        projsim_stop_recording(nullptr),
        projsim_recording(sim, nullptr, &size),
        projsim_write_recording(sim, nullptr)}) {
    CHECK(result == PROJSIM_ERROR_ARGUMENT);
  }
  CHECK(other == nullptr);
  projsim_free(nullptr);
  CHECK(projsim_is_running(nullptr) + projsim_next_tick(nullptr) == 0);
  CHECK(projsim_digest(nullptr) == 0);
  CHECK(projsim_event_field(nullptr, "a") == nullptr);
  CHECK(projsim_is_running(sim) == 1);
}

TEST_CASE("a stale handle, a NaN, a null pointer or a wrong flag is refused, and changes nothing") {
  const OwnedSim handle = load_gallery();
  const OwnedSim untouched = load_gallery();
  projsim_sim* sim = handle.get();
  const projsim_handle dummy = projsim_handle_of("dummy");
  const projsim_handle gun = projsim_handle_of("gun");
  const projsim_handle gone = projsim_handle_of("dummy#0");
  const projsim_vec3 origin{};
  const projsim_vec3 nan{0, NAN, 0};
  const auto pose = [&](projsim_handle body, const projsim_vec3& position) {
    const std::array poses{projsim_pose_def{dummy, PROJSIM_SET_POSITION, 0, {1, 2, 3}, {}, {}},
                           projsim_pose_def{body, PROJSIM_SET_POSITION, 0, position, {}, {}}};
    return projsim_set_poses(sim, poses.data(), poses.size(), nullptr);
  };
  const auto fire = [&](std::uint32_t set) {
    projsim_shot_def shot{};
    shot.set = set;
    shot.velocity = set == PROJSIM_SET_VELOCITY ? nan : origin;
    shot.lifetime = set == PROJSIM_SET_LIFETIME ? NAN : 0;
    shot.damage_scale = set == PROJSIM_SET_DAMAGE_SCALE ? NAN : 0;
    shot.rewind = set == 0 ? 0.1 : 0;
    return projsim_launcher_fire(sim, gun, &shot, nullptr);
  };
  const projsim_pose_def with_hitbox{dummy, 0, 1, {}, {}, {}};
  const projsim_hitbox_pose bad_hitbox{{0, 0, 0}, {0, NAN, 0, 1}};
  projsim_body body{};
  projsim_hit hit{};
  projsim_trajectory path{};
  for (const projsim_result result :
       {pose(gone, origin), projsim_body_destroy(sim, gone), projsim_body_destroy(sim, gun),
        projsim_launcher_fire(sim, dummy, nullptr, nullptr), projsim_projectile_detonate(sim, gone),
        projsim_actor_damage(sim, gone, 1, nullptr), projsim_body_get(sim, gone, 1, &body)}) {
    CHECK(result == PROJSIM_ERROR_STALE);
  }
  for (const projsim_result result :
       {pose(dummy, nan), fire(PROJSIM_SET_VELOCITY), fire(PROJSIM_SET_LIFETIME),
        fire(PROJSIM_SET_DAMAGE_SCALE), fire(PROJSIM_SET_HEALTH), fire(0),
        projsim_set_poses(sim, &with_hitbox, 1, &bad_hitbox),
        projsim_set_poses(sim, &with_hitbox, 1, nullptr),
        projsim_set_poses(sim, nullptr, 1, nullptr), projsim_body_create(sim, nullptr, nullptr),
        projsim_actor_damage(sim, dummy, NAN, nullptr), projsim_body_get(sim, dummy, NAN, &body),
        projsim_cast(sim, &origin, &nan, 0, nullptr, &hit),
        projsim_cast(sim, &origin, &origin, 0, nullptr, nullptr),
        projsim_launcher_predict(sim, gun, nullptr, NAN, &path),
        projsim_record_to_file(sim, nullptr), projsim_record_to_callback(sim, nullptr, nullptr)}) {
    CHECK(result == PROJSIM_ERROR_ARGUMENT);
  }
  step_to(handle, 20);
  step_to(untouched, 20);
  CHECK(projsim_digest(sim) == projsim_digest(untouched.get()));
}

TEST_CASE("the handles in an event have names, though what they stand for is gone") {
  const OwnedSim handle = load_gallery();
  projsim_sim* sim = handle.get();
  REQUIRE(projsim_command(sim, "create { name: 'c' like: 'dummy' position { z: 2 } }") ==
          PROJSIM_OK);
  REQUIRE(projsim_fire(sim, "gun", nullptr, nullptr, nullptr, nullptr) == PROJSIM_OK);
  step_to(handle, 2);
  REQUIRE(projsim_body_destroy(sim, projsim_handle_of("c#0")) == PROJSIM_OK);
  step_to(handle, 3);
  const projsim_flat_event* hit = nullptr;
  std::size_t count = 0;
  REQUIRE(projsim_flat_events(sim, &hit, &count) == PROJSIM_OK);
  REQUIRE(count == 3);
  std::string names;
  const char* name = nullptr;
  for (const projsim_handle one : {hit->projectile, hit->target}) {
    REQUIRE(projsim_name(sim, one, &name) == PROJSIM_OK);
    names += name;
  }
  REQUIRE(projsim_hitbox_name(sim, hit->target, hit->hitbox, &name) == PROJSIM_OK);
  CHECK(names + name == "gun@0c#0body");
}

TEST_CASE("each failure has its kind, and a message for the thread that met it") {
  const OwnedSim sim = load_gallery();
  const projsim_vec3 nowhere{std::nan(""), 0, 0};
  const projsim_vec3_raw farthest{INT64_MIN, INT64_MAX, 0};
  CHECK(projsim_set_pose(sim.get(), "dummy", &nowhere, nullptr, nullptr) == PROJSIM_ERROR_ARGUMENT);
  CHECK(projsim_set_pose_raw(sim.get(), "dummy", nullptr, &farthest, &farthest) ==
        PROJSIM_ERROR_ARGUMENT);
  CHECK(projsim_fire(sim.get(), "\xff", nullptr, nullptr, nullptr, nullptr) ==
        PROJSIM_ERROR_ARGUMENT);

  projsim_sim* other = nullptr;
  CHECK(projsim_load_file("missing.txtpb", 64, nullptr, &other) == PROJSIM_ERROR_ARGUMENT);
  CHECK(projsim_load_file("missing.txtpb", 0, nullptr, &other) == PROJSIM_ERROR_FILE);
  const std::string faulty = "imports: 'lib.txtpb'\nworld { solid {} }";
  CHECK(projsim_load_bytes(faulty.data(), faulty.size(), 0, nullptr, &other) == PROJSIM_ERROR_FILE);
  std::thread([] { projsim_step(nullptr); }).join();
  CHECK_THAT(projsim_last_error(),
             has("<bytes>:2:9: error: ") && has("not embedded in the scenario"));

  REQUIRE(projsim_load_bytes(kGallery.data(), kGallery.size(), PROJSIM_LOAD_SCRIPTED, nullptr,
                             &other) == PROJSIM_OK);
  const OwnedSim scripted(other, projsim_free);
  CHECK(projsim_is_running(other) == 0);
  CHECK(projsim_step(other) == PROJSIM_ERROR_MISUSE);
}

TEST_CASE("a launcher's rounds can be read, and the step that runs away says so") {
  std::string text =
      R"(projectiles { name: "shot" } launchers { name: "gun" projectile: "shot" ammo { chamber: 6 }
                        actions { name: "pull" processors { charge { seconds: 0 } })";
  for (int i = 0; i < 16; ++i) {
    text += " processors { on: ON_PREV_COMPLETED charge { seconds: 0 } }";
  }
  text += "} }";
  projsim_sim* loaded = nullptr;
  REQUIRE(projsim_load_bytes(text.data(), text.size(), 0, nullptr, &loaded) == PROJSIM_OK);
  const OwnedSim sim(loaded, projsim_free);
  projsim_record(loaded, 0);
  projsim_fire(loaded, "gun", nullptr, nullptr, nullptr, nullptr);
  step_to(sim, 1);
  const projsim_entity* entities = nullptr;
  std::size_t count = 0;
  REQUIRE(projsim_entities(loaded, &entities, &count) == PROJSIM_OK);
  REQUIRE(count == 2);
  CHECK(std::string(entities[1].name) + entities[1].fields->name + entities[1].fields->text ==
        "gunchamber5");

  projsim_press(loaded, "gun", "pull");
  CHECK(projsim_step(loaded) == PROJSIM_ERROR_RUNAWAY);
  CHECK_THAT(projsim_last_error(), has("the actions of gun"));
  CHECK(projsim_is_running(loaded) == 0);
  const Workspace here;
  projsim_write_recording(loaded, here.path("a.rec").c_str());
  CHECK_THAT(here.run("projsim view a.rec -o a.svg").err,
             has("The run was stopped: the actions of gun"));
  const Outcome replayed = here.run("projsim replay a.rec");
  CHECK(replayed.code == 0);
  CHECK_THAT(replayed.out, has("every tick agrees, to the end at tick 1"));
  CHECK_THAT(replayed.err, has("the run was stopped: the actions of gun"));
}

TEST_CASE("a scripted run that passes a limit says which, and its half-made state is not read") {
  const LoweredLimit steps("steps", 3);
  const std::string text = kGallery + R"(timeline { fire { launcher: "gun" } })";
  projsim_sim* loaded = nullptr;
  REQUIRE(projsim_load_bytes(text.data(), text.size(), PROJSIM_LOAD_SCRIPTED, nullptr, &loaded) ==
          PROJSIM_OK);
  const OwnedSim sim(loaded, projsim_free);
  step_to(sim, 4);
  CHECK(projsim_step(loaded) == PROJSIM_ERROR_RUNAWAY);
  CHECK_THAT(projsim_last_error(), has("past the limit steps of 3"));
  CHECK_THAT(projsim_last_error(), has("PROJSIM_LIMITS=steps=N"));
  CHECK(projsim_is_running(loaded) == 0);
  const projsim_projectile* shots = nullptr;
  std::size_t count = 0;
  CHECK(projsim_projectiles(loaded, &shots, &count) == PROJSIM_ERROR_MISUSE);
}

TEST_CASE("after a step fails half-way, only a restore is taken, and it leaves no trace") {
  const OwnedSim torn = load_gallery();
  const OwnedSim sound = load_gallery();
  for (const OwnedSim* sim : {&torn, &sound}) {
    projsim_record(sim->get(), 0);
    projsim_fire(sim->get(), "gun", nullptr, nullptr, nullptr, nullptr);
    step_to(*sim, 3);
  }
  const void* bytes = nullptr;
  std::size_t size = 0;
  REQUIRE(projsim_save(torn.get(), &bytes, &size) == PROJSIM_OK);

  torn->live.use_threads([](std::size_t count, const RangeTask& task) {
    task(0, count);
    throw std::bad_alloc();
  });
  projsim_fire(torn.get(), "gun", nullptr, nullptr, nullptr, nullptr);
  CHECK(projsim_step(torn.get()) == PROJSIM_ERROR_INTERNAL);
  torn->live.use_threads([](std::size_t count, const RangeTask& task) { task(0, count); });
  CHECK(projsim_is_running(torn.get()) == 0);
  CHECK(projsim_restore(torn.get(), bytes, size - 1) == PROJSIM_ERROR_ARGUMENT);
  CHECK(projsim_press(torn.get(), "gun", "pull") == PROJSIM_ERROR_MISUSE);
  CHECK(projsim_step(torn.get()) == PROJSIM_ERROR_MISUSE);
  CHECK_THAT(projsim_last_error(), has("restore a saved state first"));

  REQUIRE(projsim_restore(torn.get(), bytes, size) == PROJSIM_OK);
  step_to(torn, 20);
  step_to(sound, 20);
  CHECK(projsim_digest(torn.get()) == projsim_digest(sound.get()));
  CHECK((torn->live.recording() == sound->live.recording()));
}

TEST_CASE("whatever is thrown becomes a result") {
  CHECK(guarded([] { throw std::bad_alloc(); }) == PROJSIM_ERROR_INTERNAL);
  CHECK(std::string(projsim_last_error()) == "out of memory");
  CHECK(guarded([] { throw 3; }) ==
        PROJSIM_ERROR_INTERNAL);  // NOLINT(bugprone-std-exception-baseclass)
}

}  // namespace
}  // namespace projsim::test
