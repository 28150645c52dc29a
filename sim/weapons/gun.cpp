#include "sim/weapons/gun.h"

namespace projsim {
namespace {

Fixed in_ticks(Fixed seconds, const Scenario& scenario) {
  return times(seconds, scenario.tick_rate);
}

/// Puts off the next round by a number of ticks that need not be whole. The part of a tick that is
/// left over counts toward the next delay, so rounding never adds up.
void delay_next_round(GunState& gun, Fixed ticks) {
  constexpr Fixed kTolerance{kOne.raw / 1'000'000};
  const Fixed wait = ticks - gun.overdue;
  const std::int64_t whole = ((wait - kTolerance).raw + kOne.raw - 1) >> Fixed::kFractionBits;
  const Fixed overdue = Fixed{whole * kOne.raw} - wait;
  gun.ready = gun.ready + Tick{whole};
  gun.overdue = overdue > kTolerance ? overdue : Fixed{};
}

void restart_clock(GunState& gun, Tick now) {
  gun.ready = now;
  gun.overdue = {};
}

/// Whether the gun fires as soon as it is ready. A gun that aims at a named actor holds its fire
/// while that actor is dead or absent.
bool wants_to_fire(const Launcher& launcher, const GunState& gun, const Actors& actors) {
  const auto* target = launcher.aim ? std::get_if<BodyId>(&launcher.aim->target) : nullptr;
  return (gun.is_held || gun.burst_fired != 0) && (target == nullptr || actors.is_in_play(*target));
}

void fire_due_rounds(const WeaponContext& context, LauncherId id) {
  const Launcher& launcher = context.scenario[id];
  GunState& gun = context.items.edit(id).gun;
  while (gun.ready <= context.now && wants_to_fire(launcher, gun, context.actors)) {
    const Load& load = launcher.loads.at("");
    if (gun.is_reloading) {
      finish_reloads(context);  // A reload may be shorter than a tick.
    }
    if (!fire_volley(context, {{.launcher = id,
                                .type = load.type,
                                .speed = load.speed,
                                .aim = launcher.aim,
                                .rewind = launcher.rewind}})) {
      gun.is_held = false;
      gun.burst_fired = 0;
    }
  }
}

/// Moves `angle` toward zero by `amount`.
Fixed recovered(Fixed angle, Fixed amount) { return angle - std::clamp(angle, -amount, amount); }

void add_kick(const WeaponContext& context, LauncherId id, const ProjectileId& shot) {
  const Launcher& launcher = context.scenario[id];
  Kick kick = kick_of(context, id);
  if (const std::optional<Recoil>& recoil = launcher.recoil) {
    const Unit control = launcher.shooter ? launcher.shooter->recoil_control : Unit{};
    RandomStream random(context.scenario.seed, handle_of(shot), "recoil");
    kick.up = std::min(kick.up + recoil->up * (Unit::one() - control), recoil->most);
    kick.side = std::clamp(kick.side + random.between(-recoil->side, recoil->side), -recoil->most,
                           recoil->most);
  }
  if (const std::optional<Bloom>& bloom = launcher.bloom) {
    kick.bloom = std::min(kick.bloom + bloom->per_shot, bloom->most);
  }
  GunState& gun = context.items.edit(id).gun;
  gun.kick = kick;
  gun.kicked = context.now;
}

}  // namespace

void pull_trigger(const WeaponContext& context, LauncherId id) {
  GunState& gun = context.items.edit(id).gun;
  if (const std::optional<Shooter>& shooter = context.scenario[id].shooter;
      shooter && !gun.is_held) {
    GunState reacted{.ready = context.now};
    delay_next_round(reacted, in_ticks(shooter->reaction_time, context.scenario));
    if (reacted.ready > gun.ready) {
      gun.ready = reacted.ready;
      gun.overdue = reacted.overdue;
    }
  }
  gun.is_held = true;
  fire_due_rounds(context, id);
}

void release_trigger(const WeaponContext& context, LauncherId id) {
  context.items.edit(id).gun.is_held = false;
}

void finish_reloads(const WeaponContext& context) {
  Items& items = context.items;
  for (const auto& [name, entry] : items.changed()) {
    const LauncherId id = entry.launcher;
    if (!entry.item.gun.is_reloading || context.now < entry.item.gun.ready) {
      continue;
    }
    GunState& gun = items.edit(id).gun;
    gun.is_reloading = false;
    gun.kick = {};
    const events::Reload event = items.reload(id, UINT32_MAX);
    if (items.why_unusable(id, context.actors).empty()) {
      context.emit(EventSource{name}, event);
    }
  }
}

void fire_held_triggers(const WeaponContext& context) {
  for (const auto& [name, entry] : context.items.changed()) {
    if (entry.item.gun.is_held || entry.item.gun.burst_fired != 0) {
      fire_due_rounds(context, entry.launcher);
    }
  }
}

std::optional<Tick> next_gun_deadline(const Launcher& launcher, const GunState& gun,
                                      const Actors& actors) {
  return gun.is_reloading || wants_to_fire(launcher, gun, actors) ? std::optional(gun.ready)
                                                                  : std::nullopt;
}

Kick kick_of(const WeaponContext& context, LauncherId id) {
  const Launcher& launcher = context.scenario[id];
  if (!launcher.recoil && !launcher.bloom) {
    return {};
  }
  const GunState& gun = context.items[id].gun;
  const Fixed seconds = to_fixed(context.clock.seconds(context.now - gun.kicked));
  const Fixed settling = times(launcher.recoil.value_or(Recoil{}).recovery, seconds);
  const Fixed narrowing = times(launcher.bloom.value_or(Bloom{}).recovery, seconds);
  return {recovered(gun.kick.up, settling), recovered(gun.kick.side, settling),
          recovered(gun.kick.bloom, narrowing)};
}

void after_round(const WeaponContext& context, LauncherId id, const ProjectileId& shot) {
  const Scenario& scenario = context.scenario;
  const Launcher& launcher = scenario[id];
  if (launcher.recoil || launcher.bloom) {
    add_kick(context, id, shot);
  }
  const bool reloads =
      launcher.reload_time && context.items.chamber(id) == 0U && context.items.reserve(id) != 0U;
  if (!launcher.rounds_per_minute && !reloads) {
    return;
  }
  GunState& gun = context.items.edit(id).gun;
  Fixed wait;
  if (launcher.rounds_per_minute) {
    wait = quotient(in_ticks(Fixed::whole(60), scenario), *launcher.rounds_per_minute);
  }
  if (gun.is_held || gun.burst_fired != 0) {
    gun.burst_fired = reloads ? 0 : (gun.burst_fired + 1) % launcher.burst;
    wait = gun.burst_fired == 0 ? std::max(wait, in_ticks(launcher.burst_pause, scenario)) : wait;
  }
  if (reloads) {
    gun.is_reloading = true;
    wait = std::max(wait, in_ticks(*launcher.reload_time, scenario));
  }
  if (gun.ready != context.now) {
    restart_clock(gun, context.now);
  }
  delay_next_round(gun, wait);
}

}  // namespace projsim
