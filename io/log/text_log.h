#pragma once

#include <string>

#include "io/file/output.h"
#include "io/log/decimal.h"
#include "io/log/header.h"
#include "io/log/sink.h"
#include "io/log/text_values.h"

namespace projsim {

/// Writes the golden format, which docs/log-format.md describes.
class TextLogWriter : public Sink {
 public:
  TextLogWriter(Output& output, const Fingerprints& inputs);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  Output& output_;
};

/// `event` is an `Event`, or anything with its members. No line end follows.
void append_event_line(std::string& out, const auto& event) {
  append_integer(out, event.tick.count);
  out += ' ';
  append_decimal(out, event.time);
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

void append_header(std::string& out, const LogHeader& header);
void append_span(std::string& out, const std::optional<StateSpan>& span);
void append_digest(std::string& out, Hash digest);

}  // namespace projsim
