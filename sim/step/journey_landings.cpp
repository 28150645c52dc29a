// How a projectile stops at a body, or at another projectile.
#include "sim/projectiles/traits.h"
#include "sim/step/journey.h"

namespace projsim {

void Journey::settle(const Meeting& meeting, const Impact& impact) {
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(&meeting, impact);
  if (is_hitscan() || std::holds_alternative<impacts::Destroy>(impact.kind) ||
      std::holds_alternative<impacts::Disable>(impact.kind)) {
    end(EndReason::kImpact, &meeting);
  } else if (const auto* sticks = std::get_if<impacts::Stick>(&impact.kind)) {
    stick(meeting, *sticks);
  } else {
    course_.way_out = burst(&meeting).clear - flight_.position;
    if (type_.cloud && scenario_[meeting.body].actor) {
      flight_.position = context_.world.pose_of(meeting.body, step_.end).position;
    }
    hold();
  }
}

void Journey::land(const Meeting* meeting, const Impact& impact) {
  if (std::exchange(course_.has_landed, true)) {
    return;
  }
  course_.landed_on_actor = meeting != nullptr && scenario_[meeting->body].actor;
  if (impact.life_after != Tick{}) {
    course_.deadline = context_.now + impact.life_after;
    course_.last_reason = EndReason::kImpact;
  }
  if (!type_.spawns.empty()) {
    note(Landing{burst(meeting)});
  }
}

void Journey::stick(const Meeting& meeting, const impacts::Stick& rule) {
  const Vec3 clear = burst(&meeting).clear;
  flight_.position =
      flight_.position + normalize(flight_.velocity).value_or(Direction{}) * rule.depth;
  hold();
  const World& world = context_.world;
  const Sight seen = sight({now_, now_});
  if (world.is_past_life(meeting.body, seen)) {
    course_.come_loose();  // The actor that it met is no more.
    return;
  }
  course_.way_out = world.pose_of(meeting.body, seen.of(scenario_[meeting.body]).end)
                        .rotation.undo(clear - flight_.position);
  flight_.velocity = surface_velocity(meeting);
  attach_to(meeting.body);
}

void Journey::perch(const Neighbours::One& host, const Direction& normal,
                    const impacts::Stick& rule) {
  note(events::Attach{host.shot.id, flight_.position});
  if (free_roll() != nullptr) {
    note(RollEnd{flight_.position, false});
  }
  land(nullptr, type_.impact);
  const Vec3 sunk = normalize(flight_.velocity).value_or(-normal) * rule.depth;
  flight_.position = flight_.position + sunk;
  hold();
  course_.host = host.shot.key;
  course_.hold = flight_.position - host.centre;
  course_.way_out = -sunk;
}

void Journey::strike(const Neighbours::One& target) {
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

void Journey::start_to_drop(const impacts::Drop& rule) {
  course_.phase = Course::Phase::kLoose;
  course_.has_dropped = course_.off_parabola = true;
  flight_.velocity = -(flight_.velocity * rule.rebound);
}

void Journey::hold() {
  update_attitude(now_);
  course_.phase = Course::Phase::kHeld;
  course_.off_parabola = true;
  flight_.velocity = {};
  form_cloud();
}

}  // namespace projsim
