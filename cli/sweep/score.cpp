#include "cli/sweep/score.h"

#include <projsim/queries.h>

#include <cmath>
#include <functional>

#include "cli/lines.h"
#include "cli/percentile.h"
#include "io/file/text.h"
#include "io/scenario/catalog.h"

namespace projsim {
namespace {

using Measure = std::function<std::optional<double>(const Score&)>;

std::optional<double> ratio(auto total, std::size_t count) {
  return Mean{static_cast<double>(total), count}.value();
}

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Scripts read these columns by position, so a new one goes last.
const std::vector<std::pair<std::string, Measure>>& standard_columns() {
  static const std::vector<std::pair<std::string, Measure>> kColumns{
      {"runs", [](const Score& s) { return ratio(s.runs, 1); }},
      {"attacks", [](const Score& s) { return ratio(s.attacks, s.runs); }},
      {"hits", [](const Score& s) { return ratio(s.hits, s.runs); }},
      {"hit_rate", [](const Score& s) { return ratio(s.landed, s.attacks); }},
      {"damage", [](const Score& s) { return ratio(s.damage, s.runs); }},
      {"kills", [](const Score& s) { return ratio(s.kills, s.runs); }},
      {"time_to_kill", [](const Score& s) { return s.time_to_kill.mean(); }},
      {"time_to_kill_min", [](const Score& s) { return s.time_to_kill.percentile(0); }},
      {"time_to_kill_max", [](const Score& s) { return s.time_to_kill.percentile(100); }},
      {"kill_time", [](const Score& s) { return s.kill_time.mean(); }},
      {"failed_expectations", [](const Score& s) { return ratio(s.unmet, 1); }},
      {"kill_rate", [](const Score& s) { return ratio(s.runs_with_a_kill, s.runs); }},
      {"shots_to_kill", [](const Score& s) { return s.shots_to_kill.percentile(50); }},
      {"time_to_kill_p10", [](const Score& s) { return s.time_to_kill.percentile(10); }},
      {"time_to_kill_p50", [](const Score& s) { return s.time_to_kill.percentile(50); }},
      {"time_to_kill_p90", [](const Score& s) { return s.time_to_kill.percentile(90); }},
      {"damage_per_hit", [](const Score& s) { return ratio(s.damage, s.hits); }},
      {"landing_distance", [](const Score& s) { return s.landing_distance.value(); }},
      {"flight_time", [](const Score& s) { return s.flight_time.value(); }},
      {"impact_speed", [](const Score& s) { return s.impact_speed.value(); }},
      {"drop", [](const Score& s) { return s.drop.value(); }},
      {"damage_per_shot", [](const Score& s) { return ratio(s.damage, s.landed_shots); }},
      {"kill_time_p50", [](const Score& s) { return s.kill_time.percentile(50); }},
      {"time_to_kill_if_killed", [](const Score& s) { return s.time_to_kill.mean_of_finite(); }}};
  return kColumns;
}

/// Returns how to measure a standard column, or a percentile such as "shots_to_kill_p95".
Measure measure_named(std::string_view name) {
  for (const auto& [known, measure] : standard_columns()) {
    if (known == name) {
      return measure;
    }
  }
  for (const auto& [prefix, member] :
       {std::pair<std::string_view, Distribution Score::*>("time_to_kill_p", &Score::time_to_kill),
        {"kill_time_p", &Score::kill_time},
        {"shots_to_kill_p", &Score::shots_to_kill}}) {
    const double percent =
        name.starts_with(prefix) ? parse_double(name.substr(prefix.size())).value_or(-1) : -1;
    if (0 <= percent && percent <= 100) {
      return [percent, of = member](const Score& s) { return (s.*of).percentile(percent); };
    }
  }
  return {};
}

}  // namespace

void Distribution::add(double value) {
  constexpr double kPrinted = 1e6;  // Rounding to the printed places keeps the map small.
  ++counts_[std::round(value * kPrinted) / kPrinted];
}

void Distribution::add(const Distribution& other) {
  for (const auto& [value, count] : other.counts_) {
    counts_[value] += count;
  }
}

std::optional<double> Distribution::mean() const {
  return counts_.contains(HUGE_VAL) ? std::nullopt : mean_of_finite();
}

std::optional<double> Distribution::mean_of_finite() const {
  Mean all;
  for (const auto& [value, count] : counts_) {
    if (std::isfinite(value)) {
      all.add({value * static_cast<double>(count), count});
    }
  }
  return all.value();
}

std::optional<double> Distribution::percentile(double percent) const {
  std::size_t total = 0;
  for (const auto& [value, count] : counts_) {
    total += count;
  }
  std::size_t passed = 0;
  for (const auto& [value, count] : counts_) {
    passed += count;
    if (passed > percentile_rank(percent, total)) {
      return if_finite(value);
    }
  }
  return std::nullopt;
}

void Score::add(const Score& other) {
  runs += other.runs;
  attacks += other.attacks;
  landed += other.landed;
  landed_shots += other.landed_shots;
  hits += other.hits;
  has_two_sides |= other.has_two_sides;
  has_expired_shots |= other.has_expired_shots;
  damage += other.damage;
  kills += other.kills;
  runs_with_a_kill += other.runs_with_a_kill;
  time_to_kill.add(other.time_to_kill);
  kill_time.add(other.kill_time);
  shots_to_kill.add(other.shots_to_kill);
  landing_distance.add(other.landing_distance);
  flight_time.add(other.flight_time);
  impact_speed.add(other.impact_speed);
  drop.add(other.drop);
  fields.resize(other.fields.size());
  for (std::size_t i = 0; i < fields.size(); ++i) {
    fields[i].add(other.fields[i]);
  }
  digests += other.digests;
  unmet += other.unmet;
  unreachable = unreachable.empty() ? other.unreachable : unreachable;
}

void Score::add_kill(double first_hit, double time, std::size_t shots) {
  ++kills;
  time_to_kill.add(time - first_hit);
  kill_time.add(time);
  shots_to_kill.add(static_cast<double>(shots));
}

void Score::finish_run() {
  runs = 1;
  runs_with_a_kill = kills > 0 ? 1 : 0;
  if (kills == 0) {
    for (Distribution* never : {&time_to_kill, &kill_time, &shots_to_kill}) {
      never->add(HUGE_VAL);
    }
  }
}

std::vector<std::string> ScoreColumns::standard_names() { return keys_of(standard_columns()); }

ScoreColumns::ScoreColumns(const std::vector<std::string>& names, bool is_for_a_game) {
  for (const std::string& name : names) {
    if (has(names_, name)) {
      continue;
    }
    names_.push_back(name);
    if (!measure_named(name)) {
      of_events_.emplace_back(name, is_for_a_game, standard_names());
    }
  }
}

std::vector<std::string> ScoreColumns::cells(const Score& score) const {
  std::vector<std::string> cells;
  cells.reserve(names_.size());
  std::size_t field = 0;
  for (const std::string& name : names_) {
    if (const Measure measure = measure_named(name)) {
      const std::optional<double> value = measure(score);
      cells.push_back(value ? rounded(*value, 6) : "");
    } else {
      cells.push_back(of_events_[field].cell(score.fields[field], score.runs));
      ++field;
    }
  }
  return cells;
}

}  // namespace projsim
