// The movements that choose a velocity at the start of each step.
#include "sim/flight/gliding.h"
#include "sim/flight/homing.h"
#include "sim/flight/stepper.h"
#include "sim/flight/zigzag.h"

namespace projsim {

void ProjectileStepper::steer() {
  std::visit(
      [this](const auto& movement) {
        if constexpr (requires { this->steer(movement); }) {
          this->steer(movement);
        }
      },
      type_.movement);
}

void ProjectileStepper::steer(const Homing& homing) {
  if (extended_.gave_up || context_.now - flight_.fired <= homing.delay) {
    return;
  }
  std::optional<Kinematics> quarry = find_quarry(homing);
  const std::optional<Direction> travel = normalize(flight_.velocity);
  if (!quarry || !travel) {
    return;
  }
  quarry->position = quarry->position - flight_.position;
  const Fixed speed = length(flight_.velocity);
  if (const auto direction =
          projsim::steer(homing, *travel, speed, *quarry, scenario_.up, context_.clock.step())) {
    flight_.velocity = *direction * speed;
  } else {
    extended_.gave_up = true;
    extended_.target.reset();
    note(events::LoseLock{flight_.position});
  }
}

std::optional<Kinematics> ProjectileStepper::find_quarry(const Homing& homing) {
  const World& world = context_.world;
  const auto place_of = [&](BodyId body, const Seconds& time) {
    return world.pose_of(body, query_time_at(time).of(scenario_[body]).end).position;
  };
  const AimTarget aim_target =
      owner() && !homing.search_radius ? context_.actors.aim_target(*owner()) : AimTarget{};
  std::optional<BodyId> target = homing.search_radius ? extended_.target : aim_target.target;
  if (target && (!world.is_there(*target, query_time_at(step_.start)) ||
                 (type_.pierce && has(extended_.struck, *target)))) {
    target.reset();
  }
  if (!target && homing.search_radius) {
    const auto is_fair_game = [&](BodyId body) {
      return !context_.fast_paths.is_solid(body) && scenario_[body].actor && body != owner() &&
             collides_with(body);
    };
    target = world.nearest_body(flight_.position, *homing.search_radius, query_time_at(step_.start),
                                is_fair_game);
    if (target) {
      note(events::Lock{scenario_[*target].name});
    }
  }
  extended_.target = homing.search_radius ? target : std::nullopt;
  if (!target) {
    return aim_target.point ? std::optional(Kinematics{*aim_target.point, {}}) : std::nullopt;
  }
  const Vec3 position = place_of(*target, step_.start);
  const auto per_second = [&](Fixed move) { return times(move, scenario_.tick_rate); };
  return Kinematics{
      position, homing.leads ? at_most(each(place_of(*target, step_.end) - position, per_second),
                                       limits::kSpeed)
                             : Vec3{}};
}

void ProjectileStepper::steer(const Zigzag& zigzag) {
  const World& world = context_.world;
  if (extended_.target && !world.is_there(*extended_.target, query_time_at(step_.start))) {
    extended_.target.reset();
    extended_.phase = ExtendedState::Phase::kLoose;
    note(events::LoseLock{flight_.position});
    return;
  }
  const Vec3 goal = extended_.target
                        ? world
                              .bounds_at(*extended_.target,
                                         query_time(step_).of(scenario_[*extended_.target]).end)
                              .centre()
                        : extended_.goal.value_or(flight_.position);
  const Vec3 gap = goal - flight_.position;
  const Fixed speed = zigzag.speed != Fixed{} ? zigzag.speed : length(flight_.launch_velocity);
  const Fixed pace = over(speed, context_.clock.step());
  const auto is_open = [&](const Tack& tack) {
    const Fixed reach =
        std::min(std::max(pace, zigzag.clearance) + limits::kSmallestSize, length_left(tack, gap));
    const Segment ahead{
        {flight_.position, {}}, {flight_.position + tack.heading * reach, {}}, step_};
    return !cast(ahead, type_.radius,
                 [&](BodyId body) { return !scenario_[body].actor && collides_with(body); });
  };

  Tack tack{normalize(extended_.heading).value_or(Direction{}), extended_.is_detour};
  if (context_.now > extended_.leg_end || length_left(tack, gap) == Fixed{} || !is_open(tack)) {
    RandomStream random = context_.random(shot_, "leg").about(context_.now);
    tack = next_tack(gap, tack.heading, is_open, random);
    extended_.heading = tack.heading * kOne;
    extended_.is_detour = tack.is_detour;
    extended_.leg_end =
        context_.now - Tick{1} + random.between(zigzag.shortest_leg, zigzag.longest_leg);
  }
  flight_.velocity =
      tack.heading * std::min(speed, times(length_left(tack, gap), scenario_.tick_rate));
}

void ProjectileStepper::steer(const Gliding& gliding) {
  const Tick age = context_.now - flight_.fired;
  const Vec3 move =
      extended_.goal.value_or(Vec3{}) * (glided(gliding, age) - glided(gliding, age - Tick{1}));
  flight_.velocity = at_most(
      each(move, [&](Fixed part) { return times(part, scenario_.tick_rate); }), limits::kSpeed);
}

}  // namespace projsim
