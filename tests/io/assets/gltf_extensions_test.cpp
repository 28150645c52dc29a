#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "io/assets/gltf/compression.h"
#include "tests/io/assets/gltf_writer.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

const std::vector<double> kCorner{0, 0, 0, 1, 0, 0, 0, 1, 0};

GltfWriter one_triangle(const std::string& node = {}) {
  GltfWriter gltf;
  gltf.node("Tri", gltf.mesh(gltf.primitive(kCorner, {0, 1, 2})), node);
  return gltf;
}

Json& first_primitive(GltfWriter& gltf) { return gltf.root["meshes"][0]["primitives"][0]; }

TEST_CASE("quantised positions are whole numbers, or fractions if they are normalised") {
  const auto second_vertex = [](int component, int size, std::int64_t value, bool is_normalised) {
    GltfWriter gltf = one_triangle(R"("scale": [2, 2, 2])");
    const std::size_t positions =
        gltf.accessor(packed({0, 0, 0, value, 0, 0, 0, 1, 0}, size), component, "VEC3", 3);
    gltf.root["accessors"][positions]["normalized"] = is_normalised;
    first_primitive(gltf)["attributes"]["POSITION"] = positions;
    return real(flattened(gltf).vertices.at(1).x) / 2;
  };
  CHECK(second_vertex(5120, 1, -100, false) == -100);
  CHECK(second_vertex(5123, 2, 60000, false) == 60000);
  CHECK(second_vertex(5121, 1, 51, true) == near(0.2, 1e-9));
  CHECK(second_vertex(5123, 2, 65535, true) == 1);
  CHECK(second_vertex(5122, 2, -16384, true) == near(-16384.0 / 32767, 1e-9));
  // The specification makes both of the lowest two values -1.
  CHECK(second_vertex(5120, 1, -128, true) == -1);
}

TEST_CASE("morph targets add by their weights, and a node's weights replace its mesh's") {
  GltfWriter gltf = one_triangle();
  first_primitive(gltf)["targets"] = {{{"POSITION", gltf.floats({0, 0, 4, 0, 0, 0, 0, 0, 0}, 3)}},
                                      {{"POSITION", gltf.floats({8, 0, 0, 0, 0, 0, 0, 0, 0}, 3)}}};
  CHECK(flattened(gltf).vertices[0] == vec(0, 0, 0));
  gltf.root["meshes"][0]["weights"] = {0.5, -0.25};
  CHECK(flattened(gltf).vertices[0] == vec(-2, 0, 2));
  gltf.root["nodes"][0]["weights"] = {1, 0};
  CHECK(flattened(gltf).vertices[0] == vec(0, 0, 4));
}

TEST_CASE("a GPU instance is scaled, turned and moved inside its node, which is not itself drawn") {
  GltfWriter gltf = one_triangle(R"("translation": [100, 0, 0])");
  gltf.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.floats({0, 0, 1, 0, 0, 2}, 3)},
      {"ROTATION", gltf.floats({0, 0, 0, 1, 0, 0, 0.70710677, 0.70710677}, 4)},
      {"SCALE", gltf.floats({1, 1, 1, 3, 1, 1}, 3)}};
  CHECK(flattened(gltf).vertices == std::vector{vec(100, 0, 1), vec(101, 0, 1), vec(100, 1, 1),
                                                vec(100, 0, 2), vec(100, 3, 2), vec(99, 0, 2)});
  gltf.root["accessors"].back()["count"] = 1;
  CHECK_THROWS_WITH(flattened(gltf), has("node \"Tri\": its instances do not each have a SCALE"));
}

TEST_CASE("a node with two parents stands under each") {
  GltfWriter gltf = one_triangle();
  gltf.node("A", {}, R"("children": [0], "translation": [0, 0, 1])");
  gltf.node("B", {}, R"("children": [0], "translation": [0, 0, 2])");
  const Mesh mesh = flattened(gltf);
  CHECK(std::pair(mesh.vertices.at(0), mesh.vertices.at(3)) ==
        std::pair(vec(0, 0, 1), vec(0, 0, 2)));
}

TEST_CASE("a hidden node hides all the nodes below it") {
  GltfWriter gltf = one_triangle(R"("extensions": {"KHR_node_visibility": {"visible": true}})");
  gltf.root["extensionsRequired"] = {"KHR_node_visibility"};
  gltf.node("Ruin", {},
            R"("children": [0], "extensions": {"KHR_node_visibility": {"visible": false}})");
  CHECK_THROWS_WITH(flattened(gltf), has("all of the file's meshes are hidden"));
  gltf.node("Shown", 0, R"("translation": [0, 0, 7])");
  CHECK(flattened(gltf).vertices == std::vector{vec(0, 0, 7), vec(1, 0, 7), vec(0, 1, 7)});
}

TEST_CASE("a required extension is refused only if it is unknown, and is on the geometry") {
  GltfWriter gltf = one_triangle(R"("extensions": {"OMI_physics_body": {}})");
  gltf.root["extensionsRequired"] = {"OMI_physics_body", "KHR_texture_basisu",
                                     "KHR_materials_variants", "ACME_packing"};
  first_primitive(gltf)["extensions"]["KHR_materials_variants"] = Json::object();
  CHECK(flattened(gltf).triangles.size() == 1);
  for (const char* place : {"/meshes/0/primitives/0", "/accessors/0", "/bufferViews/1"}) {
    GltfWriter packing = gltf;
    packing.root[Json::json_pointer(place)]["extensions"]["ACME_packing"] = Json::object();
    CHECK_THROWS_WITH(flattened(packing), has("its geometry needs the extension ACME_packing"));
  }
}

TEST_CASE("the highest index starts a strip again") {
  GltfWriter gltf;
  gltf.node("", gltf.mesh(gltf.primitive(box_points({1, 1, 1}), {0, 1, 2, 65535, 4, 5, 6, 7})));
  first_primitive(gltf)["mode"] = 5;
  CHECK(flattened(gltf).triangles ==
        std::vector<std::array<std::uint32_t, 3>>{{0, 1, 2}, {4, 5, 6}, {5, 7, 6}});
}

std::string meshopt_vertices(const std::string& plain, std::size_t stride) {
  std::string bytes(meshopt_encodeVertexBufferBound(plain.size() / stride, stride), '\0');
  bytes.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(bytes.data()),
                                          bytes.size(), plain.data(), plain.size() / stride,
                                          stride));
  return bytes;
}

/// Replaces the data of a buffer view, and gives it a fallback buffer that has no data.
void compress_view(GltfWriter& gltf, std::size_t view, const std::string& bytes,
                   const Json& settings) {
  Json range = gltf.store(bytes);
  range.update(settings);
  gltf.root["bufferViews"][view].update(
      {{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", range}}}});
  gltf.root["buffers"][1] = {{"byteLength", 1000}};
}

TEST_CASE("meshopt's vertices and triangles decode, and its exponential filter is m × 2^e") {
  GltfWriter gltf = one_triangle();
  const auto word = [](std::int64_t mantissa, std::int64_t exponent) {
    return exponent * (1 << 24) + (mantissa & 0xffffff);
  };
  const std::string words = packed({0, 0, 0, word(3, -1), 0, 0, 0, word(-5, 2), 0}, 4);
  compress_view(
      gltf, 0, meshopt_vertices(words, 12),
      {{"mode", "ATTRIBUTES"}, {"filter", "EXPONENTIAL"}, {"count", 3}, {"byteStride", 12}});
  const std::array<unsigned, 3> corners{0, 1, 2};
  std::string indices(meshopt_encodeIndexBufferBound(3, 3), '\0');
  indices.resize(meshopt_encodeIndexBuffer(reinterpret_cast<unsigned char*>(indices.data()),
                                           indices.size(), corners.data(), 3));
  compress_view(gltf, 1, indices, {{"mode", "TRIANGLES"}, {"count", 3}, {"byteStride", 2}});
  CHECK(flattened(gltf).vertices == std::vector{vec(0, 0, 0), vec(1.5, 0, 0), vec(0, -20, 0)});
  CHECK(flattened(gltf).triangles == std::vector<std::array<std::uint32_t, 3>>{{0, 1, 2}});

  for (const auto& [key, value] :
       {std::pair("byteLength", 9), {"byteStride", 7}, {"count", 2'000'000'000}}) {
    GltfWriter damaged = gltf;
    damaged.root["bufferViews"][0]["extensions"]["EXT_meshopt_compression"][key] = value;
    CHECK_THROWS_WITH(flattened(damaged), has("node \"Tri\": its meshopt data is damaged"));
  }
}

TEST_CASE("meshopt's quaternion filter gives, in integers, what the library gives in floats") {
  constexpr std::size_t kCount = 500;
  Random random(1);
  std::vector<float> turns;
  for (std::size_t i = 0; i < kCount; ++i) {
    const double half = random.between(-3, 3);
    const Real3 part = random.direction() * std::sin(half);
    for (const double number : {part.x, part.y, part.z, std::cos(half)}) {
      turns.push_back(static_cast<float>(number));
    }
  }
  std::string filtered(8 * kCount, '\0');
  meshopt_encodeFilterQuat(filtered.data(), kCount, 8, 12, turns.data());
  const std::string ours = gltf::decode_meshopt(
      {{"mode", "ATTRIBUTES"}, {"filter", "QUATERNION"}, {"count", kCount}, {"byteStride", 8}},
      meshopt_vertices(filtered, 8));
  meshopt_decodeFilterQuat(filtered.data(), kCount, 8);
  for (std::size_t at = 0; at < filtered.size(); at += 2) {
    const auto number = [&](const std::string& bytes) {
      return static_cast<std::int16_t>(gltf::little_endian(bytes.substr(at, 2)));
    };
    REQUIRE(std::abs(number(ours) - number(filtered)) <= 1);
  }
}

/// Returns a primitive whose positions Draco has rounded to `bits` bits.
Json draco_primitive(GltfWriter& gltf, const std::vector<double>& points,
                     const std::vector<std::int64_t>& corners, int bits) {
  const std::vector<float> narrowed(points.begin(), points.end());
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(corners.size() / 3));
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < corners.size() / 3; ++face) {
    const auto at = [&](std::size_t corner) {
      return narrowed.data() + 3 * corners[std::size_t{3} * face + corner];
    };
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), at(0), at(1), at(2));
  }
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, bits);
  draco::EncoderBuffer out;
  REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &out).ok());
  const auto counted_as = [&](const char* type, int component, std::size_t count) {
    return gltf.add("accessors", {{"type", type}, {"componentType", component}, {"count", count}});
  };
  const Json packing{{"bufferView", gltf.add("bufferViews", gltf.store({out.data(), out.size()}))},
                     {"attributes", {{"POSITION", id}}}};
  return {{"attributes", {{"POSITION", counted_as("VEC3", 5126, points.size() / 3)}}},
          {"indices", counted_as("SCALAR", 5125, corners.size())},
          {"extensions", {{"KHR_draco_mesh_compression", packing}}}};
}

TEST_CASE("a Draco vertex is exactly on its grid, where floats would round it") {
  // With 4 bits, the grid from 0 to 1000 has steps of 1000/15, and 130 rounds to two of them.
  GltfWriter gltf;
  gltf.node("Tri",
            gltf.mesh(draco_primitive(gltf, {0, 0, 0, 1000, 0, 0, 0, 130, 0}, {0, 1, 2}, 4)));
  const Mesh mesh = flattened(gltf);
  const std::vector corners{vec(0, 0, 0), vec(1000, 0, 0), vec(0, 2000.0 / 15, 0)};
  CHECK(std::is_permutation(corners.begin(), corners.end(), mesh.vertices.begin(),
                            mesh.vertices.end()));

  gltf.root["bufferViews"][0]["byteLength"] = 20;
  CHECK_THROWS_WITH(flattened(gltf), has("node \"Tri\": its Draco data is damaged"));
}

TEST_CASE("a Draco wall of two materials is still closed, though each has its own grid") {
  // The near face's grid is as wide as the wall is high, and the other faces' as the wall is thick.
  const std::vector<double> points = box_points({1.37, 2.11, 3.3}, {0, 0, 10});
  GltfWriter gltf;
  gltf.add("meshes",
           {{"primitives",
             {draco_primitive(gltf, points, {kBoxCorners.begin(), kBoxCorners.begin() + 6}, 11),
              draco_primitive(gltf, points, {kBoxCorners.begin() + 6, kBoxCorners.end()}, 11)}}});
  gltf.node("Wall", 0);
  const Played run(
      "world { levels { file: 'm.gltf' } }" +
          ray_from({0.1, 0.2, 0}, {0, 0, 1}, "penetration { power: 5 default_hardness: 1 }"),
      gltf.files());
  CHECK(number_in(run.one("penetrate"), "power") == near(5 - 3.3, 0.002));
}

}  // namespace
}  // namespace projsim::test
