#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "cli/trace/series.h"
#include "cli/trace/trace_log.h"
#include "cli/trace/values.h"
#include "io/file/text.h"
#include "io/log/log.h"
#include "io/log/log_lines.h"

namespace projsim {
namespace {

/// Splits "NAME=VALUE", in which either may be quoted.
std::optional<TraceField> parse_field(std::string_view token) {
  std::size_t equals = 0;
  for (bool is_quoted = false; equals < token.size() && (is_quoted || token[equals] != '=');
       ++equals) {
    is_quoted = is_quoted != (token[equals] == '"');
    equals += is_quoted && token[equals] == '\\' ? 1U : 0U;
  }
  if (equals == 0 || equals + 1 >= token.size()) {
    return std::nullopt;
  }
  const std::string_view value = token.substr(equals + 1);
  return TraceField{unquoted(token.substr(0, equals)),
                    parse_scalar(value).value_or(unquoted(value))};
}

class ExternalLogReader : public LogSource {
 public:
  ExternalLogReader(std::string text, const std::string& file)
      : LogSource(file), text_(std::move(text)), lines_(text_, name()) {
    lines_.read_version();
    lines_.next();  // This line names the engine.
    advance();
  }

  TraceTick* next() override {
    if (!line_tick_ && state_ticks_.empty()) {
      return nullptr;
    }
    const bool has_state =
        !state_ticks_.empty() && state_ticks_.front() <= line_tick_.value_or(state_ticks_.front());
    const Tick now = has_state ? state_ticks_.front() : *line_tick_;
    if (last_tick_ && now <= *last_tick_) {
      lines_.damaged("its ticks are out of order");
    }
    last_tick_ = now;
    tick_ = {now};
    for (; line_tick_ == now; advance()) {
      apply_line(has_state);
    }
    if (has_state) {
      state_ticks_.pop_front();
      add_state();
    }
    put_in_canonical_order(tick_);
    digest_ = add_to_digest(digest_, tick_);
    return &tick_;
  }

  TraceFacts facts() const override { return {.is_edited = digest_ != stated_digest_}; }

 private:
  struct FieldState {
    RowValue value;
    std::vector<RowValue> to_come{};  ///< The rest of a series, with the next value last.
  };

  /// Reads up to the next line that starts with a tick, or else to the end.
  void advance() {
    while (true) {
      line_ = lines_.next();
      const std::string_view first = take_token(line_);
      if (first == "input") {
        lines_.read_fingerprint(line_, header.inputs);
      } else if (first == "ticks") {
        read_ticks();
      } else if (first == "digest") {
        stated_digest_ = lines_.read_digest(line_);
        line_tick_.reset();
        return;
      } else {
        line_tick_ = {lines_.required(parse_integer<std::int64_t>(first), "this line has no tick")};
        return;
      }
    }
  }

  void read_ticks() {
    constexpr std::string_view kCause = "this is not a list of ticks";
    while (!line_.empty()) {
      const std::string_view range = take_token(line_);
      const std::size_t dash = range.find('-', 1);
      const auto first =
          lines_.required(parse_integer<std::int64_t>(range.substr(0, dash)), kCause);
      const auto last =
          lines_.required(parse_integer<std::int64_t>(range.substr(dash + 1)), kCause);
      const std::uint64_t more =
          static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
      if (last < first || more >= kTicksInASpan) {
        lines_.damaged(kCause);
      }
      for (std::uint64_t i = 0; i <= more; ++i) {
        state_ticks_.push_back({first + static_cast<std::int64_t>(i)});
      }
    }
  }

  TraceField take_field() {
    return lines_.required(parse_field(take_token(line_)), "this is not a field and its value");
  }

  void apply_line(bool has_state) {
    const std::string_view kind = take_token(line_);
    const std::string event = kind == "event" ? unquoted(take_token(line_)) : "";
    const std::string entity = unquoted(take_token(line_));
    if (kind == "input" || kind == "event") {
      tick_.rows.push_back({kind == "input" ? RowKind::kInput : RowKind::kEvent, entity, event});
      while (!line_.empty()) {
        tick_.rows.back().fields.push_back(take_field());
      }
    } else if (has_state && kind == "state") {
      auto& fields = state_[entity];
      while (!line_.empty()) {
        TraceField field = take_field();
        fields[field.name] = {std::move(field.value)};
      }
    } else if (has_state && kind == "series") {
      const TraceField field = take_field();
      const std::vector<RowValue> rest = lines_.required(
          unpack_series(field.value, line_, kTicksInASpan), "this series cannot be unpacked");
      state_[entity][field.name] = {field.value, {rest.rbegin(), rest.rend()}};
    } else if (has_state && kind == "unset") {
      while (!line_.empty()) {
        state_[entity].erase(unquoted(take_token(line_)));
      }
    } else if (has_state && kind == "gone") {
      state_.erase(entity);
    } else {
      lines_.damaged("this line is not an input, an event, or the state of a listed tick");
    }
  }

  /// Adds a row for each entity, and then moves each series on to its next value.
  void add_state() {
    for (auto& [entity, fields] : state_) {
      TraceRow& row = tick_.rows.emplace_back(TraceRow{.entity = entity});
      row.fields.reserve(fields.size());
      for (auto& [field_name, field] : fields) {
        row.fields.push_back({field_name, field.value});
        if (!field.to_come.empty()) {
          field.value = std::move(field.to_come.back());
          field.to_come.pop_back();
        }
      }
    }
  }

  std::string text_;
  LogLines lines_;
  std::string_view line_;          ///< The rest of the line that is to be applied next.
  std::optional<Tick> line_tick_;  ///< That line's tick. This is unset after the last line.
  std::deque<Tick> state_ticks_;   ///< The ticks still to come that have state.
  std::optional<Tick> last_tick_;
  std::map<std::string, std::map<std::string, FieldState>> state_;
  TraceTick tick_;
  Hash digest_ = 0;
  Hash stated_digest_ = 0;
};

/// Gives the simulator's events with the fields that `run --format jsonl` gives them.
class SimulatorLogReader : public LogSource {
 public:
  SimulatorLogReader(std::string bytes, const std::string& file)
      : LogSource(file), log_(read_log(std::move(bytes), file)) {
    header = log_.header;
    if (log_.events.empty()) {
      throw FileError({.file = file,
                       .message = "this log has no events, so it cannot be read as a trace",
                       .hint = header.detail == Detail::kSummary
                                   ? "projsim run --detail full writes them"
                                   : ""});
    }
  }

  TraceTick* next() override {
    if (used_ == log_.events.size()) {
      return nullptr;
    }
    tick_ = {log_.events[used_].tick};
    for (; used_ < log_.events.size() && log_.events[used_].tick == tick_.tick; ++used_) {
      tick_.rows.push_back(row_of(log_.events[used_]));
    }
    put_in_canonical_order(tick_);
    return &tick_;
  }

  TraceFacts facts() const override { return {.lacks_state = true}; }

 private:
  static TraceRow row_of(const LoggedEvent& event) {
    TraceRow row{RowKind::kEvent, unquoted(event.projectile.empty() ? kWorld : event.projectile),
                 std::string(event.name)};
    const auto add = [&](const std::string& name, std::string_view spelled) {
      // A name such as "inf" is written bare, and is no number.
      const bool is_name = spelled.find_first_of("-0123456789") != 0 && spelled != "true";
      row.fields.push_back(
          {name, is_name ? unquoted(spelled) : parse_scalar(spelled).value_or(unquoted(spelled))});
    };
    add("time", to_string(event.time));
    for (const auto& [name, value] : event.fields()) {
      if (value.starts_with('(')) {
        int index = 0;
        for (const std::string_view part : split_trimmed(value.substr(1, value.size() - 2), ',')) {
          add(fmt::format("{}[{}]", name, index++), part);
        }
      } else if (value.starts_with('{')) {
        add_labels(row, name, std::string(value.substr(1, value.size() - 2)));
      } else {
        add(std::string(name), value);
      }
    }
    return row;
  }

  /// Adds a field for each label of `a=b,c="d, e"`.
  static void add_labels(TraceRow& row, std::string_view name, std::string labels) {
    bool is_quoted = false;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      is_quoted = is_quoted != (labels[i] == '"');
      labels[i] = labels[i] == ',' && !is_quoted ? ' ' : labels[i];
      i += labels[i] == '\\' ? 1U : 0U;
    }
    for (std::string_view rest = labels; !rest.empty();) {
      if (const std::optional<TraceField> label = parse_field(take_token(rest))) {
        row.fields.push_back({fmt::format("{}.{}", name, label->name), as_text(label->value)});
      }
    }
  }

  Log log_;
  std::size_t used_ = 0;
  TraceTick tick_;
};

}  // namespace

bool is_external_log(std::string_view text) {
  constexpr std::size_t kHeadLength = 200;
  const std::string head = with_line_feeds(decode_text(std::string(text.substr(0, kHeadLength))));
  return !text.starts_with(kRecordingMagic) &&
         head.find(fmt::format("\n{} ", kExternalLogWord)) != std::string::npos;
}

std::unique_ptr<LogSource> read_log_as_trace(std::string bytes, const std::string& name) {
  if (is_external_log(bytes)) {
    return std::make_unique<ExternalLogReader>(with_line_feeds(decode_text(std::move(bytes))),
                                               name);
  }
  return std::make_unique<SimulatorLogReader>(std::move(bytes), name);
}

}  // namespace projsim
