#include "sim/world/world.h"

#include "tests/support/catch.h"
#include "tests/support/reference_shapes.h"

namespace projsim::test {
namespace {

constexpr Interval kFirstSecond{{}, to_seconds(Fixed::whole(1))};

/// A world whose actors are as they start.
struct FreshWorld : private Actors, World {
  explicit FreshWorld(const Scenario& given) : Actors(given), World(given, *this) {}
};

std::optional<Contact> cast(const World& world, const Sweep& sweep) {
  return world.cast(sweep, {kFirstSecond}, [](BodyId /*body*/) { return true; });
}

void add(Scenario& scenario, Body body) {
  body.name = std::to_string(scenario.bodies.size());
  scenario.bodies.push_back(std::move(body));
}

std::shared_ptr<Mesh> triangle_soup(Random& random, std::uint32_t count, double spread) {
  auto mesh = std::make_shared<Mesh>();
  for (std::uint32_t i = 0; i < count; ++i) {
    const Real3 centre = random.in_cube(spread);
    for (int corner = 0; corner < 3; ++corner) {
      mesh->vertices.push_back(fixed(centre + random.in_cube(spread / 4)));
    }
    mesh->triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
  }
  return mesh;
}

Sweep random_sweep(Random& random, double spread) {
  const Real3 from = random.in_cube(spread);
  const Real3 to =
      random.below(2) == 0 ? random.in_cube(spread) : from + random.in_cube(spread / 10);
  return {fixed(from), fixed(to),
          fixed(random.below(2) == 0 ? 0 : spread * random.scale(1e-3, 0.05))};
}

Body random_body(Random& random, double spread) {
  Body body{.position = fixed(random.in_cube(spread)), .rotation = euler(random.in_cube(180))};
  const double size = spread * random.scale(0.01, 0.15);
  for (const char* name : {"a", "b"}) {
    body.parts.push_back(
        {name,
         random.below(8) == 0 ? triangle_soup(random, 6, size) : random_solid_shape(random, size),
         fixed(random.in_cube(size)), euler(random.in_cube(180))});
  }
  if (random.below(5) == 0) {
    body.velocity = fixed(random.in_cube(std::min(spread, 5e4)));
  } else if (random.below(20) == 0 && spread < 100) {
    for (const double time : {0.2, 0.5, 1.5}) {
      body.keyframes.push_back(
          {fixed(time), fixed(random.in_cube(spread)), euler(random.in_cube(40))});
    }
  }
  return body;
}

TEST_CASE("the index finds the same first contact as trying every part") {
  Random random(1);
  for (const double spread : {0.05, 30.0, 8e5}) {
    Scenario scenario;
    for (int i = 0; i < 120; ++i) {
      add(scenario, random_body(random, spread));
    }
    add(scenario, {.parts = {{.shape = Plane{}}}, .position = vec(0, -0.9 * spread, 0)});
    add(scenario, {.parts = {{.shape = Plane{}}},
                   .position = vec(0, spread, 0),
                   .rotation = euler({170, 0, 0})});
    FreshWorld world(scenario);
    world.prepare(kFirstSecond);

    MeshLibrary meshes;
    std::vector<std::pair<Collider, Track>> parts;
    for (const Body& body : scenario.bodies) {
      for (const Part& part : body.parts) {
        parts.emplace_back(Collider(part, meshes), Track(body, 0));
      }
    }
    int hits = 0;
    for (int round = 0; round < 500; ++round) {
      const Sweep sweep = random_sweep(random, spread);
      std::optional<ShapeHit> want;
      for (const auto& [collider, track] : parts) {
        keep_earliest(want, cast_body({collider}, track, sweep, kFirstSecond));
      }
      const std::optional<Contact> got = cast(world, sweep);
      CAPTURE(spread, round);
      REQUIRE(got.has_value() == want.has_value());
      if (got && want) {
        REQUIRE(got->touch.time.raw == want->time.raw);
        ++hits;
      }
    }
    CHECK((100 < hits && hits < 450));
  }
}

TEST_CASE("the nearest body is the one that trying every part finds") {
  Random random(7);
  for (const double spread : {0.5, 30.0, 4e5}) {
    Scenario scenario;
    for (int i = 0; i < 60; ++i) {
      add(scenario, random_body(random, spread));
      if (i % 2 == 0) {
        scenario.bodies.back().velocity = fixed(random.in_cube(std::min(spread, 5e4)));
      }
    }
    FreshWorld world(scenario);
    world.prepare(kFirstSecond);
    MeshLibrary meshes;
    int found = 0;
    for (int round = 0; round < 100; ++round) {
      const Vec3 from = fixed(random.in_cube(spread));
      const Fixed reach = fixed(spread * random.between(0.1, 0.8));
      std::pair<Fixed, std::string> want(reach, "");
      for (const Body& body : scenario.bodies) {
        const Pose pose = Track(body, 0).pose_at(kFirstSecond.end);
        for (const Part& part : body.parts) {
          if (const auto point = Collider(part, meshes).nearest_point(pose.to_local(from), reach)) {
            want = std::min(want, {length(pose.to_parent(*point) - from), body.name});
          }
        }
      }
      const std::optional<BodyId> got =
          world.nearest_body(from, reach, {kFirstSecond}, [](BodyId /*body*/) { return true; });
      REQUIRE((got ? scenario[*got].name : "") == want.second);
      found += got ? 1 : 0;
    }
    CHECK((30 < found && found < 100));
  }
}

TEST_CASE("a mesh's index finds the same touch as trying every triangle") {
  Random random(2);
  for (const double spread : {0.05, 30.0, 7e5}) {
    const auto mesh = triangle_soup(random, 300, spread);
    MeshLibrary meshes;
    const MeshShape indexed(mesh, meshes);
    for (int round = 0; round < 300; ++round) {
      const Sweep sweep = random_sweep(random, spread);
      std::optional<ShapeHit> want;
      for (const auto& [a, b, c] : mesh->triangles) {
        keep_earliest(
            want, sweep_against(Triangle{{mesh->vertices[a], mesh->vertices[b], mesh->vertices[c]}},
                                sweep));
      }
      const std::optional<ShapeHit> got = indexed.cast(sweep);
      REQUIRE(got.has_value() == want.has_value());
      if (got && want) {
        REQUIRE((got->time == want->time && got->normal == want->normal));
      }
    }
  }
}

/// A wall of 2 by 2 tiles that meet at the origin of its own frame, each placed and rounded alone.
Scenario tiled_wall(const Shape& tile, double size, Real3 place, Real3 angles) {
  Scenario scenario;
  for (const double x : {-size / 2, size / 2}) {
    for (const double y : {-size / 2, size / 2}) {
      add(scenario, {.parts = {{.shape = tile}},
                     .position = fixed(place + turned({x, y, 0}, angles)),
                     .rotation = euler(angles)});
    }
  }
  return scenario;
}

TEST_CASE("seams between boxes, between triangles and between meshes never leak") {
  Random random(3);
  for (int round = 0; round < 600; ++round) {
    const double size = random.scale(0.1, 100);
    const double h = size / 2;
    const Shape tile = round % 2 == 0 ? Shape(Box{vec(h, h, size / 100)})
                                      : std::make_shared<Mesh>(Mesh{{vec(-h, -h, 0), vec(h, -h, 0),
                                                                     vec(h, h, 0), vec(-h, h, 0)},
                                                                    {{0, 1, 2}, {0, 2, 3}}});
    const Real3 place = random.in_cube(round % 3 == 0 ? 9e5 : 10);
    const Real3 angles = real(fixed(round % 5 == 0 ? Real3{} : random.in_cube(180)));
    const Scenario scenario = tiled_wall(tile, size, place, angles);
    const FreshWorld world(scenario);
    for (int shot = 0; shot < 40; ++shot) {
      const double along = random.between(-h, h);
      const Real3 aim = std::array<Real3, 4>{
          {{}, {along, 0, 0}, {0, along, 0}, {along, along, 0}}}[random.below(4)];
      const Real3 slant =
          shot % 2 == 0 ? Real3{0, 0, 1} : Real3{random.between(-9, 9), random.between(-9, 9), 1};
      const Sweep sweep{fixed(place + turned(aim - slant * size, angles)),
                        fixed(place + turned(aim + slant * size, angles)),
                        fixed(shot % 8 == 0 ? 1e-6 : 0)};
      CAPTURE(round, shot);
      REQUIRE(cast(world, sweep).has_value());
    }
  }
}

TEST_CASE("a ray into the joint of a tiled wall gets the wall's normal, not a buried face's") {
  Random random(6);
  for (int round = 0; round < 2000; ++round) {
    const Real3 angles = real(fixed(round % 2 == 0 ? Real3{} : random.in_cube(180)));
    const Scenario scenario = tiled_wall(Box{vec(1, 1, 1)}, 2, {}, angles);
    const Real3 aim{round % 3 == 0 ? random.between(-2e-7, 2e-7) : 0, round % 5 == 0 ? 0 : 0.5, 1};
    const Real3 slant{random.between(-9, 9), random.between(-9, 9), 1};
    const Contact contact =
        cast(FreshWorld(scenario),
             {fixed(turned(aim + slant, angles)), fixed(turned(aim - slant, angles)), {}})
            .value();
    CAPTURE(round);
    REQUIRE(real(contact.touch.normal) == Near{turned({0, 0, 1}, angles)});
  }
}

TEST_CASE("a ray that starts in the joint of two boxes is inside them") {
  const Scenario scenario = tiled_wall(Box{vec(1, 1, 1)}, 2, {}, {});
  const FreshWorld world(scenario);
  CHECK(cast(world, {vec(0, 0.5, 0), vec(0, 0.5, 9), {}}).value().touch.kind ==
        ShapeHit::Kind::kInside);
  // On an outer face, nothing presses from the other side.
  CHECK_FALSE(cast(world, {vec(2, 0.5, 0), vec(2, 0.5, 9), {}}));
}

TEST_CASE("a ray that skims a tiled floor does not catch on the joints, across them or along") {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Real3 angles = round < 2 ? Real3{} : real(fixed(random.in_cube(180)));
    const Scenario scenario = tiled_wall(Box{vec(1, 1, 1)}, 2, {}, angles);
    const double x = round % 2 == 0 ? 0 : 1.5;
    CAPTURE(round);
    REQUIRE_FALSE(
        cast(FreshWorld(scenario),
             {fixed(turned({-x, -1, 1}, angles)), fixed(turned({x, 0.7, 1}, angles)), {}}));
  }
}

TEST_CASE("a sphere that slides over a tiled floor does not catch on the joints") {
  Random random(4);
  for (int round = 0; round < 200; ++round) {
    const Real3 angles = real(fixed(random.in_cube(180)));
    const Scenario scenario = tiled_wall(Box{vec(1, 1, 1)}, 2, {}, angles);
    REQUIRE_FALSE(cast(FreshWorld(scenario), {fixed(turned({-1.5, -1, 1.3}, angles)),
                                              fixed(turned({1.5, 0.7, 1.3}, angles)), fixed(0.3)}));
  }
}

TEST_CASE("a body that moves and turns is met where fine sampling meets it") {
  Random random(5);
  int hits = 0;
  for (int round = 0; round < 250; ++round) {
    const std::array<Real3, 2> places{real(fixed(random.in_cube(3))),
                                      real(fixed(random.in_cube(3)))};
    const std::array<Real3, 2> angles{real(fixed(random.in_cube(180))),
                                      real(fixed(random.in_cube(180)))};
    const Shape shape = random_solid_shape(random, 2);
    const Real3 arm = real(fixed(random.in_cube(2)));
    Scenario scenario;
    add(scenario, {.parts = {{.shape = shape, .position = fixed(arm)}},
                   .keyframes = {{fixed(0.25), fixed(places[0]), euler(angles[0])},
                                 {fixed(0.75), fixed(places[1]), euler(angles[1])}}});
    FreshWorld world(scenario);
    world.prepare(kFirstSecond);
    const Real3 from = random.direction() * 9;
    const Sweep sweep{fixed(from), fixed(random.in_cube(2) - from),
                      fixed(round % 2 == 0 ? 0 : 0.3)};

    const Distance distance = distance_to(shape);
    const auto gap = [&](double time) {
      const double share = std::clamp((time - 0.25) * 2, 0.0, 1.0);
      const Real3 centre = real(sweep.from) + real(sweep.travel()) * time;
      return distance(turned_back(centre - places[0] - (places[1] - places[0]) * share,
                                  angles[0] + (angles[1] - angles[0]) * share) -
                      arm) -
             real(sweep.radius);
    };
    const std::optional<Contact> contact = cast(world, sweep);
    const double end = contact ? real(contact->touch.time) : 1;
    double least_before = 1;
    for (int sample = 0; sample < 2000; ++sample) {
      least_before = std::min(least_before, gap(end * sample / 2000));
    }
    CAPTURE(round, end);
    REQUIRE(least_before > -1e-5);
    if (contact && end > 0) {
      REQUIRE(gap(end) == near(0, 1e-5));
      ++hits;
    }
  }
  CHECK(hits > 30);
}

}  // namespace
}  // namespace projsim::test
