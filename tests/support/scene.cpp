#include "tests/support/scene.h"

#include <fmt/format.h>

#include "cli/play.h"
#include "proto/log/decimal.h"
#include "proto/log/text_log.h"
#include "proto/log/text_values.h"

namespace projsim::test {

ReadFile reading(Files files) {
  return [files = std::move(files)](const Path& path) {
    const auto file = files.find(to_string(path.lexically_normal()));
    if (file == files.end()) {
      throw FileError({.file = to_string(path), .message = "cannot read it: no such file"});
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
  play(std::move(scenario), "test", {&writer});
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
