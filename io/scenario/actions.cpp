// Finishes a launcher's actions and modes: the members that rows cannot give, and the rules between
// fields.
#include "io/scenario/field_rules.h"
#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

Setting setting_of(const FieldValue& value, const BuildContext& context) {
  const Field& field = value.field;
  switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING:
      return value.text();
    case Field::CPPTYPE_ENUM: {
      const auto* named = field.enum_type()->FindValueByNumber(value.enum_number());
      return lower_case(named != nullptr ? std::string(named->name()) : "");
    }
    case Field::CPPTYPE_BOOL:
      return value.flag();
    case Field::CPPTYPE_MESSAGE:
      return true;
    default:
      return rules::rule_for(field)->kind == FieldRule::Kind::kDuration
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

void finish_swing(std::vector<Keyframe>& keys, const Source& owner) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (keys[i].time < Fixed{} || max_abs_component(keys[i].position) > limits::kReach) {
      owner.at("swing", i)
          .error("a swing's times must be 0 or more, and its positions must be from -1000 to 1000");
    }
  }
  finish_keyframes(keys, owner, "swing");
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
  static const std::map<std::string_view, Kind> kKinds{
      {"stat", Kind::kStat},
      {"chamber", Kind::kChamber},
      {"reserve", Kind::kReserve},
      {"combo_step", Kind::kComboStep},
      {"charge", Kind::kCharge},
      {"health", Kind::kHealth},
      {"state", Kind::kState},
      {"stance", Kind::kStance},
      {"mode", Kind::kMode},
      {"strafing", Kind::kStrafing},
      {"has_target", Kind::kHasTarget},
      {"chamber_full", Kind::kChamberFull},
      {"in_water", Kind::kInWater},
  };
  const auto& written = source.as<v1::Condition>();
  const Field* kind = v1::Condition::descriptor()->FindFieldByNumber(written.kind_case());
  if (kind == nullptr) {
    source.error("this condition is empty, so it tests nothing");
    requirement.kind = Kind::kComboStep;  // This placeholder causes no further error.
    return;
  }
  requirement.kind = kKinds.at(kind->name());
  // These four are alternatives, so at most one is not empty.
  requirement.name = written.stat().name() + written.state() + written.stance() + written.mode();
  const FieldValue test{written, *kind};
  if (kind->type() == Field::TYPE_BOOL && !test.flag()) {
    requirement.negate = !requirement.negate;
  } else if (kind->type() == Field::TYPE_MESSAGE) {
    const Source range{test.message(), source.context};
    const RowReader row(range);
    row("min", requirement.range.low);
    row("max", requirement.range.high);
    if (!is_set(range.message, "min") && !is_set(range.message, "max")) {
      source.error("this condition needs a min or a max");
    }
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
    mode.duration = {};  // The launcher's `finish_reading` reports a zero duration.
  }
  for (std::size_t i = 0; i < mode.marks.size(); ++i) {
    if (mode.marks[i].time > mode.duration) {
      source.at("marks", i).error("this mark is after the mode's end");
    }
  }
  finish_swing(mode.swing, source);
}

void finish_reading(TriggerShape& shape, const Source& source) {
  if (!source.as<v1::TriggerShape>().has_tip()) {
    shape.tip = shape.base;
  }
  finish_swing(shape.swing, source);
}

void finish_reading(Action& action, const Source& source) {
  if (const auto& written = source.as<v1::Action>(); written.update_interval() != 0) {
    action.update_interval =
        period_of(written.update_interval(), source.context.scenario.tick_rate);
  }
}

}  // namespace projsim
