#include "sim/collision/collider.h"

#include "sim/collision/nearest.h"
#include "sim/collision/sweep_box.h"
#include "sim/collision/sweep_capsule.h"
#include "sim/collision/sweep_plane.h"
#include "sim/collision/sweep_sphere.h"
#include "sim/collision/sweep_voxels.h"

namespace projsim {
namespace {

const auto& prepare(const auto& shape, MeshLibrary& /*meshes*/) { return shape; }

const IndexedMesh* prepare(const std::shared_ptr<const Mesh>& mesh, MeshLibrary& meshes) {
  return &meshes.try_emplace(mesh.get(), mesh).first->second;
}

std::optional<ShapeHit> sweep_against(const IndexedMesh* mesh, const Sweep& sweep) {
  return sweep_against(*mesh, sweep);
}

const Voxels* prepare(const std::shared_ptr<const Voxels>& voxels, MeshLibrary& /*meshes*/) {
  return voxels.get();
}

std::optional<ShapeHit> sweep_against(const Voxels* voxels, const Sweep& sweep) {
  return sweep_against(*voxels, sweep);
}

/// A convex shape is left where the same ray, run backward, would meet it.
std::vector<Passage> passages_of(const auto& shape, const Sweep& ray, const Sweep& /*stretch*/) {
  const auto in = sweep_against(shape, ray);
  if (!in || in->kind == ShapeHit::Kind::kSliding) {
    return {};
  }
  const auto out = sweep_against(shape, {ray.to, ray.from, {}});
  return {{in->time, out ? std::max(in->time, Unit::one() - out->time) : in->time}};
}

std::vector<Passage> passages_of(const IndexedMesh* mesh, const Sweep& ray,
                                 const Sweep& /*stretch*/) {
  return mesh->passages(ray);
}

std::vector<Passage> passages_of(const Voxels* voxels, const Sweep& ray, const Sweep& stretch) {
  return passages_through(*voxels, ray, stretch);
}

std::optional<Vec3> nearest_within(const Voxels* /*voxels*/, const Vec3& /*from*/,
                                   Fixed /*reach*/) {
  return std::nullopt;
}

std::optional<Vec3> nearest_within(const auto& shape, const Vec3& from, Fixed /*reach*/) {
  return nearest_point(shape, from);
}

std::optional<Vec3> nearest_within(const IndexedMesh* mesh, const Vec3& from, Fixed reach) {
  return mesh->nearest_point(from, reach);
}

Bounds local_bounds(const Box& box) { return Bounds::around({}, box.half_size); }
Bounds local_bounds(const Sphere& sphere) { return Bounds{}.grown(sphere.radius); }
Bounds local_bounds(const IndexedMesh* mesh) { return mesh->bounds(); }
Bounds local_bounds(const Voxels* voxels) { return bounds_of(*voxels); }
Bounds local_bounds(const Capsule& capsule) {
  return Bounds::around({}, {.y = capsule.half_length}).grown(capsule.radius);
}

Bounds world_bounds(const auto& shape, const Pose& in_body, const Pose& body) {
  return local_bounds(shape).placed_at(in_body).placed_at(body);
}

/// Only a plane that faces along an axis, as a floor does, leaves any room free.
Bounds world_bounds(const Plane& plane, const Pose& in_body, const Pose& body) {
  const Direction normal = body.rotation.apply(in_body.rotation.apply(plane.normal));
  const Vec3 origin = body.to_parent(in_body.position);
  Bounds bounds = Bounds::everywhere();
  for (const Axis axis : kAxes) {
    if (normal[next_axis(axis)] == Unit{} && normal[next_axis(next_axis(axis))] == Unit{}) {
      (normal[axis] > Unit{} ? bounds.high : bounds.low)[axis] = origin[axis];
    }
  }
  return bounds;
}

void touch_all_of(const auto& shape, const Sweep& sweep, const TouchVisitor& visit) {
  if (const std::optional<ShapeHit> touch = sweep_against(shape, sweep)) {
    visit(*touch, to_convex(shape));
  }
}

void touch_all_of(const IndexedMesh* mesh, const Sweep& sweep, const TouchVisitor& visit) {
  mesh->touch_all(sweep, visit);
}

void touch_all_of(const Voxels* voxels, const Sweep& sweep, const TouchVisitor& visit) {
  touch_all(*voxels, sweep, visit);
}

Convex hull_of(const auto& shape) { return to_convex(shape); }
Convex hull_of(const auto* indexed) { return to_convex(local_bounds(indexed)); }

}  // namespace

Collider::Collider(const Part& part, MeshLibrary& meshes)
    : shape_(
          std::visit([&](const auto& shape) { return Form(prepare(shape, meshes)); }, part.shape)),
      is_offset_(part.position != Vec3{} || degrees_of(part.rotation) != Vec3{}),
      pose_{part.position, Rotation(part.rotation)} {}

std::optional<ShapeHit> Collider::cast(const Sweep& sweep) const {
  const auto cast_at_shape = [&](const Sweep& local) {
    return std::visit([&](const auto& shape) { return sweep_against(shape, local); }, shape_);
  };
  return is_offset_ ? cast_in_frame(pose_, sweep, cast_at_shape) : cast_at_shape(sweep);
}

void Collider::touch_all(const Sweep& sweep, const TouchVisitor& visit) const {
  const auto visit_placed = [&](ShapeHit touch, const Convex& piece) {
    touch.normal = pose_.rotation.apply(touch.normal);
    visit(touch, piece.placed_at(pose_));
  };
  std::visit([&](const auto& shape) { touch_all_of(shape, seen_from(pose_, sweep), visit_placed); },
             shape_);
}

Convex Collider::hull() const {
  return std::visit([](const auto& shape) { return hull_of(shape); }, shape_).placed_at(pose_);
}

Collider Collider::grown(Fixed margin) const {
  Collider larger = *this;
  if (auto* box = std::get_if<Box>(&larger.shape_)) {
    box->half_size = box->half_size + Vec3{margin, margin, margin};
  } else if (auto* sphere = std::get_if<Sphere>(&larger.shape_)) {
    sphere->radius = sphere->radius + margin;
  } else if (auto* capsule = std::get_if<Capsule>(&larger.shape_)) {
    capsule->radius = capsule->radius + margin;
  }
  return larger;
}

std::vector<Passage> Collider::passages(const Sweep& ray, const Sweep& stretch) const {
  return std::visit(
      [&](const auto& shape) {
        return passages_of(shape, seen_from(pose_, ray), seen_from(pose_, stretch));
      },
      shape_);
}

std::optional<Vec3> Collider::nearest_point(const Vec3& from, Fixed reach) const {
  const std::optional<Vec3> local = std::visit(
      [&](const auto& shape) { return nearest_within(shape, pose_.to_local(from), reach); },
      shape_);
  return local ? std::optional(pose_.to_parent(*local)) : std::nullopt;
}

std::size_t Collider::detail() const {
  if (mesh() != nullptr) {
    return mesh()->size();
  }
  const auto* voxels = std::get_if<const Voxels*>(&shape_);
  return voxels != nullptr ? static_cast<std::size_t>((*voxels)->size.x * (*voxels)->size.z) : 1;
}

void Collider::outline(const Pose& pose, const std::function<void(const Bounds&)>& visit) const {
  const auto place = [&](const Bounds& own) { visit(own.placed_at(pose_).placed_at(pose)); };
  if (const IndexedMesh* indexed = mesh()) {
    for (std::uint32_t index = 0; index < indexed->size(); ++index) {
      place(bounds_of(indexed->triangle(index).corners));
    }
  } else if (const auto* voxels = std::get_if<const Voxels*>(&shape_)) {
    outline_columns(**voxels, place);
  } else {
    visit(bounds(pose));
  }
}

Bounds Collider::bounds(const Pose& pose) const {
  return std::visit([&](const auto& shape) { return world_bounds(shape, pose_, pose); }, shape_);
}

}  // namespace projsim
