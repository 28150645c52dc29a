// A roller's way through one step.
#include "sim/flight/stepper.h"

namespace projsim {

void ProjectileStepper::roll(const Rolling& rolling) {
  const Ground ground(rolling, type_.radius, context_.world, query_time_at(step_.end));
  const Vec3 lift = scenario_.up * ground.height();
  const Fixed speed = length(flight_.velocity - extended_.ground_velocity);
  const Direction heading = normalize(extended_.heading).value_or(Direction{});

  // It walks on the ground as the step leaves that, from where the ground has taken it.
  const Vec3 carry = ground_carry(rolling);
  const Vec3 level_carry = flattened(carry, scenario_.up);
  const Vec3 drift = largest_part(level_carry) > kWaver ? level_carry : Vec3{};
  if (meets_moving_obstacle(ground, carry)) {
    return;
  }
  extended_.ground_velocity = velocity_for(drift);
  footing_ = ground.under(flight_.position + drift);
  if (!footing_) {
    finish(EndReason::kNoGround);
    return;
  }
  const auto velocity_here = [&] {
    return ground.along(*footing_, heading) * speed + extended_.ground_velocity;
  };

  // Paces no longer than its height follow a curve closely; there are at most 16 of them, unless
  // the ground turns up.
  const Fixed whole = over(speed, context_.clock.step());
  const Fixed longest =
      std::max({ground.height(), Fixed{whole.raw / 16 + 1}, Fixed{kOne.raw / 16}});
  for (Fixed done; done < whole || (drift != Vec3{} && now_ < step_.end); ++contacts_) {
    const Pace pace = ground.walk(*footing_, heading, std::min(whole - done, longest));
    const Vec3 velocity = velocity_here();
    done = done + pace.length;
    const Unit share = share_within(done, whole);
    const Vec3 to = pace.to.point + lift - drift * (Unit::one() - share);
    if (!follow(Segment{{flight_.position, velocity}, {to, velocity}, {now_, step_.at(share)}})) {
      break;
    }
    footing_ = pace.to;
    if (pace.stop == Pace::Stop::kWall) {
      note(record_of(*pace.wall, ContactRecord::Kind::kGround));
    }
    if (pace.stop != Pace::Stop::kNone) {
      constexpr std::array kReasons{EndReason::kImpact, EndReason::kSlope, EndReason::kNoGround,
                                    EndReason::kImpact};
      stop_roll(pace.wall, kReasons[static_cast<std::size_t>(pace.stop)]);
      return;
    }
  }
  ground_normal_ = footing_->normal;
  if (!has_ended_ && extended_.phase == ExtendedState::Phase::kFree && !was_turned_) {
    flight_.velocity = velocity_here();
  }
}

/// The walk sees the ground standing still. So where the roller is carried, or a wall moves, its
/// straight way through the step is swept first. True if that ends the roll.
bool ProjectileStepper::meets_moving_obstacle(const Ground& ground, const Vec3& carry) {
  const World& world = context_.world;
  if (!world.has_movers() || (type_.frozen_poses && carry == Vec3{})) {
    return false;
  }
  QueryTime moving = query_time_at(step_.end);
  moving.when = step_;
  const Vec3& from = flight_.position;
  const Vec3 move =
      carry + over(flight_.velocity - extended_.ground_velocity, context_.clock.step());
  const auto wall =
      ground.first_obstacle({from - scenario_.up * ground.height(), {}}, move, moving);
  const auto shift_of = [&](BodyId body) {
    return world.carried(body, from, moving.of(scenario_[body])) - from;
  };
  if (!wall || largest_part(shift_of(wall->body) - carry) <= kWaver) {
    return false;
  }
  const Segment straight{{from, flight_.velocity}, {from + move, flight_.velocity}, step_};
  if (follow(straight.until(wall->touch.time))) {
    const bool is_slope = free_roll()->max_up_slope != Angle{};
    if (!is_slope) {
      note(record_of(*wall, ContactRecord::Kind::kGround));
    }
    stop_roll(wall, is_slope ? EndReason::kSlope : EndReason::kImpact);
  }
  return true;
}

/// How far the ground under a roller carries it in this step.
Vec3 ProjectileStepper::ground_carry(const Rolling& rolling) const {
  const World& world = context_.world;
  QueryTime seen = query_time_at(step_.start);
  const std::optional<Footing> footing =
      world.has_movers() ? Ground(rolling, type_.radius, world, seen).under(flight_.position)
                         : std::nullopt;
  if (!footing) {
    return {};
  }
  seen.when = step_;
  const Vec3 carried =
      world.carried(footing->body, footing->point, seen.of(scenario_[footing->body]));
  const Vec3 carry = carried - footing->point;
  return largest_part(carry) > kWaver && in_range(flight_.position + carry) ? carry : Vec3{};
}

void ProjectileStepper::stop_roll(const std::optional<Contact>& wall, EndReason reason) {
  if (wall && type_.radius == Fixed{} && !type_.spawns.empty()) {
    // A point stops on the wall itself, where a child could not tell which side it was on.
    const ContactRecord record = record_of(*wall, ContactRecord::Kind::kGround);
    extended_.way_out = burst(&record).clear - flight_.position;
  }
  finish(reason);
}

}  // namespace projsim
