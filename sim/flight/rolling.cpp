#include "sim/flight/rolling.h"

#include <projsim/math/algebra.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace projsim {
namespace {

/// Probes keep this far (0.00002) above the ground, which is more than a sweep's rounding.
constexpr Fixed kHover{1 << 16};
/// The up part of the normal of anything steeper than 89 degrees, which is a wall.
constexpr Unit kWall{Unit::one().raw / 57};

bool exceeds(Unit cosine, Angle limit) {
  constexpr Unit kRounding{Unit::one().raw >> 28};
  return limit != Angle{} && cosine + kRounding < sin_cos(limit).cos;
}

bool precedes(const Contact& one, const std::optional<Contact>& other, const Scenario& scenario) {
  const auto rank = [&](const Contact& wall) {
    const Direction& normal = wall.touch.normal;
    return std::tuple(wall.touch.time, std::string_view(scenario[wall.body].name), normal.y,
                      normal.z);
  };
  return !other || rank(one) < rank(*other);
}

}  // namespace

bool is_ground(const Rolling& rolling, const Body& body) {
  const std::vector<LayerId>& layers = rolling.ground_layers;
  if (body.volume || layers.empty()) {
    return !body.volume && !body.actor;
  }
  return std::find(layers.begin(), layers.end(), body.layer) != layers.end();
}

Ground::Ground(const Rolling& rolling, Fixed radius, const World& world,
               const QueryTime& query_time)
    : rolling_(rolling),
      radius_(radius),
      world_(world),
      query_time_(query_time),
      up_(world.scenario().up) {}

std::optional<Footing> Ground::under(const Vec3& centre) const {
  const auto found = below(centre + up_ * kHover);
  const auto footing =
      found ? found
            : overhead(centre + up_ * kHover, centre + up_ * std::max(height() + height(), kOne));
  return footing && has_headroom(centre, *footing) ? footing : std::nullopt;
}

std::optional<Footing> Ground::overhead(const Vec3& point, const Vec3& highest) const {
  const std::optional<Footing> footing = below(highest);
  if (!footing || !cast(point, point)) {
    return footing;
  }
  // It comes out on top of what it is in, but through no ceiling.
  const auto is_apart = [&](BodyId body) {
    return is_ground(rolling_, world_.scenario()[body]) &&
           !world_.cast({point, point, {}}, query_time_, [&](BodyId one) { return one == body; });
  };
  const Sweep rise{point, footing->point + up_ * kHover, {}};
  return world_.cast(rise, query_time_, is_apart) ? std::nullopt : footing;
}

bool Ground::has_headroom(const Vec3& centre, const Footing& footing) const {
  const Fixed rise = dot(footing.point - centre, up_) + height();
  if (rise <= kHover + kHover) {
    return true;
  }
  const Vec3 lowest = footing.point + up_ * std::max(height() - rise, kHover);
  const Vec3 highest = footing.point + up_ * height();
  return height() <= kHover || !cast(lowest, highest);
}

Direction Ground::along(const Footing& footing, const Direction& heading) const {
  return normalize(heading * dot(up_, footing.normal) - up_ * dot(heading, footing.normal))
      .value_or(heading);
}

Pace Ground::walk(const Footing& from, const Direction& heading, Fixed distance) const {
  if (is_too_steep(from.normal, heading)) {
    return {from, {}, Pace::Stop::kSlope};
  }
  const Vec3 start = from.point + up_ * kHover;
  const Direction direction = along(from, heading);
  const Sweep path{start, start + direction * distance, {}};
  const std::optional<Contact> rise = cast(path.from, path.to);

  std::optional<Contact> wall = first_wall(path, heading);
  if (const auto other =
          radius_ != Fixed{} ? first_obstacle(from, path.travel(), query_time_) : std::nullopt;
      other && (!wall || distance * (wall->touch.time - other->touch.time) > kHover + kHover)) {
    wall = other;
  }
  if (wall && (!rise || wall->touch.time <= rise->touch.time)) {
    const Fixed room = distance * wall->touch.time;
    const bool is_slope = rolling_.max_up_slope != Angle{};
    return {{from.point + direction * room, from.normal, from.body},
            room,
            is_slope ? Pace::Stop::kSlope : Pace::Stop::kWall,
            wall};
  }
  Pace pace = rise ? meet_rise(from, path, *rise, heading) : come_down(from, path.to, heading);
  pace.length = std::min(length(pace.to.point - from.point), distance);
  pace.length = rise || pace.stop != Pace::Stop::kNone ? pace.length : distance;
  return pace;
}

std::optional<Contact> Ground::cast(const Vec3& from, const Vec3& to) const {
  return world_.cast({from, to, {}}, query_time_,
                     [&](BodyId body) { return is_ground(rolling_, world_.scenario()[body]); });
}

std::optional<Contact> Ground::first_obstacle(const Footing& from, const Vec3& move,
                                              const QueryTime& query_time) const {
  const Vec3 centre = from.point + up_ * height();
  const Direction direction = normalize(move).value_or(Direction{});
  std::optional<Contact> first;
  for (const ConvexContact& one : world_.touch_all(
           {centre, centre + move, radius_}, query_time,
           [&](BodyId body) { return is_ground(rolling_, world_.scenario()[body]); })) {
    const Contact& contact = one.contact;
    if (precedes(contact, first, world_.scenario()) &&
        is_obstacle(contact.touch, from.point + move * contact.touch.time, direction)) {
      first = contact;
    }
  }
  return first;
}

bool Ground::is_obstacle(const ShapeHit& touch, const Vec3& foot,
                         const Direction& direction) const {
  // A ball rolls over whatever touches only its lowest quarter.
  const Unit lowness = dot(touch.normal, up_);
  if (touch.kind != ShapeHit::Kind::kSurface || lowness >= kHalf) {
    return false;
  }
  // The centre is straight above the ground, so the sphere cuts into a slope, and meets the edges
  // of the slope's own triangles or boxes. The slope then runs on from the edge into the sphere.
  const Vec3 just_inside = foot + up_ * height() - touch.normal * (radius_ - kHover);
  if (const auto slope = cast(just_inside, just_inside - up_ * Fixed{64 * kHover.raw});
      slope && slope->touch.kind == ShapeHit::Kind::kSurface &&
      dot(slope->touch.normal, touch.normal) < Unit{Unit::one().raw / 100 * 99}) {
    return false;
  }
  if (lowness < kWall) {
    return true;
  }
  // Below the centre it is a step or a slope if the walk will come to it.
  const Fixed closing = std::max(-dot(direction * kOne, touch.normal), Fixed{1});
  const Fixed reach = std::min(quotient(height() + height(), closing), limits::kCoordinate);
  return !cast(foot + up_ * kHover, foot + up_ * kHover + direction * reach);
}

/// By rays from its front, sides and top, and from its centre, which leads on a steep climb if its
/// top is in a ceiling already. These find a wall that its sphere overlaps from the start.
std::optional<Contact> Ground::first_wall(const Sweep& path, const Direction& heading) const {
  constexpr Fixed kSlant{3'037'000'500};  // The sine of 45 degrees.
  constexpr std::array<Vec3, 8> kRim{{{.z = kOne},
                                      {.x = kSlant, .z = kSlant},
                                      {.x = -kSlant, .z = kSlant},
                                      {.y = kSlant, .z = kSlant},
                                      {.x = kOne},
                                      {.x = -kOne},
                                      {.y = kOne},
                                      {}}};
  const Frame frame{heading, up_};
  std::optional<Contact> first;
  for (std::size_t i = 0; i < (radius_ == Fixed{} ? 1 : kRim.size()); ++i) {
    const Vec3 shift = up_ * height() +
                       frame.apply(each(kRim[i], [&](Fixed part) { return times(part, radius_); }));
    // From the centre first, since that point of its rim may be past a wall already.
    std::optional<Contact> wall =
        i == 0 ? cast(path.from + up_ * height(), path.from + shift) : std::nullopt;
    if (wall) {
      wall->touch.time = {};
    }
    const auto is_wall = [&] {
      return wall && wall->touch.kind == ShapeHit::Kind::kSurface &&
             dot(wall->touch.normal, up_) < kWall;
    };
    wall = is_wall() ? wall : cast(path.from + shift, path.to + shift);
    if (is_wall() && precedes(*wall, first, world_.scenario())) {
      first = wall;
    }
  }
  return first;
}

std::optional<Footing> Ground::below(const Vec3& point) const {
  // Nearly always it is just there, and a short ray is far cheaper.
  for (const Fixed depth : {Fixed::whole(2) + height(), limits::kCoordinate}) {
    const Sweep probe{point, point - up_ * depth, {}};
    if (const auto contact = cast(probe.from, probe.to)) {
      if (contact->touch.kind == ShapeHit::Kind::kInside) {
        return std::nullopt;
      }
      return Footing{probe.at(contact->touch.time), contact->touch.normal, contact->body};
    }
  }
  return std::nullopt;
}

bool Ground::is_too_steep(const Direction& normal, const Direction& heading) const {
  const Direction direction = along({{}, normal}, heading);
  return exceeds(dot(direction, heading),
                 dot(direction, up_) > Unit{} ? rolling_.max_up_slope : rolling_.max_down_slope);
}

Pace Ground::meet_rise(const Footing& from, const Sweep& path, const Contact& rise,
                       const Direction& heading) const {
  const Vec3 point = path.at(rise.touch.time);
  if (dot(rise.touch.normal, up_) >= kWall) {
    return {{point, rise.touch.normal, rise.body}};
  }
  // It rides over a step that is lower than its centre.
  const Vec3 over_it = point + up_ * height() + heading * kHover;
  if (const auto top = below(over_it); top && dot(top->point - point, up_) > -kHover &&
                                       has_headroom(from.point + up_ * height(), *top)) {
    return {*top};
  }
  const bool is_slope = rolling_.max_up_slope != Angle{};
  return {{point - up_ * kHover, from.normal, from.body},
          {},
          is_slope ? Pace::Stop::kSlope : Pace::Stop::kWall,
          rise};
}

Pace Ground::come_down(const Footing& from, const Vec3& to, const Direction& heading) const {
  const auto may_reach = [&](const std::optional<Footing>& next) {
    if (!next) {
      return false;
    }
    // A drop of less than its height is a step down, and no ledge.
    const Vec3 move = next->point - from.point;
    const bool drops = dot(to - next->point, up_) > height() + kHover + kHover;
    return !(drops &&
             exceeds(dot(normalize(move).value_or(heading), heading), rolling_.max_down_slope)) &&
           !(dot(next->normal, heading) > Unit{} && is_too_steep(next->normal, heading));
  };
  const std::optional<Footing> next = below(to);
  if (may_reach(next)) {
    return {*next};
  }
  // It stops at the brink.
  constexpr int kHalvings = 20;
  Footing last = from;
  Vec3 near = from.point + up_ * kHover;
  Vec3 far = to;
  for (int i = 0; i < kHalvings; ++i) {
    const Vec3 middle = lerp(near, far, kHalf);
    const std::optional<Footing> there = below(middle);
    last = may_reach(there) ? *there : last;
    (may_reach(there) ? near : far) = middle;
  }
  const bool is_slope = rolling_.max_down_slope != Angle{};
  return {last, {}, is_slope ? Pace::Stop::kSlope : Pace::Stop::kNoGround};
}

}  // namespace projsim
