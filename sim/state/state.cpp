#include "sim/state/state.h"

#include <map>
#include <string>

#include "sim/launchers/schedule.h"
#include "sim/projectiles/traits.h"
#include "sim/state/codec.h"

namespace projsim {
namespace {

constexpr std::string_view kMagic = "projsim-state";
constexpr std::uint64_t kFormatVersion = 1;

void require(bool holds, std::string_view problem) {
  if (!holds) {
    throw std::invalid_argument("the saved state " + std::string(problem));
  }
}

void require_fit(bool holds) { require(holds, "is from another scenario"); }

/// Its type follows from its command and its lineage.
void save_shot(const Shot& shot, Encoder& out) {
  out.add(shot.id.launcher, shot.id.fired, shot.id.number, shot.command);
  for (const std::uint64_t child : shot.id.lineage) {
    out.add(child);
  }
}

Shot restore_shot(const Scenario& scenario, Tick next_tick, Decoder& in) {
  ProjectileId id{in.text(), in.tick(), static_cast<std::uint32_t>(in.number())};
  const std::uint64_t index = in.number();
  require_fit(index < scenario.timeline.size() && id.fired < next_tick);
  const Command& command = scenario.timeline[static_cast<std::size_t>(index)];
  const auto* fire = std::get_if<FireCommand>(&command.action);
  require_fit(fire != nullptr && id.fired >= command.tick &&
              scenario[fire->launcher].name == id.launcher && runs_at(command, id.fired));
  id.launcher = scenario[fire->launcher].name;

  ProjectileTypeId type = fire->type;
  for (std::uint16_t& child : id.lineage) {
    child = static_cast<std::uint16_t>(in.number());
    if (child != 0) {
      const Spawn* spawn = spawn_of(scenario[type], child);
      require_fit(spawn != nullptr);
      type = spawn->type;
    }
  }
  return {id, static_cast<std::uint32_t>(index), type, fire->launcher, hash_of(id)};
}

void save_projectiles(const Projectiles& projectiles, const Scenario& scenario, Encoder& out) {
  out.add(projectiles.size());
  for (const std::size_t slot : projectiles.in_order(scenario)) {
    save_shot(projectiles.shot(slot, scenario), out);
    out.add(projectiles.flights[slot].fired);
    Flight::fields(projectiles.flights[slot],
                   [&](std::string_view /*name*/, const auto& value) { out.add(value); });
    encode(projectiles.courses[slot] ? *projectiles.courses[slot] : Course{}, scenario, out);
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
    state.projectiles.add(shot, flight, decode_course(in, names));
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
            changes->profile, changes->shove.slides.size());
    for (const auto& [start, offset, velocity] : changes->shove.slides) {
      out.add(start, offset, velocity);
    }
  }
}

void restore_actors(Actors& actors, const Scenario& scenario, BodyNames& names, Decoder& in) {
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const BodyId body = names[in.text()];
    const bool is_hurt = in.number() != 0;
    const Fixed health = in.fixed();
    Actors::Changes changes{is_hurt ? std::optional(health) : std::nullopt,
                            static_cast<std::uint32_t>(in.number())};
    for (std::uint64_t slides = in.number(); slides > 0; --slides) {
      Shove::Slide& slide = changes.shove.slides.emplace_back();
      in.read(slide.start);
      in.read(slide.offset);
      in.read(slide.velocity);
    }
    const std::optional<Actor>& actor = scenario[body].actor;
    require_fit(actor && (!is_hurt || actor->health) &&
                (changes.profile == 0 || changes.profile < actor->profiles.size()) &&
                (changes.shove.slides.empty() || actor->mass));
    actors.change(body, std::move(changes));
  }
  actors.remove_the_dead();
}

void save_pools_and_effects(const State& state, Encoder& out) {
  out.add(state.pools.all.size());
  for (const auto& [name, stock] : state.pools.all) {
    encode(name, stock, out);
  }
  out.add(state.effects.size());
  for (const PendingEffect& effect : state.effects) {
    save_shot(effect.shot, out.add(effect.deadline));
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
    require_fit(effect.entry < scenario[effect.shot.type].effects.size());
    state.effects.insert(effect);
  }
}

}  // namespace

std::vector<std::byte> save_state(const State& state, const Scenario& scenario) {
  Encoder out;
  out.add(kMagic, kFormatVersion, scenario.tick_rate, scenario.seed, state.next_tick);
  save_projectiles(state.projectiles, scenario, out);
  save_actors(state.actors, scenario, out);
  save_pools_and_effects(state, out);
  state.spans.save(out);
  out.add(state.digest.value());
  out.add(hash_bytes(out.bytes()));
  return {out.bytes().begin(), out.bytes().end()};
}

State restore_state(std::span<const std::byte> bytes, const Scenario& scenario) {
  require(bytes.size() > kNumberSize, "is cut short");
  const std::span<const std::byte> body = bytes.first(bytes.size() - kNumberSize);
  require(Decoder(bytes.last(kNumberSize)).number() == hash_bytes(body), "is damaged");

  Decoder in(body);
  require(in.text() == kMagic, "is damaged");
  require(in.number() == kFormatVersion, "is from a later release");
  require_fit(in.fixed() == scenario.tick_rate);
  require_fit(in.number() == scenario.seed);

  State state(scenario);
  state.next_tick = in.tick();
  BodyNames names(scenario);
  restore_projectiles(state, scenario, names, in);
  restore_actors(state.actors, scenario, names, in);
  restore_pools_and_effects(state, scenario, in);
  state.spans.restore(in, hash_state(state, scenario));
  state.digest = Digest(in.number());
  require(in.at_end(), "is damaged");
  return state;
}

}  // namespace projsim
