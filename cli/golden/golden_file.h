// Makes the golden log of a run, and inspects, writes and removes golden files.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "cli/golden/suite.h"
#include "io/log/sinks.h"
#include "io/scenario/load.h"

namespace projsim {

/// Returns a writer of the full log or of the summary, as the scenario's `golden_detail` says.
std::unique_ptr<Sink> make_log_writer(Output& output, const LoadedScenario& loaded);

/// Writes a run's golden log to memory. Throws `FileError`, naming the file `name`, as soon as the
/// log is too large to be read back.
class KeptLog : public Sink {
 public:
  KeptLog(const LoadedScenario& loaded, std::string name)
      : writer_(make_log_writer(output_, loaded)), name_(std::move(name)) {}

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

  std::string take() { return std::move(output_.buffer()); }

 private:
  void check_size();

  Output output_;
  std::unique_ptr<Sink> writer_;
  std::string name_;
};

/// Returns whether projsim wrote the file, even if it has been damaged since.
bool looks_like_a_golden(const Path& file);
/// Returns whether a golden has any shot or hit. Throws `FileError` if it cannot be read.
bool has_shots_or_hits(const Path& golden);

/// These also make the folders that the golden needs, or remove those that it leaves empty. They
/// throw `FileError` on failure, or if a symbolic link leads out of the folder of goldens.
void write_golden(const Case& subject, std::string_view log);
void remove_golden(const Case& subject);

}  // namespace projsim
