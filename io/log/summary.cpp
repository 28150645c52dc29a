#include "io/log/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kMaxListed = 24;
constexpr std::size_t kMaxSpans = 12;

Totals& totals_for(Tally::ByName& all, std::string_view name) {
  const auto found = all.find(name);
  return found != all.end() ? found->second : all[std::string(name)];
}

/// Lists the fields of a `total` line, for both writing and reading.
void for_each_total(auto& totals, const auto& field) {
  field("shots", totals.shots);
  field("impacts", totals.impacts);
  field("hits", totals.hits);
  field("kills", totals.kills);
  field("damage", totals.damage);
  field("first_hit", totals.first_hit);
  field("killed", totals.killed);
}

// A total that is zero or unset is spelled as "", and is left out of its line.
std::string format_total(std::int64_t count) { return count == 0 ? "" : std::to_string(count); }
std::string format_total(Fixed number) { return number == Fixed{} ? "" : to_string(number); }
std::string format_total(const std::optional<Moment>& when) {
  return when ? fmt::format("{}/{}", when->tick.count, to_string(when->time)) : "";
}

template <class T>
bool store_unless_negative(const std::optional<T>& parsed, T& value) {
  value = parsed.value_or(T{});
  return parsed && !(value < T{});
}

bool parse_total(std::string_view text, std::int64_t& count) {
  return store_unless_negative(parse_integer<std::int64_t>(text), count);
}
bool parse_total(std::string_view text, Fixed& number) {
  return store_unless_negative(parse_decimal(text), number);
}
bool parse_total(std::string_view text, std::optional<Moment>& when) {
  const std::size_t slash = text.find('/');
  Moment& moment = when.emplace();
  return parse_total(text.substr(0, slash), moment.tick.count) &&
         parse_total(text.substr(slash + 1), moment.time);
}

void append_totals(std::string& out, std::string_view kind, const Tally::ByName& all) {
  for (const auto& [name, totals] : all) {
    out += fmt::format("total {} {}", kind, name);
    for_each_total(totals, [&](std::string_view field, const auto& value) {
      if (const std::string text = format_total(value); !text.empty()) {
        out += fmt::format(" {}={}", field, text);
      }
    });
    out += '\n';
  }
}

void shorten(Tally::ByName& all) {
  if (all.size() <= kMaxListed || all.contains(Tally::kOthers)) {
    return;
  }
  // Entries are chosen in order of name, not of count, so that the list is stable as counts change.
  std::vector<std::pair<std::string, Totals>> ranked(all.begin(), all.end());
  std::stable_partition(ranked.begin(), ranked.end(),
                        [](const auto& entry) { return entry.second.hits > 0; });
  all = {ranked.begin(), ranked.begin() + kMaxListed};
  Totals& others = all[std::string(Tally::kOthers)];
  std::for_each(ranked.begin() + kMaxListed, ranked.end(),
                [&](const auto& entry) { others.add(entry.second); });
}

}  // namespace

void Totals::add(const Totals& other) {
  shots += other.shots;
  impacts += other.impacts;
  hits += other.hits;
  kills += other.kills;
  damage = damage + std::clamp(other.damage, Fixed{}, Fixed{INT64_MAX} - damage);
}

std::optional<Fixed> Totals::time_to_kill() const {
  return killed && first_hit ? std::optional(killed->time - first_hit->time) : std::nullopt;
}

bool Tally::counts(std::string_view event) {
  return event == events::Fire::kName || event == events::Impact::kName ||
         event == events::Hit::kName || event == events::Splash::kName ||
         event == events::Kill::kName;
}

void Tally::add(std::string_view event, Moment when, std::string_view launcher,
                std::string_view target, Fixed damage) {
  const Totals one{.shots = event == events::Fire::kName ? 1 : 0,
                   .impacts = event == events::Impact::kName ? 1 : 0,
                   .hits = event == events::Hit::kName ? 1 : 0,
                   .kills = event == events::Kill::kName ? 1 : 0,
                   .damage = damage};
  totals_for(launchers, launcher).add(one);
  if (target.empty()) {
    return;
  }
  Totals& totals = totals_for(targets, target);
  totals.add(one);
  if ((one.hits > 0 || event == events::Splash::kName) && !totals.first_hit) {
    totals.first_hit = when;
  }
  if (one.kills > 0 && !totals.killed) {
    totals.killed = when;
  }
}

void Tally::add(const Event& event) {
  if (!counts(event.name())) {
    return;
  }
  std::string target;
  Fixed damage;
  event.fields([&]<class Value>(std::string_view name, const Value& value) {
    if constexpr (std::is_same_v<Value, Fixed>) {
      damage = name == "damage" ? value : damage;
    } else if (name == "target") {
      target = to_text(value);
    }
  });
  add(event.name(), {event.tick, event.time},
      to_text(event.projectile ? event.projectile->launcher : event.launcher), target, damage);
}

SummaryWriter::SummaryWriter(Output& output, const Fingerprints& inputs) : output_(output) {
  append_header(output_.buffer(), {.detail = Detail::kSummary, .inputs = inputs});
}

void SummaryWriter::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  if (report.closed_span) {
    spans_.push_back(*report.closed_span);
  }
  for (const Event& event : report.events) {
    tally_.add(event);
  }
}

void SummaryWriter::on_end(const Simulation& simulation) {
  if (const auto last = simulation.open_span()) {
    spans_.push_back(*last);
  }
  while (spans_.size() > kMaxSpans) {
    spans_ = widened(spans_, 2 * ((spans_[0].last - spans_[0].first).count + 1));
  }
  std::string& out = output_.buffer();
  const Tally tally = shortened(tally_);
  append_totals(out, "launcher", tally.launchers);
  append_totals(out, "target", tally.targets);
  for (const StateSpan& span : spans_) {
    append_span(out, span);
  }
  append_digest(out, simulation.digest());
}

Tally shortened(Tally tally) {
  shorten(tally.launchers);
  shorten(tally.targets);
  return tally;
}

std::vector<StateSpan> widened(const std::vector<StateSpan>& spans, std::int64_t width) {
  std::map<std::int64_t, std::map<std::string_view, Hash>> sums;
  for (const StateSpan& span : spans) {
    for (const auto& [subsystem, hash] : span.hashes) {
      sums[span.first.count / width * width][subsystem] += hash;
    }
  }
  std::vector<StateSpan> result;
  for (const auto& [first, hashes] : sums) {
    StateSpan& span = result.emplace_back(StateSpan{{first}, {first + width - 1}, {}});
    for (const auto& [subsystem, hash] : hashes) {
      span.hashes.push_back({subsystem, hash});
    }
  }
  return result;
}

bool read_total(std::string_view line, Tally& tally) {
  const std::string_view kind = take_token(line);
  const std::string name(take_token(line));
  if ((kind != "launcher" && kind != "target") || name.empty()) {
    return false;
  }
  const auto entry = (kind == "launcher" ? tally.launchers : tally.targets).try_emplace(name);
  bool is_valid = entry.second;
  while (is_valid && !line.empty()) {
    const std::string_view token = take_token(line);
    const std::size_t equals = token.find('=');
    is_valid = false;
    for_each_total(entry.first->second, [&](std::string_view field, auto& value) {
      is_valid = is_valid ||
                 (token.substr(0, equals) == field && parse_total(token.substr(equals + 1), value));
    });
  }
  return is_valid;
}

}  // namespace projsim
