#include "proto/log/text_log.h"

#include <fmt/core.h>
#include <projsim/version.h>

#include "proto/log/decimal.h"
#include "proto/log/text_values.h"

namespace projsim {
namespace {

void append_span(std::string& out, const std::optional<StateSpan>& span) {
  if (!span) {
    return;
  }
  out += fmt::format("state {}-{}", span->first.count, span->last.count);
  for (const auto& [subsystem, hash] : span->hashes) {
    out += fmt::format(" {}={}", subsystem, to_hex(hash));
  }
  out += '\n';
}

}  // namespace

void append_event_line(std::string& out, const Event& event) {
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

TextLogWriter::TextLogWriter(Output& output) : output_(output) {
  output_.buffer() +=
      fmt::format("{} {}\nrevision {}\n", kLogMagic, kLogFormatVersion, kBehaviourRevision);
}

void TextLogWriter::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  append_span(output_.buffer(), report.closed_span);
  for (const Event& event : report.events) {
    append_event_line(output_.buffer(), event);
    output_.buffer() += '\n';
    output_.flush_if_full();
  }
  output_.flush_if_full();
}

void TextLogWriter::on_end(const Simulation& simulation) {
  append_span(output_.buffer(), simulation.open_span());
  output_.buffer() += fmt::format("digest {}\n", to_hex(simulation.digest()));
}

}  // namespace projsim
