#include "sim/world/line_of_sight.h"

#include <algorithm>
#include <array>

namespace projsim {
namespace {

/// A line stops this short of its target, which may lie on a solid.
Vec3 short_of(const Vec3& from, const Vec3& to) { return to - at_most(to - from, Fixed{1 << 17}); }

std::optional<Contact> first_solid(const World& world, const Vec3& from, const Vec3& to,
                                   const QueryTime& query_time) {
  return world.cast({from, to, {}}, query_time, [&](BodyId id) {
    const Body& body = world.scenario()[id];
    return !body.actor && !body.volume;
  });
}

/// Looks for a clear line to one hitbox, over the faces of its bounding box that face the eye.
///
/// A convex piece of a solid casts a convex shadow. So a patch of a face is hidden if one piece
/// hides all four of its corners, and any other patch is halved until it is too small to matter.
class HitboxSearch {
 public:
  HitboxSearch(const World& world, const Vec3& eye, const QueryTime& query_time,
               const Collider& hitbox, const Pose& pose, Fixed finest)
      : world_(world),
        eye_(eye),
        query_time_(query_time),
        hitbox_(hitbox),
        pose_(pose),
        finest_(finest) {}

  bool run() {
    if (const std::optional<Vec3> nearest = nearest_to(eye_);
        nearest && has_line_of_sight(world_, eye_, *nearest, query_time_)) {
      return true;
    }
    const Convex hull = hitbox_.hull().placed_at(pose_);
    const auto* box = std::get_if<OrientedBox>(&hull.core);
    if (box == nullptr) {
      return false;
    }
    centre_ = box->centre;
    const auto half_edge = [&](Axis axis) {
      return box->axes[axis] * (box->half_size[axis] + hull.radius);
    };
    for (const Axis axis : kAxes) {
      const Fixed side = dot(eye_ - centre_, box->axes[axis]);
      if (!is_seen_ && abs(side) > box->half_size[axis] + hull.radius) {
        const Vec3 face = centre_ + (side > Fixed{} ? half_edge(axis) : -half_edge(axis));
        const Vec3 u = half_edge(next_axis(axis));
        const Vec3 v = half_edge(next_axis(next_axis(axis)));
        search({look_at(face - u - v), look_at(face + u - v), look_at(face - u + v),
                look_at(face + u + v)});
      }
    }
    return is_seen_;
  }

 private:
  struct Corner {
    Vec3 point;
    /// The part of a solid that hides it, and the piece of that. The part is null if none does.
    std::pair<const Part*, std::uint32_t> cover;
  };
  /// Two rows of two.
  using Patch = std::array<Corner, 4>;

  std::optional<Vec3> nearest_to(const Vec3& point) const {
    const auto local = hitbox_.nearest_point(pose_.to_local(point), limits::kCoordinate);
    return local ? std::optional(pose_.to_parent(*local)) : std::nullopt;
  }

  Corner look_at(const Vec3& point) {
    if (const auto cover = first_solid(world_, eye_, short_of(eye_, point), query_time_)) {
      return {point, {cover->part, cover->touch.primitive}};
    }
    // The line may pass beside a hitbox that does not fill its box. Then it tries the outline.
    const Direction line = normalize(point - eye_).value_or(Direction{});
    for (const Vec3& near : {point, eye_ + line * dot(centre_ - eye_, line)}) {
      const std::optional<Vec3> target = nearest_to(near);
      is_seen_ =
          is_seen_ || (target && !first_solid(world_, eye_, short_of(eye_, *target), query_time_));
    }
    return {point, {}};
  }

  void search(const Patch& patch) {
    const auto& [a, b, c, d] = patch;
    const bool is_hidden =
        a.cover.first != nullptr && a.cover == b.cover && a.cover == c.cover && a.cover == d.cover;
    const Fixed width = largest_part(b.point - a.point);
    const Fixed height = largest_part(c.point - a.point);
    if (is_seen_ || is_hidden || std::max(width, height) <= finest_) {
      return;
    }
    if (height > width) {
      search({a, c, b, d});
      return;
    }
    const Corner first = look_at((a.point + b.point) * kHalf);
    const Corner second = look_at((c.point + d.point) * kHalf);
    search({a, first, c, second});
    search({first, b, second, d});
  }

  const World& world_;
  const Vec3& eye_;
  const QueryTime& query_time_;
  const Collider& hitbox_;
  const Pose& pose_;
  Fixed finest_;
  Vec3 centre_;
  bool is_seen_ = false;
};

}  // namespace

/// A line down the joint of two solids is not clear. So a line is clear if it is when it is moved a
/// little to some side.
bool has_line_of_sight(const World& world, const Vec3& from, const Vec3& to,
                       const QueryTime& query_time) {
  constexpr Fixed kAside{1 << 12};
  const std::optional<Direction> line = normalize(to - from);
  if (!line) {
    return true;
  }
  const Frame frame = Frame::looking(*line, world.scenario().up);
  const Vec3 end = short_of(from, to);
  constexpr std::array<Vec3, 5> kSides{
      {{}, {.y = kAside}, {.y = -kAside}, {.x = kAside}, {.x = -kAside}}};
  return std::any_of(kSides.begin(), kSides.end(), [&](const Vec3& side) {
    const Vec3 start = from + frame.apply(side);
    if (first_solid(world, start, end + frame.apply(side), query_time)) {
      return false;
    }
    // A point on a floor of triangles must not look along the underside of that.
    const Vec3 above = from + world.scenario().up * kSlack;
    const auto floor = side != Vec3{} ? first_solid(world, above, start, query_time) : std::nullopt;
    return !floor || floor->touch.kind != ShapeHit::Kind::kSurface;
  });
}

bool can_see(const World& world, const Vec3& eye, BodyId actor, const QueryTime& query_time) {
  const Body& body = world.scenario()[actor];
  const Seconds time = query_time.of(body).end;
  const Pose pose = world.pose_of(actor, time);
  if (body.parts.empty()) {
    return has_line_of_sight(world, eye, pose.position, query_time);
  }
  const Bounds bounds = world.bounds_at(actor, time);
  const Fixed finest = Fixed{largest_part(bounds.high - bounds.low).raw / 64} + kSlack;
  bool is_seen = false;
  world.for_each_part(actor, [&](const Collider& hitbox) {
    is_seen = is_seen || HitboxSearch(world, eye, query_time, hitbox, pose, finest).run();
  });
  return is_seen;
}

}  // namespace projsim
