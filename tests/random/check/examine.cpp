#include "tests/random/check/examine.h"

#include <exception>

#include "cli/verify/trials.h"
#include "tests/random/check/invariants.h"
#include "tests/random/check/mirror.h"

namespace projsim::test {
namespace {

constexpr std::size_t kSaves = 3;

Breach find_failed_trial(const LoadedScenario& loaded, const std::string& name) {
  const auto reload = [&] { return load_inlined(loaded.inlined, name); };
  std::string words;
  for (const Line& line : run_trials(loaded, {reload, name, kSaves}).failures) {
    words += (words.empty() ? "" : "\n  ") + line.text;
  }
  return words.empty() ? Breach() : words;
}

void fill_in(Verdict& verdict, const RandomScenario& drawn) {
  const auto note = [&](const Breach& breach) {
    if (breach) {
      verdict.breaches.push_back(*breach);
    }
  };
  const std::string name = "random.txtpb";
  const LoadedScenario loaded =
      load_scenario(name, {.read = reading_only(name, drawn.text), .with_inlined = true});
  const Transcript run = transcribe(loaded.scenario);
  verdict.events = run.event_count();
  note(find_escape(run, drawn.room));
  note(find_wrong_ending(run));
  if (const std::optional<std::string> image = mirrored_scenario(loaded.inlined)) {
    verdict.was_mirrored = true;
    note(find_asymmetry(
        run, transcribe(load_inlined(*image, name, {.with_fingerprints = false}).scenario)));
  }
  note(find_failed_trial(loaded, name));
}

}  // namespace

Verdict examine(const RandomScenario& drawn) {
  Verdict verdict;
  try {
    fill_in(verdict, drawn);
  } catch (const std::exception& error) {
    verdict.breaches.emplace_back(error.what());
  }
  return verdict;
}

}  // namespace projsim::test
