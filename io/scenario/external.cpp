// Builds the `external` of a scenario: a run of the user's own game, in place of the simulator.
#include <fmt/format.h>
#include <projsim/encoding.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/log/values.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

/// Reports each field that only the simulator reads, since it would silently do nothing.
void refuse_simulator_fields(const v1::Scenario& written, Diagnostics& diagnostics) {
  constexpr std::array<std::string_view, 7> kShared{"name", "description", "schema",  "tick_rate",
                                                    "seed", "expect",      "external"};
  for (const Field* field : fields_set_in(written)) {
    const std::string name(field->name());
    if (std::find(kShared.begin(), kShared.end(), name) == kShared.end()) {
      diagnostics.error(
          {written, name}, fmt::format("a scenario with external cannot have {}", name),
          name == "golden_detail"
              ? "to leave fields out of the golden, list them in the engine's ignore field"
              : "give the game its settings as params");
    }
  }
}

}  // namespace

ExternalRun build_external(BuildContext& context) {
  const v1::External& written = context.written.external();
  Diagnostics& diagnostics = context.diagnostics;
  refuse_simulator_fields(context.written, diagnostics);
  if (!context.options.allows_external) {
    diagnostics.error({written},
                      "this command needs projsim's simulator, and cannot run an external game",
                      "projsim run --format jsonl prints the game's trace");
  }
  if (written.engine().empty()) {
    diagnostics.error({written, "engine"}, "external needs an engine",
                      "give the name of an engine that projsim.txtpb defines");
  }
  ExternalRun run{.engine = written.engine(),
                  .engine_place = diagnostics.locate({written, "engine"}),
                  .seed = context.written.seed(),
                  .inputs_path = path_from_text(written.inputs())};
  for (const auto& param : written.params()) {
    run.params[param.first] = param.second;
  }
  if (written.has_inputs_content()) {
    run.inputs = written.inputs_content();
    run.inputs_are_inline = true;
  } else if (written.has_inputs()) {
    try {
      run.inputs = context.options.read(run.inputs_path);
    } catch (const FileError& error) {
      diagnostics.error(
          {written, "inputs"},
          fmt::format("inputs {}: {}", quote(written.inputs()), error.problems().front().message),
          "a path is relative to the file that it is written in");
    }
  }
  return run;
}

Fingerprints fingerprints_of(const ExternalRun& run) {
  const auto hash_of = [](const auto& value) { return hash_bytes(Encoder().add(value).bytes()); };
  Fingerprints prints{{"seed", hash_of(run.seed)}};
  for (const auto& [key, value] : run.params) {
    prints["param " + to_text(key)] = hash_of(std::string_view(value));
  }
  if (run.inputs) {
    std::string text = *run.inputs;
    std::erase(text, '\r');  // Git may check the file out with either line end.
    prints["inputs"] = hash_of(std::string_view(text));
  }
  return prints;
}

}  // namespace projsim
