#include "io/log/log.h"

#include "io/file/text.h"
#include "io/log/log_lines.h"
#include "io/log/recording.h"

namespace projsim {
namespace {

constexpr std::size_t kUsualFields = 8;

/// Splits "name=value". The name is empty if `token` does not have that form.
LoggedField split_field(std::string_view token) {
  std::size_t equals = 0;
  for (; equals < token.size() && token[equals] != '=' && token[equals] != '"'; ++equals) {
  }
  if (equals + 1 >= token.size() || token[equals] != '=') {
    return {};
  }
  return {token.substr(0, equals), token.substr(equals + 1)};
}

class LogReader {
 public:
  LogReader(std::string text, const std::string& name)
      : log_{.text = std::make_shared<const std::string>(std::move(text))},
        lines_(*log_.text, name) {}

  Log read() {
    read_header();
    // Few lines are shorter than this, and memory that is reserved but not used costs nothing.
    constexpr std::size_t kShortLine = 64;
    log_.events.reserve(log_.text->size() / kShortLine);
    for (std::string_view line = lines_.next();; line = lines_.next()) {
      const std::string_view first = take_token(line);
      if (first == "digest") {
        log_.digest = lines_.read_digest(line);
        return std::move(log_);
      }
      if (first == "state") {
        read_span(line);
      } else if (first == "input") {
        lines_.read_fingerprint(line, log_.header.inputs);
      } else if (first == "detail" && line == "summary" && log_.events.empty()) {
        log_.header.detail = Detail::kSummary;
      } else if (log_.header.detail == Detail::kSummary) {
        if (first != "total" || !read_total(line, log_.summary)) {
          lines_.damaged("this is not a line of totals");
        }
      } else {
        read_event(first, line);
      }
    }
  }

 private:
  void read_header() {
    lines_.read_version();
    std::string_view line = lines_.next();
    const std::string_view first = take_token(line);
    if (first == kExternalLogWord) {
      lines_.fail("this is the log of an external game, and not of the simulator");
    }
    log_.header.revision =
        lines_.required(first == "revision" ? parse_integer<std::uint32_t>(line) : std::nullopt,
                        "its second line is not its revision");
  }

  void read_span(std::string_view line) {
    constexpr std::string_view kCause = "this is not a line of state hashes";
    const std::string_view ticks = take_token(line);
    const std::size_t dash = ticks.find('-');
    StateSpan span{{lines_.required(parse_integer<std::int64_t>(ticks.substr(0, dash)), kCause)},
                   {lines_.required(parse_integer<std::int64_t>(ticks.substr(dash + 1)), kCause)},
                   {}};
    while (!line.empty()) {
      const auto [subsystem, hash] = split_field(take_token(line));
      span.hashes.push_back({subsystem, lines_.required(parse_hash(hash), kCause)});
    }
    log_.spans.push_back(std::move(span));
  }

  void read_event(std::string_view tick, std::string_view line) {
    constexpr std::string_view kCause = "this line is not an event";
    LoggedEvent event;
    event.tick = {lines_.required(parse_integer<std::int64_t>(tick), kCause)};
    event.time = lines_.required(parse_decimal(take_token(line)), kCause);
    event.name = take_token(line);
    event.details = line;
    if (const std::string_view token = take_token(line); split_field(token).name.empty()) {
      event.projectile = token;
      event.details = line;
    }
    log_.events.push_back(
        lines_.required(event.name.empty() ? std::nullopt : std::optional(event), kCause));
  }

  Log log_;
  LogLines lines_;
};

}  // namespace

std::vector<LoggedField> LoggedEvent::fields() const {
  std::vector<LoggedField> result;
  result.reserve(kUsualFields);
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
