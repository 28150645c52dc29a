#include "io/message/sheet_columns.h"

#include <fmt/format.h>
#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "io/file/text.h"

namespace projsim {
namespace {

struct KnownColumn {
  std::string_view headers;  ///< Separated by commas.
  ColumnRole role;
  Dimension dimension;
  std::string_view path{};
  std::string_view unit{};
  std::string_view doubt{};
  bool zero_is_none = false;
};

constexpr KnownColumn plain_column(std::string_view headers, Dimension dimension,
                                   std::string_view path, std::string_view unit = {},
                                   std::string_view doubt = {}) {
  return {headers, ColumnRole::kPlain, dimension, path, unit, doubt};
}

constexpr KnownColumn with_zero_as_none(KnownColumn column) {
  column.zero_is_none = true;
  return column;
}

constexpr std::string_view kFireRatePath = "launcher.rounds_per_minute";
constexpr std::string_view kHeadshotPath = "projectile.damage.headshot_multiplier";

// clang-format off
constexpr std::array kKnownColumns{
    KnownColumn{"Name, Weapon, Weapon name, Gun, Gun name", ColumnRole::kName, Dimension::kText},
    KnownColumn{"Extends, Based on, Inherits", ColumnRole::kExtends, Dimension::kText},
    KnownColumn{"Damage, Base damage, Body damage, Max damage, Damage per pellet, Damage per bullet, Damage per hit",
                ColumnRole::kDamage, Dimension::kDamage, "projectile.damage.amount"},
    plain_column("RPM, Rounds per minute, Rounds a minute, Shots per minute, Rounds/min", Dimension::kFireRate, kFireRatePath),
    plain_column("RPS, Rounds per second, Shots per second, Rounds/s, Shots/s", Dimension::kFireRate, kFireRatePath, "rps"),
    plain_column("Fire interval, Shot interval, Time between shots, Cycle time", Dimension::kFireRate, kFireRatePath, "s"),
    plain_column("Fire rate, Rate of fire, Firing rate, ROF", Dimension::kFireRate, kFireRatePath, "",
                 "rounds a minute, rounds a second or the seconds between shots: add (rpm), (shots/s) or (s) to the header"),
    with_zero_as_none(plain_column("Magazine, Magazine size, Magazine capacity, Mag, Mag size, Clip, Clip size", Dimension::kCount, "launcher.magazine")),
    plain_column("Reload, Reload time", Dimension::kTime, "launcher.reload_time"),
    with_zero_as_none(plain_column("Burst, Burst size, Burst count, Shots per burst, Rounds per burst", Dimension::kCount, "launcher.burst")),
    plain_column("Burst pause, Burst delay", Dimension::kTime, "launcher.burst_pause"),
    plain_column("Pellets, Pellet count, Pellets per shot, Number of pellets, Projectiles per shot, Bullets per shot", Dimension::kCount, "launcher.count"),
    plain_column("Spread, Base spread, Spread cone", Dimension::kAngle, "launcher.spread.cone"),
    plain_column("Recoil, Recoil up, Vertical recoil, Recoil vertical", Dimension::kAngle, "launcher.recoil.up"),
    plain_column("Recoil side, Horizontal recoil, Recoil horizontal", Dimension::kAngle, "launcher.recoil.side"),
    plain_column("Recoil max, Max recoil", Dimension::kAngle, "launcher.recoil.max"),
    plain_column("Recoil recovery", Dimension::kTurnRate, "launcher.recoil.recovery"),
    plain_column("Bloom, Bloom per shot, Spread per shot", Dimension::kAngle, "launcher.bloom.per_shot"),
    plain_column("Bloom max, Max bloom", Dimension::kAngle, "launcher.bloom.max"),
    plain_column("Bloom recovery, Spread recovery", Dimension::kTurnRate, "launcher.bloom.recovery"),
    plain_column("Headshot multiplier, Head multiplier, HS multiplier", Dimension::kMultiplier, kHeadshotPath),
    plain_column("Headshot, Head, HS", Dimension::kMultiplier, kHeadshotPath, "",
                 "a multiplier or an amount of damage: if it is a multiplier, add (x) to the header"),
    plain_column("Armour penetration, Armour pen", Dimension::kShare, "projectile.damage.armour_penetration"),
    plain_column("Critical chance, Crit chance", Dimension::kShare, "projectile.damage.critical_chance"),
    plain_column("Critical multiplier, Crit multiplier", Dimension::kMultiplier, "projectile.damage.critical_multiplier"),
    KnownColumn{"Speed, Velocity, Muzzle velocity, Muzzle speed, Projectile speed, Projectile velocity, Bullet speed, Bullet velocity",
                ColumnRole::kSpeed, Dimension::kSpeed, "projectile.speed"},
    KnownColumn{"Gravity, Bullet gravity, Projectile gravity", ColumnRole::kGravity, Dimension::kAcceleration, "projectile.movement.flying.gravity"},
    KnownColumn{"Range, Max range, Max distance", ColumnRole::kRange, Dimension::kLength, "projectile.max_distance"},
    plain_column("Lifetime, Projectile lifetime", Dimension::kTime, "projectile.lifetime"),
    plain_column("Projectile radius, Bullet radius", Dimension::kLength, "projectile.radius"),
    KnownColumn{"Falloff start, Damage falloff start, Dropoff start", ColumnRole::kFalloffStart, Dimension::kLength, "projectile.damage.falloff.start"},
    with_zero_as_none({"Falloff end, Damage falloff end, Dropoff end", ColumnRole::kFalloffEnd, Dimension::kLength, "projectile.damage.falloff.end"}),
    KnownColumn{"Min damage, Damage min", ColumnRole::kMinDamage, Dimension::kDamageOrShare, "projectile.damage.falloff.least"},
    with_zero_as_none({"Splash radius, Blast radius, Explosion radius", ColumnRole::kSplashRadius, Dimension::kLength, "projectile.explosion.radius"}),
    KnownColumn{"Splash damage, Blast damage, Explosion damage", ColumnRole::kSplashDamage, Dimension::kDamage, "projectile.explosion.damage"}};
// clang-format on

/// "Leg multiplier" is for the hitbox "leg". Any other word could be such as "Speed multiplier".
constexpr std::array<std::string_view, 12> kBodyParts{"neck",    "chest",  "torso", "body",
                                                      "stomach", "pelvis", "arm",   "arms",
                                                      "leg",     "legs",   "limb",  "limbs"};

/// Gives the same key for "Mag. size", "mag_size" and "MagSize", and for "Armor" and "Armour".
std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key,
                [](char c) { return std::string_view(" _-.:*").find(c) != std::string::npos; });
  for (const auto& [variant, usual] :
       {std::pair<std::string_view, std::string_view>("dmg", "damage"),
        {"armor", "armour"},
        {"minimum", "min"},
        {"maximum", "max"},
        {"#of", "numberof"}}) {
    if (const std::size_t at = key.find(variant); at != std::string::npos) {
      key.replace(at, variant.size(), usual);
    }
  }
  return key + (key.ends_with("mult") ? "iplier" : key.ends_with("multi") ? "plier" : "");
}

const KnownColumn* find_known_column(const std::string& key) {
  static const auto kByKey = [] {
    std::unordered_map<std::string, const KnownColumn*> all;
    for (const KnownColumn& column : kKnownColumns) {
      for (const std::string_view header : split_trimmed(column.headers, ',')) {
        all.emplace(column_key(header), &column);
      }
    }
    return all;
  }();
  const auto found = kByKey.find(key);
  return found != kByKey.end() ? found->second : nullptr;
}

/// Splits "Reload (ms)" into "Reload" and "ms".
std::pair<std::string, std::string> split_brackets(std::string_view header) {
  const std::string text = plain_symbols(header);
  const std::size_t open = text.find_last_of("([");
  if (open == std::string::npos || (!text.ends_with(')') && !text.ends_with(']'))) {
    return {text, ""};
  }
  return {std::string(trim(text.substr(0, open))),
          std::string(trim(text.substr(open + 1, text.size() - open - 2)))};
}

/// Follows a path as far as the schema has it.
struct PathSearch {
  WeaponField field{};
  bool is_whole = false;
  std::string hint{};  ///< What the step that failed may have meant.
};

PathSearch search_path(std::string_view path) {
  const auto take_step = [&] {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return lower_case(trim(step));
  };
  const MessageType* launcher = v1::Launcher::descriptor();
  const MessageType* type = v1::Projectile::descriptor();
  std::string step = take_step();
  if (step == "launcher" || step == "projectile") {
    type = step == "launcher" ? launcher : type;
    step = take_step();
  } else if (type->FindFieldByName(step) == nullptr) {
    type = launcher;
  }
  PathSearch search;
  for (; const Field* field = type->FindFieldByName(step); step = take_step()) {
    search.field.steps.push_back(field);
    if (path.empty() || field->is_map()) {
      search.field.key = path;
      search.is_whole = true;
      return search;
    }
    if (field->message_type() == nullptr || field->is_repeated()) {
      search.hint = fmt::format("a cell gives all of {}", search.field.path());
      return search;
    }
    type = field->message_type();
  }
  search.hint = suggest(step, field_names(*type));
  return search;
}

/// A bare word is never a path, since a designer's "Size", "Slot" or "Owner" is not the schema's.
std::optional<SheetColumn> path_column(const std::string& name) {
  if (name.find_first_of("._") == std::string::npos) {
    return std::nullopt;
  }
  const PathSearch search = search_path(name);
  if (!search.is_whole) {
    return std::nullopt;
  }
  const Field* last = search.field.steps.back();
  last = search.field.key.empty() ? last : last->message_type()->map_value();
  const Dimension dimension = last->is_repeated()                         ? Dimension::kText
                              : last->cpp_type() == Field::CPPTYPE_DOUBLE ? Dimension::kAnyNumber
                              : last->cpp_type() == Field::CPPTYPE_UINT32 ? Dimension::kCount
                                                                          : Dimension::kText;
  return SheetColumn{ColumnRole::kPath, dimension, search.field};
}

/// Recognises "Range 1", "Damage 2", "Damage at 25 m" and "Damage 25 m".
std::optional<SheetColumn> step_column(const std::string& name) {
  const std::size_t digit = name.find_first_of("0123456789");
  if (digit == std::string::npos) {
    return std::nullopt;
  }
  const std::string key = column_key(name.substr(0, digit));
  const NumberAndUnit step = split_unit(name.substr(digit));
  const bool is_numbered = step.unit.empty() && parse_integer<unsigned>(step.number);
  if (key == "range" && is_numbered) {
    return SheetColumn{
        .role = ColumnRole::kStepRange, .dimension = Dimension::kLength, .step = step};
  }
  const bool is_at = key == "damageat" || key == "damage@" || key == "damagefrom" ||
                     (key == "damage" && !step.unit.empty());
  if (is_at ? !is_unit_of(step.unit, Dimension::kLength) : key != "damage" || !is_numbered) {
    return std::nullopt;
  }
  return SheetColumn{.role = is_at ? ColumnRole::kDamageAt : ColumnRole::kStepDamage,
                     .dimension = Dimension::kDamageOrShare,
                     .step = step};
}

/// `name` is a header without its unit.
std::optional<SheetColumn> column_named(const std::string& name) {
  const std::string key = column_key(name);
  if (const KnownColumn* known = find_known_column(key)) {
    return SheetColumn{known->role,
                       known->dimension,
                       known->path.empty() ? WeaponField() : WeaponField::at(known->path),
                       std::string(known->unit),
                       known->doubt,
                       known->zero_is_none};
  }
  for (const std::string_view part : kBodyParts) {
    if (key.starts_with(part) && key.substr(part.size()) == "multiplier") {
      return SheetColumn{ColumnRole::kPlain, Dimension::kMultiplier,
                         WeaponField::at("damage.part_multipliers." + std::string(part))};
    }
  }
  const std::optional<SheetColumn> step = step_column(name);
  return step ? step : path_column(name);
}

}  // namespace

WeaponField WeaponField::at(std::string_view path) { return search_path(path).field; }

bool WeaponField::is_in_launcher() const {
  return steps.front()->containing_type() == v1::Launcher::descriptor();
}

std::string WeaponField::path() const {
  std::string text = is_in_launcher() ? "launcher" : "projectile";
  for (const Field* step : steps) {
    (text += '.') += step->name();
  }
  return key.empty() ? text : text + '.' + key;
}

SheetColumn column_for(std::string_view header) {
  auto [name, unit] = split_brackets(header);
  if (name.starts_with('#') && !lower_case(name).starts_with("# of ")) {
    return {ColumnRole::kRemark};
  }
  std::optional<SheetColumn> column = column_named(name);
  // The last word may be a unit with no brackets, as in "reload_ms" or "Armour pen %".
  const std::size_t gap = name.ends_with('%') ? name.size() - 1 : name.find_last_of(" _");
  if (!column && unit.empty() && gap != std::string::npos) {
    unit = name.substr(name[gap] == '%' ? gap : gap + 1);
    column = column_named(name.substr(0, name.substr(0, gap).find_last_not_of(" ,") + 1));
    // "Reload min" is more likely a minimum than minutes.
    if (!column || !is_unit_of(unit, column->dimension) || lower_case(unit) == "min") {
      return {};
    }
  }
  if (!column) {
    return {};
  }
  if (column->role == ColumnRole::kDamageAt && column->step.unit.empty() &&
      is_unit_of(unit, Dimension::kLength)) {
    column->step.unit = unit;  // It is "Damage at 25 (m)".
  } else if (!unit.empty()) {
    column->unit = unit;
  }
  return *column;
}

bool is_name_header(std::string_view header) {
  const KnownColumn* known = find_known_column(column_key(split_brackets(header).first));
  return known != nullptr && known->role == ColumnRole::kName;
}

std::string suggest_header(std::string_view header) {
  const std::string name = split_brackets(header).first;
  const PathSearch search = search_path(name);
  if (search.is_whole) {
    return "did you mean the field " + quote(search.field.path()) + "?";
  }
  const std::string lower = lower_case(name);
  if (!search.field.steps.empty() || lower.starts_with("launcher.") ||
      lower.starts_with("projectile.")) {
    return search.hint;
  }
  std::vector<std::string> headers;
  for (const KnownColumn& column : kKnownColumns) {
    for (const std::string_view known : split_trimmed(column.headers, ',')) {
      // Any abbreviation is one letter from another, as "DPS" is from "RPS".
      if (known.size() > 3) {
        headers.emplace_back(known);
      }
    }
  }
  return suggest(name, headers);
}

}  // namespace projsim
