// The members of a row that have a meaning, and the user's own names for them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace projsim {

enum class Role : std::uint8_t { kTick, kInput, kEvent, kEntity };

struct NamedRole {
  std::string_view name;
  Role role;
};

/// If a row has two names for one role, the earlier of these has the role, and the other is a
/// field.
inline constexpr std::array<NamedRole, 7> kRoles{{{"tick", Role::kTick},
                                                  {"frame", Role::kTick},
                                                  {"input", Role::kInput},
                                                  {"event", Role::kEvent},
                                                  {"entity", Role::kEntity},
                                                  {"id", Role::kEntity},
                                                  {"projectile", Role::kEntity}}};

/// A trace's member or column `header` is read as if it were called `name`.
struct Column {
  std::string name;
  std::string header;
};

using Columns = std::vector<Column>;

/// Parses options such as "tick=Step,entity=Actor". Throws `std::runtime_error`.
Columns parse_columns(const std::vector<std::string>& options);

/// Normalises a header of CSV, so that "Pos X (m)" and "pos_x" are the same.
std::string header_key(std::string_view header);

}  // namespace projsim
