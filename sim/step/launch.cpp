// How each movement starts.
#include "sim/launchers/muzzle.h"
#include "sim/projectiles/attitude.h"
#include "sim/projectiles/gliding.h"
#include "sim/projectiles/rolling.h"
#include "sim/projectiles/traits.h"
#include "sim/step/journey.h"

namespace projsim {
namespace {

void start(const Flying& flying, const Context& /*context*/, Launch& launch, Course& course) {
  if (flying.thrust != Fixed{}) {
    course.heading = launch.frame.forward * kOne;
  }
}

void start(const Homing& homing, const Context& /*context*/, Launch& launch, Course& /*course*/) {
  if (homing.speed != Fixed{}) {
    launch.velocity = normalize(launch.velocity).value_or(launch.frame.forward) * homing.speed;
  }
}

/// It has no speed, so with none given its velocity is its direction.
void start(const Hitscan& /*hitscan*/, const Context& /*context*/, Launch& launch,
           Course& /*course*/) {
  launch.velocity = launch.velocity == Vec3{} ? launch.frame.forward * kOne : launch.velocity;
}

Direction heading_of(const Rolling& rolling, const Context& context, const Launch& launch) {
  const Scenario& scenario = context.scenario;
  const std::optional<BodyId> owner = scenario[launch.shot.launcher].owner;
  if (!owner || rolling.heading == Rolling::Heading::kLaunchVelocity) {
    return launch.frame.forward;
  }
  const Pose pose = context.world.pose_of(*owner, launch.time);
  if (rolling.heading == Rolling::Heading::kOwnerForward) {
    return pose.rotation.apply(square_to(scenario.up, {.z = Unit::one()}));
  }
  const auto [target, point] = context.state.actors.gaze(*owner);
  const std::optional<Vec3> aim =
      target ? context.world.pose_of(*target, launch.time).position : point;
  return normalize(aim.value_or(launch.position) - launch.position).value_or(launch.frame.forward);
}

void start(const Rolling& rolling, const Context& context, Launch& launch, Course& course) {
  const Direction& up = context.scenario.up;
  const ProjectileType& type = context.scenario[launch.shot.type];
  const Direction heading = square_to(up, heading_of(rolling, context, launch));
  const Fixed speed = rolling.speed != Fixed{} ? rolling.speed : length(launch.velocity);
  course.heading = heading * kOne;
  const Sight sight = sight_at(type, launch.rewind, launch.time);
  launch.position = short_of_walls(type, context.world, sight, launch.position,
                                   launch.position + heading * rolling.start_offset);
  launch.frame = {heading, up};
  context.world.prepare({launch.time, launch.time});
  const Ground ground(rolling, type.radius, context.world, sight);
  if (const std::optional<Footing> footing =
          in_range(launch.position) ? ground.under(launch.position) : std::nullopt) {
    launch.position = footing->point + up * ground.height();
    launch.frame = Frame::looking(ground.along(*footing, heading), footing->normal);
  }
  launch.velocity = launch.frame.forward * speed;
}

/// What its shot aims at, or else its owner.
Gaze quarry_of(const Context& context, const Launch& launch) {
  if (launch.aim) {
    const auto* body = std::get_if<BodyId>(&launch.aim->target);
    return body != nullptr ? Gaze{*body} : Gaze{.point = std::get<Vec3>(launch.aim->target)};
  }
  const std::optional<BodyId> owner = context.scenario[launch.shot.launcher].owner;
  return owner ? context.state.actors.gaze(*owner) : Gaze{};
}

void start(const Zigzag& /*zigzag*/, const Context& context, Launch& launch, Course& course) {
  const auto [target, point] = quarry_of(context, launch);
  course.target = target;
  course.goal = target ? std::nullopt : point;
  course.phase = target || point ? Course::Phase::kFree : Course::Phase::kLoose;
}

void start(const Gliding& gliding, const Context& context, Launch& launch, Course& course) {
  const Direction& up = context.scenario.up;
  const auto [target, point] = quarry_of(context, launch);
  const std::optional<Vec3> place =
      target ? context.world.pose_of(*target, launch.time).position : point;
  const Vec3 far_off = square_to(up, launch.frame.forward) * (gliding.reach + kOne);
  course.goal = glide_toward(gliding, place ? *place - launch.position : far_off, up);
  launch.velocity = {};
}

void roll_lifetime(const Context& context, const Shot& shot, Course& course) {
  const ProjectileType& type = context.scenario[shot.type];
  Dice dice = context.dice(shot, "lifetime");
  course.deadline = context.now + type.lifetime;
  course.last_reason = EndReason::kLifetime;
  for (const Tick most : type.lifetime_dice) {
    course.deadline = course.deadline + dice.between(Tick{}, most);
  }
}

void start(const Attitude& attitude, const Context& context, const Launch& launch, Course& course) {
  if (!attitude.spin_axis) {
    course.spin_axis = context.dice(launch.shot, "spin")
                           .within({{.z = Unit::one()}, {.y = Unit::one()}}, {Fixed::whole(180)}) *
                       kOne;
  }
  const Frame frame = attitude_at(attitude, launch.frame, {}, {});
  course.base_forward = launch.frame.forward * kOne;
  course.base_up = launch.frame.up * kOne;
  course.forward = frame.forward * kOne;
  course.up = frame.up * kOne;
}

void announce(const Context& context, const Launch& launch, std::optional<Fixed> slot) {
  const ProjectileType& type = context.scenario[launch.shot.type];
  const Fixed time = to_fixed(launch.time);
  context.emit(time, launch.shot,
               events::Fire{type.name, launch.position, launch.velocity, launch.unreachable, slot,
                            launch.charge});
  if (!type.callbacks.empty()) {
    call_back(context, launch.shot, time, Callback::When::kFire,
              {.name = {}, .position = launch.position});
  }
}

Flight flight_of(const Launch& launch, Tick now) {
  return {.position = launch.position,
          .velocity = launch.velocity,
          .origin = launch.position,
          .launch_velocity = launch.velocity,
          .travelled = {},
          .fired = now,
          .key = launch.shot.key,
          .type = launch.shot.type,
          .launcher = launch.shot.launcher};
}

PROJSIM_APART void launch_on_course(const Context& context, Launch launch) {
  const Shot& shot = launch.shot;
  const ProjectileType& type = context.scenario[shot.type];
  const Fixed time = to_fixed(launch.time);
  Course course;
  course.rewind = launch.rewind;
  course.weakness = launch.weakness;
  if (type.pool) {
    const auto slot =
        context.state.pools.take({std::string(shot.id.launcher), type.name}, *type.pool);
    if (!slot) {
      context.emit(time, Author{shot.id.launcher}, events::NoFire{"pool_empty"});
      return;
    }
    course.slot = Fixed::whole(static_cast<std::int32_t>(*slot));
  }
  std::visit([&](const auto& movement) { start(movement, context, launch, course); },
             type.movement);
  if (type.attitude) {
    start(*type.attitude, context, launch, course);
  }
  if (!type.lifetime_dice.empty()) {
    roll_lifetime(context, shot, course);
  }

  announce(context, launch, type.pool ? std::optional(course.slot) : std::nullopt);
  Flight flight = flight_of(launch, context.now);
  if (!in_range(launch.position)) {
    context.emit(time, shot, events::End{EndReason::kBounds, launch.position});
  } else if (std::holds_alternative<Hitscan>(type.movement)) {
    std::vector<Outcome> outcomes;
    context.world.prepare({launch.time, launch.time});
    Journey(context, Company(), shot, std::nullopt, flight, course, outcomes)
        .run({launch.time, launch.time});
    apply_outcomes(context, outcomes);
  } else {
    context.state.projectiles.add(shot, flight, std::move(course));
  }
}

}  // namespace

void launch(const Context& context, const Launch& launch) {
  context.spending.on_launch(context.state.projectiles.size());
  if (context.shortcuts[launch.shot.type].starts_bare && launch.rewind == Fixed{} &&
      launch.weakness == Fixed{} && in_range(launch.position)) {
    announce(context, launch, std::nullopt);
    context.state.projectiles.add(launch.shot, flight_of(launch, context.now));
  } else {
    launch_on_course(context, launch);
  }
}

}  // namespace projsim
