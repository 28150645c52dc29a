#pragma once

#include <memory>
#include <string>

#include "io/file/output.h"
#include "io/log/sink.h"
#include "io/scenario/load.h"

namespace projsim {

/// Of the text log, in the scenario's own detail.
std::unique_ptr<Sink> make_log_writer(Output& output, const LoadedScenario& loaded);

/// Writes that log to memory. Throws `FileError`, for the file `name`, once it is too large to be
/// read back as a golden.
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

}  // namespace projsim
