#include "cli/shrink/oracle.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cli/divergence/local_run.h"
#include "cli/divergence/remote_run.h"
#include "cli/divergence/report.h"

namespace projsim {
namespace {

bool has_field_of(const Divergence& found, const EntityDifference& wanted) {
  const auto is_the_field = [&](const FieldDifference& field) {
    return field.field == wanted.fields.front().field;
  };
  return std::any_of(found.entities.begin(), found.entities.end(), [&](const auto& entity) {
    return entity.subsystem == wanted.subsystem && entity.name == wanted.name &&
           entity.event == wanted.event &&
           std::any_of(entity.fields.begin(), entity.fields.end(), is_the_field);
  });
}

/// Where no field tells them apart, the same hashes must.
bool is_same_break(const Divergence& found, const Divergence& original) {
  return original.entities.empty()
             ? found.entities.empty() && found.subsystems == original.subsystems
             : has_field_of(found, original.entities.front());
}

}  // namespace

Oracle diverges_from(const std::string& other) {
  return [other, original = std::optional<Divergence>()](const Candidate& candidate) mutable {
    LocalRun here(candidate.loaded, "the candidate");
    RemoteRun there(launch_by(other, "-", candidate.bytes), other);
    std::optional<Divergence> found = compare_runs(here, there).divergence;
    if (!found) {
      return Finding{.words = "when the other is sent the scenario, every tick agrees"};
    }
    if (!original) {
      original = found;
    }
    const std::string place =
        original->entities.empty() ? "a hash" : tell_place(original->entities.front());
    return Finding{is_same_break(*found, *original), found->tick,
                   fmt::format("it diverges at tick {}: {}", found->tick.count, place)};
  };
}

Oracle fails_command(const std::string& command, Format format) {
  return [command, format](const Candidate& candidate) {
    const ScratchFolder folder;
    const auto* const named =
        std::find_if(kNamedFormats.begin(), kNamedFormats.end(),
                     [&](const auto& known) { return known.format == format; });
    const Path file = folder.path() / fmt::format("candidate{}", named->extension);
    write_scratch_file(file, serialize(candidate.written, format));
    Process process({.shell_line = command, .arguments = {to_string(file)}});
    if (process.wait() == 1) {
      return Finding{.is_broken = true, .words = "the test exits with 1"};
    }
    return Finding{.words = "the test must exit with 1 while the break is there, but " +
                            process.tell_failure()};
  };
}

}  // namespace projsim
