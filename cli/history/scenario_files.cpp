#include "cli/history/scenario_files.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "cli/scenario_input.h"
#include "cli/system/git.h"
#include "io/file/text.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// As far as it loads: the checkout's may be broken, where a commit's is not.
std::vector<Path> files_read_by(const Path& scenario) {
  std::vector<Path> files;
  try {
    load_scenario(scenario, {.read = noting_in(files), .with_fingerprints = false});
  } catch (const FileError&) {
    std::erase_if(files, [&](const Path& file) { return file != scenario && !fs::exists(file); });
  }
  return files;
}

std::vector<Path> names_of(const Path& place, const Repository& repository,
                           const std::string& last) {
  std::vector<Path> names{repository.top / place};
  // Each is a status, an old path and a new one. A copy is another scenario, and ends the trail.
  const std::vector<std::string> moves =
      git_list({"log", "--follow", "--name-status", "--diff-filter=RC", "--no-show-signature",
                "--format=", "-z", last, "--", to_string(place)},
               repository.top);
  for (std::size_t i = 0; i + 2 < moves.size() && trim(moves[i]).starts_with('R'); i += 3) {
    names.push_back(repository.top / written_path(moves[i + 1]));
  }
  return names;
}

void note(const Path& file, std::string_view words) {
  print_error(fmt::format("note: {} {}", printable(to_string(file)), words));
}

}  // namespace

ScenarioFiles find_scenario_files(const Repository& repository, const Recipe& recipe,
                                  const std::string& last) {
  const std::optional<Path> own_place = repository.place_of(recipe.scenario);
  ScenarioFiles found{own_place ? names_of(*own_place, repository, last) : std::vector<Path>(), {}};
  // From a relative path, only an absolute import leads to an absolute one.
  const Path scenario = fs::absolute(recipe.scenario).lexically_proximate(fs::current_path());
  bool is_any_inside =
      !recipe.build.empty() || (!recipe.program.empty() && repository.place_of(recipe.program));
  for (const Path& file : files_read_by(scenario)) {
    const std::optional<Path> place = repository.place_of(file);
    if (!place) {
      continue;
    }
    is_any_inside = true;
    const std::string status = git({"--no-optional-locks", "status", "--porcelain", "--ignored",
                                    "--untracked-files=all", "--", to_string(*place)},
                                   repository.top);
    if (!recipe.program.empty() && (!own_place || file.is_absolute())) {
      note(file, "is reached by a path from outside, so every commit reads your copy of it");
    } else if (status.starts_with("??") || status.starts_with("!!") || status.starts_with('A')) {
      found.untracked.push_back(file);
    } else if (!status.empty()) {
      note(file, "has changes that are not committed, and they are left out");
    }
  }
  if (!is_any_inside) {
    throw std::runtime_error(fmt::format(
        "the scenario reads nothing in the repository at {}, so no commit can change it\n"
        "  to bisect a change to the simulator, give --build and --program",
        printable(to_string(repository.top))));
  }
  return found;
}

}  // namespace projsim
