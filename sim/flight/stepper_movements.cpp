// Where each movement takes a projectile, if nothing is in the way.
#include "sim/flight/attitude.h"
#include "sim/flight/stepper.h"
#include "sim/flight/traits.h"

namespace projsim {

ProjectileStepper::Next ProjectileStepper::first_segment() {
  const Kinematics from{flight_.position, flight_.velocity};
  if (const auto* flying = std::get_if<Flying>(&type_.movement);
      flying != nullptr && is_plain(*flying) && !extended_.off_parabola &&
      extended_.media.empty()) {
    return Segment{from, advanced(*flying, flight_, context_.now, context_.clock), step_};
  }
  if (const impacts::Bounce* rule = bounce_rule();
      rule != nullptr && extended_.phase == ExtendedState::Phase::kLoose) {
    flight_.velocity =
        flight_.velocity * share_within(kOne - over(rule->drag, context_.clock.step()), kOne);
  }
  if (const auto* flying = std::get_if<Flying>(&type_.movement);
      flying != nullptr && extended_.phase == ExtendedState::Phase::kLoose) {
    flight_.velocity = flight_.velocity * keep_per_tick(*flying);
  }
  if (extended_.phase == ExtendedState::Phase::kFree && extended_.crossing == Fixed{}) {
    steer();
  }
  return plan({flight_.position, flight_.velocity}, step_.start);
}

Segment ProjectileStepper::plan(const Kinematics& from, const Seconds& start) {
  const Interval when{start, step_.end};
  if (const auto* hitscan = std::get_if<Hitscan>(&type_.movement)) {
    const Fixed left = std::max(hitscan->range - flight_.travelled, Fixed{});
    return {from,
            {from.position + normalize(from.velocity).value_or(Direction{}) * left, from.velocity},
            when};
  }
  const Seconds seconds = narrow<Seconds::kBits>(when.end - when.start);
  const auto* flying = std::get_if<Flying>(&type_.movement);
  is_coasting_ = extended_.crossing > Fixed{};
  if (is_coasting_ || (flying == nullptr && extended_.phase == ExtendedState::Phase::kFree)) {
    return {from, {from.position + over(from.velocity, seconds), from.velocity}, when};
  }

  // Some step orders gain energy at each hop, so whatever has bounced takes true motion.
  Flying falling;
  const bool is_loose = extended_.phase == ExtendedState::Phase::kLoose;
  if (flying != nullptr && is_loose) {
    falling = *flying;
    falling.step_order.clear();
  } else if (const auto* zigzag = std::get_if<Zigzag>(&type_.movement)) {
    falling.gravity = zigzag->gravity;
  }
  const Flying& rules = flying != nullptr && !is_loose ? *flying : falling;
  Conditions conditions = conditions_for(rules, scenario_.air,
                                         context_.now - flight_.fired - Tick{1}, flight_.travelled);
  conditions.heading = normalize(extended_.heading).value_or(conditions.heading);
  conditions.medium = medium().value_or(conditions.medium);
  conditions.keep_per_tick = keep_per_tick(rules);
  if (is_loose) {
    const impacts::Bounce* rule = bounce_rule();
    conditions.gravity =
        rule != nullptr ? rule->gravity.value_or(conditions.gravity) : conditions.gravity;
    conditions.weightless = {};
  }
  const Unit share = Unit::one() - step_.share_at(start);
  Segment segment{from, fly(rules, conditions, from, seconds, share), when};

  // Water can take most of its speed in a step, and a contact is interpolated. So it goes in parts.
  const auto is_coarse = [&] {
    return largest_part(segment.to.velocity - from.velocity) >
           Fixed{largest_part(from.velocity).raw / 32} + kOne;
  };
  const Seconds shortest = shift_down(context_.clock.step(), 6);
  while (!extended_.media.empty() && rules.step_order.empty() &&
         segment.when.end - start > shortest && is_coarse()) {
    segment.when.end = segment.when.at(kHalf);
    segment.to =
        fly(rules, conditions, from, narrow<Seconds::kBits>(segment.when.end - start), share);
  }
  return segment;
}

void ProjectileStepper::look_ahead(const Flying& flying) {
  const Kinematics here{flight_.position, flight_.velocity};
  const Fixed left = type_.max_distance.value_or(limits::kPathLength) - flight_.travelled;
  const Vec3 reach =
      normalize(here.velocity).value_or(Direction{}) * std::clamp(left, {}, flying.look_ahead);
  const Segment ahead{here, {here.position + reach, here.velocity}, {step_.end, step_.end}};
  arrival_ = flown();
  const std::optional<Contact> contact =
      cast(ahead, type_.radius, [&](BodyId body) { return collides_with(body); });
  if (!contact || extended_.crossing > Fixed{}) {
    return;
  }
  // Only what stops or turns it brings it forward.
  move_to(ahead, contact->touch.time);
  const Vec3 met = flight_.position;
  at_segment_start_ = {flight_.travelled, extended_.crossing};
  const Next next = meet(ahead, *contact);
  if (next && !was_turned_ && flight_.position == met) {
    flight_.position = here.position;
    extended_.crossing =
        extended_.crossing == Fixed{} ? Fixed{} : extended_.crossing + length(met - here.position);
  } else if (next) {
    flight_.position = next->from.position;
  }
}

void ProjectileStepper::update_attitude(const Seconds& time) {
  if (!type_.attitude) {
    return;
  }
  const Attitude& attitude = *type_.attitude;
  Frame base{normalize(extended_.base_forward).value_or(Direction{}),
             normalize(extended_.base_up).value_or(Direction{})};
  if (const auto travel = normalize(flight_.velocity);
      travel && attitude.base != Attitude::Base::kLaunch) {
    const bool aligns = attitude.base == Attitude::Base::kGround && ground_normal_;
    const Direction up = aligns ? *ground_normal_ : scenario_.up;
    base = Frame::looking(*travel, normalize(cross(*travel, up)) ? up : base.up);
    extended_.base_forward = base.forward * kOne;
    extended_.base_up = base.up * kOne;
  }
  const Seconds born = context_.clock.seconds(flight_.fired);
  const Frame frame =
      attitude_at(attitude, base,
                  attitude.spin_axis.value_or(normalize(extended_.spin_axis).value_or(Direction{})),
                  time > born ? narrow<Seconds::kBits>(time - born) : Seconds());
  extended_.forward = frame.forward * kOne;
  extended_.up = frame.up * kOne;
}

const impacts::Bounce* ProjectileStepper::bounce_rule() const {
  const Impact& impact =
      extended_.landed_on_actor && type_.actor_impact ? *type_.actor_impact : type_.impact;
  return std::get_if<impacts::Bounce>(&impact.kind);
}

}  // namespace projsim
