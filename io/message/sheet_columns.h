// Works out what a spreadsheet's column means from its header.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/message/reflection.h"
#include "io/message/sheet_units.h"

namespace projsim {

/// A field of a weapon's launcher or projectile, at any depth.
struct WeaponField {
  std::vector<const Field*> steps{};  ///< From the launcher or the projectile down.
  std::string key{};                  ///< The entry, if the last step is a map.

  /// `path` is such as "launcher.recoil.up", and must be in the schema.
  static WeaponField at(std::string_view path);

  bool is_in_launcher() const;
  /// Returns the path in the form that `at` takes.
  std::string path() const;
};

enum class ColumnRole : std::uint8_t {
  kRemark,
  kUnknown,
  kPath,   ///< The header is a path in the schema.
  kPlain,  ///< The header is a designer's name for one field, and no other cell bears on it.
  kName,
  kExtends,
  kDamage,
  kSpeed,
  kGravity,
  kRange,
  kFalloffStart,
  kFalloffEnd,
  kMinDamage,
  kSplashRadius,
  kSplashDamage,
  kStepRange,   ///< "Range 1".
  kStepDamage,  ///< "Damage 2".
  kDamageAt,    ///< "Damage at 25 m".
};

struct SheetColumn {
  ColumnRole role = ColumnRole::kUnknown;
  Dimension dimension = Dimension::kText;
  WeaponField field{};
  std::string unit{};  ///< The unit of the cells that give none.
  /// If a number with no unit could be read in two ways, this says which, and what to do.
  std::string_view doubt{};
  bool zero_is_none = false;  ///< A 0 means that the weapon lacks the feature.
  NumberAndUnit step{};       ///< The 2 of "Damage 2", or the 25 m of "Damage at 25 m".

  bool is_read() const { return role != ColumnRole::kRemark && role != ColumnRole::kUnknown; }
};

SheetColumn column_for(std::string_view header);

/// Whether `column_for` would give the role `kName`. This is much quicker.
bool is_name_header(std::string_view header);

/// Suggests what an unknown header may have meant, or returns nothing.
std::string suggest_header(std::string_view header);

}  // namespace projsim
