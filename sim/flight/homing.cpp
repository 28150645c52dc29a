#include "sim/flight/homing.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {
namespace {

constexpr Fixed kHalfTurn = Fixed::whole(180);

/// Whether no turn at this rate can reach `target`, which is to the side `toward`.
bool is_inside_turn(const Homing& homing, Fixed speed, const Vec3& target, const Direction& toward,
                    Unit ahead) {
  constexpr Fixed kDegreesPerRadian{246'083'499'208};
  const Fixed radius = std::min(quotient(times(speed, kDegreesPerRadian), homing.turn_rate.degrees),
                                limits::kCoordinate);
  // While the target is behind, it leaves a margin for the rest of the turn.
  return length(target - toward * radius) <
         radius + (ahead <= Unit{} ? Fixed{radius.raw / 4} : Fixed{});
}

}  // namespace

// The least positive root of |position + velocity × t| = speed × t, in the form that holds when
// the two speeds are equal.
std::optional<Fixed> time_to_intercept(const Kinematics& target, Fixed speed) {
  const auto distance_squared = length_squared(exact(target.position));
  const auto receding = dot(exact(target.position), exact(target.velocity));
  const auto discriminant =
      square(receding) +
      (square(exact(speed)) - length_squared(exact(target.velocity))) * distance_squared;
  if (discriminant.negative()) {
    return std::nullopt;
  }
  const auto closing = square_root(discriminant) - receding;
  if (!closing.positive()) {
    return std::nullopt;
  }
  return held(divide(shift_up<Fixed::kFractionBits>(distance_squared), closing));
}

std::optional<Direction> steer(const Homing& homing, const Direction& travel, Fixed speed,
                               const Kinematics& target, const Direction& up, const Seconds& step) {
  const Direction to_target = normalize(target.position).value_or(travel);
  if (const Fixed lost = homing.lose_angle.degrees;
      lost != Fixed{} && lost < kHalfTurn && dot(travel, to_target) < sin_cos({lost}).cos) {
    return std::nullopt;
  }
  Vec3 aim = target.position;
  if (const auto seconds = homing.leads ? time_to_intercept(target, speed) : std::nullopt) {
    constexpr Fixed kLongestLead = Fixed::whole(1000);
    aim = aim + over(target.velocity, to_seconds(std::min(*seconds, kLongestLead)));
  }
  const Direction wanted = normalize(aim).value_or(travel);
  const SinCos turn = sin_cos({std::min(over(homing.turn_rate.degrees, step), kHalfTurn)});
  const Unit ahead = dot(travel, wanted);
  if (ahead >= turn.cos) {
    return wanted;
  }
  const Direction toward =
      normalize(wanted - travel * ahead).value_or(cross(square_to(travel, up), travel));
  // It would circle for ever, so it first flies clear.
  if (homing.leads && is_inside_turn(homing, speed, aim, toward, ahead)) {
    return travel;
  }
  return travel * turn.cos + toward * turn.sin;
}

}  // namespace projsim
