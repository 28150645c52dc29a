// Checks the fields of a message against their rules.
#include <fmt/format.h>
#include <projsim/validation.h>

#include <array>
#include <cmath>

#include "io/file/text.h"
#include "io/message/document.h"
#include "io/message/numbers.h"
#include "io/scenario/field_rules.h"
#include "io/scenario/overlay.h"
#include "io/scenario/presets.h"

namespace projsim {
namespace {

/// By `NameKind`.
constexpr std::array kNameNouns{"projectile",     "launcher",   "actor",
                                "solid or actor", "actor type", "material"};

std::string in_words(const rules::Range& range) {
  const auto written = [](double limit) {
    std::string text = fmt::format("{:f}", limit);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
  };
  return fmt::format("from {} to {}", written(range.low), written(range.high));
}

class FieldChecker {
 public:
  FieldChecker(const Catalog& catalog, Diagnostics& diagnostics)
      : catalog_(catalog), diagnostics_(diagnostics) {}

  void run(const Message& message) {
    for (const Field* field : fields_set_in(message)) {
      const rules::Rule& rule = *rules::rule_for(*field);
      const Field* other = find_alternative(message, *field);
      if (other != nullptr && other->number() < field->number()) {
        diagnostics_.error({message, std::string(field->name())},
                           fmt::format("give either {} or {}, not both", std::string(other->name()),
                                       std::string(field->name())));
      }
      for_each_value(message, *field, [&](const FieldValue& value) {
        std::visit([&](const auto& kind) { this->check(kind, value); }, rule);
      });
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

  void check(const rules::Any& /*rule*/, const FieldValue& value) {
    if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE && !value.field.is_map()) {
      run(value.message());
    }
  }

  void check(const rules::Range& range, const FieldValue& value) {
    if (value.field.is_map()) {
      const Message& entry = value.message();
      const double number =
          entry.GetReflection()->GetDouble(entry, entry.GetDescriptor()->map_value());
      if (!range.holds(number)) {
        error(value,
              fmt::format("each of {} must be {}, not {}", value.label(), in_words(range), number));
      }
    } else if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE) {
      check_parts(range, value);
    } else {
      check_number(range, value, "");
    }
  }

  void check(const rules::Duration& /*rule*/, const FieldValue& value) {
    check_number({0, whole(limits::kSeconds)}, value, "");
  }

  void check(const rules::ZeroOr& rule, const FieldValue& value) {
    if (value.number() != 0) {
      check_number(rule.range, value, "0, or ");
    }
  }

  void check(const rules::Heading& /*rule*/, const FieldValue& value) {
    auto& v = writable<v1::Vec3>(value.message());
    const bool finite = std::isfinite(v.x()) && std::isfinite(v.y()) && std::isfinite(v.z());
    if (!finite || (v.x() == 0 && v.y() == 0 && v.z() == 0)) {
      error(value, value.label() + (finite ? " is zero, so it points nowhere" : " is not finite"));
      v.Clear();
      v.set_z(1);
    }
  }

  void check(const rules::Velocity& /*rule*/, const FieldValue& value) {
    constexpr double kMost = whole(limits::kSpeed);
    check_parts({-kMost, kMost}, value);
    if (is_too_fast(to_vec3(writable<v1::Vec3>(value.message())))) {
      error(value, fmt::format("{} is faster than the limit of {}", value.label(), kMost));
    }
  }

  void check(const rules::Choice& /*rule*/, const FieldValue& value) {
    const int number = value.enum_number();
    const auto* named = value.field.enum_type()->FindValueByNumber(number);
    if (named == nullptr || is_unspecified(*named)) {
      error(value, fmt::format("{} must be one of its named values, not {}", value.label(),
                               number == 0 ? "the unspecified one" : std::to_string(number)));
    }
  }

  void check(const rules::Name& rule, const FieldValue& value) {
    const std::string name = value.text();
    if ((name.empty() && !value.field.is_repeated()) || !catalog_.complete ||
        catalog_.has(rule.kind, name)) {
      return;
    }
    const auto [hint, is_new] = hints_.try_emplace({rule.kind, name});
    // Each suggestion reads every name, which would be slow for thousands of errors.
    constexpr std::size_t kMostHints = 100;
    const std::string library = std::string(kBuiltinPrefix) + name.substr(0, name.find(':'));
    const auto defines_it = [&](const Preset& preset) {
      return preset.name.starts_with(library) &&
             preset.text.find("name: " + quote(name)) != std::string_view::npos;
    };
    if (find_preset(library) != nullptr &&
        std::any_of(all_presets().begin(), all_presets().end(), defines_it)) {
      hint->second = "add imports: " + quote(library);
    } else if (is_new && hints_.size() <= kMostHints) {
      hint->second = rule.kind == NameKind::kActor && catalog_.solids.contains(name)
                         ? "that is a solid"
                         : suggest(name, catalog_.names(rule.kind));
    }
    error(value,
          fmt::format("unknown {} {}", kNameNouns.at(static_cast<std::size_t>(rule.kind)),
                      quote(name)),
          hint->second);
  }

  void check(const rules::ClearPath& /*rule*/, const FieldValue& value) {
    if (const auto bad = check_path(*value.owner.GetDescriptor(), value.text())) {
      error(value, fmt::format("cannot clear {}: {}", quote(value.text()), bad->reason), bad->hint);
    }
  }

  void check_number(const rules::Range& range, const FieldValue& value, std::string_view also) {
    const auto& reflection = value.reflection();
    const double number = value.number();
    if (range.holds(number)) {
      return;
    }
    error(value,
          fmt::format("{} must be {}{}, not {}", value.label(), also, in_words(range), number),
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
                                                in_words(range), part));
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
