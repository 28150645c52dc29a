// Builds shapes, and says what a file may give for their fields. A new shape needs three things
// here: its rules in `add_shapes`, a function that builds it, and a case in `build_shape`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/scenario/build.h"
#include "io/scenario/field_rules.h"

namespace projsim {
namespace {

Box build_box(const Source& source) {
  const auto& box = source.as<v1::Shape::Box>();
  if (!box.has_size()) {
    source.error("a box needs a size", "such as size { x: 1 y: 1 z: 1 }");
  }
  return {{half_of(box.size().x()), half_of(box.size().y()), half_of(box.size().z())}};
}

Sphere build_sphere(const Source& source) {
  const auto& sphere = source.as<v1::Shape::Sphere>();
  if (!sphere.has_radius()) {
    source.error("a sphere needs a radius");
  }
  return {to_fixed(sphere.radius())};
}

Capsule build_capsule(const Source& source) {
  const auto& capsule = source.as<v1::Shape::Capsule>();
  const Fixed radius = to_fixed(capsule.radius());
  const Fixed half_length = half_of(capsule.height()) - radius;
  if (!capsule.has_radius() || !capsule.has_height()) {
    source.error("a capsule needs a radius and a height");
  } else if (half_length < Fixed{}) {
    source.error_at("height",
                    fmt::format("height {} is less than twice the radius {}", capsule.height(),
                                capsule.radius()),
                    "a capsule's height includes both of its caps");
  }
  return {radius, half_length};
}

Cylinder build_cylinder(const Source& source) {
  const auto& cylinder = source.as<v1::Shape::Cylinder>();
  if (!cylinder.has_radius() || !cylinder.has_height()) {
    source.error("a cylinder needs a radius and a height");
  }
  return {to_fixed(cylinder.radius()), half_of(cylinder.height())};
}

void refuse_options_of_a_file(const Source& mesh) {
  for (const char* field : {"include", "exclude", "convention", "scale"}) {
    if (is_set(mesh.message, field)) {
      mesh.error_at(field, fmt::format("{} is for a file, and not for a list of vertices", field));
    }
  }
}

std::shared_ptr<const Mesh> build_mesh(const Source& source) {
  refuse_options_of_a_file(source);
  const auto& written = source.as<v1::Shape::Mesh>();
  if (written.indices().empty()) {
    source.error("a mesh needs a file, or vertices and indices");
  } else if (written.indices_size() % 3 != 0) {
    source.error_at("indices", fmt::format("there are {} indices, which is not three to a triangle",
                                           written.indices_size()));
  }
  auto mesh = std::make_shared<Mesh>();
  for (const v1::Vec3& vertex : written.vertices()) {
    mesh->vertices.push_back(to_vec3(vertex));
  }
  for (int i = 0; i < written.indices_size(); ++i) {
    if (written.indices(i) >= mesh->vertices.size()) {
      source.context.diagnostics.error(
          source.place_of("indices")[i],
          fmt::format("indices[{}] is {}, but the mesh has {} vertices", i, written.indices(i),
                      mesh->vertices.size()),
          "indices count from 0");
    }
    if (i % 3 == 2) {
      mesh->triangles.push_back(
          {written.indices(i - 2), written.indices(i - 1), written.indices(i)});
    }
  }
  return mesh;
}

/// Returns null after an error.
std::shared_ptr<const Mesh> mesh_from_file(const Source& source) {
  BuildContext& context = source.context;
  const auto& written = source.as<v1::Shape::Mesh>();
  if (auto mesh = context.files.asset_mesh(written.file())) {
    refuse_options_of_a_file(source);
    return mesh;
  }
  try {
    if (!context.unreadable_meshes.contains(written.file())) {
      const auto level = context.files.level(
          written.file(), {.conversion = conversion_of(written, context.catalog),
                           .include = {written.include().begin(), written.include().end()},
                           .exclude = {written.exclude().begin(), written.exclude().end()},
                           .is_one_mesh = true});
      check_scene_options(source, *level);
      return std::get<std::shared_ptr<const Mesh>>(level->solids.front().shape);
    }
  } catch (const FileError& error) {
    context.unreadable_meshes.insert(written.file());
    report_asset_error(error, "mesh", source.place_of("file"), context.diagnostics);
  }
  return nullptr;
}

}  // namespace

// clang-format off
void rules::add_shapes(Table& table) {
  using namespace allowed;
  const FieldRule size = positive(limits::kCoordinate + limits::kCoordinate);
  const FieldRule cell = between(-limits::kCoordinate, limits::kCoordinate - Fixed::whole(1));
  add_fields(table, *v1::Shape::descriptor(), {
      {"box.size", size},
      {"sphere.radius", kRadius},
      {"capsule.radius", kRadius}, {"capsule.height", size},
      {"plane.normal", kDirection},
      {"mesh.vertices", kPosition}, {"mesh.indices"}, {"mesh.file"},
      {"mesh.include"}, {"mesh.exclude"}, {"mesh.convention"}, {"mesh.scale", kScale},
      {"cylinder.radius", kRadius}, {"cylinder.height", size},
      {"convex_hull"},
      {"height_field.size", kLength}, {"height_field.heights", kPosition}, {"height_field.columns"},
      {"height_field.file"}, {"height_field.big_endian"}, {"height_field.flip_rows"},
      {"height_field.flip_diagonals"},
      {"voxels.file"}, {"voxels.use_offset"}, {"voxels.blocks.block"}, {"voxels.blocks.at", cell}, {"voxels.blocks.to", cell},
      {"voxels.types"}});
  add_fields(table, *v1::Shape::Voxels::Type::descriptor(), {
      {"blocks"}, {"material", kMaterial}, {"like"},
      {"boxes.from", file_range(-1, 2)}, {"boxes.to", file_range(-1, 2)},
      {"portal.entry"}, {"portal.exit", kPosition}, {"portal.sends_owner"}});
  add_fields(table, *v1::Asset::descriptor(), {{"file"}, {"mesh"}, {"schematic"}, {"content"}});
}
// clang-format on

void build_assets(const v1::Scenario& written, BuildContext& context) {
  std::set<std::string_view> with_content;
  for (const v1::Asset& asset : written.assets()) {
    const Source source{asset, context};
    if (asset.file().empty() || asset.kind_case() == v1::Asset::KIND_NOT_SET ||
        asset.mesh().has_file()) {
      source.error("an asset needs a file, and its content, a schematic or a mesh's triangles");
    } else if (asset.has_schematic() && !context.schematics.contains(asset.file())) {
      add_schematic(asset.file(), asset.schematic(), {asset, "file"}, context);
    } else if (asset.has_content()
                   ? !with_content.insert(asset.file()).second
                   : asset.has_schematic() ||
                         !context.files.add_mesh(asset.file(), build_mesh(source.at("mesh")))) {
      source.error_at("file", "another asset stands for the same file");
    }
  }
}

const std::string& read_asset(const std::string& file, BuildContext& context) {
  return context.files.bytes(file);
}

Shape build_shape(const Source& source) {
  static_assert(std::variant_size_v<Shape> == 10, "a new shape needs a case here");
  const auto& shape = source.as<v1::Shape>();
  switch (shape.kind_case()) {
    case v1::Shape::kBox:
      return build_box(source.at("box"));
    case v1::Shape::kSphere:
      return build_sphere(source.at("sphere"));
    case v1::Shape::kCapsule:
      return build_capsule(source.at("capsule"));
    case v1::Shape::kPlane:
      return Plane{to_direction(shape.plane().normal()).value_or(source.context.scenario.up)};
    case v1::Shape::kMesh:
      return shape.mesh().file().empty() ? build_mesh(source.at("mesh"))
                                         : mesh_from_file(source.at("mesh"));
    case v1::Shape::kVoxels:
      if (source.place.anchor.GetDescriptor() != v1::Solid::descriptor()) {
        source.error_at("voxels", "only a solid can be voxels");
        return {};
      }
      return build_voxels(source.at("voxels"));
    case v1::Shape::kCylinder:
      return build_cylinder(source.at("cylinder"));
    case v1::Shape::kConvexHull: {
      const Source hull = source.at("convex_hull");
      return shape.convex_hull().file().empty() ? build_convex_hull(hull)
                                                : build_convex_hull(hull, mesh_from_file(hull));
    }
    case v1::Shape::kHeightField:
      if (source.place.anchor.GetDescriptor() != v1::Solid::descriptor()) {
        source.error_at("height_field", "only one of the world's solids can be a height field");
        return {};
      }
      return build_height_field(source.at("height_field"));
    case v1::Shape::KIND_NOT_SET:
      break;
  }
  const std::vector<std::string> kinds = field_names(*v1::Shape::descriptor());
  source.error(fmt::format("this needs a shape: a {} or {}",
                           fmt::join(kinds.begin(), kinds.end() - 1, ", "), kinds.back()));
  return {};
}

}  // namespace projsim
