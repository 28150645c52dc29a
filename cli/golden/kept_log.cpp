#include "cli/golden/kept_log.h"

#include "io/file/limits.h"
#include "io/log/summary.h"
#include "io/log/text_log.h"

namespace projsim {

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

}  // namespace projsim
