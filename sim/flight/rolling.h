// A walk along the ground. What walks is the point under the projectile's centre.
#pragma once

#include <optional>

#include "sim/world/world.h"

namespace projsim {

struct Footing {
  Vec3 point;
  Direction normal;
  BodyId body{};
};

/// One straight piece of the walk.
struct Pace {
  enum class Stop : std::uint8_t { kNone, kSlope, kNoGround, kWall };

  Footing to;
  Fixed length{};  ///< Along the surface.
  Stop stop = Stop::kNone;
  std::optional<Contact> wall{};
};

bool is_ground(const Rolling& rolling, const Body& body);

class Ground {
 public:
  /// The ground stands as it does in `query_time`, which is an instant. The rest must outlast this.
  Ground(const Rolling& rolling, Fixed radius, const World& world, const QueryTime& query_time);

  /// Of the centre, above the ground.
  Fixed height() const { return radius_ + rolling_.height_offset; }

  /// The ground under `centre`, however far down. A centre that is a little under it finds it too.
  /// There is none if it could not rise to its height there.
  std::optional<Footing> under(const Vec3& centre) const;

  /// Up or down the slope, and as seen from above along `heading`, which is level.
  Direction along(const Footing& footing, const Direction& heading) const;

  /// Up to `distance`. It ends sooner where the ground turns up.
  Pace walk(const Footing& from, const Direction& heading, Fixed distance) const;

  /// The first thing that the whole sphere meets in `move`, and that it cannot roll up or over.
  std::optional<Contact> first_obstacle(const Footing& from, const Vec3& move,
                                        const QueryTime& query_time) const;

 private:
  bool is_obstacle(const ShapeHit& touch, const Vec3& foot, const Direction& direction) const;
  std::optional<Contact> cast(const Vec3& from, const Vec3& to) const;
  std::optional<Contact> first_wall(const Sweep& path, const Direction& heading) const;
  std::optional<Footing> below(const Vec3& point) const;
  std::optional<Footing> overhead(const Vec3& point, const Vec3& highest) const;
  /// Whether it can rise from the level of `centre` to its height above `footing`.
  bool has_headroom(const Vec3& centre, const Footing& footing) const;
  bool is_too_steep(const Direction& normal, const Direction& heading) const;
  Pace meet_rise(const Footing& from, const Sweep& path, const Contact& rise,
                 const Direction& heading) const;
  Pace come_down(const Footing& from, const Vec3& to, const Direction& heading) const;

  const Rolling& rolling_;
  Fixed radius_;
  const World& world_;
  QueryTime query_time_;
  Direction up_;
};

}  // namespace projsim
