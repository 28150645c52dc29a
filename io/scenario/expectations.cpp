// Builds a scenario's expectations, and refuses those that could never fail.
#include <fmt/format.h>
#include <projsim/schedule.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/log/values.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

constexpr double kDefaultTolerance = 0.001;

Quantity quantity(double value, Fixed offset) {
  return narrow<Quantity::kBits>(to_integer<Quantity::kBits>(value, Fixed::kFractionBits) +
                                 exact(offset));
}

QuantityRange around(double value, Fixed tolerance) {
  return {quantity(value, -tolerance), quantity(value, tolerance), fmt::format("{}", value)};
}

/// Reads a message's `min` and `max`. Each end is widened by a millionth, to allow for rounding.
QuantityRange build_range(const auto& written, Diagnostics& diagnostics) {
  QuantityRange range;
  if (written.has_min()) {
    range.low = quantity(written.min(), -limits::kSmallestSize);
    range.words = fmt::format("at least {}", written.min());
  }
  if (written.has_max()) {
    range.high = quantity(written.max(), limits::kSmallestSize);
    range.words = written.has_min() ? fmt::format("from {} to {}", written.min(), written.max())
                                    : fmt::format("at most {}", written.max());
  }
  if (range.words.empty()) {
    diagnostics.error({written}, "a range needs a min or a max");
  } else if (written.has_min() && written.has_max() && written.min() > written.max()) {
    diagnostics.error({written, "min"}, "min is above max");
  }
  return range;
}

std::vector<std::string> end_reasons() {
  std::vector<std::string> names;
  for (std::uint8_t i = 0; !to_string(static_cast<EndReason>(i)).empty(); ++i) {
    names.emplace_back(to_string(static_cast<EndReason>(i)));
  }
  return names;
}

/// Splits an id such as "bow@12.2/1" into the launcher's name and the text of the tick.
std::pair<std::string, std::string_view> split_shot_id(std::string_view id) {
  const std::size_t at = id.rfind('@');
  const std::string_view rest = at == std::string_view::npos ? "" : id.substr(at + 1);
  return {std::string(id.substr(0, at)), rest.substr(0, rest.find_first_of("./"))};
}

/// Builds the part of an expectation that picks out events. Reports fields and names that no event
/// has.
class PatternBuilder {
 public:
  PatternBuilder(const v1::Expectation& written, BuildContext& context)
      : written_(written),
        context_(context),
        diagnostics_(context.diagnostics),
        tolerance_(written.has_tolerance() ? written.tolerance() : kDefaultTolerance) {}

  Pattern build() {
    if (written_.has_event()) {
      add_text("event", written_.event(), {written_, "event"});
    }
    event_ = has(event_names(), written_.event()) ? written_.event() : "";
    fields_ = fields_of(event_);

    if (written_.has_entity() && !context_.catalog.is_external) {
      diagnostics_.error({written_, "entity"}, "entity is only for a scenario with external",
                         "give projectile, launcher or target");
    }
    for (const char* name : {"entity", "projectile", "launcher", "target"}) {
      if (is_set(written_, name) && has_field(name, FieldKind::kText, {written_, name})) {
        add_text(name, FieldValue::named(written_, name).text(), {written_, name});
      }
    }
    if (written_.has_tick()) {
      add_range("tick", around(written_.tick(), {}));
    }
    if (written_.has_position() &&
        has_field("position", FieldKind::kVector, {written_, "position"})) {
      add_near("position", written_.position());
    }
    for (const v1::Expectation::Condition& condition : written_.where()) {
      add(condition);
    }
    return pattern_;
  }

 private:
  bool has_field(const std::string& name, FieldKind kind, const Place& place) {
    if (context_.catalog.is_external) {
      return true;  // Only a run can show which fields a game writes.
    }
    // A field under "extra." may have any key. It is text, so the text field "event" stands in.
    const auto field = fields_.find(name.starts_with(kExtraPrefix) ? "event" : name);
    if (field == fields_.end()) {
      diagnostics_.error(
          place,
          fmt::format("no {}event has a field {}", event_.empty() ? "" : event_ + " ", quote(name)),
          suggest(name, keys_of(fields_)));
      return false;
    }
    if (field->second != kind) {
      constexpr std::array kAdvice{"text: test it with is",
                                   "a number: test it with equals, min or max",
                                   "a vector: test it with near, or one part, such as .y"};
      diagnostics_.error(place, fmt::format("{} is {}", name,
                                            kAdvice.at(static_cast<std::size_t>(field->second))));
    }
    return field->second == kind;
  }

  void add(const v1::Expectation::Condition& condition) {
    const bool has_range = condition.has_min() || condition.has_max();
    const std::array tests{condition.has_is(), condition.has_equals(), condition.has_near(),
                           has_range};
    if (std::count(tests.begin(), tests.end(), true) != 1) {
      diagnostics_.error({condition},
                         "where needs a field and one test: is, equals, near, or min and max");
      return;
    }
    const FieldKind kind = condition.has_is()     ? FieldKind::kText
                           : condition.has_near() ? FieldKind::kVector
                                                  : FieldKind::kNumber;
    if (!has_field(condition.field(), kind, {condition, "field"})) {
      return;
    }
    if (condition.has_is()) {
      add_text(condition.field(), condition.is(), {condition, "is"});
    } else if (condition.has_near()) {
      add_near(condition.field(), condition.near());
    } else {
      add_range(condition.field(), has_range ? build_range(condition, diagnostics_)
                                             : around(condition.equals(), to_fixed(tolerance_)));
    }
  }

  void add_text(const std::string& field, const std::string& text, const Place& place) {
    check_text(field, text, place);
    pattern_.push_back({field, text, fmt::format("{} {}", printable(field), printable(text))});
  }

  void add_range(const std::string& field, const QuantityRange& range) {
    pattern_.push_back({field, range, fmt::format("{} {}", field, range.words)});
  }

  void add_near(const std::string& field, const v1::Vec3& centre) {
    pattern_.push_back(
        {field, Neighbourhood{to_vec3(centre), to_fixed(tolerance_)},
         fmt::format("{} within {} of {}", field, tolerance_, to_text(to_vec3(centre)))});
  }

  /// The values that a field can have in this scenario, if they are known.
  std::optional<std::vector<std::string>> choices_for(const std::string& field) const {
    if (field == "event") {
      return event_names();
    }
    if (field == "reason" && event_ == events::End::kName) {
      return end_reasons();
    }
    if (!context_.catalog.all_imports_read) {
      return std::nullopt;
    }
    if (field == "part") {
      return hitbox_names(context_.scenario);
    }
    const std::map<std::string, NameKind> kinds{{"target", NameKind::kBody},
                                                {"launcher", NameKind::kLauncher},
                                                {"type", NameKind::kProjectile}};
    const std::optional<NameKind> kind = look_up(kinds, field);
    return kind ? std::optional(context_.catalog.names(*kind)) : std::nullopt;
  }

  void check_text(const std::string& field, const std::string& text, const Place& place) {
    if (context_.catalog.is_external) {
      return;
    }
    if (field == "projectile") {
      const auto [launcher, tick] = split_shot_id(text);
      if (!parse_integer<std::uint64_t>(tick)) {
        diagnostics_.error(
            place, fmt::format("{} is not a projectile's id, such as \"bow@12\"", quote(text)),
            "for all of a launcher's shots, use launcher");
      }
      check_text("launcher", launcher, place);
    } else if (const auto choices = choices_for(field); choices && !has(*choices, text)) {
      diagnostics_.error(place, fmt::format("unknown {} {}", field, quote(text)),
                         suggest(text, *choices));
    }
  }

  const v1::Expectation& written_;
  BuildContext& context_;
  Diagnostics& diagnostics_;
  double tolerance_;
  std::string event_;
  std::map<std::string, FieldKind> fields_;
  Pattern pattern_;
};

/// Builds the pattern of an `after` or a `before`.
Pattern build_boundary(const v1::Expectation& written, BuildContext& context) {
  for (const char* field :
       {"after", "before", "count", "count_range", "total_damage", "time_to_kill", "description",
        "seeds", "percentile", "share_of_runs"}) {
    if (is_set(written, field)) {
      context.diagnostics.error(
          {written, field},
          fmt::format("after and before only select an event, so they take no {}", field));
    }
  }
  return PatternBuilder(written, context).build();
}

/// Says why no event of this scenario could meet `condition`. Returns "" if one might.
std::string why_impossible(const Condition& condition, std::string_view event,
                           const BuildContext& context) {
  const auto* text = std::get_if<std::string>(&condition.wanted);
  const Scenario& scenario = context.scenario;
  if (text == nullptr) {
    return {};
  }
  if (const auto body = look_up(context.body_ids, *text); body && condition.field == "target") {
    const bool is_actor = scenario[*body].actor.has_value();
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
    const auto [name, digits] = split_shot_id(*text);
    const Tick tick{parse_integer<std::uint32_t>(digits).value_or(0)};
    const LauncherId launcher = context.launcher_ids.at(name);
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

/// Reports an expectation that no event could match, and that would pass with no event.
void refuse_if_vacuous(const Expectation& expectation, const v1::Expectation& written,
                       BuildContext& context) {
  const auto allows_zero = [](const std::optional<QuantityRange>& range) {
    return !range || range->excess({}).zero();
  };
  if (context.diagnostics.has_errors() || context.scenario.timeline.empty() ||
      expectation.time_to_kill || !allows_zero(expectation.count) ||
      !allows_zero(expectation.total_damage)) {
    return;
  }
  for (const Condition& condition : expectation.pattern) {
    if (const std::string reason = why_impossible(condition, written.event(), context);
        !reason.empty()) {
      context.diagnostics.error({written}, "this expectation can never fail: " + reason);
    }
  }
}

/// Reads the fields with which an expectation spans the runs of many seeds.
void read_seeds(const v1::Expectation& written, Expectation& expectation,
                Diagnostics& diagnostics) {
  expectation.seeds = written.seeds();
  if (written.has_percentile()) {
    expectation.percentile = written.percentile();
  }
  if (written.has_share_of_runs()) {
    const v1::Expectation::Range& share = written.share_of_runs();
    expectation.share_of_runs = build_range(share, diagnostics);
    if (std::max(share.min(), share.max()) > 1 || std::min(share.min(), share.max()) < 0) {
      diagnostics.error({written, "share_of_runs"}, "a share of the runs is from 0 to 1",
                        "write 90% as 0.9");
    } else if (share.min() == 0 && (!share.has_max() || share.max() == 1)) {
      diagnostics.error({written, "share_of_runs"}, "this expectation can never fail");
    }
  }
  for (const char* field : {"percentile", "share_of_runs"}) {
    if (is_set(written, field) && !written.has_seeds()) {
      diagnostics.error({written, field}, fmt::format("{} needs a number of seeds", field),
                        "add seeds: 200");
    }
  }
  if (written.percentile() > 0 && written.percentile() < 1) {
    diagnostics.warn({written, "percentile"}, "a percentile is from 0 to 100",
                     "the median is percentile: 50");
  }
}

Expectation build_expectation(const v1::Expectation& written, BuildContext& context) {
  Diagnostics& diagnostics = context.diagnostics;
  Expectation expectation;
  expectation.description = written.description();
  expectation.pattern = PatternBuilder(written, context).build();
  expectation.target = written.target();
  if (written.has_after()) {
    expectation.after = build_boundary(written.after(), context);
  }
  if (written.has_before()) {
    expectation.before = build_boundary(written.before(), context);
  }
  if (written.has_total_damage()) {
    expectation.total_damage = build_range(written.total_damage(), diagnostics);
    if (!context.catalog.is_external && !fields_of(written.event()).contains("damage")) {
      diagnostics.error({written, "event"}, "total_damage needs events that deal damage");
    }
  }
  if (written.has_time_to_kill()) {
    expectation.time_to_kill = build_range(written.time_to_kill(), diagnostics);
    if (written.target().empty()) {
      diagnostics.error({written, "time_to_kill"}, "time_to_kill needs a target");
    }
  }

  read_seeds(written, expectation, diagnostics);

  if (written.has_count()) {
    expectation.count = around(written.count(), {});
  } else if (written.has_count_range()) {
    expectation.count = build_range(written.count_range(), diagnostics);
  } else if (!written.has_total_damage() && !written.has_time_to_kill()) {
    expectation.count = {around(1, {}).low, std::nullopt, "at least 1"};
    if (expectation.pattern.empty() && !written.has_after() && !written.has_before() &&
        !diagnostics.has_errors()) {
      diagnostics.error({written}, "this expectation is empty, so it tests nothing");
    }
  }
  return expectation;
}

}  // namespace

std::vector<Expectation> build_expectations(BuildContext& context) {
  std::vector<Expectation> expectations;
  for (const v1::Expectation& expectation : context.written.expect()) {
    expectations.push_back(build_expectation(expectation, context));
    refuse_if_vacuous(expectations.back(), expectation, context);
  }
  return expectations;
}

}  // namespace projsim
