#include "io/scenario/movements.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/suggest.h"

namespace projsim {
namespace {

std::optional<Stage> to_stage(int stage) {
  switch (stage) {
    case v1::Flying::MOVE:
      return Stage::kMove;
    case v1::Flying::ACCELERATE:
      return Stage::kAccelerate;
    case v1::Flying::DRAG:
      return Stage::kDrag;
    default:
      return std::nullopt;
  }
}

void add_step_order(Flying& flying, const v1::Flying& written, const Place& place,
                    Findings& findings) {
  const auto has = [&](Stage stage) {
    return std::find(flying.step_order.begin(), flying.step_order.end(), stage) !=
           flying.step_order.end();
  };
  for (int i = 0; i < written.step_order_size(); ++i) {
    const std::optional<Stage> stage = to_stage(written.step_order(i));
    if (!stage) {
      return;  // Reported with the field.
    }
    if (has(*stage)) {
      findings.error(
          (place / "step_order")[i],
          fmt::format("step_order has {} twice", v1::Flying::Stage_Name(written.step_order(i))));
    }
    flying.step_order.push_back(*stage);
  }

  if (!flying.step_order.empty() && !has(Stage::kMove)) {
    findings.error(place / "step_order", "step_order has no MOVE, so it would never move");
  }
  if (!flying.step_order.empty() && !has(Stage::kAccelerate) && flying.gravity != Vec3{}) {
    findings.error(place / "gravity", "gravity needs ACCELERATE in the step_order");
  }
  if (!flying.step_order.empty() && !has(Stage::kAccelerate) && flying.thrust != Fixed{}) {
    findings.error(place / "thrust", "thrust needs ACCELERATE in the step_order");
  }
  if (!flying.step_order.empty() && !has(Stage::kDrag) &&
      (flying.linear_drag != Fixed{} || flying.quadratic_drag != Fixed{} || flying.ballistics)) {
    findings.error(place / "step_order", "drag needs DRAG in the step_order");
  }
  for (const auto& [is_given, owner, field] :
       {std::tuple(flying.keep_per_tick != Unit::one(), place, "keep_per_tick"),
        std::tuple(written.in_water().has_keep_per_tick(), place / "in_water", "keep_per_tick"),
        std::tuple(flying.gain_per_tick != Vector<Unit>{}, place, "gain_per_tick")}) {
    if (is_given && !has(Stage::kDrag)) {
      findings.error(owner / field, fmt::format("{} needs a step_order with DRAG", field),
                     "such as step_order: [MOVE, DRAG, ACCELERATE]");
    }
  }
}

Flying build_flying(const v1::Flying& written, const Place& place, BuildContext& context) {
  Findings& findings = context.findings;
  const v1::Vec3& gain = written.gain_per_tick();
  Flying flying{.gravity = to_vec3(written.gravity()),
                .gravity_after = to_fixed(written.gravity_after_distance()),
                .thrust = to_fixed(written.thrust()),
                .burn = written.has_burn_time() ? std::optional(context.ticks(written.burn_time()))
                                                : std::nullopt,
                .top_speed = to_fixed_if(written.has_top_speed(), written.top_speed()),
                .linear_drag = to_fixed(written.linear_drag()),
                .quadratic_drag = to_fixed(written.quadratic_drag()),
                .look_ahead = to_fixed(written.look_ahead()),
                .gain_per_tick = {to_unit(gain.x()), to_unit(gain.y()), to_unit(gain.z())}};
  if (const v1::InWater& water = written.in_water(); written.has_in_water()) {
    flying.in_water = {
        water.has_keep_per_tick() ? std::optional(to_unit(water.keep_per_tick())) : std::nullopt,
        static_cast<InWater::Fate>(water.fate())};
  }
  if (const v1::Ballistics& standard = written.ballistics();
      standard.has_table() && standard.has_coefficient()) {
    flying.ballistics = {
        standard.table() == v1::Ballistics::G7 ? Ballistics::Table::kG7 : Ballistics::Table::kG1,
        to_fixed(standard.coefficient())};
  } else if (written.has_ballistics()) {
    findings.error(place / "ballistics", "ballistics needs a table and a coefficient");
  }
  if (written.has_keep_per_tick()) {
    flying.keep_per_tick = to_unit(written.keep_per_tick());
  }
  add_step_order(flying, written, place, findings);
  return flying;
}

Rolling build_rolling(const v1::Rolling& written, const Place& place, BuildContext& context) {
  Rolling rolling{.heading = static_cast<Rolling::Heading>(written.direction()),
                  .speed = to_fixed(written.speed()),
                  .start_offset = to_fixed(written.start_offset()),
                  .height_offset = to_fixed(written.height_offset()),
                  .max_up_slope = {to_fixed(written.max_up_slope())},
                  .max_down_slope = {to_fixed(written.max_down_slope())},
                  .waits = written.wait(),
                  .side_radius = to_fixed(written.side_radius())};
  for (int i = 0; i < written.ground_layers_size(); ++i) {
    warn_if_unused("layer", written.ground_layers(i), context.layers_in_world,
                   (place / "ground_layers")[i], context);
    rolling.ground_layers.push_back(context.layers[written.ground_layers(i)]);
  }
  return rolling;
}

Homing build_homing(const v1::Homing& written, const Place& place, BuildContext& context) {
  const bool searches = written.target_source() == v1::Homing::NEAREST_IN_RADIUS;
  if (!written.has_turn_rate()) {
    context.findings.error(place, "homing needs a turn_rate", "in degrees a second");
  }
  if (searches && !written.has_search_radius()) {
    context.findings.error(place / "target_source", "NEAREST_IN_RADIUS needs a search_radius");
  }
  // The steps that end within the delay are one fewer than those that start in it, unless it is
  // whole.
  const Seconds delay = to_seconds(written.delay());
  const Tick starting = context.clock.ticks(delay);
  const bool is_whole = context.clock.ticks(narrow<Seconds::kBits>(
                            delay + divide(context.clock.step(), Int<20>(500'000)))) != starting;
  return {.search_radius = to_fixed_if(searches, written.search_radius()),
          .speed = to_fixed(written.speed()),
          .turn_rate = {to_fixed(written.turn_rate())},
          .delay = is_whole ? starting : starting - Tick{1},
          .lose_angle = {to_fixed(written.lose_angle())},
          .leads = written.lead()};
}

Zigzag build_zigzag(const v1::Zigzag& written, const Place& place, BuildContext& context) {
  const Tick shortest = std::max(context.ticks(written.shortest_leg()), Tick{1});
  if (written.has_longest_leg() && written.longest_leg() < written.shortest_leg()) {
    context.findings.error(place / "longest_leg", "longest_leg is less than shortest_leg");
  }
  return {to_fixed(written.speed()), shortest,
          std::max(context.ticks(written.longest_leg()), shortest), to_fixed(written.clearance()),
          to_vec3(written.gravity())};
}

Gliding build_gliding(const v1::Gliding& written, const Place& place, BuildContext& context) {
  if (!written.has_reach() || written.seconds() == 0) {
    context.findings.error(place, "gliding needs a reach, and seconds to get there");
  }
  return {to_fixed(written.reach()), to_fixed(written.rise()), context.ticks(written.seconds())};
}

}  // namespace

Movement build_movement(const v1::Movement& movement, const Place& place, BuildContext& context) {
  if (movement.has_rolling()) {
    return build_rolling(movement.rolling(), place / "rolling", context);
  }
  if (movement.has_homing()) {
    return build_homing(movement.homing(), place / "homing", context);
  }
  if (movement.has_zigzag()) {
    return build_zigzag(movement.zigzag(), place / "zigzag", context);
  }
  if (movement.has_gliding()) {
    return build_gliding(movement.gliding(), place / "gliding", context);
  }
  if (const v1::Hitscan& hitscan = movement.hitscan(); movement.has_hitscan()) {
    return hitscan.has_range() ? Hitscan{to_fixed(hitscan.range())} : Hitscan{};
  }
  return build_flying(movement.flying(), place / "flying", context);
}

std::optional<Attitude> build_attitude(const v1::Projectile& shot) {
  const v1::Movement& movement = shot.movement();
  const v1::Rotation& rotation =
      movement.has_rolling() ? movement.rolling().rotation() : movement.flying().rotation();
  Attitude attitude{.spin_axis = Direction{.z = Unit::one()},
                    .offset = to_euler(shot.rotation_offset())};
  if (movement.rolling().align_to_ground()) {
    attitude.base = Attitude::Base::kGround;
  } else if (movement.homing().face_travel() || rotation.has_follow()) {
    attitude.base = Attitude::Base::kTravel;
    attitude.spin = {to_fixed(rotation.follow().roll_rate())};
  } else if (rotation.has_random_spin()) {
    attitude.spin = {to_fixed(rotation.random_spin().rate())};
    attitude.spin_axis.reset();
  } else if (rotation.has_spin()) {
    attitude.base = rotation.spin().follow() ? Attitude::Base::kTravel : Attitude::Base::kLaunch;
    attitude.spin = {to_fixed(rotation.spin().rate())};
    attitude.spin_axis = to_direction(rotation.spin().axis()).value_or(Direction{.x = Unit::one()});
  } else if (!rotation.has_none() && !shot.has_rotation_offset()) {
    return std::nullopt;
  }
  return movement.has_hitscan() ? std::nullopt : std::optional(attitude);
}

void warn_if_unused(std::string_view kind, const std::string& name,
                    const std::vector<std::string>& in_world, const Place& place,
                    BuildContext& context) {
  if (context.catalog.complete && !std::binary_search(in_world.begin(), in_world.end(), name)) {
    context.findings.warn(place,
                          fmt::format("nothing in the world has the {} {}", kind, quote(name)),
                          suggest(name, in_world));
  }
}

}  // namespace projsim
