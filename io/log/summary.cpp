#include "io/log/summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/file/number_text.h"
#include "io/log/text_log.h"

namespace projsim {
namespace {

constexpr std::size_t kMostListed = 24;
constexpr std::size_t kMostSpans = 12;

/// The one list of a `total` line's fields. One that is zero or unset is left out.
void for_each_total(auto& totals, const auto& field) {
  field("shots", totals.shots);
  field("impacts", totals.impacts);
  field("hits", totals.hits);
  field("kills", totals.kills);
  field("damage", totals.damage);
  field("first_hit", totals.first_hit);
  field("killed", totals.killed);
}

std::string spelled(std::int64_t count) { return count == 0 ? "" : std::to_string(count); }
std::string spelled(Fixed number) { return number == Fixed{} ? "" : to_string(number); }
std::string spelled(const std::optional<Moment>& when) {
  return when ? fmt::format("{}/{}", when->tick.count, to_string(when->time)) : "";
}

template <class T>
bool store(const std::optional<T>& parsed, T& value) {
  value = parsed.value_or(T{});
  return parsed && !(value < T{});
}

bool read(std::string_view text, std::int64_t& count) {
  return store(parse_integer<std::int64_t>(text), count);
}
bool read(std::string_view text, Fixed& number) { return store(parse_decimal(text), number); }
bool read(std::string_view text, std::optional<Moment>& when) {
  const std::size_t slash = text.find('/');
  Moment& moment = when.emplace();
  return read(text.substr(0, slash), moment.tick.count) &&
         read(text.substr(slash + 1), moment.time);
}

void append_totals(std::string& out, std::string_view kind, const Tally::ByName& all) {
  for (const auto& [name, totals] : all) {
    out += fmt::format("total {} {}", kind, name);
    for_each_total(totals, [&](std::string_view field, const auto& value) {
      if (const std::string text = spelled(value); !text.empty()) {
        out += fmt::format(" {}={}", field, text);
      }
    });
    out += '\n';
  }
}

void shorten(Tally::ByName& all) {
  if (all.size() <= kMostListed || all.contains(Tally::kOthers)) {
    return;
  }
  // By name, and not by count, so that the list holds still when the counts move.
  std::vector<std::pair<std::string, Totals>> ranked(all.begin(), all.end());
  std::stable_partition(ranked.begin(), ranked.end(),
                        [](const auto& entry) { return entry.second.hits > 0; });
  all = {ranked.begin(), ranked.begin() + kMostListed};
  Totals& others = all[std::string(Tally::kOthers)];
  std::for_each(ranked.begin() + kMostListed, ranked.end(),
                [&](const auto& entry) { others.add(entry.second); });
}

}  // namespace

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
  while (spans_.size() > kMostSpans) {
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
  bool sound = entry.second;
  while (sound && !line.empty()) {
    const std::string_view token = take_token(line);
    const std::size_t equals = token.find('=');
    sound = false;
    for_each_total(entry.first->second, [&](std::string_view field, auto& value) {
      sound = sound || (token.substr(0, equals) == field && read(token.substr(equals + 1), value));
    });
  }
  return sound;
}

}  // namespace projsim
