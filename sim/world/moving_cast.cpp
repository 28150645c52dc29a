#include "sim/world/moving_cast.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {
namespace {

constexpr Fixed kLargestSubStep = Fixed::whole(1);  // Degrees.
constexpr Fixed kLargestStray{1 << 15};             // 0.0000076.

/// The sweep's centre at one instant, relative to the body.
struct PathSample {
  Seconds time;
  Unit fraction;  ///< How far along the whole sweep the sample is.
  Euler angles;   ///< The body's angles.
  Vec3 local;     ///< The centre in the body's frame, or in a posed hitbox's.
  Vec3 offset;    ///< The centre less the body's position, along the world's axes.
  // These two are zero unless the part is a posed hitbox.
  HitboxPose hitbox{};
  Vec3 hitbox_position{};
};

/// Returns a bound on how far the curve between two samples strays from its chord: an eighth of its
/// second derivative, which for a turn of θ radians is at most θ² |offset| + 2θ |travel|.
/// A posed hitbox's turn, offset and travel each add to its body's.
Fixed stray_between(const PathSample& a, const PathSample& b, Angle turn) {
  const Unit theta =
      fraction_of(exact(turn.degrees * kMostRadiansPerDegree), exact(Fixed::whole(1)));
  const auto length_bound = [](const Vec3& v) { return Fixed{to_int64(taxicab_length(point(v)))}; };
  const Fixed reach = std::max(length_bound(a.offset), length_bound(b.offset)) +
                      std::max(length_bound(a.hitbox_position), length_bound(b.hitbox_position));
  const Fixed travel =
      length_bound(b.offset - a.offset) + length_bound(b.hitbox_position - a.hitbox_position);
  return (reach * theta * kHalf + travel) * theta * kHalf * kHalf;
}

/// A sweep against one part of a moving body, followed in that body's frame.
struct MovingCast {
  const Collider& part;  ///< If it is posed, this is at the origin.
  const Skeleton* skeleton;
  std::size_t rank;
  const Track& track;
  const Sweep& sweep;
  const Interval& when;

  std::optional<ShapeHit> run() const {
    std::optional<ShapeHit> slide;
    PathSample from = sample_at(when.start, Unit{});
    Scratch<Fixed> corners;  // The times at which the motion changes.
    track.for_each_key(when, [&](const Keyframe& key) { corners.push_back(key.time); });
    if (skeleton != nullptr) {
      skeleton->add_times_within(when, corners);
      std::sort(corners.begin(), corners.end());
      corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    }
    for (std::size_t i = 0; i <= corners.size(); ++i) {
      const PathSample to =
          i < corners.size() ? sample_at(to_seconds(corners[i])) : sample_at(when.end, Unit::one());
      const auto touch = follow(from, to);
      if (touch && touch->kind != ShapeHit::Kind::kSliding) {
        return touch;
      }
      slide = i == 0 ? touch : slide;
      from = to;
    }
    return slide;
  }

  PathSample sample_at(const Seconds& time, Unit fraction) const {
    const Track::Place place = track.place_at(time);
    const Vec3 centre = sweep.at(fraction);
    PathSample sample{time, fraction, place.angles, track.pose_of(place).to_local(centre),
                      centre - place.position};
    if (skeleton != nullptr) {
      const Skeleton::Blend blend = skeleton->at(time);
      const Pose pose = blend.pose(rank);
      sample.local = pose.to_local(sample.local);
      sample.hitbox = blend.rounded(rank);
      sample.hitbox_position = pose.position;
    }
    return sample;
  }

  PathSample sample_at(const Seconds& time) const { return sample_at(time, when.share_at(time)); }

  /// Halves the curve until its chord is close enough, and skips the halves that are clear.
  std::optional<ShapeHit> follow(const PathSample& a, const PathSample& b) const {
    const Angle turn{turn_between(a.angles, b.angles).degrees +
                     turn_between(a.hitbox, b.hitbox).degrees};
    // A skeleton's time has the steps of a `Fixed`, so halving less than one would get nowhere.
    if (turn == Angle{} || (skeleton != nullptr && b.time - a.time <= to_seconds(Fixed{1}))) {
      return cast_chord(a, b);
    }
    constexpr Fixed kLargestBounded = Fixed::whole(45);  // Larger turns could overflow a Unit.
    if (turn.degrees <= kLargestBounded) {
      const Fixed stray = stray_between(a, b, turn);
      if (turn.degrees <= kLargestSubStep && stray <= kLargestStray) {
        const auto touch = cast_chord(a, b);
        return touch && touch->kind == ShapeHit::Kind::kSliding ? std::nullopt : touch;
      }
      if (!part.cast({a.local, b.local, sweep.radius + stray + kLargestStray})) {
        return std::nullopt;
      }
    }
    const PathSample middle = sample_at(Interval{a.time, b.time}.at(kHalf));
    const auto touch = follow(a, middle);
    return touch ? touch : follow(middle, b);
  }

  std::optional<ShapeHit> cast_chord(const PathSample& a, const PathSample& b) const {
    const Arrival arrival =
        a.fraction == Unit{} || !is_placed(sweep.arrival) ? sweep.arrival : Arrival::kFlown;
    auto touch = part.cast({a.local, b.local, sweep.radius, arrival});
    if (touch) {
      touch->time = a.fraction + (b.fraction - a.fraction) * touch->time;
      const Seconds time = when.at(touch->time);
      if (skeleton != nullptr) {
        touch->normal = skeleton->at(time).pose(rank).rotation.apply(touch->normal);
      }
      touch->normal = track.pose_at(time).rotation.apply(touch->normal);
    }
    return touch;
  }
};

}  // namespace

std::optional<ShapeHit> cast_body(const MovingPart& part, const Track& track, const Sweep& sweep,
                                  const Interval& when) {
  if (part.skeleton != nullptr) {
    const Collider at_origin = part.collider.placed_at({});
    return MovingCast{at_origin, part.skeleton, part.rank, track, sweep, when}.run();
  }
  if (track.moves()) {
    return MovingCast{part.collider, nullptr, 0, track, sweep, when}.run();
  }
  return cast_in_frame(track.first_pose(), sweep,
                       [&](const Sweep& local) { return part.collider.cast(local); });
}

// A track is replaced only on a tick, but a shot that rewinds may see the change in mid-step, so
// the sweep is split there.
std::optional<ShapeHit> cast_motion(const MovingPart& part, const BodyMotion& motion,
                                    const Sweep& in_world, const Interval& when) {
  const Sweep sweep{in_world.from - motion.offset_at(when.start),
                    in_world.to - motion.offset_at(when.end), in_world.radius, in_world.arrival};
  const Track& first = motion.track_at(when.start);
  const std::span<const TrackOverride> later = motion.overrides_after(when.start);
  const auto next = later.begin();
  if (later.empty() || next->start >= to_fixed(when.end)) {
    return cast_body(part, first, sweep, when);
  }
  const Seconds change = to_seconds(next->start);
  const Unit fraction = when.share_at(change);
  auto touch = cast_body(part, first, {sweep.from, sweep.at(fraction), sweep.radius, sweep.arrival},
                         {when.start, change});
  if (touch) {
    touch->time = touch->time * fraction;
    return touch;
  }
  touch = cast_body(part, next->track, {sweep.at(fraction), sweep.to, sweep.radius},
                    {change, when.end});
  if (touch) {
    touch->time = fraction + touch->time * (Unit::one() - fraction);
  }
  return touch;
}

}  // namespace projsim
