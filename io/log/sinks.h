// The interface through which a run is observed, and the sinks that write it as text, JSON and CSV.
// docs/reference/log-format.md describes the formats.
#pragma once

#include <projsim/simulation.h>

#include <optional>
#include <string>
#include <string_view>

#include "io/file/output.h"
#include "io/log/header.h"
#include "io/log/values.h"

namespace projsim {

/// Receives the ticks of a run as they happen.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// The run calls this after each tick, except for the idle ticks that it skips.
  virtual void on_tick(const TickReport& report, const Simulation& simulation) = 0;
  virtual void on_end(const Simulation& /*simulation*/) {}
};

/// Writes the text log, which is the format of goldens.
class TextLogWriter : public Sink {
 public:
  TextLogWriter(Output& output, const Fingerprints& inputs);
  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
};

/// Writes each event as a JSON object on a line of its own.
class JsonLinesWriter : public Sink {
 public:
  explicit JsonLinesWriter(Output& output) : output_(output) {}
  void on_tick(const TickReport& report, const Simulation& simulation) override;

 private:
  Output& output_;
};

/// Writes a row of CSV for each projectile that is live at the end of each tick.
class TraceWriter : public Sink {
 public:
  TraceWriter(Output& output, const Scenario& scenario);
  void on_tick(const TickReport& report, const Simulation& simulation) override;

 private:
  Output& output_;
  bool has_orientation_;
};

// These append whole lines of the text log.
void append_header(std::string& out, const LogHeader& header);
void append_span(std::string& out, const std::optional<StateSpan>& span);
void append_digest(std::string& out, Hash digest);

/// Appends an event's line without a line end. `event` is an `Event`, or has the same members.
void append_event_line(std::string& out, const auto& event) {
  append_integer(out, event.tick.count);
  out += ' ';
  append_value(out, event.time);
  out += ' ';
  out += event.name();
  if (event.projectile) {
    out += ' ';
    append_value(out, *event.projectile);
  }
  event.fields([&](std::string_view name, const auto& value) {
    out += ' ';
    out += name;
    out += '=';
    append_value(out, value);
  });
}

}  // namespace projsim
