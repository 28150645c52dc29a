// Finishes a launcher's actions and modes: the members that rows cannot give, and the rules between
// fields.
#include <algorithm>

#include "io/scenario/field_rules.h"
#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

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
    case Field::CPPTYPE_MESSAGE:
      return true;
    default:
      return std::get_if<rules::Duration>(rules::rule_for(field)) != nullptr
                 ? Setting(context.ticks(value.number()))
                 : to_fixed(value.number());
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

void check_swing(const std::vector<Keyframe>& keys, const Source& owner) {
  const Place place = owner.place_of("swing");
  check_keyframes(keys, place, owner.context);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].time < Fixed{} || largest_part(keys[i].position) > limits::kReach) {
      owner.context.diagnostics.error(
          place[static_cast<int>(i)],
          "a swing's times are from 0, and its positions from -1000 to 1000");
    }
  }
}

Period period_of(double seconds, Fixed tick_rate) {
  constexpr int kExcessBits = kSecondsFractionBits + Fixed::kFractionBits - Unit::kFractionBits;
  const auto ticks = shift_down<kExcessBits>(to_seconds(seconds) * exact(tick_rate));
  const std::int64_t whole = to_int64(divide_down(ticks, exact(Unit::one())));
  return {{whole}, {to_int64(ticks - Int<63>(whole) * exact(Unit::one()))}};
}

}  // namespace

void finish_reading(Requirement& requirement, const Source& source) {
  using Kind = Requirement::Kind;
  const auto& written = source.as<v1::Condition>();
  const auto in_range = [&](Kind kind, const auto& range) {
    if (!range.has_min() && !range.has_max()) {
      source.error("this condition needs a min or a max");
    }
    requirement.kind = kind;
    requirement.range = {range.has_min() ? to_fixed(range.min()) : requirement.range.low,
                         range.has_max() ? to_fixed(range.max()) : requirement.range.high};
  };
  const auto is = [&](Kind kind, bool wanted) {
    requirement.kind = kind;
    requirement.negate = requirement.negate == wanted;
  };
  // These four are alternatives, so at most one is not empty.
  requirement.name = written.stat().name() + written.state() + written.stance() + written.mode();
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
      source.error("this condition says nothing");
      requirement.kind = Kind::kComboStep;  // This kind causes no further error.
  }
}

void finish_reading(Processor& processor, const Source& source) {
  for (const Processor::On trigger : std::exchange(processor.on, {})) {
    if (!has(processor.on, trigger)) {
      processor.on.push_back(trigger);
    }
  }
  const auto& written = source.as<v1::Processor>();
  if (const Field* kind = v1::Processor::descriptor()->FindFieldByNumber(written.kind_case())) {
    processor.kind = kind->name();
    add_settings(FieldValue{written, *kind}.message(), {}, source.context, processor);
  }
}

void finish_reading(Mark& mark, const Source& source) {
  if (mark.name.empty()) {
    source.error("this mark needs a name");
  }
}

void finish_reading(Mode& mode, const Source& source) {
  if (!source.as<v1::Mode>().has_duration()) {
    mode.duration = {};  // The launcher reports this.
  }
  for (std::size_t i = 0; i < mode.marks.size(); ++i) {
    if (mode.marks[i].time > mode.duration) {
      source.context.diagnostics.error(source.place_of("marks")[static_cast<int>(i)],
                                       "this mark is after the mode's end");
    }
  }
  check_swing(mode.swing, source);
}

void finish_reading(TriggerShape& shape, const Source& source) {
  if (!source.as<v1::TriggerShape>().has_tip()) {
    shape.tip = shape.base;
  }
  check_swing(shape.swing, source);
}

void finish_reading(Action& action, const Source& source) {
  if (const auto& written = source.as<v1::Action>(); written.has_update_interval()) {
    action.update_interval =
        period_of(written.update_interval(), source.context.scenario.tick_rate);
  }
}

}  // namespace projsim
