// Builds shapes, and says what a file may give for their fields. A new shape needs three things
// here: its rules in `add_shapes`, a `build` function, and a case in `build_shape`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/assets/mesh_file.h"
#include "io/scenario/build.h"
#include "io/scenario/field_rules.h"

namespace projsim {
namespace {

/// Half of a size, rounded once.
Fixed half_of(double size) { return {to_int64(to_integer<63>(size, Fixed::kFractionBits - 1))}; }

Box build(const v1::Shape::Box& box, const Place& place, Diagnostics& diagnostics) {
  if (!box.has_size()) {
    diagnostics.error(place, "a box needs a size", "such as size { x: 1 y: 1 z: 1 }");
  }
  return {{half_of(box.size().x()), half_of(box.size().y()), half_of(box.size().z())}};
}

Sphere build(const v1::Shape::Sphere& sphere, const Place& place, Diagnostics& diagnostics) {
  if (!sphere.has_radius()) {
    diagnostics.error(place, "a sphere needs a radius");
  }
  return {to_fixed(sphere.radius())};
}

Capsule build(const v1::Shape::Capsule& capsule, const Place& place, Diagnostics& diagnostics) {
  const Fixed radius = to_fixed(capsule.radius());
  const Fixed half_length = half_of(capsule.height()) - radius;
  if (!capsule.has_radius() || !capsule.has_height()) {
    diagnostics.error(place, "a capsule needs a radius and a height");
  } else if (half_length < Fixed{}) {
    diagnostics.error(place / "height",
                      fmt::format("height {} is less than twice the radius {}", capsule.height(),
                                  capsule.radius()),
                      "a capsule's height includes both of its caps");
  }
  return {radius, half_length};
}

std::shared_ptr<const Mesh> build(const v1::Shape::Mesh& written, const Place& place,
                                  Diagnostics& diagnostics) {
  if (written.indices().empty()) {
    diagnostics.error(place, "a mesh needs a file, or vertices and indices");
  } else if (written.indices_size() % 3 != 0) {
    diagnostics.error(place / "indices",
                      fmt::format("there are {} indices, which is not three to a triangle",
                                  written.indices_size()));
  }
  auto mesh = std::make_shared<Mesh>();
  for (const v1::Vec3& vertex : written.vertices()) {
    mesh->vertices.push_back(to_vec3(vertex));
  }
  for (int i = 0; i < written.indices_size(); ++i) {
    if (written.indices(i) >= mesh->vertices.size()) {
      diagnostics.error((place / "indices")[i],
                        fmt::format("indices[{}] is {}, but the mesh has {} vertices", i,
                                    written.indices(i), mesh->vertices.size()),
                        "indices count from 0");
    }
    if (i % 3 == 2) {
      mesh->triangles.push_back(
          {written.indices(i - 2), written.indices(i - 1), written.indices(i)});
    }
  }
  return mesh;
}

std::shared_ptr<const Mesh> mesh_from_file(const std::string& file, const Place& place,
                                           BuildContext& context) {
  // A file that cannot be read keeps a null entry, and so is reported once.
  const auto [entry, is_new] = context.mesh_files.try_emplace(file);
  try {
    if (is_new) {
      entry->second = std::make_shared<Mesh>(read_mesh(written_path(file), context.options.read));
    }
  } catch (const FileError& error) {
    const Problem& problem = error.problems().front();
    context.diagnostics.error(place, fmt::format("mesh {}: {}", problem.place(), problem.message),
                              problem.hint);
  }
  return entry->second;
}

}  // namespace

// clang-format off
void rules::add_shapes(Table& table) {
  const Rule position = of(allowed::kPosition);
  const Rule radius = of(allowed::kRadius);
  const Rule size = of(allowed::positive(limits::kCoordinate + limits::kCoordinate));
  const Range cell{-whole(limits::kCoordinate), whole(limits::kCoordinate) - 1};
  table.add(*v1::Shape::descriptor(), {
      {"box.size", size},
      {"sphere.radius", radius},
      {"capsule.radius", radius}, {"capsule.height", size},
      {"plane.normal", Heading{}},
      {"mesh.vertices", position}, {"mesh.indices"}, {"mesh.file"},
      {"voxels.file"}, {"voxels.blocks.block"}, {"voxels.blocks.at", cell}, {"voxels.blocks.to", cell},
      {"voxels.types"}});
  table.add(*v1::Shape::Voxels::Type::descriptor(), {
      {"blocks"}, {"material", of(allowed::kMaterial)}, {"like"},
      {"boxes.from", Range{-1, 2}}, {"boxes.to", Range{-1, 2}},
      {"portal.entry"}, {"portal.exit", position}, {"portal.sends_owner"}});
  table.add(*v1::Asset::descriptor(), {{"file"}, {"mesh"}, {"schematic"}});
}
// clang-format on

void build_assets(const v1::Scenario& written, BuildContext& context) {
  Diagnostics& diagnostics = context.diagnostics;
  for (const v1::Asset& asset : written.assets()) {
    if (asset.file().empty() || asset.kind_case() == v1::Asset::KIND_NOT_SET ||
        asset.mesh().has_file()) {
      diagnostics.error(
          {asset}, "an asset needs a file, and a schematic or a mesh with vertices and indices");
    } else if (asset.has_schematic() && !context.schematics.contains(asset.file())) {
      add_schematic(asset.file(), asset.schematic(), {asset, "file"}, context);
    } else if (asset.has_schematic() ||
               !context.mesh_files
                    .emplace(asset.file(), build(asset.mesh(), {asset, "mesh"}, diagnostics))
                    .second) {
      diagnostics.error({asset, "file"}, "another asset stands for the same file");
    }
  }
}

Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context) {
  static_assert(std::variant_size_v<Shape> == 6, "a new shape needs a case here");
  Diagnostics& diagnostics = context.diagnostics;
  switch (shape.kind_case()) {
    case v1::Shape::kBox:
      return build(shape.box(), place / "box", diagnostics);
    case v1::Shape::kSphere:
      return build(shape.sphere(), place / "sphere", diagnostics);
    case v1::Shape::kCapsule:
      return build(shape.capsule(), place / "capsule", diagnostics);
    case v1::Shape::kPlane:
      return Plane{to_direction(shape.plane().normal()).value_or(context.scenario.up)};
    case v1::Shape::kMesh:
      return shape.mesh().file().empty()
                 ? build(shape.mesh(), place / "mesh", diagnostics)
                 : mesh_from_file(shape.mesh().file(), place / "mesh" / "file", context);
    case v1::Shape::kVoxels:
      if (place.anchor.GetDescriptor() != v1::Solid::descriptor()) {
        diagnostics.error(place / "voxels", "only a solid can be voxels");
        return {};
      }
      return build_voxels(shape.voxels(), place / "voxels", context);
    case v1::Shape::KIND_NOT_SET:
      break;
  }
  const std::vector<std::string> kinds = field_names(*v1::Shape::descriptor());
  diagnostics.error(place,
                    fmt::format("it needs a shape: a {} or {}",
                                fmt::join(kinds.begin(), kinds.end() - 1, ", "), kinds.back()));
  return {};
}

}  // namespace projsim
