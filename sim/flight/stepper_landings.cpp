// How a projectile stops at a body, or at another projectile.
#include "sim/flight/stepper.h"
#include "sim/flight/traits.h"

namespace projsim {

void ProjectileStepper::settle(const ContactRecord& record, const Impact& impact) {
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(&record, impact);
  if (is_hitscan() || std::holds_alternative<impacts::Destroy>(impact.kind) ||
      std::holds_alternative<impacts::Disable>(impact.kind)) {
    end(EndReason::kImpact, &record);
  } else if (const auto* sticks = std::get_if<impacts::Stick>(&impact.kind)) {
    stick(record, *sticks);
  } else {
    extended_.way_out = burst(&record).clear - flight_.position;
    if (type_.cloud && scenario_[record.body].actor) {
      flight_.position = context_.world.pose_of(record.body, step_.end).position;
    }
    hold();
  }
}

void ProjectileStepper::land(const ContactRecord* record, const Impact& impact) {
  if (std::exchange(extended_.has_landed, true)) {
    return;
  }
  extended_.landed_on_actor = record != nullptr && scenario_[record->body].actor;
  if (impact.life_after != Tick{}) {
    extended_.deadline = context_.now + impact.life_after;
    extended_.last_reason = EndReason::kImpact;
  }
  if (!type_.spawns.empty()) {
    note(Landing{burst(record)});
  }
}

void ProjectileStepper::stick(const ContactRecord& record, const impacts::Stick& rule) {
  const Vec3 clear = burst(&record).clear;
  flight_.position =
      flight_.position + normalize(flight_.velocity).value_or(Direction{}) * rule.depth;
  hold();
  const World& world = context_.world;
  const QueryTime seen = query_time({now_, now_});
  if (world.is_past_life(record.body, seen)) {
    extended_.come_loose();  // The actor that it met is no more.
    return;
  }
  extended_.way_out = world.pose_of(record.body, seen.of(scenario_[record.body]).end)
                          .rotation.undo(clear - flight_.position);
  flight_.velocity = surface_velocity(record);
  attach_to(record.body);
}

void ProjectileStepper::perch(const ProjectileBroadPhase::One& host, const Direction& normal,
                              const impacts::Stick& rule) {
  note(events::Attach{host.shot.id, flight_.position});
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(nullptr, type_.impact);
  const Vec3 sunk = normalize(flight_.velocity).value_or(-normal) * rule.depth;
  flight_.position = flight_.position + sunk;
  hold();
  extended_.host = host.shot.key;
  extended_.hold = flight_.position - host.centre;
  extended_.way_out = -sunk;
}

void ProjectileStepper::strike(const ProjectileBroadPhase::One& target) {
  note(events::Intercept{target.shot.id, flight_.position});
  note(Interception{target.shot.key, normalize(flight_.velocity).value_or(scenario_.up)});
  const Impact& impact = type_.actor_impact ? *type_.actor_impact : type_.impact;
  if (const auto* drop = std::get_if<impacts::Drop>(&impact.kind)) {
    start_to_drop(*drop);
    return;
  }
  land(nullptr, impact);
  end(EndReason::kImpact);
}

void ProjectileStepper::start_to_drop(const impacts::Drop& rule) {
  extended_.phase = ExtendedState::Phase::kLoose;
  extended_.has_dropped = extended_.off_parabola = true;
  flight_.velocity = -(flight_.velocity * rule.rebound);
}

void ProjectileStepper::hold() {
  update_attitude(now_);
  extended_.phase = ExtendedState::Phase::kHeld;
  extended_.off_parabola = true;
  flight_.velocity = {};
  form_cloud();
}

}  // namespace projsim
