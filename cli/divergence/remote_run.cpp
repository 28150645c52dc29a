#include "cli/divergence/remote_run.h"

#include <fmt/format.h>

#include <utility>

#include "io/file/limits.h"
#include "io/log/recording.h"

namespace projsim {

bool is_program(const std::string& other) {
  std::error_code too_long;
  return std::filesystem::is_regular_file(other, too_long);
}

Launch launch_by(const std::string& other, std::string scenario, std::string input) {
  Invocation base{.input = std::move(input), .mode = Invocation::Mode::kAtTerminal};
  if (is_program(other)) {
    base.arguments.push_back(to_string(std::filesystem::absolute(other)));
  } else {
    base.shell_line = other;
  }
  return [base = std::move(base), scenario = std::move(scenario)](
             const std::string& command, const std::vector<std::string>& options) {
    Invocation invocation = base;
    invocation.arguments.insert(invocation.arguments.end(), {command, scenario});
    invocation.arguments.insert(invocation.arguments.end(), options.begin(), options.end());
    for (const std::string& limit : limit_options()) {
      invocation.arguments.push_back(limit);
    }
    return std::make_unique<Process>(invocation);
  };
}

StateStream::StateStream(std::unique_ptr<Process> process, std::string name)
    : process_(std::move(process)), name_(std::move(name)) {
  StateLine line;
  while (!std::holds_alternative<LogHeader>(line)) {
    line = next();
  }
  header_ = std::get<LogHeader>(std::move(line));
}

StateLine StateStream::next() {
  while (const std::optional<std::string> text = process_->read_line()) {
    try {
      if (StateLine line = read_state_line(*text, name_, ++line_number_);
          !std::holds_alternative<std::monostate>(line)) {
        // A sanitizer, for one, reports only at the exit.
        if (std::holds_alternative<LastLine>(line) && process_->wait() != 0) {
          break;
        }
        return line;
      }
    } catch (const FileError&) {
      // Half a line is most likely the last of a program that failed.
      if (process_->read_line() || process_->wait() == 0) {
        throw;
      }
    }
  }
  if (process_->wait() != 0) {
    throw FileError({.file = name_, .message = "`state` failed: " + process_->tell_failure()});
  }
  throw FileError({.file = name_,
                   .message = "it did not print all that `projsim state` does",
                   .hint = "give a projsim, or a command that passes its last arguments to one"});
}

RemoteRun::RemoteRun(Launch launch, std::string name)
    : launch_(std::move(launch)),
      name_(std::move(name)),
      hashes_(launch_("state", {"--hashes"}), name_) {}

std::optional<Tick> RemoteRun::next_tick() {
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

TickHashes RemoteRun::advance() {
  latest_ = std::exchange(next_, std::nullopt).value();
  return latest_;
}

Snapshot RemoteRun::snapshot(Tick tick) {
  StateStream stream(launch_("state", {"--tick", std::to_string(tick.count)}), name_);
  Snapshot snapshot;
  std::vector<Entity>& state = snapshot.state.emplace();
  for (StateLine line; !std::holds_alternative<LastLine>(line); line = stream.next()) {
    if (auto* entity = std::get_if<Entity>(&line)) {
      (entity->subsystem == kEvents ? snapshot.events : state).push_back(std::move(*entity));
    } else if (const auto* hashes = std::get_if<TickHashes>(&line);
               hashes != nullptr && !hashes->agrees_with(latest_)) {
      throw FileError(
          {.file = name_,
           .message = fmt::format("two of its own runs disagree at tick {}", tick.count),
           .hint = "run projsim verify there"});
    }
  }
  return snapshot;
}

std::string RemoteRun::scenario() const {
  const std::unique_ptr<Process> process = launch_("run", {"--format", "pb"});
  try {
    return RecordingReader([&](std::size_t most) { return process->read(most); }, name_).scenario();
  } catch (const FileError&) {
    return {};
  }
}

}  // namespace projsim
