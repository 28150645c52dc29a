// Checks keyframes, and turns those that have quaternions into angles.
#include <projsim/math/algebra.h>
#include <projsim/validation.h>

#include "io/scenario/build.h"
#include "io/scenario/quaternions.h"

namespace projsim {
namespace {

void check_step(const Keyframe& from, const Keyframe& to, const Source& key) {
  if (to.time <= from.time) {
    key.error_at("time", "each keyframe's time must be later than the previous keyframe's");
    return;
  }
  // One raw unit is added, since rounding the two times may have shortened the interval.
  const auto time = exact(to.time - from.time + Fixed{1});
  const auto one = exact(Fixed::whole(1));
  if (exact(length(to.position - from.position)) * one > exact(limits::kSpeed) * time) {
    key.error_at("position", "reaching this keyframe takes a speed above the limit of 100000");
  }
  if (exact(turn_between(from.rotation, to.rotation).degrees) * one * one >
      exact(limits::kTurnPerTick) * exact(key.context.scenario.tick_rate) * time) {
    key.error_at("rotation", "reaching this keyframe takes more than 3600 degrees in a tick");
  }
}

}  // namespace

void finish_keyframes(std::vector<Keyframe>& keys, const Source& owner, const char* field) {
  // In this time, half a turn of each angle is within the limit on turning.
  const Fixed shortest = quotient(kOne, times(owner.context.scenario.tick_rate, Fixed::whole(6)));
  std::vector<Keyframe> finished;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Source source = owner.at(field, i);
    const auto& written = source.as<v1::Motion::Keyframe>();
    Keyframe key = keys[i];
    const auto angles = written.has_quaternion() ? angles_of(written.quaternion()) : std::nullopt;
    key.rotation = angles ? to_euler(*angles) : key.rotation;
    if (angles && i > 0 && key.time > finished.back().time) {
      append_even_turn(finished, key, shortest);
    } else {
      finished.push_back(key);
    }
    if (i > 0) {
      check_step(finished[finished.size() - 2], finished.back(), source);
    }
  }
  keys = std::move(finished);
}

void check_repeating_motion(const Body& body, const Source& motion) {
  if (body.strafe && body.strafe->min_time > body.strafe->max_time) {
    motion.error_at("strafe", "min_time is above max_time", "their defaults are 0.25 and 1");
  }
  if (body.loops && !can_loop(body.keyframes, motion.context.scenario.tick_rate)) {
    motion.error_at("loop",
                    "a loop needs keyframes that end where they start, a tick or more later",
                    "add a last keyframe with the position and the rotation of the first");
  }
}

}  // namespace projsim
