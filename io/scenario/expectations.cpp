#include "io/scenario/expectations.h"

#include <fmt/format.h>
#include <projsim/schedule.h>

#include <algorithm>

#include "io/file/number_text.h"
#include "io/scenario/patterns.h"

namespace projsim {
namespace {

Pattern build_landmark(const v1::Expectation& written, BuildContext& context) {
  for (const char* field :
       {"after", "before", "count", "count_range", "total_damage", "time_to_kill", "description"}) {
    if (is_set(written, field)) {
      context.findings.error(
          {written, field},
          fmt::format("after and before only pick out an event, so they take no {}", field));
    }
  }
  return build_pattern(written, context);
}

/// Why no event of this scenario could meet `condition`; empty if one might.
std::string why_impossible(const Condition& condition, std::string_view event,
                           const BuildContext& context) {
  const auto* text = std::get_if<std::string>(&condition.wanted);
  const Scenario& scenario = context.scenario;
  if (text == nullptr) {
    return {};
  }
  if (const auto body = context.body_ids.find(*text);
      condition.field == "target" && body != context.body_ids.end()) {
    const bool is_actor = scenario[body->second].actor.has_value();
    if (is_actor ? event == events::Impact::kName
                 : event == events::Hit::kName || event == events::Kill::kName) {
      return quote(*text) + (is_actor ? " is an actor, and so gets a hit, never an impact"
                                      : " is a solid, and so gets only impacts");
    }
  }
  if (condition.field.starts_with(kExtraPrefix)) {
    const std::string key = condition.field.substr(kExtraPrefix.size());
    const bool is_used =
        std::any_of(scenario.projectile_types.begin(), scenario.projectile_types.end(),
                    [&](const ProjectileType& type) { return type.extra.contains(key); });
    return is_used ? "" : "no shot has the label " + quote(key);
  }
  if (condition.field == "projectile") {
    const std::size_t at = text->rfind('@');
    const std::string_view rest = std::string_view(*text).substr(at + 1);
    const Tick tick{
        parse_integer<std::uint32_t>(rest.substr(0, rest.find_first_of("./"))).value_or(0)};
    const LauncherId launcher = context.launcher_ids.at(std::string_view(*text).substr(0, at));
    const bool is_fired =
        !scenario[launcher].loads.empty() ||
        std::any_of(
            scenario.timeline.begin(), scenario.timeline.end(), [&](const Command& command) {
              const auto* fire = std::get_if<FireCommand>(&command.action);
              return fire != nullptr && fire->launcher == launcher && runs_at(command, tick);
            });
    return is_fired ? "" : quote(*text) + " is never fired";
  }
  return {};
}

/// One that needs an event fails by itself when there can be none. The others would pass.
void refuse_if_vacuous(const Expectation& expectation, const v1::Expectation& written,
                       BuildContext& context) {
  const auto allows_zero = [](const std::optional<QuantityRange>& range) {
    return !range || range->excess({}).zero();
  };
  if (context.findings.has_errors() || context.scenario.timeline.empty() ||
      expectation.time_to_kill || !allows_zero(expectation.count) ||
      !allows_zero(expectation.total_damage)) {
    return;
  }
  for (const Condition& condition : expectation.pattern) {
    if (const std::string reason = why_impossible(condition, written.event(), context);
        !reason.empty()) {
      context.findings.error({written}, "this expectation can never fail: " + reason);
    }
  }
}

Expectation build_expectation(const v1::Expectation& written, BuildContext& context) {
  Findings& findings = context.findings;
  Expectation expectation;
  expectation.description = written.description();
  expectation.pattern = build_pattern(written, context);
  expectation.target = written.target();
  if (written.has_after()) {
    expectation.after = build_landmark(written.after(), context);
  }
  if (written.has_before()) {
    expectation.before = build_landmark(written.before(), context);
  }
  if (written.has_total_damage()) {
    expectation.total_damage = build_range(written.total_damage(), findings);
    if (!fields_of(written.event()).contains("damage")) {
      findings.error({written, "event"}, "total_damage needs events that deal damage");
    }
  }
  if (written.has_time_to_kill()) {
    expectation.time_to_kill = build_range(written.time_to_kill(), findings);
    if (written.target().empty()) {
      findings.error({written, "time_to_kill"}, "time_to_kill needs a target");
    }
  }

  if (written.has_count()) {
    expectation.count = around(written.count(), {});
  } else if (written.has_count_range()) {
    expectation.count = build_range(written.count_range(), findings);
  } else if (!written.has_total_damage() && !written.has_time_to_kill()) {
    expectation.count = {around(1, {}).low, std::nullopt, "at least 1"};
    if (fields_set_in(written).size() == (written.has_description() ? 1U : 0U)) {
      findings.error({written}, "this expectation says nothing");
    }
  }
  return expectation;
}

}  // namespace

std::vector<Expectation> build_expectations(const v1::Scenario& written, BuildContext& context) {
  std::vector<Expectation> expectations;
  for (const v1::Expectation& expectation : written.expect()) {
    expectations.push_back(build_expectation(expectation, context));
    refuse_if_vacuous(expectations.back(), expectation, context);
  }
  return expectations;
}

}  // namespace projsim
