#include "sim/weapons/actor_control.h"

namespace projsim {

void move_actor(const WeaponContext& context, MoveCommand move) {
  const Seconds instant = context.instant();
  const Fixed now = to_fixed(instant);
  const bool stops_sliding = move.position.has_value();
  if (move.position) {
    move.position = *move.position - context.world.knockback_at(move.actor, instant);
  }
  Track track = redirected(context.world.track_at(move.actor, instant), move, now,
                           to_fixed(context.clock.seconds(context.now + move.duration)));
  context.actors.change(move.actor, [&](Actors::Changes& changes) {
    std::vector<Leg>& legs = changes.legs;
    if (!legs.empty() && legs.back().start == now) {
      legs.pop_back();
    }
    legs.push_back({now, std::move(track)});
    while (legs.size() > 1 && legs[1].start < now - context.memory()) {
      legs.erase(legs.begin());
    }
    if (stops_sliding && !changes.knockback.slides.empty()) {
      changes.knockback.add({}, now, context.scenario[move.actor].actor->friction,
                            context.memory());
      changes.knockback.slides.back().velocity = {};
      changes.overrides.end_fall();
    }
  });
  context.world.forget_preparation();
}

void face(const WeaponContext& context, BodyId actor, const Vec3& point, Tick duration) {
  const Direction& up = context.scenario.up;
  const Vec3 line = flattened(point - context.world.pose_of(actor, context.instant()).position, up);
  if (largest_part(line) < limits::kSmallestSize) {
    return;
  }
  const Frame rest{square_to(up, {.z = Unit::one()}), up};
  const Frame facing{*normalize(line), up};
  const auto turn = [&](const Direction& axis) {
    return facing.apply(
        Direction{dot(axis, cross(up, rest.forward)), dot(axis, up), dot(axis, rest.forward)});
  };
  const Frame turned{turn({.z = Unit::one()}), turn({.y = Unit::one()})};
  move_actor(context, {.actor = actor, .rotation = turned.angles(), .duration = duration});
}

Vec3 rewound_ride(const WeaponContext& context, LauncherId item) {
  const Launcher& launcher = context.scenario[item];
  if (!launcher.owner || launcher.rewind == Fixed{}) {
    return {};
  }
  const Seconds now = context.instant();
  context.world.prepare({now, now});
  return context.world.rewound_ride(*launcher.owner, now, launcher.rewind);
}

Vec3 rewound_offset_to(const WeaponContext& context, LauncherId item, BodyId body) {
  const Launcher& launcher = context.scenario[item];
  const Seconds now = context.instant();
  const Vec3 from =
      launcher.owner ? context.world.pose_of(*launcher.owner, now).position : launcher.position;
  return context.world.pose_of(body, QueryTime::earlier(now, launcher.rewind)).position - from -
         rewound_ride(context, item);
}

std::optional<BodyId> nearest_body_to(const WeaponContext& context, BodyId actor, Fixed radius,
                                      const BodyFilter& filter, Fixed rewind) {
  const Seconds now = context.instant();
  World& world = context.world;
  world.prepare({now, now});
  return world.nearest_body(
      world.pose_of(actor, now).position + world.rewound_ride(actor, now, rewind), radius,
      QueryTime::instant(now, rewind), [&](BodyId body) { return body != actor && filter(body); });
}

void set_profile(const WeaponContext& context, const Author& source, BodyId actor,
                 std::uint32_t profile, const std::optional<Shield>& shield) {
  Actors& actors = context.actors;
  if (shield || actors.changes_of(actor).shield) {
    actors.change(actor, [&](Actors::Changes& changes) { changes.shield = shield; });
  }
  // A saved state may remember a profile that the scenario has since lost.
  if (actors.changes_of(actor).profile != profile && actors.is_alive(actor) &&
      profile < context.scenario[actor].actor->profiles.size()) {
    actors.change(actor, [&](Actors::Changes& changes) { changes.profile = profile; });
    context.emit(source,
                 events::Profile{context.scenario[actor].name, actors.profile(actor)->name});
  }
}

std::optional<StatValue> find_stat(const WeaponContext& context, LauncherId launcher,
                                   const std::string& name) {
  const auto current = [&](const Stats& changed, const Stats& given) {
    return (changed.contains(name) ? changed : given).at(name);
  };
  const Launcher& item = context.scenario[launcher];
  if (item.stats.contains(name)) {
    return StatValue{launcher, current(context.items[launcher].stats, item.stats)};
  }
  if (const Body* owner = item.owner ? &context.scenario[*item.owner] : nullptr;
      owner != nullptr && owner->actor && owner->actor->stats.contains(name)) {
    return StatValue{*item.owner, current(context.actors.changes_of(*item.owner).overrides.stats,
                                          owner->actor->stats)};
  }
  return std::nullopt;
}

void set_stat(const WeaponContext& context, Author source, const BodyOrLauncher& holder,
              const std::string& name, Fixed value) {
  events::Stat event{std::nullopt, name, value};
  if (const auto* launcher = std::get_if<LauncherId>(&holder)) {
    context.items.edit(*launcher).stats[name] = value;
    source.launcher = context.scenario[*launcher].name;
  } else {
    const BodyId actor = std::get<BodyId>(holder);
    context.actors.change(actor,
                          [&](Actors::Changes& changes) { changes.overrides.stats[name] = value; });
    event.target = context.scenario[actor].name;
  }
  context.emit(source, event);
}

}  // namespace projsim
