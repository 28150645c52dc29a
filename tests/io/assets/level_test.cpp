#include <fmt/format.h>
#include <projsim/baked.h>
#include <projsim/queries.h>

#include "io/assets/level_cache.h"
#include "tests/io/assets/gltf_writer.h"
#include "tests/support/catch.h"
#include "tests/support/lowered_limit.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

using Names = std::set<std::string>;

std::string level(const std::string& fields = {}, const std::string& world = {}) {
  return "world { levels { file: 'm.gltf' " + fields + " } " + world + " }\n";
}

Names solids_in(const std::string& text, const Files& files) {
  const std::vector<std::string> names = names_of(load(text, files).scenario.bodies);
  return {names.begin(), names.end()};
}

/// Returns a file in which each name is a unit cube, 10 farther along Z than the one before.
GltfWriter cubes(const std::vector<std::string>& names) {
  GltfWriter gltf;
  const std::size_t cube = gltf.box({1, 1, 1});
  for (int z = 10; const std::string& name : names) {
    gltf.node(name, cube, fmt::format(R"("translation": [0, 0, {}])", std::exchange(z, z + 10)));
  }
  return gltf;
}

std::string target_of(const std::string& text, const Files& files) {
  return std::string(Played(text, files).one("impact").field("target"));
}

TEST_CASE("each node is a solid with its name, and names that repeat are told apart") {
  GltfWriter gltf = cubes({"Crate", "Crate", "Crate.2", "Lid", "Lid", "", "", ""});
  gltf.node("Chest", {}, R"("children": [3])");
  gltf.node("Bin", {}, R"("children": [4])");
  gltf.node("Statue", {}, R"("children": [5])");
  gltf.root["meshes"].push_back(gltf.root["meshes"][0]);
  gltf.root["meshes"][1]["name"] = "Rock";
  gltf.root["nodes"][6]["mesh"] = 1;
  CHECK(solids_in(level(), gltf.files()) ==
        Names{"Crate", "Crate.2", "Crate.3", "Chest/Lid", "Bin/Lid", "Statue", "Rock", "node 4"});
  CHECK(target_of(level("name: 'yard'") + ray_from({}), gltf.files()) == "yard/Crate");
  CHECK_THAT(errors_of(level("", "solids " + box("Rock", {1, 1, 1}, {})), gltf.files()),
             has("the level's node \"Rock\" has the name of another body"));
}

TEST_CASE("an OBJ's objects and groups are nodes, even where their faces take turns") {
  const Files files{{"m.obj",
                     "v -1 -1 1\nv 1 -1 1\nv 0 1 1\nv -1 -1 2\nv 1 -1 2\nv 0 1 2\nf 4 5 6\n"
                     "o Big House\nusemtl Material #25\nf 4 5 6\ng roof\nf 1 2 3\ng wall\nf 4 5 "
                     "6\ng roof\nf 6 5 4\n"
                     "o caf\xe9\nf 4 5 6\n"}};
  const std::string text =
      "materials { name: 'tin' } world { levels { file: 'm.obj' materials { from: '*#25' material: "
      "'tin' } ";
  CHECK(solids_in(text + "} }", files) ==
        Names{"default", "Big House", "roof", "wall", "caf\xef\xbf\xbd"});
  CHECK(solids_in(text + "include: 'big*' exclude: 'wall' } }", files) ==
        Names{"Big House", "roof"});
  const Scenario scenario = load(text + "} }", files).scenario;
  CHECK(mesh_in(*find_by_name(scenario.bodies, "roof")).triangles.size() == 2);
  CHECK(find_by_name(scenario.bodies, "roof")->material.has_value());
  CHECK_FALSE(find_by_name(scenario.bodies, "default")->material.has_value());
}

TEST_CASE("patterns pick nodes, and a collision mesh stands for the drawn one") {
  const Files files =
      cubes({"Wall", "UCX_Wall_01", "UCX_Wall_02", "Tree", "Rail-col.001", "Clip-colonly"}).files();
  CHECK(solids_in(level(), files) == Names{"Wall", "Tree", "Rail-col.001", "Clip-colonly"});
  const auto first_face = [&](const std::string& fields) {
    return vector_in(Played(level(fields) + ray_from({}), files).one("impact"), "position").z;
  };
  CHECK(first_face("") == near(19.5));
  CHECK(first_face("include: 'Wall' exclude: '*_01'") == near(29.5));
  CHECK(first_face("exclude: 'ucx_*'") == near(9.5));
  CHECK(first_face("exclude: 'Wall'") == near(39.5));
  CHECK(solids_in(level("include: ['*-col', '*-colonly']"), files) ==
        Names{"Rail-col.001", "Clip-colonly"});
  CHECK(flattened(cubes({"A", "B"}), "include: 'B'").vertices.at(0) == vec(-0.5, -0.5, 19.5));
  CHECK_THAT(to_string(load(level("exclude: 'Tre'"), files).warnings),
             has("no node of the file matches \"Tre\"") && has("did you mean \"Tree\"?"));
  CHECK_THAT(errors_of(level("include: 'Bush'"), files), has("leave none of the file's nodes"));
  CHECK_THAT(errors_of(level("nodes { name: 'Tre' layer: 'leaves' }"), files),
             has("the level has no solid \"Tre\""));
}

TEST_CASE("a hidden node starts switched off, unless it is a collision mesh") {
  GltfWriter gltf = cubes({"Rubble", "Clip-colonly"});
  for (Json& node : gltf.root["nodes"]) {
    node["extensions"]["KHR_node_visibility"]["visible"] = false;
  }
  CHECK(target_of(level() + ray_from({}), gltf.files()) == "Clip-colonly");
  CHECK(target_of(level("nodes { name: 'Rubble' active: true }") + ray_from({}), gltf.files()) ==
        "Rubble");
  CHECK(
      target_of(level() + "timeline { set_active { name: 'Rubble' active: true } }" + ray_from({}),
                gltf.files()) == "Rubble");
}

TEST_CASE("a material is a rule's, or else the one of its name, or else the catch-all's") {
  const auto hardness_of = [](const std::string& in_file, const std::string& rules) {
    GltfWriter gltf;
    gltf.node("Wall", gltf.box({9, 9, 1}, in_file, {0, 0, 5}));
    const Played run(
        "materials { name: 'wood' hardness: 1 } materials { name: 'oak' hardness: 2 } materials { "
        "name: 'stone' hardness: 3 }" +
            level(rules) + ray_from({}, {0, 0, 1}, "penetration { power: 10 }"),
        gltf.files());
    return run.all("penetrate").empty()
               ? 0
               : std::lround(10 - number_in(run.one("penetrate"), "power"));
  };
  const std::string catch_all = "materials { from: '*' material: 'stone' }";
  CHECK(hardness_of("Wood.002", "") == 1);
  CHECK(hardness_of("Brick", "") == 0);
  CHECK(hardness_of("Wood", catch_all) == 1);
  CHECK(hardness_of("", catch_all) == 3);
  CHECK(hardness_of("Wood", "materials { from: 'w*' material: 'oak' }" + catch_all) == 2);
  CHECK(hardness_of("Wood", "nodes { name: 'W*' material: 'stone' }") == 3);
}

TEST_CASE("a closed mesh of two materials costs what the face that is entered does") {
  GltfWriter gltf;
  const std::vector<double> points = box_points({4, 4, 0.5}, {0, 0, 5});
  gltf.add("meshes",
           {{"primitives",
             {gltf.primitive(points, {kBoxCorners.begin(), kBoxCorners.begin() + 6}, "wood"),
              gltf.primitive(points, {kBoxCorners.begin() + 6, kBoxCorners.end()}, "stone")}}});
  gltf.node("Wall", 0);
  const auto power_left = [&](double z, double way) {
    return number_in(
        Played("materials { name: 'wood' hardness: 1 } materials { name: 'stone' hardness: 8 }" +
                   level() + ray_from({0.3, 0.1, z}, {0, 0, way}, "penetration { power: 10 }"),
               gltf.files())
            .one("penetrate"),
        "power");
  };
  CHECK(power_left(0, 1) == near(9.5, 1e-6));
  CHECK(power_left(9, -1) == near(6, 1e-6));
}

TEST_CASE("a node's solid has the node's pose, and turns about the node's origin") {
  GltfWriter gltf;
  gltf.node("Knob", gltf.box({0.5, 0.5, 0.5}), R"("translation": [3, 0, 0])");
  gltf.node(
      "Door", gltf.box({2, 2, 0.25}, {}, {1, 0, 0}),
      R"("children": [0], "translation": [0, 0, 10], "rotation": [0, 0.70710677, 0, 0.70710677])");
  // As it is placed, the door runs from its hinge toward -Z. Turned back, it runs along +X.
  const auto hit_at = [&](const std::string& rule, const std::string& timeline) {
    return vector_in(
        Played(level(rule) + timeline + ray_from({3, 0, 0}), gltf.files()).one("impact"),
        "position");
  };
  CHECK(hit_at("nodes { name: 'Door' joined: true }",
               "timeline { pose { solid: 'Door' rotation {} } }") == Near{{3, 0, 9.75}});
  CHECK(hit_at(
            "nodes { name: 'Door' motion { keyframes { position { z: 2 } rotation { y: -90 } } } }",
            "") == Near{{3, 0, 11.75}});
  CHECK(hit_at("position { x: 3 z: 20 } rotation { y: 180 } scale: 0.5", "") == Near{{3, 0, 15}});
  CHECK_THAT(to_string(load(level() + "timeline { set_active { name: 'Door' active: false } }",
                            gltf.files())
                           .warnings),
             has("\"Knob\" is below \"Door\"") && has("joined: true"));
}

TEST_CASE("a pivot gives an OBJ's door a hinge, and its lack is warned of") {
  const Files files{{"m.obj", "o Door\nv 10 -1 5\nv 12 -1 5\nv 12 1 5\nv 10 1 5\nf 1 2 3 4\n"}};
  const std::string door =
      "world { levels { file: 'm.obj' nodes { name: 'Door' motion { keyframes { rotation { y: 90 } "
      "} } ";
  CHECK_THAT(to_string(load(door + "} } }", files).warnings),
             has("origin at (0,0,0), which is far outside it"));
  CHECK(
      vector_in(Played(door + "pivot { x: 10 z: 5 } } } }" + ray_from({0, 0, 4}, {1, 0, 0}), files)
                    .one("impact"),
                "position") == Near{{10, 0, 4}});
}

TEST_CASE("a mesh that moves away from a shot is penetrated once, as a box is") {
  for (const char* speed : {"0.01", "1", "60"}) {
    const std::string motion =
        fmt::format("material: 'wood' motion {{ velocity {{ z: {} }} }}", speed);
    const Played run("materials { name: 'wood' hardness: 1 } world { solids " +
                     mesh_box("wall", {4, 4, 0.5}, {0.3, 0, 5}, motion) + "}" +
                     one_shot("speed: 100 lifetime: 0.5 penetration { power: 0.75 }"));
    CHECK(number_in(run.one("penetrate"), "power") == near(0.25, 1e-6));
    CHECK(run.all("impact").empty());
  }
}

TEST_CASE("instances share their triangles at any scale, and are hit where copies would be") {
  Random random(3);
  GltfWriter gltf;
  const std::size_t mesh = gltf.box({1, 2, 3}, {}, {0.5, 0, 0});
  for (int i = 0; i < 60; ++i) {
    const Real3 place = random.in_cube(15);
    const Real3 turn = random.in_cube(1);
    gltf.node(
        "Rock", mesh,
        fmt::format(
            R"("translation": [{}, {}, {}], "rotation": [{}, {}, {}, 0.5], "scale": [{}, {}, {}])",
            place.x, place.y, place.z, turn.x, turn.y, turn.z,
            random.between(0.3, 3) * (i % 2 == 0 ? 1 : -1), random.between(0.3, 3),
            random.between(0.3, 3)));
  }
  gltf.node("Shear", {}, R"("children": [0], "scale": [1, 2, 1])");
  const Scenario scenario = load(level(), gltf.files()).scenario;
  std::set<const Mesh*> meshes;
  for (const Body& body : scenario.bodies) {
    meshes.insert(
        std::get<std::shared_ptr<const Mesh>>(display_shape(body.parts[0].shape).geometry).get());
  }
  CHECK(meshes.size() == 3);  // One is plain, one mirrored and one sheared.

  const Simulation shared(scenario);
  const Simulation copied(
      load("world { solids { name: 's' shape { mesh { file: 'm.gltf' } } } }", gltf.files())
          .scenario);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Vec3 from = fixed(random.direction() * 40);
    const Vec3 to = fixed(random.in_cube(15));
    const Fixed radius = fixed(i % 2 == 0 ? 0 : random.between(0, 1));
    const auto got = shared.cast(from, to, radius);
    const auto wanted = copied.cast(from, to, radius);
    REQUIRE(got.has_value() == wanted.has_value());
    if (got && wanted) {
      REQUIRE(real(got->position) == Near{real(wanted->position), 1e-5});
      ++hits;
    }
  }
  CHECK(hits > 300);
}

TEST_CASE(
    "the limit on triangles counts a shared mesh once in a level, and each time in one mesh") {
  const GltfWriter gltf = cubes({"A", "B", "C"});
  const LoweredLimit limit("triangles", 20);
  CHECK(solids_in(level(), gltf.files()).size() == 3);
  CHECK_THROWS_WITH(flattened(gltf), has("past the limit triangles of 20"));
}

TEST_CASE("a convention puts a node where that editor shows it") {
  GltfWriter gltf;
  gltf.node("Box", gltf.box({2, 4, 6}, {}, {1, 0, 0}), R"("translation": [1, 2, 3])");
  // Each has the node's position, and its vertex (0, -2, -3).
  const std::map<std::string, std::pair<Vec3, Vec3>> wanted{
      {"GODOT", {vec(1, 2, 3), vec(0, -2, -3)}},
      {"UNITY", {vec(-1, 2, 3), vec(0, -2, -3)}},
      {"UNREAL", {vec(100, 300, 200), vec(0, -300, -200)}},
      {"BLENDER", {vec(1, -3, 2), vec(0, 3, -2)}}};
  for (const auto& [convention, places] : wanted) {
    CAPTURE(convention);
    const Scenario scenario = load(level("", "convention: " + convention), gltf.files()).scenario;
    const Body& body = scenario.bodies.at(0);
    const Mesh mesh = mesh_in(body);
    CHECK(std::pair(body.position, mesh.vertices.at(0)) == places);
    CHECK(body.rotation == Euler{});
    CHECK((scenario.up.z == Unit::one()) == (convention == "UNREAL" || convention == "BLENDER"));
    // A face still has its front outward, which is away from the last vertex.
    const auto corner = [&](std::size_t i) { return real(mesh.vertices[mesh.triangles[0][i]]); };
    CHECK(dot(cross(corner(1) - corner(0), corner(2) - corner(0)),
              real(mesh.vertices[7]) - corner(0)) < 0);
    // A file that is in the scenario's own convention is left as it is.
    CHECK(load(level("convention: " + convention, "convention: " + convention), gltf.files())
              .scenario.bodies[0]
              .position == vec(1, 2, 3));
  }
  CHECK(flattened(gltf, "convention: UNREAL scale: 100").vertices.at(0) == vec(1, 0, 0));
}

TEST_CASE("an inlined or a baked level runs the same, and carries no texture") {
  GltfWriter gltf = cubes({"A", "B"});
  gltf.root["nodes"][1]["scale"] = {2, 2, 2};
  gltf.add("images", {{"bufferView", gltf.add("bufferViews", gltf.store("a large picture"))}});
  Files files = gltf.files();
  files["m.obj"] = "o Sign\nv 0 0 3\nv 9 0 3\nv 0 9 3\nvt 0.777 0\nusemtl tin\nf 1/1 2/1 3/1\n";
  files["test.txtpb"] = level("",
                              "levels { file: 'm.obj' } solids { name: 's' position { x: 50 } "
                              "shape { mesh { file: 'm.gltf' } } }") +
                        ray_from({-0.75, 0, 0});
  const LoadedScenario loaded =
      load_scenario("test.txtpb", {.read = reading(files), .with_inlined = true});
  const LoadedScenario again = load_inlined(loaded.inlined, "again");
  CHECK(Played(loaded.scenario).one("impact").field("target") == "B");
  CHECK(again.fingerprints == loaded.fingerprints);
  CHECK(log_text(again.scenario) == log_text(loaded.scenario));
  CHECK(log_text(unbake(bake({loaded.scenario})).scenario) == log_text(loaded.scenario));
  CHECK_THAT(loaded.inlined, !has("picture") && !has("0.777"));
}

TEST_CASE("a level's fingerprint follows its solids, and nothing else in its file") {
  GltfWriter gltf = cubes({"A"});
  const auto print = [&] { return load(level(), gltf.files()).fingerprints.at("level"); };
  const Hash first = print();
  gltf.root["asset"]["generator"] = "another exporter";
  CHECK(print() == first);
  gltf.root["nodes"][0]["translation"][0] = 0.001;
  CHECK(print() != first);
}

TEST_CASE("the cache builds a level once, and again if its file or a buffer changes") {
  LevelCache cache;
  Files files = cubes({"A"}).files();
  const auto get = [&](const LevelOptions& options = {}) {
    return cache.get("m.gltf", options, reading(files));
  };
  const auto first = get();
  CHECK(get() == first);
  CHECK(get({.conversion = {.scale = 2}}) != first);
  CHECK(get() == first);
  files["m.bin"].replace(0, 4, packed_floats({-7}));
  CHECK(std::get<std::shared_ptr<const Mesh>>(get()->solids[0].shape)->vertices[0].x == fixed(-7));
  files["m.gltf"] = cubes({"B"}).files()["m.gltf"];
  CHECK(get()->solids[0].name == "B");
}

TEST_CASE("another format is named for what it is, with how to convert it") {
  const auto error_for = [](const std::string& file, const std::string& content = {}) {
    return errors_of("world { levels { file: '" + file +
                         "' } } timeline { set_active { name: 'Door' active: true } }",
                     {{file, content}});
  };
  CHECK_THAT(error_for("a.FBX"),
             has("level a.FBX: this is an Autodesk FBX file") && has("Blender") && !has("Door"));
  CHECK_THAT(error_for("a.glb", "Kaydara FBX Binary  "),
             has("despite its name, this is an Autodesk FBX"));
  CHECK_THAT(error_for("a.umap"), has("Unreal") && has("Export All"));
  CHECK_THAT(error_for("a.litematic"), has("Minecraft") && has("voxels"));
  CHECK_THAT(error_for("a.glb", std::string("glTF\1\0\0\0\0\0\0\0", 12)),
             has("export it again as glTF 2.0"));
}

}  // namespace
}  // namespace projsim::test
