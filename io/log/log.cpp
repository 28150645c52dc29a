#include "io/log/log.h"

#include <fmt/format.h>

#include "io/file/text.h"
#include "io/log/recording.h"

namespace projsim {
namespace {

/// Splits "name=value". The name is empty if `token` does not have that form.
LoggedField split_field(std::string_view token) {
  const std::size_t equals = token.find_first_of("=\"");
  if (equals == std::string_view::npos || token[equals] != '=' || equals + 1 == token.size()) {
    return {};
  }
  return {token.substr(0, equals), token.substr(equals + 1)};
}

class LogReader {
 public:
  LogReader(std::string text, const std::string& name) : name_(name) {
    log_.text = std::make_shared<const std::string>(std::move(text));
    rest_ = *log_.text;
  }

  Log read() {
    read_header();
    for (std::string_view line = next_line();; line = next_line()) {
      const std::string_view first = take_token(line);
      if (first == "digest") {
        log_.digest = required(parse_hash(line), "its digest is not 16 hexadecimal digits");
        break;
      }
      if (first == "state") {
        read_span(line);
      } else if (first == "input") {
        const std::size_t space = line.rfind(' ');
        log_.header.inputs[std::string(line.substr(0, space))] =
            required(parse_hash(line.substr(space + 1)), "this is not a fingerprint");
      } else if (first == "detail" && line == "summary" && log_.events.empty()) {
        log_.header.detail = Detail::kSummary;
      } else if (log_.header.detail == Detail::kSummary) {
        if (first != "total" || !read_total(line, log_.summary)) {
          damaged("this is not a line of totals");
        }
      } else {
        read_event(first, line);
      }
    }
    if (!trim(rest_).empty()) {
      next_line();
      damaged("there is more after its digest");
    }
    return std::move(log_);
  }

 private:
  [[noreturn]] void fail(const std::string& message, const std::string& hint = {}) const {
    throw FileError({.file = name_, .line = line_number_, .message = message, .hint = hint});
  }

  [[noreturn]] void damaged(std::string_view cause) const {
    fail(fmt::format("the log is damaged: {}", cause));
  }

  template <class T>
  T required(const std::optional<T>& value, std::string_view cause) const {
    if (!value) {
      damaged(rest_.empty() && !log_.text->ends_with('\n') ? "it is cut short" : cause);
    }
    return *value;
  }

  /// Returns the next line that is not blank.
  std::string_view next_line() {
    while (!rest_.empty()) {
      ++line_number_;
      const std::string_view line = trim(take_line(rest_));
      if (line.starts_with("<<<<<<<") || line.starts_with("=======") ||
          line.starts_with(">>>>>>>")) {
        damaged("it has the marker of a merge conflict");
      }
      if (!line.empty()) {
        return line;
      }
    }
    damaged(line_number_ == 0 ? "it is empty" : "it is cut short, before its digest");
  }

  void read_header() {
    if (is_wide_text(*log_.text)) {
      fail(std::string(kWideText), "save it as UTF-8");
    }
    std::string_view line = next_line();
    if (take_token(line) != kLogMagic) {
      fail(fmt::format("this is not a log: it does not start with \"{}\"", kLogMagic),
           line.empty() && log_.text->starts_with("{\"tick\"")
               ? "JSON lines cannot be compared; write the log with --format text"
               : "projsim run SCENARIO -o FILE writes one");
    }
    const auto version = required(parse_integer<std::uint32_t>(line), "it has no format version");
    if (version != kLogFormatVersion) {
      throw UnsupportedFormat(name_, version);
    }
    line = next_line();
    log_.header.revision =
        required(take_token(line) == "revision" ? parse_integer<std::uint32_t>(line) : std::nullopt,
                 "its second line is not its revision");
  }

  void read_span(std::string_view line) {
    constexpr std::string_view kCause = "this is not a line of state hashes";
    const std::string_view ticks = take_token(line);
    const std::size_t dash = ticks.find('-');
    StateSpan span{{required(parse_integer<std::int64_t>(ticks.substr(0, dash)), kCause)},
                   {required(parse_integer<std::int64_t>(ticks.substr(dash + 1)), kCause)},
                   {}};
    while (!line.empty()) {
      const auto [subsystem, hash] = split_field(take_token(line));
      span.hashes.push_back({subsystem, required(parse_hash(hash), kCause)});
    }
    log_.spans.push_back(std::move(span));
  }

  void read_event(std::string_view tick, std::string_view line) {
    constexpr std::string_view kCause = "this line is not an event";
    LoggedEvent event;
    event.tick = {required(parse_integer<std::int64_t>(tick), kCause)};
    event.time = required(parse_decimal(take_token(line)), kCause);
    event.name = take_token(line);
    event.details = line;
    if (const std::string_view token = take_token(line); split_field(token).name.empty()) {
      event.projectile = token;
      event.details = line;
    }
    log_.events.push_back(
        required(event.name.empty() ? std::nullopt : std::optional(event), kCause));
  }

  const std::string& name_;
  Log log_;
  std::string_view rest_;
  std::size_t line_number_ = 0;
};

}  // namespace

std::vector<LoggedField> LoggedEvent::fields() const {
  std::vector<LoggedField> result;
  for (std::string_view rest = details; !rest.empty();) {
    const std::string_view token = take_token(rest);
    const LoggedField field = split_field(token);
    result.push_back(field.name.empty() ? LoggedField{token, token} : field);
  }
  return result;
}

std::string_view LoggedEvent::field(std::string_view field_name) const {
  for (std::string_view rest = details; !rest.empty();) {
    if (const LoggedField found = split_field(take_token(rest)); found.name == field_name) {
      return found.value;
    }
  }
  return {};
}

Log read_log(std::string bytes, const std::string& name) {
  return LogReader(bytes.starts_with(kRecordingMagic)
                       ? RecordingReader(source_of(bytes), name).to_text()
                       : with_line_feeds(decode_text(std::move(bytes))),
                   name)
      .read();
}

Tally totals_of(const Log& log) {
  Tally tally = log.summary;
  for (const LoggedEvent& event : log.events) {
    if (Tally::counts(event.name)) {
      tally.add(event.name, {event.tick, event.time},
                event.projectile.empty() ? event.field("launcher")
                                         : event.projectile.substr(0, event.projectile.rfind('@')),
                event.field("target"), parse_decimal(event.field("damage")).value_or(Fixed{}));
    }
  }
  return tally;
}

}  // namespace projsim
