#pragma once

#include <fmt/format.h>

#include <chrono>

#include "cli/terminal.h"
#include "io/file/c_file.h"
#include "io/file/files.h"
#include "io/log/sink.h"

namespace projsim {

/// Shows how far a long run has come, on a terminal, a few times a second.
class RunProgress : public Sink {
 public:
  /// It shows nothing if the run's own `lines` are going to the terminal.
  explicit RunProgress(const Path& lines)
      : is_wanted_(is_terminal(stderr) && (!is_standard_stream(lines) || !is_terminal(stdout))) {}

  void on_tick(const TickReport& report, const Simulation& simulation) override {
    if (is_wanted_ && std::chrono::steady_clock::now() - shown_ >= std::chrono::milliseconds(250)) {
      shown_ = std::chrono::steady_clock::now();
      line_.show(
          fmt::format("tick {}, {} in flight", report.tick.count, simulation.projectile_count()));
    }
  }

  void on_end(const Simulation& /*simulation*/) override { line_.erase(); }

 private:
  bool is_wanted_;
  StatusLine line_;
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

}  // namespace projsim
