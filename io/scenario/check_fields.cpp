// Checks the fields of a message against their rules.
#include <fmt/format.h>
#include <projsim/validation.h>

#include <array>
#include <cmath>

#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/message/document.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/inheritance.h"
#include "io/scenario/presets.h"
#include "io/scenario/quaternions.h"

namespace projsim {
namespace {

/// The noun that errors use for each `NameKind`, in the enum's order.
constexpr std::array kNameNouns{"projectile",     "launcher",   "actor",
                                "solid or actor", "actor type", "material"};

class FieldChecker {
 public:
  FieldChecker(const Catalog& catalog, Diagnostics& diagnostics)
      : catalog_(catalog), diagnostics_(diagnostics) {}

  void run(const Message& message) {
    for (const Field* field : fields_set_in(message)) {
      const FieldRule& rule = *rules::rule_for(*field);
      const Field* other = find_alternative(message, *field);
      if (other != nullptr && other->number() < field->number()) {
        diagnostics_.error({message, std::string(field->name())},
                           fmt::format("give either {} or {}, not both", std::string(other->name()),
                                       std::string(field->name())));
      }
      for_each_value(message, *field, [&](const FieldValue& value) { check(rule, value); });
    }
  }

 private:
  /// Reflection gives const messages, but the scenario that they are in is not const.
  template <class Type>
  static Type& writable(const Message& message) {
    return static_cast<Type&>(const_cast<Message&>(message));
  }

  void error(const FieldValue& value, std::string_view message, std::string_view hint = {}) {
    diagnostics_.error({value.owner, value.label()}, message, hint);
  }

  void check(const FieldRule& rule, const FieldValue& value) {
    if (rule.kind == FieldRule::Kind::kDirection) {
      check_direction(value);
    } else if (rule.kind == FieldRule::Kind::kVelocity) {
      check_velocity(value);
    } else if (rule.kind == FieldRule::Kind::kQuaternion) {
      replace_quaternion(value);
    } else if (rule.kind == FieldRule::Kind::kName) {
      check_name(rule.names, value);
    } else if (rule.kind == FieldRule::Kind::kPathToClear ||
               rule.kind == FieldRule::Kind::kPathToMerge) {
      check_path(*value.owner.GetDescriptor(), value.text(), value);
    } else if (const std::optional<rules::Range> range = rules::range_of(rule)) {
      check_range(*range, rule, value);
    } else if (value.field.enum_type() != nullptr) {
      check_choice(value);
    } else if (value.field.message_type() != nullptr && !value.field.is_map()) {
      run(value.message());
    }
  }

  void check_range(const rules::Range& range, const FieldRule& rule, const FieldValue& value) {
    if (value.field.is_map()) {
      if (const double number = value.mapped().number(); !range.holds(number)) {
        error(value, fmt::format("each of {} must be {}, not {}", value.label(),
                                 range_in_words(range), number));
      }
    } else if (value.field.message_type() != nullptr) {
      check_parts(range, value);
    } else if (rule.kind != FieldRule::Kind::kZeroOrRange) {
      check_number(range, value, "");
    } else if (value.number() != 0) {
      check_number(range, value, "0, or ");
    }
  }

  void check_direction(const FieldValue& value) {
    auto& v = writable<v1::Vec3>(value.message());
    const bool finite = std::isfinite(v.x()) && std::isfinite(v.y()) && std::isfinite(v.z());
    if (!finite || (v.x() == 0 && v.y() == 0 && v.z() == 0)) {
      error(value, value.label() + (finite ? " is zero, so it points nowhere" : " is not finite"));
      v.Clear();
      v.set_z(1);
    }
  }

  /// Gives the owner a `rotation` instead, so that nothing later needs to know of quaternions. A
  /// keyframe keeps its quaternion, which also decides how the body turns toward it.
  void replace_quaternion(const FieldValue& value) {
    const auto angles = angles_of(writable<v1::Quaternion>(value.message()));
    if (!angles) {
      error(value, kBadQuaternion, "for no rotation, write quaternion { w: 1 }");
    }
    if (!angles || value.owner.GetDescriptor() == v1::Motion::Keyframe::descriptor()) {
      return;
    }
    auto& owner = writable<Message>(value.owner);
    value.reflection()
        .MutableMessage(&owner, owner.GetDescriptor()->FindFieldByName("rotation"))
        ->CopyFrom(*angles);
    value.reflection().ClearField(&owner, &value.field);
  }

  void check_velocity(const FieldValue& value) {
    constexpr double kMaxSpeed = whole(limits::kSpeed);
    check_parts({-kMaxSpeed, kMaxSpeed}, value);
    if (is_too_fast(to_vec3(writable<v1::Vec3>(value.message())))) {
      error(value, fmt::format("{} is faster than the limit of {}", value.label(), kMaxSpeed));
    }
  }

  void check_choice(const FieldValue& value) {
    const int number = value.enum_number();
    const auto* named = value.field.enum_type()->FindValueByNumber(number);
    if (named == nullptr || is_unspecified(*named)) {
      error(value, fmt::format("{} must be one of its named values, not {}", value.label(),
                               number == 0 ? "the unspecified one" : std::to_string(number)));
    }
  }

  void check_name(NameKind kind, const FieldValue& value) {
    const std::string name = value.text();
    if ((name.empty() && !value.field.is_repeated()) || !catalog_.all_imports_read ||
        catalog_.is_external || catalog_.has(kind, name) ||
        (value.field.name() == "launcher" && catalog_.launcher_copies.contains(name))) {
      return;
    }
    const auto [hint, is_new] = hints_.try_emplace({kind, name});
    // Each suggestion reads every name, which would be slow for thousands of errors.
    constexpr std::size_t kMostHints = 100;
    const std::string library = std::string(kBuiltinPrefix) + name.substr(0, name.find(':'));
    const auto defines_it = [&](const Preset& preset) {
      return preset.name.starts_with(library) &&
             preset.text.find("name: " + quote(name)) != std::string_view::npos;
    };
    const auto has_it = [&](const auto& level) {
      return catalog_.level_solids.contains(level.first->name() + '/' + name);
    };
    constexpr std::array kDefinitions{NameKind::kProjectile, NameKind::kLauncher,
                                      NameKind::kActorBase};
    const auto is_kind = [&](NameKind other) { return catalog_.has(other, name); };
    const auto other_kind = static_cast<std::size_t>(
        std::find_if(kDefinitions.begin(), kDefinitions.end(), is_kind) - kDefinitions.begin());
    if (value.field.name() == "mixins" && other_kind < kDefinitions.size()) {
      hint->second =
          fmt::format("that name belongs to one of the {}s",
                      kNameNouns.at(static_cast<std::size_t>(kDefinitions.at(other_kind))));
    } else if (find_preset(library) != nullptr &&
               std::any_of(all_presets().begin(), all_presets().end(), defines_it)) {
      hint->second = "add imports: " + quote(library);
    } else if (const auto prefixed =
                   std::find_if(catalog_.levels.begin(), catalog_.levels.end(), has_it);
               kind == NameKind::kBody && prefixed != catalog_.levels.end()) {
      hint->second = fmt::format("did you mean {}?", quote(prefixed->first->name() + '/' + name));
    } else if (is_new && hints_.size() <= kMostHints) {
      hint->second = kind == NameKind::kActor && (catalog_.solids.contains(name) ||
                                                  catalog_.level_solids.contains(name))
                         ? "that name belongs to a solid"
                         : suggest(name, catalog_.names(kind));
    }
    error(value,
          fmt::format("unknown {} {}", kNameNouns.at(static_cast<std::size_t>(kind)), quote(name)),
          hint->second);
  }

  /// `rest` is the part of the value's path that is still to be followed, from `type`.
  void check_path(const MessageType& type, const std::string& rest, const FieldValue& value) {
    const std::string verb(value.field.name());
    const auto refuse = [&](const std::string& reason, const std::string& hint = {}) {
      error(value, fmt::format("cannot {} {}: {}", verb, quote(value.text()), reason), hint);
    };
    const std::string name = rest.substr(0, rest.find('.'));
    const Field* field = type.FindFieldByName(name);
    const bool merges = verb == "merge";
    if (field == nullptr) {
      refuse(fmt::format("{} has no field {}", std::string(type.name()), quote(name)),
             suggest(name, field_names(type)));
    } else if (name == "name" || name == "extends" || name == "clear" || name == "merge" ||
               name == "mixins") {
      refuse(name + " is not inherited");
    } else if (name != rest && field->message_type() != nullptr &&
               (!field->is_repeated() || (merges && has_named_items(*field)))) {
      check_path(*field->message_type(), rest.substr(name.size() + 1), value);
    } else if (merges && (!field->is_repeated() || field->is_map())) {
      refuse(name + " is not a list", "a message or a map is always merged");
    } else if (name != rest && (merges || !(field->is_map() || has_named_items(*field)))) {
      refuse(name + (merges ? " has no named items" : " can only be cleared whole"));
    }
  }

  /// Reports a number that is out of range, and resets it so that later checks can go on.
  void check_number(const rules::Range& range, const FieldValue& value,
                    std::string_view range_prefix) {
    const auto& reflection = value.reflection();
    const double number = value.number();
    if (range.holds(number)) {
      return;
    }
    error(value,
          fmt::format("{} must be {}{}, not {}", value.label(), range_prefix, range_in_words(range),
                      number),
          value.field.name() == "count" && number > range.high
              ? "this limit on count is fixed; for more projectiles, fire several shots in one tick"
              : "");
    auto& owner = writable<Message>(value.owner);
    if (value.field.cpp_type() != Field::CPPTYPE_DOUBLE) {
      reflection.ClearField(&owner, &value.field);
    } else if (value.field.is_repeated()) {
      reflection.SetRepeatedDouble(&owner, &value.field, value.index, std::max(range.low, 0.0));
    } else {
      reflection.SetDouble(&owner, &value.field, std::max(range.low, 0.0));
    }
  }

  void check_parts(const rules::Range& range, const FieldValue& value) {
    auto& v = writable<v1::Vec3>(value.message());
    const auto checked = [&](const char* axis, double part) {
      if (range.holds(part)) {
        return part;
      }
      diagnostics_.error({v, axis}, fmt::format("{}.{} must be {}, not {}", value.label(), axis,
                                                range_in_words(range), part));
      return std::max(range.low, 0.0);
    };
    v.set_x(checked("x", v.x()));
    v.set_y(checked("y", v.y()));
    v.set_z(checked("z", v.z()));
  }

  const Catalog& catalog_;
  Diagnostics& diagnostics_;
  std::map<std::pair<NameKind, std::string>, std::string> hints_;
};

}  // namespace

void check_fields(Message& message, const Catalog& catalog, Diagnostics& diagnostics) {
  FieldChecker(catalog, diagnostics).run(message);
}

}  // namespace projsim
