#include "sim/state/state.h"

#include <map>
#include <string>

#include "sim/launchers/schedule.h"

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

void save_projectiles(const Projectiles& projectiles, const Scenario& scenario, Encoder& out) {
  out.add(projectiles.size());
  for (const std::size_t slot : projectiles.in_order(scenario)) {
    out.add(projectiles.id(slot, scenario), projectiles.births[slot].command);
    Flight::fields(projectiles.flights[slot],
                   [&](std::string_view /*name*/, const auto& value) { out.add(value); });
  }
}

void restore_projectiles(State& state, const Scenario& scenario, Decoder& in) {
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const ProjectileId id{in.text(), in.tick(), static_cast<std::uint32_t>(in.number())};
    const std::uint64_t index = in.number();
    require_fit(index < scenario.timeline.size() && id.fired < state.next_tick);
    const Command& command = scenario.timeline[static_cast<std::size_t>(index)];
    const auto& fire = std::get<FireCommand>(command.action);
    require_fit(id.fired >= command.tick && scenario[fire.launcher].name == id.launcher &&
                runs_at(command, id.fired));

    Flight flight;
    flight.fired = id.fired;
    flight.key = hash_of(id);
    flight.type = fire.type;
    flight.launcher = fire.launcher;
    Flight::fields(flight, [&](std::string_view /*name*/, auto& value) { in.read(value); });
    state.projectiles.add(flight, {static_cast<std::uint32_t>(index), id.number});
  }
}

void save_actors(const Actors& actors, const Scenario& scenario, Encoder& out) {
  std::map<std::string_view, Fixed> by_name;
  for (const auto& [body, health] : actors.changed()) {
    by_name.emplace(scenario[body].name, health);
  }
  out.add(by_name.size());
  for (const auto& [name, health] : by_name) {
    out.add(name, health);
  }
}

void restore_actors(Actors& actors, const Scenario& scenario, Decoder& in) {
  std::map<std::string_view, Fixed> by_name;
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const std::string_view name = in.text();
    by_name.emplace(name, in.fixed());
  }
  for (std::uint32_t index = 0; index < scenario.bodies.size() && !by_name.empty(); ++index) {
    const auto body = static_cast<BodyId>(index);
    if (const auto entry = by_name.extract(scenario[body].name)) {
      require_fit(actors.health(body).has_value());
      actors.set_health(body, entry.mapped());
    }
  }
  require_fit(by_name.empty());
}

}  // namespace

std::vector<std::byte> save_state(const State& state, const Scenario& scenario) {
  Encoder out;
  out.add(kMagic, kFormatVersion, scenario.tick_rate, scenario.seed, state.next_tick);
  save_projectiles(state.projectiles, scenario, out);
  save_actors(state.actors, scenario, out);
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
  restore_projectiles(state, scenario, in);
  restore_actors(state.actors, scenario, in);
  state.spans.restore(in, hash_state(state.projectiles, state.actors, scenario));
  state.digest = Digest(in.number());
  require(in.at_end(), "is damaged");
  return state;
}

}  // namespace projsim
