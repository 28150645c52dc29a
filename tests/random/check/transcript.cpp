#include "tests/random/check/transcript.h"

#include <fmt/format.h>

#include <type_traits>

#include "proto/log/text_values.h"

namespace projsim::test {
namespace {

Transcript::Entry entry_of(const Event& event) {
  Transcript::Entry entry{
      event.name(), event.time, event.projectile ? to_string(*event.projectile) : "", {}};
  event.fields([&]<class Value>(std::string_view name, const Value& value) {
    if constexpr (std::is_same_v<Value, Fixed> || std::is_same_v<Value, Vec3>) {
      entry.fields.emplace_back(name, value);
    } else if constexpr (std::is_same_v<Value, std::string_view>) {
      entry.fields.emplace_back(name, std::string(value));
    } else {
      entry.fields.emplace_back(name, std::string());
    }
  });
  return entry;
}

}  // namespace

std::string Transcript::Entry::text() const {
  std::string line = fmt::format("{} {} {}", to_text(time), name, projectile);
  for (const auto& [field, value] : fields) {
    line += fmt::format(" {}=", field);
    if (const auto* words = std::get_if<std::string>(&value)) {
      line += *words;
    } else if (const auto* number = std::get_if<Fixed>(&value)) {
      line += to_text(*number);
    } else {
      line += to_text(std::get<Vec3>(value));
    }
  }
  return line;
}

std::size_t Transcript::event_count() const {
  std::size_t count = 0;
  for (const Moment& moment : moments) {
    count += moment.events.size();
  }
  return count;
}

Transcript transcribe(const Scenario& scenario) {
  Transcript transcript;
  for (const ProjectileType& type : scenario.projectile_types) {
    if (std::holds_alternative<Hitscan>(type.movement)) {
      transcript.hitscan_types.insert(type.name);
    }
    if (std::holds_alternative<impacts::Stick>(type.impact.kind)) {
      transcript.types_that_stick_in_solids.insert(type.name);
    }
    if (std::holds_alternative<impacts::Stick>(type.actor_impact.value_or(type.impact).kind)) {
      transcript.types_that_stick_in_actors.insert(type.name);
    }
  }
  Simulation simulation(scenario);
  for (; simulation.status() == Status::kRunning; simulation.skip_idle_ticks()) {
    const TickReport report = simulation.step();
    Transcript::Moment& moment = transcript.moments.emplace_back();
    moment.tick = report.tick;
    for (const Event& event : report.events) {
      moment.events.push_back(entry_of(event));
    }
    for (const ProjectileState& state : simulation.projectiles()) {
      moment.live.push_back({to_string(state.id), state.position, state.velocity});
    }
  }
  transcript.status = simulation.status();
  return transcript;
}

}  // namespace projsim::test
