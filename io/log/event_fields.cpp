#include "io/log/event_fields.h"

#include <projsim/math/vector.h>

#include <type_traits>

namespace projsim {
namespace {

using Kinds = std::map<std::string, FieldKind>;

constexpr Vector<std::string_view> kParts{".x", ".y", ".z"};

template <class... Details>
void for_each_kind(const std::variant<Details...>& /*any*/, const auto& visit) {
  (visit(Details{}), ...);
}

template <class T>
void add_kind(Kinds& kinds, const std::string& name, const T& /*value*/) {
  // A flag is compared as the text "true", and an id as its text.
  kinds[name] = std::is_same_v<T, Fixed> ? FieldKind::kNumber : FieldKind::kText;
}

void add_kind(Kinds& kinds, const std::string& name, const Vec3& /*v*/) {
  kinds[name] = FieldKind::kVector;
  for (const Axis axis : kAxes) {
    kinds[name + std::string(kParts[axis])] = FieldKind::kNumber;
  }
}

template <class T>
void add_kind(Kinds& kinds, const std::string& name, const std::optional<T>& /*value*/) {
  add_kind(kinds, name, T{});
}

// These select a part of a field by `rest`, the text after its name, such as ".y" or "".
EventValue part_of(std::string_view text, std::string_view rest) {
  return rest.empty() ? EventValue(std::string(text)) : EventValue();
}

EventValue part_of(Flag /*flag*/, std::string_view rest) {
  return part_of(std::string_view("true"), rest);
}

EventValue part_of(Fixed number, std::string_view rest) {
  return rest.empty() ? EventValue(Quantity(exact(number))) : EventValue();
}

EventValue part_of(const Vec3& v, std::string_view rest) {
  for (const Axis axis : kAxes) {
    if (rest == kParts[axis]) {
      return part_of(v[axis], {});
    }
  }
  return rest.empty() ? EventValue(v) : EventValue();
}

EventValue part_of(const Extra& extra, std::string_view rest) {
  const auto entry = rest.empty() ? extra.end() : extra.find(std::string(rest.substr(1)));
  return entry != extra.end() ? EventValue(entry->second) : EventValue();
}

}  // namespace

std::vector<std::string> event_names() {
  std::vector<std::string> names;
  for_each_kind(Event::Details(), [&](const auto& kind) { names.emplace_back(kind.kName); });
  return names;
}

Kinds fields_of(std::string_view event) {
  Kinds kinds{{"tick", FieldKind::kNumber},   {"time", FieldKind::kNumber},
              {"event", FieldKind::kText},    {"projectile", FieldKind::kText},
              {"launcher", FieldKind::kText}, {"action", FieldKind::kText}};
  for_each_kind(Event::Details(), [&](const auto& kind) {
    if (event.empty() || event == kind.kName) {
      events::for_each_field(
          kind, [&](const char* name, const auto& value) { add_kind(kinds, name, value); });
    }
  });
  return kinds;
}

EventValue value_of(const Event& event, std::string_view field) {
  if (field == "event") {
    return std::string(event.name());
  }
  if (field == "tick") {
    return Quantity(shift_up<Fixed::kFractionBits>(Int<63>(event.tick.count)));
  }
  if (field == "time") {
    return part_of(event.time, {});
  }
  if (event.projectile && (field == "projectile" || field == "launcher")) {
    return field == "launcher" ? std::string(event.projectile->launcher)
                               : to_string(*event.projectile);
  }
  const std::string_view name = field.substr(0, field.find('.'));
  EventValue found;
  event.fields([&](std::string_view candidate, const auto& value) {
    if (candidate == name) {
      found = part_of(value, field.substr(name.size()));
    }
  });
  return found;
}

}  // namespace projsim
