// Follows a run in another projsim through what its `state` command prints.
#include <fmt/format.h>

#include <utility>

#include "cli/lockstep/playback.h"
#include "cli/system/process.h"
#include "io/file/limits.h"
#include "io/log/state_lines.h"

namespace projsim {
namespace {

/// Reads the output of a running `state` command.
class StateStream {
 public:
  /// Reads as far as the header. `name` is what errors call the program.
  StateStream(std::unique_ptr<Process> process, std::string name)
      : process_(std::move(process)), name_(std::move(name)) {
    while (!std::holds_alternative<LogHeader>(header_)) {
      header_ = next();
    }
  }

  const LogHeader& header() const { return std::get<LogHeader>(header_); }

  /// Skips lines of an unknown kind.
  StateLine next() {
    while (const std::optional<std::string> text = process_->read_line()) {
      try {
        StateLine line = read_state_line(*text, name_, ++line_number_);
        // A program can fail after its last line, as one with a sanitizer does.
        if (std::holds_alternative<LastLine>(line) && process_->wait() != 0) {
          break;
        }
        if (!std::holds_alternative<std::monostate>(line)) {
          return line;
        }
      } catch (const FileError&) {
        // A damaged last line most likely comes from a crash, which is the better thing to report.
        if (process_->read_line() || process_->wait() == 0) {
          throw;
        }
      }
    }
    if (process_->wait() != 0) {
      throw FileError(
          {.file = name_, .message = "`state` failed: " + process_->describe_failure()});
    }
    throw FileError({.file = name_,
                     .message = "the command did not print the full output of `projsim state`",
                     .hint = "give the path of a projsim program, or a command that passes its "
                             "last arguments to one"});
  }

 private:
  std::unique_ptr<Process> process_;
  std::string name_;
  std::size_t line_number_ = 0;
  StateLine header_;
};

/// Asks the other program for every tick's hashes, and for its whole state only in a snapshot.
class RemoteRun : public Playback {
 public:
  RemoteRun(std::string program, std::string path, std::string input)
      : program_(std::move(program)),
        path_(std::move(path)),
        input_(std::move(input)),
        hashes_(launch("state", {"--hashes"}), program_) {}

  const LogHeader& header() const override { return hashes_.header(); }
  std::optional<RunEnd> end() const override { return end_; }

  std::optional<Tick> next_tick() override {
    while (!next_ && !end_) {
      StateLine line = hashes_.next();
      if (auto* hashes = std::get_if<TickHashes>(&line)) {
        next_ = std::move(*hashes);
      } else if (const auto* last = std::get_if<LastLine>(&line)) {
        end_ = last->run;
      }
    }
    return next_ ? std::optional(next_->tick) : std::nullopt;
  }

  TickHashes advance() override {
    latest_ = std::exchange(next_, std::nullopt).value();
    return latest_;
  }

  Snapshot snapshot(Tick tick) override {
    StateStream stream(launch("state", {"--tick", std::to_string(tick.count)}), program_);
    Snapshot snapshot;
    std::vector<Entity>& state = snapshot.state.emplace();
    for (StateLine line; !std::holds_alternative<LastLine>(line); line = stream.next()) {
      if (auto* entity = std::get_if<Entity>(&line)) {
        (entity->subsystem == kEvents ? snapshot.events : state).push_back(std::move(*entity));
      } else if (const auto* hashes = std::get_if<TickHashes>(&line);
                 hashes != nullptr && !hashes->agrees_with(latest_)) {
        throw FileError({.file = program_,
                         .message = fmt::format(
                             "two runs of this other projsim disagree at tick {}", tick.count),
                         .hint = "run projsim verify with that projsim, on its machine"});
      }
    }
    return snapshot;
  }

  std::string scenario() const override {
    const std::unique_ptr<Process> process = launch("run", {"--format", "pb"});
    try {
      return RecordingReader([&](std::size_t most) { return process->read(most); }, program_)
          .scenario();
    } catch (const FileError&) {
      return {};
    }
  }

 private:
  std::unique_ptr<Process> launch(const char* command, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {command, path_});
    return std::make_unique<Process>(other_projsim(program_, std::move(arguments), input_));
  }

  std::string program_;
  std::string path_;
  std::string input_;
  StateStream hashes_;
  TickHashes latest_;
  std::optional<TickHashes> next_;
  std::optional<RunEnd> end_;
};

}  // namespace

bool is_program(const std::string& program) {
  std::error_code too_long;
  return std::filesystem::is_regular_file(program, too_long);
}

Invocation other_projsim(const std::string& program, std::vector<std::string> arguments,
                         const std::string& input) {
  const std::vector<std::string> limits = limit_options();
  arguments.insert(arguments.end(), limits.begin(), limits.end());
  const bool is_file = is_program(program);
  if (is_file) {
    arguments.insert(arguments.begin(), to_string(std::filesystem::absolute(program)));
  }
  return {.shell_line = is_file ? "" : program,
          .arguments = std::move(arguments),
          .input = input,
          .mode = Invocation::Mode::kAtTerminal};
}

std::unique_ptr<Playback> start_remote_run(std::string program, std::string path,
                                           std::string input) {
  return std::make_unique<RemoteRun>(std::move(program), std::move(path), std::move(input));
}

}  // namespace projsim
