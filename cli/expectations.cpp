#include "cli/expectations.h"

#include <fmt/format.h>
#include <projsim/math/vector.h>

#include <algorithm>

#include "cli/wording.h"
#include "io/file/text.h"
#include "io/log/text_log.h"

namespace projsim {
namespace {

/// Zero if `value` is as wanted. Nothing if it is not, and there is no saying how far off.
std::optional<Quantity> excess_of(const EventValue& value, const Condition& condition) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    const auto* wanted = std::get_if<std::string>(&condition.wanted);
    return wanted != nullptr && *wanted == *text ? std::optional(Quantity()) : std::nullopt;
  }
  if (const auto* number = std::get_if<Quantity>(&value)) {
    return std::get<QuantityRange>(condition.wanted).excess(*number);
  }
  if (const auto* v = std::get_if<Vec3>(&value)) {
    const auto& [centre, radius] = std::get<Neighbourhood>(condition.wanted);
    return Quantity(exact(std::max(length(*v - centre) - radius, Fixed{})));
  }
  return std::nullopt;
}

/// "hit events with tick 3", where `noun` is "events".
std::string words_for(const Pattern& pattern, std::string_view noun = "event") {
  std::string kind;
  std::string conditions;
  for (const Condition& condition : pattern) {
    if (condition.field == "event") {
      kind = std::get<std::string>(condition.wanted) + ' ';
    } else {
      conditions += (conditions.empty() ? " with " : ", ") + condition.words;
    }
  }
  return fmt::format("{}{}{}", kind, noun, conditions);
}

std::string words_for(const Expectation& expectation) {
  const bool is_one = expectation.count &&
                      (expectation.count->words == "1" || expectation.count->words.ends_with(" 1"));
  return words_for(expectation.pattern, is_one ? "event" : "events") +
         (expectation.after ? ", after the first " + words_for(*expectation.after) : "") +
         (expectation.before ? ", before the first " + words_for(*expectation.before) : "");
}

std::string line_of(const Event& event) {
  std::string line;
  append_event_line(line, event);
  return line;
}

bool is_outside(const std::optional<QuantityRange>& range, const Quantity& value) {
  return range && !range->excess(value).zero();
}

}  // namespace

ExpectationCheck::ExpectationCheck(const LoadedScenario& loaded) : loaded_(loaded) {
  for (const Expectation& expectation : loaded.expectations) {
    watches_.push_back({&expectation});
  }
}

void ExpectationCheck::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  for (Watch& watch : watches_) {
    for (const Event& event : report.events) {
      watch.look_at(event);
    }
  }
}

std::vector<Problem> ExpectationCheck::failures() const {
  std::vector<Problem> problems;
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (const auto complaint = watches_[i].complaint()) {
      const std::string& description = watches_[i].expectation->description;
      Problem& problem = problems.emplace_back(loaded_.place_of_expectation(i));
      problem.message =
          (description.empty() ? "" : printable(description) + ": ") + complaint->message;
      problem.hint = complaint->hint;
    }
  }
  return problems;
}

bool ExpectationCheck::all_hold() const {
  return std::none_of(watches_.begin(), watches_.end(),
                      [](const Watch& watch) { return watch.complaint().has_value(); });
}

ExpectationCheck::Miss ExpectationCheck::miss_of(const Event& event, const Pattern& pattern) {
  Miss miss;
  for (const Condition& condition : pattern) {
    const std::optional<Quantity> excess = excess_of(value_of(event, condition.field), condition);
    if (!excess) {
      miss.conditions += 3;  // A number that is off is nearer than a name that is.
    } else if (!excess->zero()) {
      miss.conditions += 2;
      miss.distance = narrow<Quantity::kBits>(miss.distance + *excess);
    }
    // In place of a missing contact, the launch is the least telling event to show.
    miss.conditions += !excess && (condition.field == "event" || condition.field == "target") &&
                               event.name() == events::Fire::kName
                           ? 1
                           : 0;
  }
  return miss;
}

void ExpectationCheck::Nearest::consider(const Event& event, const Miss& by,
                                         std::string_view note) {
  if (!miss || by.is_nearer_than(*miss)) {
    miss = by;
    line = fmt::format("nearest{}: {}", note, line_of(event));
  }
}

void ExpectationCheck::Landmark::look_at(const Event& event,
                                         const std::optional<Pattern>& pattern) {
  if (pattern && !passed) {
    const Miss miss = miss_of(event, *pattern);
    passed = miss.conditions == 0;
    nearest.consider(event, miss);
  }
}

void ExpectationCheck::Watch::look_at(const Event& event) {
  const bool too_early = expectation->after && !after.passed;
  after.look_at(event, expectation->after);
  before.look_at(event, expectation->before);
  const auto* hit = std::get_if<events::Hit>(&event.details);
  const auto* splash = std::get_if<events::Splash>(&event.details);
  const bool does_harm = hit != nullptr || splash != nullptr;
  if (does_harm && !first_hit &&
      (hit != nullptr ? hit->target : splash->target) == expectation->target) {
    first_hit = event.time;
  }

  const Miss miss = miss_of(event, expectation->pattern);
  if (miss.conditions > 0 || too_early || before.passed) {
    if (miss.conditions == 0 && too_early) {
      nearest.miss.reset();  // Of those that are too early, the latest is the nearest.
    }
    nearest.consider(event, miss,
                     miss.conditions > 0 ? ""
                     : too_early         ? ", but too early"
                                         : ", but too late");
    return;
  }
  ++count;
  last_match = line_of(event);
  if (const EventValue dealt = value_of(event, "damage");
      does_harm && std::holds_alternative<Quantity>(dealt)) {
    damage = narrow<Quantity::kBits>(damage + std::get<Quantity>(dealt));
  }
  if (std::holds_alternative<events::Kill>(event.details) && first_hit) {
    time_to_kill = event.time - *first_hit;
  }
}

std::optional<ExpectationCheck::Complaint> ExpectationCheck::Watch::complaint() const {
  const Expectation& wanted = *expectation;
  for (const auto& [pattern, landmark] :
       {std::tie(wanted.after, after), std::tie(wanted.before, before)}) {
    if (pattern && !landmark.passed) {
      return Complaint{
          fmt::format("expected {}, but there is no {}", words_for(wanted), words_for(*pattern)),
          landmark.nearest.line};
    }
  }
  const std::string last = count > 0 ? "the last: " + last_match : nearest.line;
  const Quantity found = shift_up<Fixed::kFractionBits>(Int<63>(count));
  if (wanted.count && is_outside(wanted.count, found)) {
    const bool too_few = wanted.count->low && found < *wanted.count->low;
    return Complaint{
        fmt::format("expected {} {}, but found {}", wanted.count->words, words_for(wanted), count),
        too_few && nearest.miss ? nearest.line : last};
  }
  if (wanted.total_damage && is_outside(wanted.total_damage, damage)) {
    const Fixed total{bit_width(damage) < kWordBits ? to_int64(damage) : INT64_MAX};
    return Complaint{fmt::format("expected damage of {} in all from the {}, but it is {}",
                                 wanted.total_damage->words, words_for(wanted), rounded(total, 6)),
                     last};
  }
  if (wanted.time_to_kill &&
      (!time_to_kill || is_outside(wanted.time_to_kill, exact(*time_to_kill)))) {
    return Complaint{fmt::format("expected a time to kill {} of {} s, but {}",
                                 printable(wanted.target), wanted.time_to_kill->words,
                                 time_to_kill ? "it is " + rounded(*time_to_kill, 6) + " s"
                                              : "no such kill happens"),
                     last};
  }
  return std::nullopt;
}

std::string describe_failures(const std::vector<Problem>& failures) {
  std::string text;
  for (const Problem& failure : failures) {
    text += fmt::format("{}: {}\n", failure.place(), failure.message);
    text += failure.hint.empty() ? "" : fmt::format("  {}\n", failure.hint);
  }
  return text;
}

}  // namespace projsim
