#include "sim/world/cast_body.h"

namespace projsim {
namespace {

constexpr Fixed kLargestSubStep = Fixed::whole(1);  // Degrees.
constexpr Fixed kLargestStray{1 << 15};             // 0.0000076.

/// The sweep at one instant, as the body sees it.
struct Knot {
  Seconds time;
  Unit share;    ///< Of the whole sweep.
  Euler angles;  ///< The body's.
  Vec3 local;    ///< In the body's frame.
  Vec3 offset;   ///< From the body, along the world's axes.
};

/// A bound on how far the curve between two knots strays from its chord: an eighth of its second
/// derivative, which for a turn of θ radians is at most θ² |offset| + 2θ |travel|.
Fixed stray_between(const Knot& a, const Knot& b, Angle turn) {
  const Unit theta = share_of(exact(turn.degrees * kMostRadiansPerDegree), exact(Fixed::whole(1)));
  const auto length_bound = [](const Vec3& v) { return Fixed{to_int64(taxicab_length(point(v)))}; };
  const Fixed reach = std::max(length_bound(a.offset), length_bound(b.offset));
  return (reach * theta * kHalf + length_bound(b.offset - a.offset)) * theta * kHalf * kHalf;
}

class MovingCast {
 public:
  MovingCast(const Collider& part, const Track& track, const Sweep& sweep, const Interval& when)
      : part_(part), track_(track), sweep_(sweep), when_(when) {}

  std::optional<ShapeHit> run() const {
    std::optional<ShapeHit> slide;
    Knot from = knot_at(when_.start, Unit{});
    const std::span<const Keyframe> keys = track_.keys_within(when_);
    for (std::size_t i = 0; i <= keys.size(); ++i) {
      const Knot to =
          i < keys.size() ? knot_at(to_seconds(keys[i].time)) : knot_at(when_.end, Unit::one());
      const auto touch = follow(from, to);
      if (touch && touch->kind != ShapeHit::Kind::kSliding) {
        return touch;
      }
      slide = i == 0 ? touch : slide;
      from = to;
    }
    return slide;
  }

 private:
  Knot knot_at(const Seconds& time, Unit share) const {
    const Track::Place place = track_.place_at(time);
    const Vec3 centre = sweep_.at(share);
    return {time, share, place.angles, track_.pose_of(place).to_local(centre),
            centre - place.position};
  }

  Knot knot_at(const Seconds& time) const { return knot_at(time, when_.share_at(time)); }

  /// Halves the stretch until its chord will do, passing over halves that are clear.
  std::optional<ShapeHit> follow(const Knot& a, const Knot& b) const {
    const Angle turn = turn_between(a.angles, b.angles);
    if (turn == Angle{}) {
      return cast_chord(a, b);
    }
    constexpr Fixed kLargestBounded = Fixed::whole(45);  // Past this, θ nears the end of a Unit.
    if (turn.degrees <= kLargestBounded) {
      const Fixed stray = stray_between(a, b, turn);
      if (turn.degrees <= kLargestSubStep && stray <= kLargestStray) {
        const auto touch = cast_chord(a, b);
        return touch && touch->kind == ShapeHit::Kind::kSliding ? std::nullopt : touch;
      }
      if (!part_.cast({a.local, b.local, sweep_.radius + stray + kLargestStray})) {
        return std::nullopt;
      }
    }
    const Knot middle = knot_at(Interval{a.time, b.time}.at(kHalf));
    const auto touch = follow(a, middle);
    return touch ? touch : follow(middle, b);
  }

  std::optional<ShapeHit> cast_chord(const Knot& a, const Knot& b) const {
    const Arrival arrival =
        a.share == Unit{} || !is_placed(sweep_.arrival) ? sweep_.arrival : Arrival::kFlown;
    auto touch = part_.cast({a.local, b.local, sweep_.radius, arrival});
    if (touch) {
      touch->time = a.share + (b.share - a.share) * touch->time;
      touch->normal = track_.pose_at(when_.at(touch->time)).rotation.apply(touch->normal);
    }
    return touch;
  }

  const Collider& part_;
  const Track& track_;
  const Sweep& sweep_;
  const Interval& when_;
};

}  // namespace

std::optional<ShapeHit> cast_body(const Collider& part, const Track& track, const Sweep& sweep,
                                  const Interval& when) {
  if (track.moves()) {
    return MovingCast(part, track, sweep, when).run();
  }
  return cast_in_frame(track.first_pose(), sweep,
                       [&](const Sweep& local) { return part.cast(local); });
}

}  // namespace projsim
