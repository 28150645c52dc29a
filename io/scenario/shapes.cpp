#include "io/scenario/shapes.h"

#include <fmt/format.h>

#include "io/assets/mesh_file.h"
#include "io/message/numbers.h"
#include "io/scenario/voxels.h"

namespace projsim {
namespace {

/// Half of a size, rounded once.
Fixed half_of(double size) { return {to_int64(to_integer<63>(size, Fixed::kFractionBits - 1))}; }

Box build(const v1::Shape::Box& box, const Place& place, Findings& findings) {
  if (!box.has_size()) {
    findings.error(place, "a box needs a size", "such as size { x: 1 y: 1 z: 1 }");
  }
  return {{half_of(box.size().x()), half_of(box.size().y()), half_of(box.size().z())}};
}

Sphere build(const v1::Shape::Sphere& sphere, const Place& place, Findings& findings) {
  if (!sphere.has_radius()) {
    findings.error(place, "a sphere needs a radius");
  }
  return {to_fixed(sphere.radius())};
}

Capsule build(const v1::Shape::Capsule& capsule, const Place& place, Findings& findings) {
  const Fixed radius = to_fixed(capsule.radius());
  const Fixed half_length = half_of(capsule.height()) - radius;
  if (!capsule.has_radius() || !capsule.has_height()) {
    findings.error(place, "a capsule needs a radius and a height");
  } else if (half_length < Fixed{}) {
    findings.error(place / "height",
                   fmt::format("height {} is less than twice the radius {}", capsule.height(),
                               capsule.radius()),
                   "a capsule's height includes both of its caps");
  }
  return {radius, half_length};
}

std::shared_ptr<const Mesh> build(const v1::Shape::Mesh& written, const Place& place,
                                  Findings& findings) {
  if (written.indices().empty()) {
    findings.error(place, "a mesh needs a file, or vertices and indices");
  } else if (written.indices_size() % 3 != 0) {
    findings.error(place / "indices",
                   fmt::format("there are {} indices, which is not three to a triangle",
                               written.indices_size()));
  }
  auto mesh = std::make_shared<Mesh>();
  for (const v1::Vec3& vertex : written.vertices()) {
    mesh->vertices.push_back(to_vec3(vertex));
  }
  for (int i = 0; i < written.indices_size(); ++i) {
    if (written.indices(i) >= mesh->vertices.size()) {
      findings.error((place / "indices")[i],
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
      entry->second = std::make_shared<Mesh>(read_mesh(written_path(file), context.read));
    }
  } catch (const FileError& error) {
    const Problem& problem = error.problems().front();
    context.findings.error(place, fmt::format("mesh {}: {}", problem.place(), problem.message),
                           problem.hint);
  }
  return entry->second;
}

}  // namespace

void build_assets(const v1::Scenario& written, BuildContext& context) {
  Findings& findings = context.findings;
  for (const v1::Asset& asset : written.assets()) {
    if (asset.file().empty() || asset.kind_case() == v1::Asset::KIND_NOT_SET ||
        asset.mesh().has_file()) {
      findings.error({asset},
                     "an asset needs a file, and a schematic or a mesh with vertices and indices");
    } else if (asset.has_schematic() && !context.schematics.contains(asset.file())) {
      add_schematic(asset.file(), asset.schematic(), {asset, "file"}, context);
    } else if (asset.has_schematic() ||
               !context.mesh_files
                    .emplace(asset.file(), build(asset.mesh(), {asset, "mesh"}, findings))
                    .second) {
      findings.error({asset, "file"}, "another asset stands for the same file");
    }
  }
}

Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context) {
  Findings& findings = context.findings;
  switch (shape.kind_case()) {
    case v1::Shape::kBox:
      return build(shape.box(), place / "box", findings);
    case v1::Shape::kSphere:
      return build(shape.sphere(), place / "sphere", findings);
    case v1::Shape::kCapsule:
      return build(shape.capsule(), place / "capsule", findings);
    case v1::Shape::kPlane:
      return Plane{to_direction(shape.plane().normal()).value_or(context.scenario.up)};
    case v1::Shape::kMesh:
      return shape.mesh().file().empty()
                 ? build(shape.mesh(), place / "mesh", findings)
                 : mesh_from_file(shape.mesh().file(), place / "mesh" / "file", context);
    case v1::Shape::kVoxels:
      if (place.anchor.GetDescriptor() != v1::Solid::descriptor()) {
        findings.error(place / "voxels", "only a solid can be voxels");
        return {};
      }
      return build_voxels(shape.voxels(), place / "voxels", context);
    case v1::Shape::KIND_NOT_SET:
      break;
  }
  findings.error(place, "it needs a shape: a box, sphere, capsule, plane, mesh or voxels");
  return {};
}

}  // namespace projsim
