#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/markup.h"
#include "cli/view/paths.h"
#include "cli/view/polygons.h"
#include "cli/view/terrain.h"
#include "tests/random/draw/scenario.h"
#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

double gap(const Vec3d& a, const Vec3d& b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

std::string lob(double speed, const std::string& solids = {}) {
  return "world {" + kGround + solids + "}" +
         one_shot(fmt::format("speed: {} movement {{ flying {{ gravity {{ y: -10 }} }} }}", speed),
                  "direction { y: 3 z: 4 }");
}

OldRun golden_of(const std::string& text) { return {"golden", Played(text).log()}; }

TEST_CASE("a picture has each projectile and each body where the simulator has it, at each tick") {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const LoadedScenario loaded = load(random_scenario(seed).text);
    const Picture picture = take_picture(loaded, "random", {});
    std::map<std::string, const Curve*> curves;
    for (const DrawnPath& path : picture.paths) {
      curves[path.id] = &path.curve;
    }
    double worst = 0;
    for (Simulation simulation(loaded.scenario); simulation.status() == Status::kRunning;) {
      const auto tick = static_cast<double>(simulation.step().tick.count);
      for (const ProjectileState& state : simulation.projectiles()) {
        worst = std::max(worst, gap(curves.at(to_string(state.id))->at(tick).position,
                                    to_vec3d(state.position)));
        ++compared;
      }
      for (std::size_t i = 0; i < picture.bodies.size(); ++i) {
        worst = std::max(worst, gap(picture.bodies[i].positions.at(tick).position,
                                    to_vec3d(simulation.body(static_cast<BodyId>(i)).position)));
      }
    }
    CHECK(worst <= 0.00002);
    CHECK(picture.notices.empty());
  }
  CHECK(compared > 1000);
}

TEST_CASE("a parabola takes a few keys, and a golden's is found from its two ends") {
  const Picture picture = take_picture(load(lob(20)), "lob", golden_of(lob(25)));
  REQUIRE(picture.paths.size() == 2);
  CHECK(picture.paths[0].curve.keys().size() <= 4);
  CHECK(picture.paths[1].diff == DiffMark::kOld);
  for (const double seconds : {0.3, 1.2, 2.3}) {
    const auto closed_form = [&](double speed) {
      return Vec3d{0, 0.6 * speed * seconds - 5 * seconds * seconds, 0.8 * speed * seconds};
    };
    CHECK(gap(picture.paths[0].curve.at(60 * seconds).position, closed_form(20)) < 0.001);
    CHECK(gap(picture.paths[1].curve.at(60 * seconds).position, closed_form(25)) < 0.001);
  }
  CHECK(picture.last_tick == Tick{180});  // The golden's lands later, after 2 × 15 / 10 seconds.
}

/// Returns the golden of `text`, which offers the scenario `found` as its origin.
OldRun golden_with_origin(const std::string& text, const std::string& found) {
  OldRun old = golden_of(text);
  old.find_scenario = [found] { return OldScenario{load(found), "the test"}; };
  return old;
}

TEST_CASE("an old scenario gives the true old paths, wherever the simulator had them") {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    const std::string text = random_scenario(seed).text;
    const LoadedScenario old = load(text);
    LoadedScenario now = old;
    now.scenario.timeline.clear();
    const Picture picture = take_picture(now, "random", golden_with_origin(text, text));
    std::map<std::string, const Curve*> curves;
    for (const DrawnPath& path : picture.paths) {
      curves[path.id] = &path.curve;
    }
    double worst = 0;
    for (Simulation simulation(old.scenario); simulation.status() == Status::kRunning;) {
      const auto tick = static_cast<double>(simulation.step().tick.count);
      for (const ProjectileState& state : simulation.projectiles()) {
        worst = std::max(worst, gap(curves.at(to_string(state.id))->at(tick).position,
                                    to_vec3d(state.position)));
        ++compared;
      }
    }
    CHECK(worst <= 0.00002);
  }
  CHECK(compared > 500);
}

TEST_CASE(
    "an old scenario that does not give the golden's digest is not used, and a notice says so") {
  const Picture picture = take_picture(load(lob(20)), "lob", golden_with_origin(lob(25), lob(26)));
  CHECK(picture.old_source.empty());
  CHECK_THAT(picture.notices.at(0), has("estimated") && has("gives another result"));
  CHECK(picture.paths.at(1).curve.at(60).position.z == near(0.8 * 25, 0.001));
}

TEST_CASE("only the old bodies that were moved, resized or removed are drawn") {
  const std::string same = "solids " + box("same", {1, 1, 1}, {9, 0, 0});
  const std::string old = lob(25, same + "solids " + box("moved", {1, 1, 1}, {20, 0, 0}) +
                                      "solids " + box("resized", {1, 1, 1}, {30, 0, 0}) +
                                      "solids " + box("removed", {1, 1, 1}, {40, 0, 0}));
  const std::string now = lob(20, same + "solids " + box("moved", {1, 1, 1}, {21, 0, 0}) +
                                      "solids " + box("resized", {1, 2, 1}, {30, 0, 0}) +
                                      "solids " + box("added", {1, 1, 1}, {40, 0, 0}));
  std::map<std::string, double> drawn;
  const Picture picture = take_picture(load(now), "a", golden_with_origin(old, old));
  for (const OldBody& one : picture.old_bodies) {
    drawn[one.body.name] = one.motion.positions.at(0).position.x;
  }
  CHECK(drawn == std::map<std::string, double>{{"moved", 20}, {"removed", 40}, {"resized", 30}});
}

TEST_CASE("a run with more events than a page lists says how many it has") {
  const Picture picture = take_picture(load(R"(projectiles { name: "shot" speed: 9 lifetime: 0.02 }
      launchers { name: "gun" projectile: "shot" count: 1000 }
      timeline { times: 151 fire { launcher: "gun" } })"),
                                       "hail", {});
  CHECK(picture.event_count == 302'000);
  CHECK_THAT(picture.notices.at(1), has("Only 300000 of 302000 events"));
}

TEST_CASE("a picture parts from its golden at the first event that differs") {
  const Picture picture = take_picture(
      load(lob(20, "solids " + box("wall", {9, 90, 2}, {0, 0, 17}))), "lob", golden_of(lob(20)));
  REQUIRE(picture.first_difference);
  CHECK(picture.first_difference->when == near(60, 0.001));  // It goes 16 a second along Z.
  CHECK(picture.paths.at(picture.first_difference->path.value()).id == "gun@0");
  CHECK(std::count_if(picture.events.begin(), picture.events.end(),
                      [](const DrawnEvent& one) { return one.name == "fire"; }) == 1);
  CHECK_FALSE(take_picture(load(lob(20)), "lob", golden_of(lob(20))).first_difference);
}

TEST_CASE("a ray that nothing stops is drawn to its range, and one that rewinds says by how much") {
  const auto ray = [](const std::string& more) {
    const std::string world = "world { actors " + ball("foe", 1, {0, 0, 20}) + "}";
    return take_picture(
               load(world + one_shot("movement { hitscan { range: 60 } } " + more, "rewind: 0.5")),
               "ray", {})
        .paths.at(0);
  };
  CHECK(ray("").curve.keys().back().position.z == near(19));
  CHECK(ray("pierce: true").curve.keys().back().position.z == near(60));
  CHECK(ray("").rewind == near(30));
}

TEST_CASE("a golden's arrow that stuck is not drawn through its target") {
  const std::string text =
      "world { actors " + ball("foe", 1, {0, 0, 11}, "motion { velocity { z: 1 } }") + "}";
  const auto arrow = [&](int speed) {
    return text + one_shot(fmt::format("speed: {} impact {{ stick {{}} life_after: 2 }}", speed));
  };
  const Picture picture = take_picture(load(arrow(30)), "a", golden_of(arrow(40)));
  for (const CurveKey& key : picture.paths.at(1).curve.polyline()) {
    CHECK(key.position.z < 10.5 + key.tick / 60);
  }
}

TEST_CASE("an actor that jumps stays where it was until its tick") {
  const Picture picture =
      take_picture(load("world { actors " + ball("mage", 1, {}, "motion { velocity { z: 6 } }") +
                        "} timeline { tick: 30 move { actor: 'mage' position { x: 8 } } }"),
                   "a", {});
  CHECK(gap(picture.bodies[0].positions.at(29.9).position, {0, 0, 2.99}) < 0.0001);
  CHECK(gap(picture.bodies[0].positions.at(30).position, {8, 0, 0}) < 0.0001);
}

TEST_CASE("the focus fits the action, at any scale") {
  const Picture tiny = take_picture(load(one_shot("speed: 0.001 lifetime: 1")), "a", {});
  CHECK(tiny.focus.high.z - tiny.focus.low.z == near(0.001));
}

TEST_CASE("a large run is thinned out and says so, but keeps the shot that changed") {
  const auto hail = [](int odd_speed) {
    return fmt::format(
        R"(projectiles {{ name: "shot" speed: 9 lifetime: 0.02 }} launchers {{ name: "gun" projectile: "shot" count: 100 }}
      launchers {{ name: "odd" projectile: "shot" speed: {} }}
      timeline {{ times: 120 fire {{ launcher: "gun" }} }} timeline {{ tick: 77 fire {{ launcher: "odd" }} }})",
        odd_speed);
  };
  const Picture picture = take_picture(load(hail(1)), "hail", golden_of(hail(2)));
  CHECK(picture.paths.size() == kMaxProjectilesShown + 1);
  CHECK(picture.paths.at(picture.first_difference->path.value()).id == "odd@77");
  CHECK_THAT(picture.notices.at(1),
             has("10000 of 12001 projectiles") && has("No event is left out"));
  CHECK(picture.projectile_count == 12001);
  CHECK(std::count_if(picture.events.begin(), picture.events.end(),
                      [](const DrawnEvent& one) { return one.diff != DiffMark::kOld; }) == 24002);
}

TEST_CASE("the faces of blocks have the area that a count of open sides gives") {
  constexpr int kSide = 9;
  Random random(1);
  std::vector<BlockId> cells(std::size_t{kSide} * kSide * kSide);
  std::generate(cells.begin(), cells.end(), [&] { return static_cast<BlockId>(random.below(3)); });
  const auto is_full = [&](int x, int y, int z) {
    return std::min({x, y, z}) >= 0 && std::max({x, y, z}) < kSide &&
           *(cells.begin() + ((y * kSide + z) * kSide + x)) != 0;
  };
  int open_sides = 0;
  for (int i = 0; i < kSide * kSide * kSide; ++i) {
    const auto [x, y, z] = std::array{i % kSide, i / kSide % kSide, i / kSide / kSide};
    for (const int way : {-1, 1}) {
      open_sides += is_full(x, y, z) ? 3 - int{is_full(x + way, y, z)} -
                                           int{is_full(x, y + way, z)} - int{is_full(x, y, z + way)}
                                     : 0;
    }
  }
  const Block cube{.boxes = {{{}, vec(1, 1, 1)}}};
  const BlockFaces found = faces_of({{-4, 0, 7},
                                     {kSide, kSide, kSide},
                                     {{}, cube, cube},
                                     std::make_shared<std::vector<BlockId>>(cells)},
                                    {});
  double area = 0;
  for (const BlockFace& face : found.faces) {
    const Vec3d size = face.high - face.low;
    area += size.x * size.y + size.y * size.z + size.z * size.x;
  }
  CHECK(area == open_sides);
  CHECK(std::ssize(found.faces) < open_sides);
}

TEST_CASE("a silhouette has the area of its shape's shadow") {
  const auto area_of = [](const Part& part) {
    double area = 0;
    for (const Polygon& polygon :
         silhouette_of(part.shape, {part.position, Rotation(part.rotation)}, {},
                       {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{-9, -9, -9}, {9, 9, 9}})) {
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3d& next = polygon[(i + 1) % polygon.size()];
        area += (polygon[i].x * next.y - next.x * polygon[i].y) / 2;
      }
    }
    return area;
  };
  CHECK(area_of({.shape = Box{vec(1, 2, 1)}, .rotation = {.y = {fixed(45)}}}) ==
        near(4 * 2 * std::numbers::sqrt2, 1e-6));
  CHECK(area_of({.shape = Capsule{fixed(1), fixed(2)}}) == near(8 + std::numbers::pi, 0.03));
  CHECK(area_of({.shape = Sphere{fixed(1)}, .position = vec(0, 0, 20)}) == 0);
  CHECK(area_of({.shape = Cylinder{fixed(1), fixed(2)}}) == near(8, 1e-6));
  CHECK(area_of({.shape = Cylinder{fixed(1), fixed(2)}, .rotation = {.x = {fixed(90)}}}) ==
        near(std::numbers::pi, 0.01));
  // The front and the back of a hull each cover its shadow.
  CHECK(area_of({.shape = make_convex_hull({{}, vec(2, 0, 0), vec(0, 3, 0), vec(0, 0, 1)})}) ==
        near(2 * 3));
  // A height field is drawn down to twice the window's reach.
  CHECK(area_of({.shape = make_height_field({.size = vec(2, 0, 1),
                                             .columns = 2,
                                             .rows = 2,
                                             .heights = {fixed(1), fixed(3), fixed(1),
                                                         fixed(3)}})}) == near(2 * (18 + 2)));
}

TEST_CASE("a huge terrain is drawn with few lines, and with every line that is near the action") {
  const HeightGrid grid{.size = vec(4096, 1, 4096), .columns = 4097, .rows = 4097};
  const double centre = GENERATE(-900.0, 0.0, 1234.5, 4096.0);
  const double reach = GENERATE(1.0, 90.0, 1500.0, 1e6);
  const std::vector<std::uint32_t> lines = lines_to_draw(grid, {centre, 0, 0}, reach, 260).columns;
  CHECK(lines.size() <= 264);
  CHECK(lines.front() == 0);
  CHECK(lines.back() == 4096);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    REQUIRE(lines[i] - lines[i - 1] <=
            (reach < 100 && std::abs(lines[i] - centre) < reach ? 1 : 90));
  }
}

TEST_CASE("a still is well-formed XML, in which names stay text") {
  const Workspace here;
  here.write("a.txtpb",
             "world { actors " + ball("<script>&]]>", 1, {0, 0, 5}) + "}" + one_shot("speed: 10"));
  for (const char* from : {"side", "top"}) {
    REQUIRE(here.run(fmt::format("projsim view a.txtpb --from {} -o a.svg", from)).code == 0);
    CHECK(here.run(R"(xmllint --xpath 'string(//*[@class="label"])' a.svg)").out ==
          "<script>&]]>\n");
    CHECK(here.run(R"(xmllint --xpath 'count(//*[local-name()="script"])' a.svg)").out == "0\n");
  }
}

TEST_CASE("a still cuts a long name between characters") {
  const Workspace here;
  // The cut is after 29 bytes, and the 29th is the first of two.
  const std::string start(28, 'a');
  here.write("a.txtpb", "world { actors " + ball(start + "\xc3\xa9tendard", 1, {0, 0, 5}) + "}" +
                            one_shot("speed: 10"));
  CHECK_THAT(here.run("projsim view a.txtpb -o - --format svg").out, has(">" + start + "...<"));
}

TEST_CASE("a link to a page keeps each byte of its name, and is only a path") {
  CHECK(to_relative_link("a:b/\"c#\xff.html") == "./a%3Ab/%22c%23%FF.html");
}

TEST_CASE("a recording is drawn with no other file, even when it is cut off") {
  const Workspace here;
  here.write("a.txtpb", lob(20));
  REQUIRE(here.run("projsim run a.txtpb --format pb -o a.rec && projsim view - -o - --format svg < "
                   "a.txtpb > a.svg && rm a.txtpb")
              .code == 0);
  CHECK(here.run("projsim view - -o - --format svg < a.rec").out == here.read("a.svg"));
  CHECK_THAT(here.run("projsim view a.rec --set projectiles.shot.speed=9 -o - --format svg").out,
             has("recorded") && has("first difference"));
  const Outcome cut = here.run("head -c -9 a.rec > cut.rec && projsim view cut.rec -o cut.html");
  CHECK(cut.code == 0);
  CHECK_THAT(cut.err, has("is not checked against it") && has("cut off"));
}

TEST_CASE("view refuses what it cannot do, and overwrites no input") {
  const Workspace here;
  here.write("a.txtpb", lob(20));
  for (const auto& [arguments, message] : {std::pair("a.txtpb", "--output is required"),
                                           {"a.txtpb -o a.png", "end it in .html or .svg"},
                                           {"a.txtpb -o a.txtpb --format svg", "would overwrite"},
                                           {"a.txtpb -o a.html --from top", "only for a still"},
                                           {"a.txtpb -o - --format svg --watch", "needs files"},
                                           {"a.txtpb -o a.html --golden a.txtpb", "a.txtpb"}}) {
    const Outcome outcome = here.run(std::string("projsim view ") + arguments);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has(message));
  }
  CHECK(here.files() == std::vector<std::string>{"a.txtpb"});
}

TEST_CASE("check --html has a page for each failure that ran, and removes it once that passes") {
  const Workspace here;
  for (const char* name : {"index", "sub/changed", "same", "broken"}) {
    here.write(fmt::format("scenarios/{}.txtpb", name), lob(20));
  }
  REQUIRE(here.run("projsim accept && rm golden/index.log").code == 0);
  here.write("scenarios/sub/changed.txtpb", lob(21));
  here.write("scenarios/broken.txtpb", "wrold {}");
  CHECK(here.run("projsim check --html out").code == 2);
  CHECK(here.run("find out -type f | sort").out ==
        "out/index.html\nout/pages/index.html\nout/pages/sub/changed.html\n");
  CHECK_THAT(here.read("out/index.html"),
             has("./pages/sub/changed.html") && has("wrold") && !has("scenarios/same"));
  CHECK(here.run("projsim check | sed -n 's/.*to look: //p' | sh && cmp failure.html "
                 "out/pages/sub/changed.html")
            .code == 0);

  CHECK(here.run("rm scenarios/broken.txtpb && projsim accept --prune && projsim check --html out")
            .code == 0);
  CHECK(here.run("find out -type f").out == "out/index.html\n");
  CHECK_THAT(here.read("out/index.html"), has("Nothing failed"));

  here.write("site/index.html", "mine");
  CHECK(here.run("projsim check --html site").code == 2);
  CHECK(here.read("site/index.html") == "mine");
}

}  // namespace
}  // namespace projsim::test
