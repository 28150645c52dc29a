#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/divergence/playback.h"
#include "cli/system/process.h"
#include "io/log/state_lines.h"

namespace projsim {

/// Starts `projsim COMMAND SCENARIO OPTIONS...` somewhere, for one scenario.
using Launch = std::function<std::unique_ptr<Process>(const std::string& command,
                                                      const std::vector<std::string>& options)>;

/// Whether `other` is a program's file. If not, it is a line for the shell.
bool is_program(const std::string& other);

/// `scenario` is the path that `other` is given, and `input` its standard input.
Launch launch_by(const std::string& other, std::string scenario, std::string input = {});

/// What another projsim prints for `state`. Each member throws `FileError` if that fails.
class StateStream {
 public:
  /// Reads as far as the header. `name` is what errors call the program.
  StateStream(std::unique_ptr<Process> process, std::string name);

  const LogHeader& header() const { return header_; }
  /// Never of an unknown kind.
  StateLine next();

 private:
  std::unique_ptr<Process> process_;
  std::string name_;
  std::size_t line_number_ = 0;
  LogHeader header_;
};

/// A run in another projsim, of any release. It is asked for hashes, and for its state only at a
/// tick that is looked into.
class RemoteRun : public Playback {
 public:
  RemoteRun(Launch launch, std::string name);

  const LogHeader& header() const override { return hashes_.header(); }
  std::optional<Tick> next_tick() override;
  TickHashes advance() override;
  Snapshot snapshot(Tick tick) override;
  std::optional<RunEnd> end() const override { return end_; }

  /// The scenario as it loaded it, with everything inlined. Empty if it does not say.
  std::string scenario() const;

 private:
  Launch launch_;
  std::string name_;
  StateStream hashes_;
  TickHashes latest_;
  std::optional<TickHashes> next_;
  std::optional<RunEnd> end_;
};

}  // namespace projsim
