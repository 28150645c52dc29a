// The two tests of whether a smaller scenario still shows a break.
#include <fmt/format.h>

#include <algorithm>

#include "cli/lockstep/divergence_report.h"
#include "cli/shrink/shrinker.h"
#include "cli/system/process.h"

namespace projsim {
namespace {

/// If no field differs in the original, the same hashes must differ instead.
bool is_same_break(const Divergence& found, const Divergence& original) {
  if (original.entities.empty()) {
    return found.entities.empty() && found.subsystems == original.subsystems;
  }
  const EntityDifference& wanted = original.entities.front();
  const auto is_wanted = [&](const RowDifference& row) {
    return row.entity == wanted.fields[0].entity && row.field == wanted.fields[0].field;
  };
  return std::any_of(found.entities.begin(), found.entities.end(), [&](const auto& entity) {
    return entity.event == wanted.event &&
           std::any_of(entity.fields.begin(), entity.fields.end(), is_wanted);
  });
}

}  // namespace

Oracle diverges_from(const std::string& other) {
  return [other, original = std::optional<Divergence>()](const ShrinkCandidate& candidate) mutable {
    LocalRun here(candidate.loaded, "the candidate");
    const std::unique_ptr<Playback> there = start_remote_run(other, "-", candidate.bytes);
    const std::optional<Divergence> found = compare_runs(here, *there).divergence;
    if (!found) {
      return OracleResult{.description = "when the other is sent the scenario, every tick agrees"};
    }
    if (!original) {
      original = found;
    }
    const std::string place =
        original->entities.empty() ? "a hash" : describe_place(original->entities.front());
    return OracleResult{is_same_break(*found, *original), found->tick,
                        fmt::format("it diverges at tick {}: {}", found->tick.count, place)};
  };
}

Oracle fails_command(const std::string& command, Format format) {
  return [command, format](const ShrinkCandidate& candidate) -> OracleResult {
    const ScratchFolder folder;
    const auto* const named =
        std::find_if(kNamedFormats.begin(), kNamedFormats.end(),
                     [&](const auto& known) { return known.format == format; });
    const Path file = folder.path() / fmt::format("candidate{}", named->extension);
    write_scratch_file(file, serialize(candidate.message, format));
    Process process({.shell_line = command, .arguments = {to_string(file)}});
    if (process.wait() == 1) {
      return {.is_broken = true, .description = "the test exits with 1"};
    }
    return {.description = "the test must exit with 1 while the break is there, but " +
                           process.tell_failure()};
  };
}

}  // namespace projsim
