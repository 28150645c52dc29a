// Finishes a projectile's movement: the members that rows cannot give, and the rules between
// fields.
#include <fmt/format.h>

#include <algorithm>

#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

/// Reports a stage that is repeated, and a force that lacks the stage which applies it.
void check_step_order(const Flying& flying, const Source& source) {
  const auto& written = source.as<v1::Flying>().step_order();
  for (int i = 0; i < written.size(); ++i) {
    if (written[i] == v1::Flying::STAGE_UNSPECIFIED || !v1::Flying::Stage_IsValid(written[i])) {
      return;  // `check_fields` has reported it.
    }
    if (std::count(written.begin(), written.begin() + i, written[i]) > 0) {
      source.context.diagnostics.error(
          source.place_of("step_order")[i],
          fmt::format("step_order has {} twice", v1::Flying::Stage_Name(written[i])));
    }
  }
  const auto lacks = [&](Stage stage) {
    return !written.empty() && !has(flying.step_order, stage);
  };
  if (lacks(Stage::kMove)) {
    source.error_at("step_order", "step_order has no MOVE, so it would never move");
  }
  if (lacks(Stage::kAccelerate) && flying.gravity != Vec3{}) {
    source.error_at("gravity", "gravity needs ACCELERATE in the step_order");
  }
  if (lacks(Stage::kAccelerate) && flying.thrust != Fixed{}) {
    source.error_at("thrust", "thrust needs ACCELERATE in the step_order");
  }
  if (lacks(Stage::kDrag) &&
      (flying.linear_drag != Fixed{} || flying.quadratic_drag != Fixed{} || flying.ballistics)) {
    source.error_at("step_order", "drag needs DRAG in the step_order");
  }
  const auto needs_drag = [&](bool is_given, const char* path, std::string_view name) {
    if (is_given && !has(flying.step_order, Stage::kDrag)) {
      source.error_at(path, fmt::format("{} needs a step_order with DRAG", name),
                      "such as step_order: [MOVE, DRAG, ACCELERATE]");
    }
  };
  needs_drag(flying.keep_per_tick != Unit::one(), "keep_per_tick", "keep_per_tick");
  needs_drag(flying.in_water && flying.in_water->keep_per_tick, "in_water.keep_per_tick",
             "keep_per_tick");
  needs_drag(flying.gain_per_tick != Vector<Unit>{}, "gain_per_tick", "gain_per_tick");
}

}  // namespace

void finish_reading(Flying& flying, const Source& source) {
  const v1::Ballistics& ballistics = source.as<v1::Flying>().ballistics();
  if (flying.ballistics && !(ballistics.has_table() && ballistics.has_coefficient())) {
    source.error_at("ballistics", "ballistics needs a table and a coefficient");
    flying.ballistics.reset();
  }
  check_step_order(flying, source);
}

void finish_reading(Homing& homing, const Source& source) {
  const auto& written = source.as<v1::Homing>();
  if (!written.has_turn_rate()) {
    source.error("homing needs a turn_rate", "in degrees a second");
  }
  if (written.target_source() != v1::Homing::NEAREST_IN_RADIUS) {
    homing.search_radius.reset();
  } else if (!homing.search_radius) {
    source.error_at("target_source", "NEAREST_IN_RADIUS needs a search_radius");
    homing.search_radius.emplace();
  }
  // The steps that end within the delay are straight. Unless the delay is a whole number of ticks,
  // they are one fewer than the steps that start within it.
  const Clock& clock = source.context.clock;
  const Seconds delay = to_seconds(written.delay());
  const Tick starting = clock.ticks(delay);
  const bool is_whole =
      clock.ticks(narrow<Seconds::kBits>(delay + divide(clock.step(), Int<20>(500'000)))) !=
      starting;
  homing.delay = is_whole ? starting : starting - Tick{1};
}

void finish_reading(Zigzag& zigzag, const Source& source) {
  const auto& written = source.as<v1::Zigzag>();
  if (written.has_longest_leg() && written.longest_leg() < written.shortest_leg()) {
    source.error_at("longest_leg", "longest_leg is less than shortest_leg");
  }
  zigzag.shortest_leg = std::max(zigzag.shortest_leg, Tick{1});
  zigzag.longest_leg = std::max(zigzag.longest_leg, zigzag.shortest_leg);
}

void finish_reading(Gliding& /*gliding*/, const Source& source) {
  if (const auto& written = source.as<v1::Gliding>();
      !written.has_reach() || written.seconds() == 0) {
    source.error("gliding needs a reach, and seconds to get there");
  }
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

}  // namespace projsim
