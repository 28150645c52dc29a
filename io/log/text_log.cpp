#include "io/log/text_log.h"

#include <fmt/format.h>

#include "io/message/format.h"

namespace projsim {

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

void append_header(std::string& out, const LogHeader& header) {
  out += fmt::format("{} {}\nrevision {}\n{}", kLogMagic, kLogFormatVersion, header.revision,
                     header.detail == Detail::kSummary ? "detail summary\n" : "");
  for (const auto& [input, hash] : header.inputs) {
    out += fmt::format("input {} {}\n", input, to_hex(hash));
  }
}

void append_digest(std::string& out, Hash digest) {
  out += fmt::format("digest {}\n", to_hex(digest));
}

TextLogWriter::TextLogWriter(Output& output, const Fingerprints& inputs) : output_(output) {
  append_header(output_.buffer(), {.inputs = inputs});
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
  append_digest(output_.buffer(), simulation.digest());
}

}  // namespace projsim
