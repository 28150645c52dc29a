#include "cli/golden/golden_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/limits.h"
#include "io/file/problem.h"
#include "io/file/text.h"
#include "io/log/log.h"
#include "io/log/summary.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// A checkout can contain symbolic links, which could make `accept` write or remove any file.
void require_among_goldens(const Path& path, const Case& subject) {
  if (!is_in(identity_of(path), identity_of(subject.goldens))) {
    throw FileError(
        {.file = to_string(subject.golden),
         .message = fmt::format("a link leads from here to {}, outside the goldens",
                                printable(to_string(identity_of(path)))),
         .hint = "remove the link, or name the folder that it leads to with --golden-dir"});
  }
}

}  // namespace

std::unique_ptr<Sink> make_log_writer(Output& output, const LoadedScenario& loaded) {
  if (loaded.golden_detail == Detail::kSummary) {
    return std::make_unique<SummaryWriter>(output, loaded.fingerprints);
  }
  return std::make_unique<TextLogWriter>(output, loaded.fingerprints);
}

void KeptLog::on_tick(const TickReport& report, const Simulation& simulation) {
  writer_->on_tick(report, simulation);
  check_size();
}

void KeptLog::on_end(const Simulation& simulation) {
  writer_->on_end(simulation);
  check_size();
}

void KeptLog::check_size() {
  if (output_.buffer().size() > most(Limit::kLogSize)) {
    Problem problem = past_limit(Limit::kLogSize, "the size of its log", name_);
    problem.hint += "; or give the scenario golden_detail: SUMMARY";
    throw FileError(problem);
  }
}

bool looks_like_a_golden(const Path& file) {
  return decode_text(read_file(file)).substr(0, 200).find(kLogMagic) != std::string::npos;
}

bool has_shots_or_hits(const Path& golden) {
  const Tally totals = totals_of(read_log(read_file(golden), to_string(golden)));
  return std::any_of(totals.launchers.begin(), totals.launchers.end(), [](const auto& launcher) {
    return launcher.second.shots > 0 || launcher.second.hits > 0;
  });
}

void write_golden(const Case& subject, std::string_view log) {
  require_among_goldens(subject.golden, subject);
  make_folders(subject.golden.parent_path());
  write_file(subject.golden, log);
}

void remove_golden(const Case& subject) {
  require_among_goldens(absolute_of(subject.golden).parent_path(), subject);
  std::error_code error;
  if (fs::remove(subject.golden, error); error) {
    throw FileError(
        {.file = to_string(subject.golden), .message = "cannot remove it: " + error.message()});
  }
  for (Path folder = absolute_of(subject.golden).parent_path();
       folder != absolute_of(subject.goldens) && !fs::is_symlink(folder) &&
       fs::remove(folder, error);) {
    folder = folder.parent_path();
  }
}

}  // namespace projsim
