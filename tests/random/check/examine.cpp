#include "tests/random/check/examine.h"

#include <exception>
#include <stdexcept>

#include "cli/verify/trials.h"
#include "tests/random/check/invariants.h"
#include "tests/random/check/mirror.h"

namespace projsim::test {
namespace {

/// Its times are in ticks, which may come to too many seconds at the lowest rate.
bool is_valid_at_any_tick_rate(ProjectileType type) {
  type.spawns.clear();
  try {
    const Simulation unused({.tick_rate = limits::kLowestTickRate, .projectile_types = {type}});
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

/// The projectiles of a hundred other random scenarios, which between them have every feature.
const std::vector<ProjectileType>& spare_kinds() {
  static const std::vector<ProjectileType> kAll = [] {
    std::vector<ProjectileType> all;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      const std::string name = "spare.txtpb";
      const std::string text = random_scenario(seed).text;
      const LoadOptions options{.read = reading_only(name, text), .with_fingerprints = false};
      LoadedScenario other = load_scenario(name, options);
      for (ProjectileType& type : other.scenario.projectile_types) {
        // What these name is in the other scenario.
        type.filter.ignore.clear();
        for (SurfaceEffect& effect : type.effects) {
          effect.material.reset();
        }
        type.name = "spare" + std::to_string(all.size());
        if (is_valid_at_any_tick_rate(type)) {
          all.push_back(std::move(type));
        }
      }
    }
    return all;
  }();
  return kAll;
}

Scenario with_unused_kinds(Scenario scenario) {
  std::vector<ProjectileType>& types = scenario.projectile_types;
  const auto childless = static_cast<ProjectileTypeId>(types.size());
  types.push_back({.name = "spare"});
  for (const ProjectileType& spare : spare_kinds()) {
    for (Spawn& spawn : types.emplace_back(spare).spawns) {
      spawn.type = childless;
    }
  }
  scenario.launchers.push_back({.name = "spare", .rewind = scenario.history});
  return scenario;
}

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
    if (transcribe(with_unused_kinds(loaded_.scenario)).digest != run_.digest) {
      note("kinds of projectile that are never fired change the digest");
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
