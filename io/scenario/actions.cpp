#include "io/scenario/actions.h"

#include <projsim/queries.h>

#include "io/scenario/bodies.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/projectile_types.h"

namespace projsim {
namespace {

template <class Item>
using List = google::protobuf::RepeatedPtrField<Item>;

Setting setting_of(const FieldValue& value, const BuildContext& context) {
  const auto& [owner, field, index] = value;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING:
      return value.text();
    case Field::CPPTYPE_ENUM: {
      const auto* named = field.enum_type()->FindValueByNumber(value.enum_number());
      return lower_case(named != nullptr ? std::string(named->name()) : "");
    }
    case Field::CPPTYPE_BOOL:
      return value.reflection().GetBool(owner, &field);
    case Field::CPPTYPE_UINT32:
      return to_fixed(value.reflection().GetUInt32(owner, &field));
    case Field::CPPTYPE_DOUBLE: {
      const double number = value.reflection().GetDouble(owner, &field);
      const rules::Rule* rule = rules::rule_for(field);
      return rule != nullptr && std::holds_alternative<rules::Duration>(*rule)
                 ? Setting(context.ticks(number))
                 : to_fixed(number);
    }
    default:
      return true;
  }
}

void add_settings(const Message& message, const std::string& prefix, const BuildContext& context,
                  Processor& processor) {
  for_each_value(message, [&](const FieldValue& value) {
    processor.settings[prefix + value.label()] = setting_of(value, context);
    if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE) {
      add_settings(value.message(), prefix + value.label() + '.', context, processor);
    }
  });
}

Requirement build_requirement(const v1::Condition& written, const Place& place,
                              Findings& findings) {
  using Kind = Requirement::Kind;
  Requirement built{.negate = written.negate(), .only_at_start = written.only_at_start()};
  const auto in_range = [&](Kind kind, const auto& range) {
    if (!range.has_min() && !range.has_max()) {
      findings.error(place, "this condition needs a min or a max");
    }
    built.kind = kind;
    built.range = {to_fixed_if(range.has_min(), range.min()).value_or(built.range.low),
                   to_fixed_if(range.has_max(), range.max()).value_or(built.range.high)};
  };
  const auto is = [&](Kind kind, bool wanted) {
    built.kind = kind;
    built.negate = built.negate == wanted;
  };
  switch (written.kind_case()) {
    case v1::Condition::kStat:
      in_range(Kind::kStat, written.stat());
      break;
    case v1::Condition::kChamber:
      in_range(Kind::kChamber, written.chamber());
      break;
    case v1::Condition::kReserve:
      in_range(Kind::kReserve, written.reserve());
      break;
    case v1::Condition::kComboStep:
      in_range(Kind::kComboStep, written.combo_step());
      break;
    case v1::Condition::kCharge:
      in_range(Kind::kCharge, written.charge());
      break;
    case v1::Condition::kHealth:
      in_range(Kind::kHealth, written.health());
      break;
    case v1::Condition::kState:
      is(Kind::kState, true);
      break;
    case v1::Condition::kStance:
      is(Kind::kStance, true);
      break;
    case v1::Condition::kMode:
      is(Kind::kMode, true);
      break;
    case v1::Condition::kStrafing:
      is(Kind::kStrafing, written.strafing());
      break;
    case v1::Condition::kHasTarget:
      is(Kind::kHasTarget, written.has_target());
      break;
    case v1::Condition::kChamberFull:
      is(Kind::kChamberFull, written.chamber_full());
      break;
    case v1::Condition::KIND_NOT_SET:
      findings.error(place, "this condition says nothing");
      built.kind = Kind::kComboStep;  // Which needs nothing more.
  }
  built.name =
      written.stat().name() + written.state() + written.stance() + written.mode();  // One at most.
  return built;
}

std::vector<Requirement> build_requirements(const List<v1::Condition>& written, const Place& place,
                                            Findings& findings) {
  std::vector<Requirement> all;
  all.reserve(static_cast<std::size_t>(written.size()));
  for (int i = 0; i < written.size(); ++i) {
    all.push_back(build_requirement(written[i], (place / "conditions")[i], findings));
  }
  return all;
}

Processor build_processor(const v1::Processor& written, const Place& place, BuildContext& context) {
  Processor processor{
      .active = !written.has_active() || written.active(),
      .delay = context.ticks(written.delay()),
      .mark = written.mark(),
      .requirements = build_requirements(written.conditions(), place, context.findings)};
  for (const int trigger : written.on()) {
    const auto on = static_cast<Processor::On>(
        v1::Processor::Trigger_IsValid(trigger) ? std::max(trigger - 1, 0) : 0);
    if (!has(processor.on, on)) {
      processor.on.push_back(on);
    }
  }
  if (const Field* kind = v1::Processor::descriptor()->FindFieldByNumber(written.kind_case())) {
    processor.kind = kind->name();
    add_settings(FieldValue{written, *kind}.message(), {}, context, processor);
  }
  return processor;
}

std::vector<Mark> build_marks(const List<v1::Mark>& written, std::optional<Tick> last,
                              const Place& place, BuildContext& context) {
  std::vector<Mark> marks;
  for (int i = 0; i < written.size(); ++i) {
    const Mark& mark =
        marks.emplace_back(Mark{written[i].name(), context.ticks(written[i].time())});
    if (mark.name.empty() || mark.time > last.value_or(mark.time)) {
      context.findings.error((place / "marks")[i], mark.name.empty()
                                                       ? "this mark needs a name"
                                                       : "this mark is after the mode's end");
    }
  }
  return marks;
}

std::vector<Keyframe> build_swing(const List<v1::Motion::Keyframe>& written, const Place& place,
                                  BuildContext& context) {
  std::vector<Keyframe> keys = build_keyframes(written, {}, place / "swing", context);
  for (int i = 0; i < written.size(); ++i) {
    const Keyframe& key = keys[static_cast<std::size_t>(i)];
    if (key.time < Fixed{} || largest_part(key.position) > limits::kReach) {
      context.findings.error((place / "swing")[i],
                             "a swing's times are from 0, and its positions from -1000 to 1000");
    }
  }
  return keys;
}

TriggerShape build_trigger(const v1::TriggerShape& written, const Place& place,
                           BuildContext& context) {
  if (!written.has_radius()) {
    context.findings.error(place, "a trigger needs a radius");
  }
  return {to_vec3(written.base()),
          to_vec3(written.has_tip() ? written.tip() : written.base()),
          to_fixed(written.radius()),
          build_swing(written.swing(), place, context),
          context.ticks(written.from()),
          written.has_until() ? std::optional(context.ticks(written.until())) : std::nullopt,
          build_filter(written.filter(), place / "filter", context),
          written.once()};
}

Period period_of(double seconds, Fixed tick_rate) {
  constexpr int kExcessBits = kSecondsFractionBits + Fixed::kFractionBits - Unit::kFractionBits;
  const auto ticks = shift_down<kExcessBits>(to_seconds(seconds) * exact(tick_rate));
  const std::int64_t whole = to_int64(divide_down(ticks, exact(Unit::one())));
  return {{whole}, {to_int64(ticks - Int<63>(whole) * exact(Unit::one()))}};
}

Action build_action(const v1::Action& written, const Place& place, BuildContext& context) {
  Action action{.name = written.name(),
                .requirements = build_requirements(written.conditions(), place, context.findings),
                .duration = written.has_duration()
                                ? std::optional(context.ticks(written.duration()))
                                : std::nullopt,
                .ignores_release = written.ignore_release(),
                .cooldown = context.ticks(written.cooldown()),
                .priority = written.priority(),
                .marks = build_marks(written.marks(), std::nullopt, place, context),
                .buffer = context.ticks(written.buffer())};
  if (written.has_update_interval()) {
    action.update_interval = period_of(written.update_interval(), context.scenario.tick_rate);
  }
  if (written.has_trigger()) {
    action.trigger = build_trigger(written.trigger(), place / "trigger", context);
  }
  for (int i = 0; i < written.processors_size(); ++i) {
    action.processors.push_back(
        build_processor(written.processors(i), (place / "processors")[i], context));
  }
  return action;
}

}  // namespace

std::vector<Place> build_actions(const v1::Launcher& written, Launcher& launcher,
                                 BuildContext& context) {
  const v1::Launcher& source = context.launchers[written];
  const auto place_of = [&](const char* field) {
    return Place{context.launchers.source_of(written, field), field};
  };
  for (int i = 0; i < source.modes_size(); ++i) {
    const v1::Mode& mode = source.modes(i);
    const Place place = place_of("modes")[i];
    const Tick duration = context.ticks(mode.duration());
    if (mode.name().empty() || find_mode(launcher, mode.name()) != nullptr || duration == Tick{}) {
      context.findings.error(place, "each mode needs a name of its own, and a duration");
    }
    launcher.modes.push_back({mode.name(), duration,
                              build_marks(mode.marks(), duration, place, context),
                              build_swing(mode.swing(), place, context)});
  }
  std::vector<Place> places;
  const auto add = [&](const List<v1::Action>& actions, const std::string& set,
                       const Place& place) {
    for (int i = 0; i < actions.size(); ++i) {
      launcher.actions.emplace_back(build_action(actions[i], place[i], context)).set = set;
      places.push_back(place[i]);
    }
  };
  add(source.actions(), {}, place_of("actions"));
  for (int i = 0; i < source.action_sets_size(); ++i) {
    const v1::ActionSet& set = source.action_sets(i);
    if (set.name().empty() || has(launcher.sets, set.name())) {
      context.findings.error(place_of("action_sets")[i] / "name",
                             "each set needs a name of its own");
    }
    launcher.sets.push_back(set.name());
    add(set.actions(), set.name(), place_of("action_sets")[i] / "actions");
  }
  return places;
}

}  // namespace projsim
