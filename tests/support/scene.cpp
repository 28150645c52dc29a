#include "tests/support/scene.h"

#include <fmt/format.h>

#include "io/log/sinks.h"
#include "io/log/values.h"

namespace projsim::test {

ReadFile reading(Files files) {
  return [files = std::move(files)](const Path& path) {
    const auto file = files.find(to_string(path.lexically_normal()));
    if (file == files.end()) {
      throw FileError({.file = to_string(path), .message = "cannot read the file: no such file"});
    }
    return file->second;
  };
}

LoadedScenario load(const std::string& text, Files others) {
  others["test.txtpb"] = text;
  return load_scenario("test.txtpb", {reading(std::move(others))});
}

std::string errors_in(const std::string& name, Files files) {
  try {
    load_scenario(name, {reading(std::move(files))});
    return {};
  } catch (const FileError& error) {
    return error.what();
  }
}

std::string errors_of(const std::string& text, Files others) {
  others["test.txtpb"] = text;
  return errors_in("test.txtpb", std::move(others));
}

std::string log_text(Scenario scenario) {
  Output output;
  TextLogWriter writer(output, {});
  Simulation simulation(std::move(scenario));
  for (simulation.skip_idle_ticks(); simulation.status() == Status::kRunning;
       simulation.skip_idle_ticks()) {
    writer.on_tick(simulation.step(), simulation);
  }
  if (simulation.status() != Status::kComplete && simulation.status() != Status::kStopped) {
    throw std::runtime_error("the run did not end: " + simulation.unfinished());
  }
  writer.on_end(simulation);
  return output.buffer();
}

Played::Played(Scenario scenario) : log_(read_log(log_text(std::move(scenario)), "test.log")) {}

Played::Played(const std::string& text, Files others)
    : Played(load(text, std::move(others)).scenario) {}

std::vector<LoggedEvent> Played::all(std::string_view event, std::string_view projectile) const {
  std::vector<LoggedEvent> found = log_.events;
  std::erase_if(found, [&](const LoggedEvent& logged) {
    return logged.name != event || (!projectile.empty() && logged.projectile != projectile);
  });
  return found;
}

LoggedEvent Played::one(std::string_view event, std::string_view projectile) const {
  const std::vector<LoggedEvent> found = all(event, projectile);
  if (found.size() != 1) {
    throw std::runtime_error(
        fmt::format("{} of {} {} in:\n{}", found.size(), event, projectile, text()));
  }
  return found.front();
}

double number_in(const LoggedEvent& event, std::string_view field) {
  return real(parse_decimal(event.field(field)).value());
}

Real3 vector_in(const LoggedEvent& event, std::string_view field) {
  return real(parse_vector(event.field(field)).value());
}

void run_through(Simulation& simulation, std::int64_t tick) {
  while (simulation.step().tick.count < tick) {
  }
}

Hash digest_when_resumed_at_each_tick(const Scenario& scenario) {
  Simulation simulation(scenario);
  while (simulation.status() == Status::kRunning) {
    simulation.step();
    const std::vector<std::byte> saved = simulation.save();
    simulation = Simulation(scenario);
    simulation.restore(saved);
  }
  return simulation.digest();
}

Seen seen_at(const std::string& text, std::int64_t tick, std::size_t index) {
  Simulation simulation(load(text).scenario);
  run_through(simulation, tick);
  const ProjectileState state = simulation.projectiles().at(index);
  return {real(state.position), real(state.velocity), real(state.forward), real(state.up)};
}

std::string xyz(Real3 v) { return fmt::format("{{ x: {} y: {} z: {} }}", v.x, v.y, v.z); }

std::string box(const std::string& name, Real3 size, Real3 centre, const std::string& more) {
  return fmt::format("{{ name: '{}' shape {{ box {{ size {} }} }} position {} {} }}\n", name,
                     xyz(size), xyz(centre), more);
}

std::string ball(const std::string& name, double radius, Real3 centre, const std::string& more) {
  return fmt::format("{{ name: '{}' shape {{ sphere {{ radius: {} }} }} position {} {} }}\n", name,
                     radius, xyz(centre), more);
}

std::string mesh_box(const std::string& name, Real3 size, Real3 centre, const std::string& more) {
  std::string vertices;
  for (int i = 0; i < 8; ++i) {
    vertices += "vertices " + xyz({size.x * ((i & 1) - 0.5), size.y * ((i >> 1 & 1) - 0.5),
                                   size.z * ((i >> 2) - 0.5)});
  }
  return fmt::format(
      "{{ name: '{}' position {} {} shape {{ mesh {{ {} indices: [0,2,1, 1,2,3, 4,5,6, 5,7,6, "
      "0,1,4, "
      "1,5,4, 2,6,3, 3,6,7, 0,4,2, 2,4,6, 1,3,5, 3,7,5] }} }} }}\n",
      name, xyz(centre), more, vertices);
}

std::string one_shot(const std::string& projectile, const std::string& launcher) {
  return fmt::format(
      "projectiles {{ name: 'shot' {} }}\n"
      "launchers {{ name: 'gun' projectile: 'shot' {} }}\n"
      "timeline {{ fire {{ launcher: 'gun' }} }}\n",
      projectile, launcher);
}

std::string wall_at(double z, const std::string& name, const std::string& more) {
  return fmt::format(
      "solids {{ name: '{}' shape {{ box {{ size {{ x: 200 y: 200 z: 1 }} }} }} "
      "position {{ z: {} }} {} }}\n",
      name, z + 0.5, more);
}

}  // namespace projsim::test
