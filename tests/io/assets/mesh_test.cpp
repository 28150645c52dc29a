#include <fmt/format.h>

#include <bit>

#include "io/assets/level_cache.h"
#include "io/assets/triangulate.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

Mesh read(const std::string& name, const Files& files) {
  const auto level = LevelCache().get(name, {.is_one_mesh = true}, reading(files));
  return *std::get<std::shared_ptr<const Mesh>>(level->solids.front().shape);
}
Mesh read_obj(const std::string& text) { return read("m.obj", {{"m.obj", text}}); }

double area_of(const Mesh& mesh) {
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    area += norm(cross(real(mesh.vertices[b] - mesh.vertices[a]),
                       real(mesh.vertices[c] - mesh.vertices[a]))) /
            2;
  }
  return area;
}

std::string bytes_of(std::initializer_list<std::uint32_t> numbers) {
  std::string bytes;
  for (const std::uint32_t number : numbers) {
    for (int shift = 0; shift < 32; shift += 8) {
      bytes += static_cast<char>(number >> shift);
    }
  }
  return bytes;
}

/// The corners of a unit square, and then the indices 0 1 2 0 2 3.
std::string square_buffer() {
  const auto one = std::bit_cast<std::uint32_t>(1.0F);
  return bytes_of({0, 0, 0, one, 0, 0, one, one, 0, 0, one, 0}) + bytes_of({0, 1, 2, 0, 2, 3});
}

std::string gltf(const std::string& nodes, const std::string& primitive = R"("indices": 1)",
                 const std::string& buffer = R"("uri": "my%20data.bin",)") {
  return fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, {}}}]}}],
      "images": [{{"uri": "missing.png"}}], "buffers": [{{{} "byteLength": 72}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 48}}, {{"buffer": 0, "byteOffset": 48, "byteLength": 24}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
                    {{"bufferView": 1, "componentType": 5125, "count": 6, "type": "SCALAR"}},
                    {{"bufferView": 1, "componentType": 5125, "count": 9, "type": "SCALAR"}}]}})",
      nodes, primitive, buffer);
}

Mesh read_gltf(const std::string& text) {
  return read("art/m.gltf", {{"art/m.gltf", text}, {"art/my data.bin", square_buffer()}});
}

TEST_CASE("an OBJ may have quads, several objects, normals, comments and relative indices") {
  const Mesh mesh = read_obj(
      "mtllib gone.mtl\r\no A\r\nv 0 0 0\r\nv 2 0 0 # Here.\r\nv 2 3 0 0.5 0.5 0.5\r\nv 0 3 0\r\n"
      "vn 0 0 1\r\nusemtl x\r\nf 1/1/1 2/1/1 \\\r\n 3//1 4 # A quad.\r\n"
      "o B\r\n  v 0 0 5\r\nv\t+1 0 5\r\nv 0 1e0 5\r\nl 1 2\r\nf -3 -2 -1");
  CHECK(mesh.triangles ==
        std::vector<std::array<std::uint32_t, 3>>{{0, 1, 2}, {0, 2, 3}, {4, 5, 6}});
  CHECK(area_of(mesh) == 6.5);
}

TEST_CASE("an OBJ's numbers have the same bits as the same numbers in a scenario") {
  Random random(1);
  std::string obj;
  std::string inline_mesh;
  for (int i = 0; i < 3000; ++i) {
    const std::string x = fmt::format("{:.12f}", random.between(-1e6, 1e6));
    const std::string y = fmt::format("{:.15e}", random.between(-1e6, 1e6));
    obj += fmt::format("v {} {} 0\n", x, y);
    inline_mesh += fmt::format("vertices {{ x: {} y: {} }}", x, y);
  }
  const Scenario scenario = load("world { solids { name: 's' shape { mesh { indices: [0, 1, 2] " +
                                 inline_mesh + "} } } }")
                                .scenario;
  CHECK(read_obj(obj + "f 1 2 3").vertices ==
        std::get<std::shared_ptr<const Mesh>>(scenario.bodies[0].parts[0].shape)->vertices);
}

TEST_CASE("a bad OBJ is refused with its line") {
  const std::string start = "v 0 0 0\nv 1 0 0\n\nv 0 1 0\n";
  CHECK_THROWS_WITH(read_obj(start + "v 1,5 0 0\n"),
                    has("m.obj:5: error: \"1,5\" is not a number"));
  CHECK_THROWS_WITH(read_obj(start + "v 1 2\n"), has("m.obj:5: error: a vertex needs three"));
  CHECK_THROWS_WITH(read_obj(start + "v nan 0 0\n"), has("nan is not from"));
  CHECK_THROWS_WITH(read_obj(start + "f 1 2 4\n"), has("m.obj:5: error: a face uses vertex 4"));
  CHECK_THROWS_WITH(read_obj(start + "f 1 2 x\n"), has("refers to no vertex"));
  CHECK_THROWS_WITH(read_obj(start + "f 1 2 -4\n"), has("refers to no vertex"));
  CHECK_THROWS_WITH(read_obj(start + "f 1 2\n"), has("at least three"));
  CHECK_THROWS_WITH(read_obj(start), has("no faces"));
  CHECK_THROWS_WITH(read("m.xyz", {}), has("export it as"));
}

TEST_CASE("an OBJ's garbled vertex or face is refused, and never skipped") {
  // These have a no-break space, the byte-order mark of a second file, and capitals.
  for (const std::string line : {"v\xc2\xa0+9 9 9", "\xef\xbb\xbfv 9 9 9", "V 9 9 9", "F 1 2 3"}) {
    CHECK_THROWS_WITH(read_obj("v 0 0 0\n" + line + "\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
                      has("m.obj:2: error:") && has("is not v or f"));
  }
}

TEST_CASE("a concave polygon is covered exactly, from whichever corner it starts") {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    // A star, whose area is the sum of its sectors.
    const auto count = static_cast<std::uint32_t>(4 + random.below(12));
    const Real3 angles = random.in_cube(180);
    Mesh mesh;
    std::vector<std::uint32_t> corners;
    for (std::uint32_t i = 0; i < count; ++i) {
      mesh.vertices.push_back(
          fixed(turned(turned({random.scale(1, 20), 0, 0}, {0, 0, 360.0 * i / count}), angles)));
      corners.push_back(i);
    }
    double area = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      area += norm(cross(real(mesh.vertices[i]), real(mesh.vertices[(i + 1) % count]))) / 2;
    }
    add_polygon(mesh, corners);
    REQUIRE(area_of(mesh) == near(area, 1e-6));
  }
}

TEST_CASE("a glTF's nodes scale, turn and move their meshes, child first") {
  // The quaternion is a quarter turn about Y, as single precision writes it.
  const Mesh mesh = read_gltf(gltf(R"(
      {"children": [1], "matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 100,0,0,1]},
      {"mesh": 0, "scale": [3, 4, 1], "rotation": [0, 0.70710677, 0, 0.70710677], "translation": [0, 0, 5]},
      {"mesh": 0, "name": "not in the scene"})"));
  CHECK(mesh.vertices ==
        std::vector{vec(100, 0, 10), vec(100, 0, 4), vec(100, 8, 4), vec(100, 8, 10)});
  CHECK(mesh.triangles.size() == 2);
}

TEST_CASE("a mirrored glTF node keeps its front, and a strip's triangles alternate") {
  const auto front_of = [](const Mesh& mesh, std::size_t index) {
    const auto [a, b, c] = mesh.triangles.at(index);
    return cross(real(mesh.vertices[b] - mesh.vertices[a]),
                 real(mesh.vertices[c] - mesh.vertices[a]));
  };
  CHECK(front_of(read_gltf(gltf(R"({"mesh": 0, "scale": [-1, 1, 1]})")), 0).z == 1);
  // The specification's second triangle is of vertices 1, 3 and 2.
  CHECK(front_of(read_gltf(gltf(R"({"mesh": 0})", R"("mode": 5)")), 1).z == -1);
}

TEST_CASE("a quaternion turns as its axis and angle do") {
  const Real3 axis = unit(Real3{1, 2, 3});
  const Real3 part = axis * std::sin(0.5);
  const Mesh mesh = read_gltf(gltf(fmt::format(R"({{"mesh": 0, "rotation": [{}, {}, {}, {}]}})",
                                               part.x, part.y, part.z, std::cos(0.5))));
  CHECK(real(mesh.vertices[2]) ==
        Near{turned_about({1, 1, 0}, axis, 180 / std::numbers::pi), 1e-9});
}

TEST_CASE("a GLB, and a fan with no indices, give the same square") {
  std::string json = gltf(R"({"mesh": 0})", R"("mode": 6)", "");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(json.size());
  const std::string glb = "glTF" + bytes_of({2, size + 100, size}) + "JSON" + json +
                          bytes_of({72, 0x004e4942}) + square_buffer();
  CHECK(read("M.GLB", {{"M.GLB", glb}}).triangles == read_gltf(gltf(R"({"mesh": 0})")).triangles);
  for (const std::size_t lost : {1U, 9U, 90U}) {
    CHECK_THROWS_WITH(read("m.glb", {{"m.glb", glb.substr(0, glb.size() - lost)}}),
                      has("cut short"));
  }
}

TEST_CASE("a glTF may spell its numbers and URIs in any way that the specification allows") {
  const std::string plain = gltf(R"({"children": [1]}, {"mesh": 0})");
  const Mesh square = read_gltf(plain);
  const auto with = [&](const std::string& from, const std::string& to) {
    const std::string text = std::string(plain).replace(plain.find(from), from.size(), to);
    return read("m.gltf", {{"m.gltf", text},
                           {"my data.bin", square_buffer()},
                           {"a+b.bin", square_buffer() + "more"}});
  };
  for (const auto& [from, to] : std::map<std::string, std::string>{
           {"[1]", "[1.0]"},
           {R"("mesh": 0)", R"("mesh": 0.0)"},
           {R"("byteOffset": 48)", R"("byteOffset": 4.8e1)"},
           {"my%20data.bin", "a+b.bin"},
           {"my%20data.bin",
            "data:application/octet-stream;base64,"
            "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAgD8AAAAA"
            "AAAAAAAAgD8AAAAAAAAAAAEAAAACAAAAAAAAAAIAAAADAAAA"},
           {R"("images")", R"("skins": [{"joints": [0]}], "images")"}}) {
    CAPTURE(to);
    CHECK(with(from, to).vertices == square.vertices);
    CHECK(with(from, to).triangles == square.triangles);
  }
  CHECK(with(R"({"bufferView": 0,)", "{").vertices == std::vector<Vec3>(4));
  CHECK_THROWS_WITH(with("2.0", "3.0"), has("other than 2.0"));
  CHECK_THROWS_WITH(with(R"("indices": 1)", R"("mode": 7)"), has("no mode 7"));
}

TEST_CASE("a sparse accessor replaces the elements that it names") {
  // The buffer's second index is 1, and its third position is (1, 1, 0).
  std::string text = gltf(R"({"mesh": 0})");
  text.insert(text.find(R"("count": 4)"), R"("sparse": {"count": 1,
      "indices": {"bufferView": 1, "byteOffset": 4, "componentType": 5125},
      "values": {"bufferView": 0, "byteOffset": 24}},)");
  CHECK(read_gltf(text).vertices ==
        std::vector{vec(0, 0, 0), vec(1, 1, 0), vec(1, 1, 0), vec(0, 1, 0)});
}

TEST_CASE("an OBJ's index is a whole number, or an error") {
  for (const std::string index : {"1.9", "1x", "4294967297"}) {
    CHECK_THROWS_WITH(read_obj("v 0 0 0\nv 1 0 0\nv 0 1 0\nf " + index + " 2 3"),
                      has("m.obj:4: error: a face has an index"));
  }
}

TEST_CASE("a bad glTF is refused with its node") {
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 0, "name": "Door"})", R"("indices": 2)")),
                    has("art/m.gltf: node \"Door\": error: an accessor runs past the end"));
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 7})")), has("there is no mesh 7"));
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 0, "scale": 2})")), has("type must be array"));
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"children": [0]})")), has("own ancestor"));
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 0, "scale": [2e6, 1, 1]})")),
                    has("a vertex is not from"));
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 0, "rotation": [0, 0, 0, 0]})")), has("malformed"));
  // Not even when a file of that name is in the working folder.
  CHECK_THROWS_WITH(
      read("art/m.gltf", {{"art/m.gltf", gltf("{}")}, {"my data.bin", square_buffer()}}),
      has("my data.bin"));
}

std::string floats(std::initializer_list<float> numbers) {
  std::string bytes;
  for (const float number : numbers) {
    bytes += bytes_of({std::bit_cast<std::uint32_t>(number)});
  }
  return bytes;
}

/// One triangle, with corners (0, 0, 0), (100, 0, 0) and (0, 0, 200), and a skin of two joints.
/// Node 0 has the mesh, node 1 is an armature, and node 2 is a joint with the joint 3 as its child.
struct Rig {
  std::string mesh_node;
  std::string armature;
  std::string hip;
  std::string head;
  std::string skin = R"("joints": [2, 3])";
  std::string attributes;
  std::string accessors;
  std::string buffer;
  int accessor_count = 0;

  Rig() {
    attribute("POSITION", 5126, floats({0, 0, 0, 100, 0, 0, 0, 0, 200}), "VEC3");
    attribute("JOINTS_0", 5121, {0, 1, 9, 9, 0, 1, 9, 9, 1, 0, 9, 9});
  }

  int accessor(int component, const std::string& bytes, const std::string& type, int count) {
    accessors += fmt::format(
        R"({}{{"bufferView": 0, "byteOffset": {}, "componentType": {}, "type": "{}", "count": {}}})",
        accessors.empty() ? "" : ",", buffer.size(), component, type, count);
    buffer += bytes;
    return accessor_count++;
  }

  Rig& attribute(const std::string& name, int component, const std::string& bytes,
                 const std::string& type = "VEC4", int count = 3) {
    attributes += fmt::format(R"({}"{}": {})", attributes.empty() ? "" : ",", name,
                              accessor(component, bytes, type, count));
    return *this;
  }

  /// The first two corners follow the hip, and the third follows the head.
  Rig& rigid_weights() {
    return attribute("WEIGHTS_0", 5126, floats({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
  }

  Rig& inverse_binds(const std::string& bytes, int count = 2) {
    skin += fmt::format(R"(, "inverseBindMatrices": {})", accessor(5126, bytes, "MAT4", count));
    return *this;
  }

  Rig& with(std::string Rig::*part, const std::string& text) {
    this->*part = text;
    return *this;
  }

  Mesh load() const {
    const std::string text = fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 1]}}],
        "nodes": [{{{} "name": "Body", "mesh": 0, "skin": 0}}, {{{} "children": [2]}},
                  {{{} "children": [3]}}, {{{} "name": "Head"}}, {{"name": "not in the scene"}}],
        "skins": [{{{}}}], "meshes": [{{"primitives": [{{"attributes": {{{}}}}}]}}],
        "accessors": [{}], "bufferViews": [{{"buffer": 0, "byteLength": {}}}],
        "buffers": [{{"uri": "m.bin", "byteLength": {}}}]}})",
        mesh_node, armature, hip, head, skin, attributes, accessors, buffer.size(), buffer.size());
    return read("m.gltf", {{"m.gltf", text}, {"m.bin", buffer}});
  }
};

std::string moved_along_z(float z, float corner = 1) {
  return floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, corner});
}

TEST_CASE("a skinned glTF stands where its joints put it, whatever its own node's transform") {
  // The model is in centimetres with Z up. Its armature scales it to metres and turns Z to Y.
  Rig rig;
  rig.armature = R"("scale": [0.01, 0.01, 0.01], "rotation": [-0.70710677, 0, 0, 0.70710677],)";
  rig.hip = R"("translation": [0, 0, 100],)";
  rig.head = R"("translation": [0, 0, 50],)";
  rig.rigid_weights().inverse_binds(moved_along_z(-100) + moved_along_z(-150, 0.99999994F));
  const std::vector standing{vec(0, 0, 0), vec(1, 0, 0), vec(0, 2, 0)};
  CHECK(rig.load().vertices == standing);
  rig.mesh_node = R"("translation": [7, 8, 9], "scale": [-3, 3, 3],)";
  CHECK(rig.load().vertices == standing);
  CHECK(rig.load().triangles == std::vector<std::array<std::uint32_t, 3>>{{0, 1, 2}});

  // A quarter turn of the head about Y swings its 50 cm from Z to X, at a height of 150 cm.
  rig.head += R"("rotation": [0, 0.70710677, 0, 0.70710677],)";
  CHECK(rig.load().vertices[2] == vec(0.5, 1.5, 0));
}

TEST_CASE("a skin's weights blend its joints, in any type and over several sets") {
  // With no inverse bind matrices, a corner rises by 10 times the head's share of its weight.
  const Rig rig = Rig().with(&Rig::head, R"("translation": [0, 10, 0],)");
  const auto heights = [](const Rig& weighted) {
    const Mesh mesh = weighted.load();
    return Real3{real(mesh.vertices[0]).y, real(mesh.vertices[1]).y, real(mesh.vertices[2]).y};
  };
  // The second corner's weights add up to 4. The third has none, and follows its first joint.
  CHECK(heights(Rig(rig).attribute("WEIGHTS_0", 5126,
                                   floats({0.75, 0.25, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0}))) ==
        Near{{2.5, 5, 10}, 1e-9});
  // 0xcc and 0x33 are 4/5 and 1/5 of 0xff, as 0xcccc and 0x3333 are of 0xffff.
  CHECK(heights(Rig(rig).attribute("WEIGHTS_0", 5121, bytes_of({0x33cc, 0xff, 0x33cc}))) ==
        Near{{2, 0, 8}, 1e-9});
  CHECK(heights(Rig(rig).attribute("WEIGHTS_0", 5123,
                                   bytes_of({0x3333cccc, 0, 0xffff, 0, 0x3333cccc, 0}))) ==
        Near{{2, 0, 8}, 1e-9});
  // The hip has 1/5 in the first set. The head has 1/2 and 1/5 in the next two, and the hip 1/10.
  CHECK(heights(Rig(rig)
                    .attribute("WEIGHTS_0", 5121, bytes_of({0x33, 0xff, 0xff}))
                    .attribute("JOINTS_1", 5123, bytes_of({1, 0, 0, 0, 0, 0}))
                    .attribute("WEIGHTS_1", 5126, floats({0.5, 0.1F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}))
                    .attribute("JOINTS_2", 5121, bytes_of({1, 0, 0}))
                    .attribute("WEIGHTS_2", 5123, bytes_of({0x3333, 0, 0, 0, 0, 0}))) ==
        Near{{7, 0, 10}, 1e-7});
}

TEST_CASE("mirrored joints keep a triangle's front, and a mesh with no weights is rigid") {
  CHECK(Rig().rigid_weights().with(&Rig::armature, R"("scale": [-1, 1, 1],)").load().triangles ==
        std::vector<std::array<std::uint32_t, 3>>{{0, 2, 1}});
  CHECK(Rig()
            .with(&Rig::attributes, R"("POSITION": 0)")
            .with(&Rig::mesh_node, R"("translation": [7, 8, 9],)")
            .load()
            .vertices[0] == vec(7, 8, 9));
}

TEST_CASE("a damaged skin is refused with its node and the cause") {
  const auto skinned = [] { return Rig().rigid_weights(); };
  const auto weighing = [](float weight) {
    return Rig().attribute("WEIGHTS_0", 5126, floats({weight, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
  };
  const std::vector<std::pair<Rig, std::string>> damaged{
      {Rig(), "it is skinned, but its mesh has no WEIGHTS_0"},
      {skinned().attribute("WEIGHTS_1", 5121, bytes_of({0, 0, 0})),
       "it is skinned, but its mesh has no JOINTS_1"},
      {Rig().attribute("WEIGHTS_0", 5121, bytes_of({1, 1}), "VEC4", 2),
       "its WEIGHTS_0 does not have four numbers for each vertex"},
      {Rig().attribute("WEIGHTS_0", 5120, bytes_of({1, 1, 1})), "its weights are not floats"},
      {Rig().attribute("WEIGHTS_0", 5126, floats({1})), "an accessor runs past the end"},
      {weighing(-1), "a vertex's weight is negative"},
      {weighing(NAN), "a vertex's weight is negative, too large or not a number"},
      {skinned().with(&Rig::skin, ""), "its skin has no list of joints"},
      {skinned().with(&Rig::skin, R"("joints": [2, null])"), "its skin has no list of joints"},
      {skinned().with(&Rig::skin, R"("joints": [2])"),
       "a vertex uses joint 1, but its skin has only 1 joint"},
      {skinned().with(&Rig::skin, R"("joints": [2, 4])"),
       "joint 1 of its skin is node 4, which is not in the scene"},
      {skinned().inverse_binds(moved_along_z(0), 1), "its skin does not have an inverse bind"},
      {skinned().inverse_binds(moved_along_z(0) + moved_along_z(NAN)),
       "the inverse bind matrix of joint 1 is malformed"}};
  for (const auto& [rig, message] : damaged) {
    CHECK_THROWS_WITH(rig.load(), has("m.gltf: node \"Body\": error: " + message));
  }
  CHECK_THROWS_WITH(read_gltf(gltf(R"({"mesh": 0, "skin": 3})")), has("there is no skin 3"));
}

}  // namespace
}  // namespace projsim::test
