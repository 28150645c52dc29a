// Chooses a projectile's first segment in a step, looks ahead of its last, and says which way it
// points.
#include "sim/flight/movements.h"

#include "sim/flight/stepper.h"

namespace projsim {

/// Applies any steering, and then plans the step's first segment.
NextSegment ProjectileStepper::first_segment() {
  if (std::holds_alternative<Flying>(type_.movement) || state_.is_loose()) {
    is_crossing_solid_ = state_.crossing > Fixed{} && !planner().is_undisturbed();
    return known_contact_ != nullptr && !state_.is_loose()
               ? Segment{here(), known_contact_->planned, step_}
               : planner().whole_step(step_);
  }
  if (state_.is_free() && state_.crossing == Fixed{}) {
    // A movement that chooses its own velocity has an overload of `steer`.
    const auto steer_by = [this](const auto& movement) {
      if constexpr (requires { this->steer(movement); }) {
        this->steer(movement);
      }
    };
    std::visit(steer_by, type_.movement);
  }
  return plan(here(), step_.start);
}

Segment ProjectileStepper::plan(const Kinematics& from, const Seconds& start,
                                FlightPlanner::Stages stages) {
  is_crossing_solid_ = state_.crossing > Fixed{} && !is_hitscan();
  return planner().plan(from, start, step_, stages);
}

/// Casts `flying.look_ahead` past the end of the step, and resolves any contact there at once.
void ProjectileStepper::look_ahead(const Flying& flying) {
  const Kinematics start = here();
  const Fixed left = type_.max_distance.value_or(limits::kPathLength) - flight_.travelled;
  const Vec3 reach = direction_or_zero(start.velocity) * std::clamp(left, {}, flying.look_ahead);
  const Segment ahead{start, {start.position + reach, start.velocity}, {step_.end, step_.end}};
  arrival_ = onward_arrival();  // This cast starts where the flight ended, not at the launch.
  const std::optional<Contact> contact =
      cast(ahead, type_.radius, [&](BodyId body) { return collides_with(body); });
  if (!contact || state_.crossing > Fixed{}) {
    return;
  }
  // The projectile stays at the contact only if that stops or turns it.
  move_to(ahead, contact->touch.time);
  const Vec3 reached = flight_.position;
  travelled_before_ = flight_.travelled;
  crossing_before_ = state_.crossing;
  const NextSegment next = resolve_contact(ahead, *contact);
  if (next && !was_turned_ && flight_.position == reached) {
    // A penetration measured `crossing` from the contact, so the way back is added to it.
    flight_.position = start.position;
    state_.crossing =
        state_.crossing == Fixed{} ? Fixed{} : state_.crossing + length(reached - start.position);
  } else if (next) {
    flight_.position = next->from.position;
  }
}

Frame attitude_at(const Attitude& attitude, const Frame& base, const Direction& axis,
                  const Seconds& age) {
  const auto degrees = shift_down<kSecondsFractionBits>(exact(attitude.spin.degrees) * age);
  const auto full_turn = exact(Fixed::whole(360));
  const SinCos spin = sin_cos({{to_int64(degrees - divide(degrees, full_turn) * full_turn)}});
  const Rotation offset(attitude.offset);
  const auto place = [&](const Direction& own) {
    return base.apply(rotate_about(offset.apply(own), axis, spin));
  };
  return {place({.z = Unit::one()}), place({.y = Unit::one()})};
}

void ProjectileStepper::update_attitude(const Seconds& time) {
  if (!type_.attitude) {
    return;
  }
  const Attitude& attitude = *type_.attitude;
  Frame base{direction_or_zero(state_.base_forward), direction_or_zero(state_.base_up)};
  if (const auto travel = normalize(flight_.velocity);
      travel && attitude.base != Attitude::Base::kLaunch) {
    const bool aligns = attitude.base == Attitude::Base::kGround && ground_normal_;
    const Direction up = aligns ? *ground_normal_ : scenario_.up;
    base = Frame::looking(*travel, normalize(cross(*travel, up)) ? up : base.up);
    state_.base_forward = base.forward * kOne;
    state_.base_up = base.up * kOne;
  }
  const Seconds born = context_.clock.seconds(flight_.fired);
  const Frame frame =
      attitude_at(attitude, base, attitude.spin_axis.value_or(direction_or_zero(state_.spin_axis)),
                  time > born ? narrow<Seconds::kBits>(time - born) : Seconds());
  state_.forward = frame.forward * kOne;
  state_.up = frame.up * kOne;
}

}  // namespace projsim
