#include "sim/collision/collider.h"

namespace projsim {

bool is_valid_shape(const Shape& shape) {
  return std::visit([]<class K>(const K& kind) { return CollisionShape<K>::is_valid(kind); },
                    shape);
}

DisplayShape display_shape(const Shape& shape) {
  return std::visit([]<class K>(const K& kind) { return CollisionShape<K>::display(kind); }, shape);
}

bool is_hollow(const Shape& shape) {
  return std::visit([]<class K>(const K&) { return CollisionShape<K>::kIsHollow; }, shape);
}

Collider::Collider(const Part& part, MeshLibrary& meshes)
    : shape_(std::visit(
          [&]<class Kind>(const Kind& kind) {
            static_assert(HasShapeOperations<Kind>);
            return AnyShape(CollisionShape<Kind>(kind, meshes));
          },
          part.shape)),
      is_offset_(part.position != Vec3{} || degrees_of(part.rotation) != Vec3{}),
      is_unbounded_(std::holds_alternative<HalfSpace>(
          std::visit([](const auto& shape) { return shape.hull(); }, shape_).core)),
      pose_{part.position, Rotation(part.rotation)} {}

std::optional<ShapeHit> Collider::cast(const Sweep& sweep) const {
  const auto cast_local = [&](const Sweep& local) {
    return std::visit([&](const auto& shape) { return shape.cast(local); }, shape_);
  };
  return is_offset_ ? cast_in_frame(pose_, sweep, cast_local) : cast_local(sweep);
}

void Collider::touch_all(const Sweep& sweep, const HitVisitor& visit) const {
  const auto visit_placed = [&](ShapeHit hit, const Convex& piece) {
    hit.normal = pose_.rotation.apply(hit.normal);
    visit(hit, piece.placed_at(pose_));
  };
  std::visit([&](const auto& shape) { shape.touch_all(to_frame(pose_, sweep), visit_placed); },
             shape_);
}

Scratch<Passage> Collider::passages(const Sweep& ray, const Sweep& focus) const {
  const Sweep local = to_frame(pose_, ray);
  return std::visit(
      [&](const auto& shape) { return shape.passages(local, to_frame(pose_, focus)); }, shape_);
}

std::optional<Vec3> Collider::nearest_point(const Vec3& from, Fixed reach) const {
  const std::optional<Vec3> local = std::visit(
      [&](const auto& shape) { return shape.nearest_point(pose_.to_local(from), reach); }, shape_);
  return local ? std::optional(pose_.to_parent(*local)) : std::nullopt;
}

Convex Collider::hull() const {
  return std::visit([](const auto& shape) { return shape.hull(); }, shape_).placed_at(pose_);
}

Collider Collider::grown(Fixed margin) const {
  Collider larger = *this;
  std::visit([&](auto& shape) { shape.grow(margin); }, larger.shape_);
  return larger;
}

Collider Collider::placed_at(const Pose& pose) const {
  Collider moved = *this;
  moved.pose_ = pose;
  moved.is_offset_ = true;
  return moved;
}

Bounds Collider::bounds(const Pose& body) const {
  if (is_unbounded_) {
    return hull().placed_at(body).bounds();
  }
  const Bounds local = std::visit([](const auto& shape) { return shape.bounds(); }, shape_);
  return local.placed_at(pose_).placed_at(body);
}

Vec3 Collider::centre() const {
  return pose_.to_parent(
      std::visit([](const auto& shape) { return shape.bounds(); }, shape_).centre());
}

void Collider::for_each_piece(const Pose& body, const BoundsVisitor& visit) const {
  const auto visit_placed = [&](const Bounds& piece) {
    visit(is_unbounded_ ? bounds(body) : piece.placed_at(pose_).placed_at(body));
  };
  std::visit([&](const auto& shape) { shape.for_each_piece(std::cref(visit_placed)); }, shape_);
}

std::size_t Collider::piece_count() const {
  return std::visit([](const auto& shape) { return shape.piece_count(); }, shape_);
}

}  // namespace projsim
