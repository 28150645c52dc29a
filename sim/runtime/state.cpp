#include "sim/runtime/state.h"

#include <projsim/queries.h>
#include <projsim/version.h>

#include <algorithm>
#include <map>
#include <string>

#include "sim/flight/traits.h"
#include "sim/runtime/codec.h"
#include "sim/runtime/fields.h"
#include "sim/runtime/soundness.h"

namespace projsim {
namespace {

constexpr std::string_view kMagic = "projsim-state";
constexpr std::uint64_t kFormatVersion = 2;

void require(bool holds, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument("the saved state " + std::string(problem));
  }
}

/// `name` is of what the two disagree about.
void require_fit(bool holds, std::string_view name) {
  if (!holds) {
    throw another_scenario(name);
  }
}

/// The features for which a projectile keeps state. Its type's numbers may differ from those under
/// which it was saved, but these may not.
std::uint64_t features_of(const ProjectileType& type) {
  std::uint64_t features = type.movement.index();
  for (const std::size_t kind :
       {type.impact.kind.index(), type.actor_impact.value_or(type.impact).kind.index()}) {
    features = features << 8 | kind;
  }
  for (const bool has : {type.pool.has_value(), type.attitude.has_value(), type.cloud.has_value(),
                         type.penetration.has_value()}) {
    features = features << 1 | (has ? 1U : 0U);
  }
  return features;
}

/// Its own type follows from its root and its lineage.
void save_shot(const Shot& shot, const Scenario& scenario, Encoder& out) {
  const ProjectileType& root = scenario[shot.root];
  out.add(shot.id.launcher, shot.id.fired, shot.id.number, std::string_view(root.name),
          root.variant);
  for (const std::uint64_t child : shot.id.lineage) {
    out.add(child);
  }
  out.add(features_of(scenario[shot.type]));
}

LauncherId launcher_named(std::string_view name, const Scenario& scenario) {
  const auto found = std::find_if(scenario.launchers.begin(), scenario.launchers.end(),
                                  [&](const Launcher& launcher) { return launcher.name == name; });
  require_fit(found != scenario.launchers.end(), name);
  return static_cast<LauncherId>(found - scenario.launchers.begin());
}

ProjectileTypeId restore_type(const Scenario& scenario, Decoder& in) {
  const std::string_view name = in.text();
  const std::uint64_t variant = in.number();
  const std::vector<ProjectileType>& types = scenario.projectile_types;
  const auto found = std::find_if(types.begin(), types.end(), [&](const ProjectileType& type) {
    return type.variant == variant && type.name == name;
  });
  require_fit(found != types.end(), name);
  return static_cast<ProjectileTypeId>(found - types.begin());
}

Shot restore_shot(const Scenario& scenario, Tick next_tick, Decoder& in) {
  ProjectileId id{in.text(), in.tick(), static_cast<std::uint32_t>(in.number())};
  require(Tick{} <= id.fired && id.fired < next_tick, "is damaged");
  const LauncherId launcher = launcher_named(id.launcher, scenario);
  const ProjectileTypeId root = restore_type(scenario, in);
  ProjectileTypeId type = root;
  id.launcher = scenario[launcher].name;
  for (std::uint16_t& child : id.lineage) {
    child = static_cast<std::uint16_t>(in.number());
    if (child != 0) {
      const Spawn* spawn = spawn_of(scenario[type], child);
      require_fit(spawn != nullptr, scenario[type].name);
      type = spawn->type;
    }
  }
  require_fit(in.number() == features_of(scenario[type]), scenario[type].name);
  return {id, root, type, launcher, hash_of(id)};
}

void save_projectiles(const Projectiles& projectiles, const Scenario& scenario, Encoder& out) {
  out.add(projectiles.size());
  for (const std::size_t slot : projectiles.in_order(scenario)) {
    save_shot(projectiles.shot(slot, scenario), scenario, out);
    out.add(projectiles.flights[slot].fired);
    Flight::fields(projectiles.flights[slot],
                   [&](std::string_view /*name*/, const auto& value) { out.add(value); });
    encode(projectiles.extended_states[slot] ? *projectiles.extended_states[slot] : ExtendedState{},
           scenario, out);
  }
}

void restore_projectiles(State& state, const Scenario& scenario, BodyNames& names, Decoder& in) {
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const Shot shot = restore_shot(scenario, state.next_tick, in);
    Flight flight;
    flight.fired = in.tick();
    flight.key = shot.key;
    flight.type = shot.type;
    flight.launcher = shot.launcher;
    Flight::fields(flight, [&](std::string_view /*name*/, auto& value) { in.read(value); });
    auto extended = decode<ExtendedState>(in, names);
    for (const BodyId medium : extended.media) {
      const Body& body = scenario[medium];
      require_fit(volume_as<Medium>(body) != nullptr || voxels_of(body) != nullptr, body.name);
    }
    state.projectiles.add(shot, flight, std::move(extended));
  }
}

void save_knockback(const Knockback& knockback, Encoder& out) {
  out.add(knockback.slides.size());
  for (const auto& [start, offset, velocity] : knockback.slides) {
    out.add(start, offset, velocity);
  }
}

void save_legs(const std::vector<Leg>& legs, Encoder& out) {
  out.add(legs.size());
  for (const Leg& leg : legs) {
    encode(leg, out);
  }
}

void save_actors(const Actors& actors, const Scenario& scenario, Encoder& out) {
  std::map<std::string_view, const Actors::Changes*> by_name;
  for (const auto& [body, changes] : actors.changed()) {
    by_name.emplace(scenario[body].name, &changes);
  }
  out.add(by_name.size());
  for (const auto& [name, changes] : by_name) {
    out.add(name, std::uint64_t{changes->health.has_value()}, changes->health.value_or(Fixed{}),
            changes->profile);
    save_knockback(changes->knockback, out);
    encode(changes->overrides, scenario, out);
    save_legs(changes->legs, out);
    encode(changes->shield, scenario, out);
    encode(changes->comings_and_goings, scenario, out);
    out.add(changes->past_lives.size());
    for (const PastLife& life : changes->past_lives) {
      save_knockback(life.knockback, out.add(life.end));
      save_legs(life.legs, out);
    }
  }
}

Knockback restore_knockback(Decoder& in) {
  Knockback knockback;
  for (std::uint64_t count = in.number(); count > 0; --count) {
    Knockback::Slide& slide = knockback.slides.emplace_back();
    in.read(slide.start);
    in.read(slide.offset);
    in.read(slide.velocity);
  }
  return knockback;
}

Leg restore_leg(Decoder& in) {
  const Fixed start = in.fixed();
  std::vector<Keyframe> keys;
  for (std::uint64_t count = in.number(); count > 0; --count) {
    Keyframe& key = keys.emplace_back();
    in.read(key.time);
    in.read(key.position);
    key.rotation = {{in.fixed()}, {in.fixed()}, {in.fixed()}};
  }
  require(!keys.empty(), "is damaged");
  return {start, Track(std::move(keys))};
}

std::vector<Leg> restore_legs(Decoder& in) {
  std::vector<Leg> legs;
  for (std::uint64_t count = in.number(); count > 0; --count) {
    legs.push_back(restore_leg(in));
  }
  return legs;
}

bool fits(const Actors::Changes& changes, const std::optional<Actor>& actor) {
  const auto has_profile = [&](std::uint32_t index) {
    return actor && index < actor->profiles.size();
  };
  const auto may_have = [&](const Knockback& knockback) {
    return knockback.slides.empty() || (actor && actor->mass);
  };
  return (!changes.health || (actor && actor->health)) &&
         (changes.profile == 0 || has_profile(changes.profile)) &&
         (!changes.shield || has_profile(changes.shield->profile_behind)) &&
         may_have(changes.knockback) && (changes.legs.empty() || actor) &&
         std::all_of(changes.past_lives.begin(), changes.past_lives.end(),
                     [&](const PastLife& life) { return may_have(life.knockback); });
}

void restore_actors(Actors& actors, const Scenario& scenario, std::uint64_t version,
                    BodyNames& names, Decoder& in) {
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const auto body = decode<BodyId>(in, names);
    const bool is_hurt = in.number() != 0;
    const Fixed health = in.fixed();
    Actors::Changes changes{is_hurt ? std::optional(health) : std::nullopt,
                            static_cast<std::uint32_t>(in.number()), restore_knockback(in),
                            decode<BodyOverrides>(in, names), restore_legs(in)};
    if (version > 1) {
      changes.shield = decode<std::optional<Shield>>(in, names);
      changes.comings_and_goings = decode<std::vector<Fixed>>(in, names);
      for (std::uint64_t lives = in.number(); lives > 0; --lives) {
        changes.past_lives.push_back({in.fixed(), restore_knockback(in), restore_legs(in)});
      }
    } else if (changes.overrides.presence == Presence::kOn &&
               changes.health.value_or(kOne) > Fixed{}) {
      // Of an actor's comings and goings, version 1 knew only its last spawn.
      changes.comings_and_goings = {changes.overrides.spawned};
    }
    require_fit(fits(changes, scenario[body].actor), scenario[body].name);
    actors.change(body, [&](Actors::Changes& old) { old = std::move(changes); });
  }
  actors.remove_the_dead();
}

void save_items(const Items& items, const Scenario& scenario, Encoder& out) {
  for (const auto& [name, entry] : items.changed()) {
    if (entry.item != Item{}) {
      encode(entry.item, scenario, out.add(std::uint64_t{1}, name));
    }
  }
  out.add(std::uint64_t{0});
}

bool fits(const Item& item, const Launcher& launcher) {
  const auto find = [&](const std::string& key) -> const Action* {
    const auto action = std::find_if(launcher.actions.begin(), launcher.actions.end(),
                                     [&](const Action& one) { return key_of(one) == key; });
    return action != launcher.actions.end() ? &*action : nullptr;
  };
  const auto is_known = [&](const auto& part) {
    const Action* action = find(part.action);
    return action != nullptr && part.processor < action->processors.size();
  };
  const auto has_its_mark = [&](const Timer& timer) {
    const auto has_it = [&](const auto& animation) {
      return std::any_of(animation.marks.begin(), animation.marks.end(),
                         [&](const Mark& mark) { return mark.name == timer.cause.mark; });
    };
    return std::any_of(launcher.modes.begin(), launcher.modes.end(), has_it) ||
           has_it(*find(timer.action));
  };
  const auto is_sound = [&](const Timer& timer) {
    const bool is_mark =
        timer.kind == Timer::Kind::kModeMark || timer.kind == Timer::Kind::kActionMark;
    return is_mark ? find(timer.action) != nullptr && has_its_mark(timer) : is_known(timer);
  };
  return (item.buffered.empty() || find(item.buffered) != nullptr) &&
         (!item.playing || find(item.playing->action) != nullptr) &&
         (!item.mode ||
          (is_known(*item.mode) && find_mode(launcher, item.mode->name) != nullptr)) &&
         std::all_of(item.timers.begin(), item.timers.end(), is_sound) &&
         std::all_of(item.memos.begin(), item.memos.end(), is_known);
}

void restore_items(Items& items, const Scenario& scenario, BodyNames& names, Decoder& in) {
  while (in.number() != 0) {
    const LauncherId launcher = launcher_named(in.text(), scenario);
    items.edit(launcher) = decode<Item>(in, names);
    require_fit(fits(items[launcher], scenario[launcher]), scenario[launcher].name);
  }
}

void save_pools_and_effects(const State& state, const Scenario& scenario, Encoder& out) {
  out.add(state.pools.all.size());
  for (const auto& [name, stock] : state.pools.all) {
    encode(name, stock, out);
  }
  out.add(state.effects.size());
  for (const PendingEffect& effect : state.effects) {
    save_shot(effect.shot, scenario, out.add(effect.deadline));
    out.add(effect.entry);
  }
}

void restore_pools_and_effects(State& state, const Scenario& scenario, Decoder& in) {
  const auto next_count = [&] { return static_cast<std::uint32_t>(in.number()); };
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const std::string launcher(in.text());
    Pools::Stock& stock = state.pools.all[{launcher, std::string(in.text())}];
    stock.made = next_count();
    for (std::uint64_t parked = in.number(); parked > 0; --parked) {
      stock.parked.push_back(next_count());
    }
  }
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const PendingEffect effect{in.tick(), restore_shot(scenario, state.next_tick, in),
                               next_count()};
    require_fit(effect.entry < scenario[effect.shot.type].effects.size(),
                scenario[effect.shot.type].name);
    state.effects.insert(effect);
  }
}

}  // namespace

std::vector<std::byte> save_state(const State& state, const Scenario& scenario, Hash fingerprint) {
  Encoder out;
  out.add(kMagic, kFormatVersion, kBehaviourRevision, scenario.tick_rate, scenario.seed,
          fingerprint, state.next_tick);
  save_projectiles(state.projectiles, scenario, out);
  save_actors(state.actors, scenario, out);
  save_items(state.items, scenario, out);
  save_pools_and_effects(state, scenario, out);
  state.spans.save(out);
  out.add(state.digest.value());
  out.add(hash_bytes(out.bytes()));
  return {out.bytes().begin(), out.bytes().end()};
}

State restore_state(std::span<const std::byte> bytes, const Scenario& scenario,
                    std::optional<Hash> fingerprint) {
  require(bytes.size() > kNumberSize, "is cut short");
  const std::span<const std::byte> body = bytes.first(bytes.size() - kNumberSize);
  require(Decoder(bytes.last(kNumberSize)).number() == hash_bytes(body), "is damaged");

  Decoder in(body);
  require(in.text() == kMagic, "is damaged");
  const std::uint64_t version = in.number();
  require(1 <= version && version <= kFormatVersion, "is from a later release");
  const std::uint64_t revision = version > 1 ? in.number() : 1;
  const bool presets_may_differ = scenario.uses_presets && revision < kBehaviourRevision;
  require(in.fixed() == scenario.tick_rate, "is from another scenario, with another tick rate");
  require(in.number() == scenario.seed || !fingerprint,
          "is from another scenario, or has another seed");
  require(in.number() == fingerprint || !fingerprint || presets_may_differ,
          "is from another scenario");

  State state(scenario);
  state.next_tick = in.tick();
  BodyNames names(scenario);
  restore_projectiles(state, scenario, names, in);
  restore_actors(state.actors, scenario, version, names, in);
  restore_items(state.items, scenario, names, in);
  restore_pools_and_effects(state, scenario, in);
  require(is_sound(state, scenario), "is damaged");
  state.spans.restore(in, hash_state(state, scenario));
  state.digest = Digest(in.number());
  require(in.at_end(), "is damaged");
  return state;
}

Tick first_tick_of(std::span<const std::byte> state, const Scenario& scenario) {
  return restore_state(state, scenario, std::nullopt).next_tick;
}

}  // namespace projsim
