#include "tests/random/check/examine.h"

#include <exception>

#include "cli/verify/shuffle.h"
#include "cli/verify/trials.h"
#include "tests/random/check/invariants.h"
#include "tests/random/check/mirror.h"

namespace projsim::test {
namespace {

class Examiner {
 public:
  Examiner(const RandomScenario& drawn, Depth depth, Verdict& verdict)
      : depth_(depth),
        verdict_(verdict),
        loaded_(load_scenario(name_, {.read = reading_only(name_, drawn.text),
                                      .with_fingerprints = depth == Depth::kFull,
                                      .with_inlined = true})),
        run_(transcribe(loaded_.scenario)) {
    // Its actions set each other off without end, which verify refuses as run does.
    if (run_.status == Status::kRunaway) {
      depth_ = Depth::kBrief;
      verdict_.is_runaway = true;
    }
  }

  void examine(const Room& room) {
    verdict_.events = run_.event_count();
    note(find_escape(run_, room));
    note(find_wrong_ending(run_));
    if (const std::optional<std::string> image = mirrored_scenario(loaded_.inlined)) {
      const std::optional<Asymmetry> found = find_asymmetry(run_, second_run(*image));
      const bool is_tie = found && found->is_tie;
      verdict_.mirror = is_tie ? Verdict::Mirror::kToATie : Verdict::Mirror::kWhole;
      note(found && !is_tie ? found->words : Breach());
    }
    if (depth_ == Depth::kFull) {
      note(find_failed_trial());
    } else if (verdict_.mirror != Verdict::Mirror::kWhole &&
               second_run(loaded_.inlined).digest != run_.digest) {
      note("an awkward run has another digest");
    }
  }

 private:
  void note(const Breach& breach) {
    if (breach) {
      verdict_.breaches.push_back(*breach);
    }
  }

  Transcript second_run(const std::string& bytes) const {
    const bool is_awkward = depth_ == Depth::kBrief;
    const LoadOptions options{.with_fingerprints = false,
                              .arrange = is_awkward ? reversed : same_order};
    return transcribe(load_inlined(bytes, name_, options).scenario,
                      is_awkward ? Manner::kAwkward : Manner::kPlain);
  }

  Breach find_failed_trial() const {
    constexpr std::size_t kSaves = 4;
    const auto reload = [&] { return load_inlined(loaded_.inlined, name_); };
    std::string words;
    for (const Line& line : run_trials(loaded_, {reload, name_, kSaves}).failures) {
      words += (words.empty() ? "" : "\n  ") + line.text;
    }
    return words.empty() ? Breach() : words;
  }

  std::string name_ = "random.txtpb";
  Depth depth_;
  Verdict& verdict_;
  LoadedScenario loaded_;
  Transcript run_;
};

}  // namespace

Verdict examine(const RandomScenario& drawn, Depth depth) {
  Verdict verdict;
  try {
    Examiner(drawn, depth, verdict).examine(drawn.room);
  } catch (const std::exception& error) {
    verdict.breaches.emplace_back(error.what());
  }
  return verdict;
}

}  // namespace projsim::test
