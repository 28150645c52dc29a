// Events' fields by name, for what users write about them. It all follows from their declarations.
#pragma once

#include <projsim/events.h>
#include <projsim/math/int.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace projsim {

/// Q32.32 with room for any tick, and any sum.
using Quantity = Int<110>;

enum class FieldKind : std::uint8_t { kText, kNumber, kVector };

/// Nothing, if the event lacks the field.
using EventValue = std::variant<std::monostate, std::string, Quantity, Vec3>;

std::vector<std::string> event_names();

/// The fields of one kind of event, or of any if `event` is empty. Besides the log's own there are
/// "launcher" and each part of a vector, such as "position.y". Those under "extra." are not listed.
std::map<std::string, FieldKind> fields_of(std::string_view event);

inline constexpr std::string_view kExtraPrefix = "extra.";

EventValue value_of(const Event& event, std::string_view field);

}  // namespace projsim
