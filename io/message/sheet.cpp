// The rules by which a row's cells make a weapon, where one cell bears on another.
#include "io/message/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/file/limits.h"
#include "io/message/sheet_weapon.h"

namespace projsim {
namespace {

bool says_hitscan(SheetCell speed) {
  return is_any_word(speed.text(), " hitscan hit-scan instant infinite inf ");
}

/// A cell and its number.
struct GivenNumber {
  SheetCell cell;
  Measure value;
};

/// The columns of one step of falloff. Its distance is in a column, or else in the header.
struct StepColumns {
  std::size_t damage;
  std::optional<std::size_t> range{};
  double distance = 0;
};

class SheetReader {
 public:
  SheetReader(SheetTable& table, const SheetWorld& world, SheetReport& report)
      : table_(table), world_(world), report_(report), damage_(table.find(ColumnRole::kDamage)) {
    pair_numbered_steps();
    add_steps_at_distances();
    for (const CsvRow& row : table.rows()) {
      rows_by_name_.emplace(table.cell(row, ColumnRole::kName)->text(), &row);
    }
  }

  void add_weapon(const CsvRow& row, v1::Scenario& scenario) {
    const std::size_t errors = report_.errors.size();
    WeaponWriter weapon(table_, row, scenario, report_);
    if (const auto base = table_.cell(row, ColumnRole::kExtends)) {
      weapon.set_text(WeaponField::at("launcher.extends"), *base);
      weapon.set_text(WeaponField::at("projectile.extends"), *base);
    }
    // Paths come first, so that the other columns can tell if they clash with a whole message.
    write_columns(ColumnRole::kPath, row, weapon);
    write_columns(ColumnRole::kPlain, row, weapon);
    write_damage(row, weapon);
    write_steps(row, weapon);
    write_linear_falloff(row, weapon, errors);
    write_movement(row, weapon);
    write_splash(row, weapon);
  }

 private:
  const SheetColumn& column_of(SheetCell cell) const { return table_.columns()[cell.column]; }

  std::optional<GivenNumber> number_in(const std::optional<SheetCell>& cell) {
    if (!cell || cell->text().empty()) {
      return std::nullopt;
    }
    if (column_of(*cell).zero_is_none && is_any_word(cell->text(), " none infinite unlimited ")) {
      return GivenNumber{*cell, {}};
    }
    const std::optional<Measure> value = table_.measure(*cell);
    return value ? std::optional(GivenNumber{*cell, *value}) : std::nullopt;
  }

  std::optional<GivenNumber> number_in(const CsvRow& row, ColumnRole role) {
    return number_in(table_.cell(row, role));
  }

  void write(const std::optional<GivenNumber>& given, WeaponWriter& weapon) const {
    if (given) {
      weapon.set_number(column_of(given->cell).field, given->value.number, given->cell);
    }
  }

  /// Returns the row that this one extends, if that is in the same spreadsheet.
  const CsvRow* base_of(const CsvRow& row) const {
    const std::optional<SheetCell> base = table_.cell(row, ColumnRole::kExtends);
    const auto found = base ? rows_by_name_.find(base->text()) : rows_by_name_.end();
    return found != rows_by_name_.end() ? found->second : nullptr;
  }

  /// Returns the nearest of a row and its bases that `is_wanted`. The loader reports a cycle.
  const CsvRow* nearest(const CsvRow* row, const auto& is_wanted) const {
    for (auto left = limit_value(Limit::kExtendsDepth); row != nullptr && left > 0; --left) {
      if (is_wanted(*row)) {
        return row;
      }
      row = base_of(*row);
    }
    return nullptr;
  }

  /// Each "Range N" is the distance between two columns of damage, in the order of their numbers.
  void pair_numbered_steps() {
    std::map<unsigned, std::size_t> damages;
    std::map<unsigned, std::size_t> ranges;
    for (std::size_t i = 0; i < table_.columns().size(); ++i) {
      const SheetColumn& column = table_.columns()[i];
      if (column.role == ColumnRole::kStepDamage || column.role == ColumnRole::kStepRange) {
        (column.role == ColumnRole::kStepDamage ? damages : ranges)
            .emplace(*parse_integer<unsigned>(column.step.number), i);
      }
    }
    if (!damage_ && !damages.empty() && damages.begin()->first <= 1) {
      damage_ = damages.extract(damages.begin()).mapped();
    }
    if (damages.size() != ranges.size()) {
      const bool lacks_range = damages.size() > ranges.size();
      table_.error(table_.header_of((lacks_range ? damages : ranges).rbegin()->second),
                   lacks_range ? "has no range at which it starts" : "has no damage beyond it",
                   "a range lies between two damages, as in Damage 1, Range 1, Damage 2; "
                   "the farthest that a shot goes is \"Range\"");
      return;
    }
    for (auto range = ranges.begin(); const auto& [number, damage] : damages) {
      steps_.push_back({damage, (range++)->second});
    }
  }

  void add_steps_at_distances() {
    const bool has_numbered = !steps_.empty();
    for (std::size_t i = 0; i < table_.columns().size(); ++i) {
      if (table_.columns()[i].role != ColumnRole::kDamageAt) {
        continue;
      }
      const std::optional<double> distance = table_.distance_in_header(i);
      if (has_numbered || (distance == 0 && damage_)) {
        table_.error(table_.header_of(i),
                     "gives the same thing as the column " +
                         quote(table_.header_of(has_numbered ? steps_[0].damage : *damage_).text()),
                     "to keep a column as a remark, start its header with #");
      } else if (distance == 0) {
        damage_ = i;
      } else if (distance) {
        steps_.push_back({.damage = i, .distance = *distance});
      }
    }
    std::stable_sort(steps_.begin(), steps_.end(),
                     [](const auto& a, const auto& b) { return a.distance < b.distance; });
  }

  void write_columns(ColumnRole role, const CsvRow& row, WeaponWriter& weapon) {
    for (std::size_t i = 0; i < table_.columns().size(); ++i) {
      const SheetColumn& column = table_.columns()[i];
      if (column.role != role || row.cells[i].empty()) {
        continue;
      }
      if (column.dimension == Dimension::kText) {
        weapon.set_text(column.field, {&row, i});
      } else if (const auto given = number_in(SheetCell{&row, i});
                 given && given->value.number == 0 && column.zero_is_none) {
        weapon.drop_inherited(column.field);
      } else {
        write(given, weapon);
      }
    }
  }

  void write_damage(const CsvRow& row, WeaponWriter& weapon) {
    static const WeaponField kAmount = WeaponField::at("damage.amount");
    const auto damage = damage_ ? number_in(SheetCell{&row, *damage_}) : std::nullopt;
    if (damage && damage->value.is_share) {
      table_.error(damage->cell, "is a share, but the first damage must be an amount");
    } else if (damage) {
      weapon.set_number(kAmount, damage->value.number, damage->cell);
    }
  }

  void write_steps(const CsvRow& row, WeaponWriter& weapon) {
    static const WeaponField kSteps = WeaponField::at("damage.falloff.steps");
    double reached = 0;
    for (const StepColumns& columns : steps_) {
      const SheetCell damage_cell{&row, columns.damage};
      const SheetCell range_cell{&row, columns.range.value_or(columns.damage)};
      if (damage_cell.text().empty() != range_cell.text().empty()) {
        const bool has_range = damage_cell.text().empty();
        table_.error(
            has_range ? range_cell : damage_cell,
            "needs a value in the column " +
                quote(table_.header_of((has_range ? damage_cell : range_cell).column).text()));
        continue;
      }
      const auto damage = number_in(damage_cell);
      const auto range = columns.range ? number_in(range_cell) : std::nullopt;
      if (!damage || (columns.range && !range)) {
        continue;
      }
      const double from = range ? range->value.number : columns.distance;
      if (from <= std::exchange(reached, from)) {
        table_.error(range_cell, "is no farther than the step before it",
                     "leave the cells of an unused step empty");
      } else if (!weapon.projectile().has_extends() && !weapon.projectile().damage().has_amount() &&
                 (!damage_ || row.cells[*damage_].empty())) {
        table_.error(damage_cell, "needs the damage before that distance",
                     R"(give it in a column "Damage" or "Damage at 0 m")");
        return;
      } else if (Message* added = weapon.add_message(kSteps, range_cell)) {
        auto& step = static_cast<v1::Damage::Falloff::Step&>(*added);
        step.set_from(from);
        damage->value.is_share ? step.set_share(damage->value.number)
                               : step.set_amount(damage->value.number);
        const int index = weapon.projectile().damage().falloff().steps_size() - 1;
        weapon.note_source(kSteps, range_cell, fmt::format("[{}]", index));
        weapon.note_source(kSteps, damage_cell,
                           fmt::format("[{}].{}", index, step.has_share() ? "share" : "amount"));
      }
    }
  }

  /// `errors` is how many there were before this row.
  void write_linear_falloff(const CsvRow& row, WeaponWriter& weapon, std::size_t errors) {
    static const WeaponField kFalloff = WeaponField::at("damage.falloff");
    static const WeaponField kLeastAmount = WeaponField::at("damage.falloff.least_amount");
    const auto start = number_in(row, ColumnRole::kFalloffStart);
    const auto end = number_in(row, ColumnRole::kFalloffEnd);
    auto least = number_in(row, ColumnRole::kMinDamage);
    if (report_.errors.size() > errors) {
      return;  // A cell that could not be read would be reported again, as missing.
    }
    const auto amount = least && !least->value.is_share ? least : std::nullopt;
    if (amount && !convert_to_share(*least, row)) {
      return;
    }
    if (end && end->value.number == 0) {
      weapon.drop_inherited(kFalloff);
    }
    if (end ? end->value.number == 0
            : !weapon.projectile().has_extends() &&
                  !weapon.projectile().damage().falloff().has_end()) {
      // A weapon with no falloff often has zeros here, or its full damage as the least.
      const bool has_least = least && least->value.number != 0 && least->value.number != 1;
      if (has_least || (start && start->value.number != 0)) {
        table_.error((has_least ? least : start)->cell, "needs a \"Falloff end\"");
      }
    } else if (start && end && end->value.number < start->value.number) {
      table_.error(end->cell, "is nearer than the falloff's start");
    } else {
      write(end, weapon);
      write(start, weapon);
      amount ? weapon.set_number(kLeastAmount, amount->value.number, amount->cell)
             : write(least, weapon);
    }
  }

  /// Makes the least damage a share of the weapon's damage, or else reports why it cannot.
  bool convert_to_share(GivenNumber& least, const CsvRow& row) {
    const CsvRow* source =
        nearest(&row, [&](const CsvRow& one) { return damage_ && !one.cells[*damage_].empty(); });
    if (source == nullptr) {
      table_.error(least.cell, "needs a \"Damage\"", "or give it as a percentage");
      return false;
    }
    const auto full = number_in(SheetCell{source, *damage_});
    if (full && least.value.number > full->value.number) {
      table_.error(least.cell, "is more than its damage",
                   "for a percentage, add (%) to the header");
      return false;
    }
    least.value.number =
        full && full->value.number != 0 ? to_15_digits(least.value.number / full->value.number) : 1;
    return full.has_value();
  }

  /// Whether a row has a cell, under a path, that says how its projectile moves.
  bool has_own_movement(const CsvRow& row) const {
    for (std::size_t i = 0; i < table_.columns().size(); ++i) {
      const SheetColumn& column = table_.columns()[i];
      if (column.role == ColumnRole::kPath && !row.cells[i].empty()) {
        const std::string path = column.field.path();
        if (path.starts_with("projectile.movement") || path.starts_with("launcher.movement") ||
            path == "launcher.speed" || path == "projectile.extends") {
          return true;
        }
      }
    }
    return false;
  }

  /// Returns the row that decides how a weapon moves, or null if a base in another file does.
  const CsvRow* movement_source(const CsvRow* row) const {
    return nearest(row, [&](const CsvRow& one) {
      return table_.cell(one, ColumnRole::kSpeed) || has_own_movement(one) ||
             !table_.cell(one, ColumnRole::kExtends);
    });
  }

  /// A weapon is hitscan if it or its nearest base says so, or if nothing says how it moves.
  bool is_hitscan(const CsvRow* row) const {
    const CsvRow* source = movement_source(row);
    const auto speed = source != nullptr ? table_.cell(*source, ColumnRole::kSpeed) : std::nullopt;
    return speed ? says_hitscan(*speed) : source != nullptr && !has_own_movement(*source);
  }

  void write_movement(const CsvRow& row, WeaponWriter& weapon) {
    static const WeaponField kHitscan = WeaponField::at("movement.hitscan");
    static const WeaponField kFlying = WeaponField::at("movement.flying");
    const std::optional<SheetCell> speed = table_.cell(row, ColumnRole::kSpeed);
    const bool hitscan = is_hitscan(&row);
    const bool has_unseen_base =
        table_.cell(row, ColumnRole::kExtends) && movement_source(base_of(row)) == nullptr;
    const bool changes_kind = hitscan != is_hitscan(base_of(row)) || (speed && has_unseen_base);
    if (changes_kind && (hitscan || !weapon.projectile().has_movement())) {
      weapon.add_message(hitscan ? kHitscan : kFlying,
                         speed.value_or(*table_.cell(row, ColumnRole::kName)));
    }
    if (const auto given = hitscan ? std::nullopt : number_in(speed);
        given && given->value.number == 0) {
      table_.error(*speed, "is a speed at which the projectile would never move",
                   "for a hitscan weapon, write \"hitscan\"");
    } else {
      write(given, weapon);
    }
    write_range(row, weapon, changes_kind);
    if (const auto gravity = number_in(row, ColumnRole::kGravity)) {
      if (gravity->value.number < 0) {
        table_.error(gravity->cell, "would pull upward",
                     "gravity is downward: leave out the minus");
      } else if (!hitscan) {
        write_gravity(*gravity, weapon);
      } else if (gravity->value.number != 0) {
        table_.warn(gravity->cell, "has no effect on a hitscan weapon", "give it a speed");
      }
    }
  }

  /// A hitscan's range is another field than a flying shot's, so it is not always inherited.
  void write_range(const CsvRow& row, WeaponWriter& weapon, bool changes_kind) {
    static const WeaponField kHitscanRange = WeaponField::at("movement.hitscan.range");
    const CsvRow* source = nearest(&row, [&](const CsvRow& one) {
      return !changes_kind || table_.cell(one, ColumnRole::kRange);
    });
    const auto range = source != nullptr ? number_in(*source, ColumnRole::kRange) : std::nullopt;
    if (range && movement_source(&row) == nullptr) {
      table_.error(range->cell, "needs a speed, since the weapon's base is not in this file",
                   "give a number, or \"hitscan\"");
    } else if (range && (is_hitscan(&row) || weapon.projectile().movement().has_hitscan())) {
      weapon.set_number(kHitscanRange, range->value.number, range->cell);
      if (changes_kind) {
        weapon.drop_inherited(column_of(range->cell).field);
      }
    } else {
      write(range, weapon);
    }
  }

  void write_gravity(const GivenNumber& gravity, WeaponWriter& weapon) const {
    const v1::Movement& movement = weapon.projectile().movement();
    if (gravity.value.number == 0 && !movement.has_flying() && weapon.projectile().has_movement()) {
      return;
    }
    const double length = std::hypot(world_.up[0], world_.up[1], world_.up[2]);
    const auto part = [&](int axis) {
      return to_15_digits(-gravity.value.number *
                          (world_.up.at(static_cast<std::size_t>(axis)) / length));
    };
    if (movement.flying().has_gravity()) {
      table_.error(gravity.cell, "is for the gravity, but another cell gives that too");
    } else if (Message* added = weapon.add_message(column_of(gravity.cell).field, gravity.cell)) {
      for (int axis = 0; axis < 3; ++axis) {
        if (part(axis) != 0) {
          added->GetReflection()->SetDouble(added, v1::Vec3::descriptor()->field(axis), part(axis));
        }
      }
    }
  }

  void write_splash(const CsvRow& row, WeaponWriter& weapon) {
    static const WeaponField kExplosion = WeaponField::at("projectile.explosion");
    const auto radius = number_in(row, ColumnRole::kSplashRadius);
    const auto damage = number_in(row, ColumnRole::kSplashDamage);
    if (radius && radius->value.number == 0) {
      weapon.drop_inherited(kExplosion);
    }
    const CsvRow* source = nearest(&row, [&](const CsvRow& one) {
      return table_.cell(one, ColumnRole::kSplashRadius) || !table_.cell(one, ColumnRole::kExtends);
    });
    const bool has_radius = radius ? radius->value.number != 0
                                   : source == nullptr ||
                                         table_.cell(*source, ColumnRole::kSplashRadius) ||
                                         weapon.projectile().explosion().has_radius();
    if (has_radius) {
      write(radius, weapon);
      write(damage, weapon);
    } else if (damage && damage->value.number != 0) {
      table_.error(damage->cell, "needs a \"Splash radius\"");
    }
  }

  SheetTable& table_;
  const SheetWorld& world_;
  SheetReport& report_;
  std::optional<std::size_t> damage_;  ///< The column of the damage at no distance.
  std::vector<StepColumns> steps_;
  std::map<std::string_view, const CsvRow*> rows_by_name_;
};

}  // namespace

bool is_sheet_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".csv" || extension == ".tsv";
}

void refuse_workbook(const Path& path) {
  if (is_any_word(extension_of(path), " .xlsx .xlsm .xls .ods .numbers ")) {
    throw FileError({.file = input_name(path),
                     .message = "a workbook cannot be read",
                     .hint = "save its sheet of weapons as \"CSV UTF-8\", and use that file"});
  }
}

SheetReport read_sheet(std::string_view text, const std::string& file, const SheetWorld& world,
                       v1::Scenario& scenario) {
  SheetReport report;
  SheetTable table(text, file, world.metre, report);
  SheetReader reader(table, world, report);
  for (const CsvRow& row : table.rows()) {
    reader.add_weapon(row, scenario);
  }
  return report;
}

}  // namespace projsim
