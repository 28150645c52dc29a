// Looks up the fields of events by the names that the events declare, for expectations.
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

/// A number with 32 fraction bits that is wide enough for any tick and any sum of damage.
using Quantity = Int<110>;

enum class FieldKind : std::uint8_t { kText, kNumber, kVector };

/// `std::monostate` stands for a field that the event does not have.
using EventValue = std::variant<std::monostate, std::string, Quantity, Vec3>;

std::vector<std::string> event_names();

/// Returns the fields of one kind of event, or of every kind if `event` is empty. They include
/// "launcher" and each part of a vector, such as "position.y", but not those under "extra.".
std::map<std::string, FieldKind> fields_of(std::string_view event);

inline constexpr std::string_view kExtraPrefix = "extra.";

EventValue value_of(const Event& event, std::string_view field);

}  // namespace projsim
