// Writes the cells of one row of a spreadsheet into a launcher and a projectile.
#pragma once

#include <string>

#include "io/message/sheet_table.h"

namespace projsim {

/// Notes which cell each field comes from, and refuses a field that another cell has given.
class WeaponWriter {
 public:
  /// Adds a launcher that fires a projectile, both with the row's name, to `scenario`.
  WeaponWriter(SheetTable& table, const CsvRow& row, v1::Scenario& scenario, SheetReport& report);

  const v1::Projectile& projectile() const { return projectile_; }

  void set_number(const WeaponField& field, double number, SheetCell cell);
  /// Sets a field of any other type to the cell's text: a name, a flag, a list or a message.
  void set_text(const WeaponField& field, SheetCell cell);
  /// Returns a message field, or a new item of a list of messages. Returns null after an error.
  Message* add_message(const WeaponField& field, SheetCell cell);
  /// Drops a field that the weapon would inherit, if it extends another.
  void drop_inherited(const WeaponField& field);

  /// Notes that `cell` gives a field, and any message around it that no other cell has given.
  void note_source(const WeaponField& field, SheetCell cell, std::string_view below = {});

 private:
  /// Returns the message that has the field, which it makes if need be, or null after an error.
  Message* owner_of(const WeaponField& field, SheetCell cell);

  SheetTable& table_;
  SheetReport& report_;
  int index_;
  v1::Launcher& launcher_;
  v1::Projectile& projectile_;
};

}  // namespace projsim
