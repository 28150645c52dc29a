#include "io/message/sheet_weapon.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "io/message/format.h"

namespace projsim {
namespace {

/// Respells a cell as the text format has a value of this field.
std::string as_text_format(const Field& field, std::string_view cell) {
  if (field.message_type() != nullptr) {
    return cell.starts_with('{') || cell.starts_with('[') ? std::string(cell)
                                                          : fmt::format("{{ {}\n}}", cell);
  }
  const auto one = [&](std::string_view value) {
    std::string text(value);
    if (field.cpp_type() == Field::CPPTYPE_STRING) {
      text = quote(value);
    } else if (field.cpp_type() == Field::CPPTYPE_BOOL) {
      text = is_any_word(value, " true yes y ")   ? "true"
             : is_any_word(value, " false no n ") ? "false"
                                                  : text;
    } else if (field.enum_type() != nullptr) {
      for (const std::string& choice : choice_names(*field.enum_type())) {
        text = lower_case(choice) == lower_case(value) ? choice : text;
      }
    }
    return text;
  };
  if (!field.is_repeated()) {
    return one(cell);
  }
  if (cell.starts_with('[')) {
    return std::string(cell);
  }
  // Numbers need brackets to be a list, since "0,5" may be one number.
  if (field.cpp_type() != Field::CPPTYPE_STRING && field.enum_type() == nullptr) {
    return std::string(cell);
  }
  std::string list;
  for (const std::string_view item : split_trimmed(cell, ',')) {
    list += (list.empty() ? "" : ", ") + one(item);
  }
  return '[' + list + ']';
}

}  // namespace

WeaponWriter::WeaponWriter(SheetTable& table, const CsvRow& row, v1::Scenario& scenario,
                           SheetReport& report)
    : table_(table),
      report_(report),
      index_(scenario.launchers_size()),
      launcher_(*scenario.add_launchers()),
      projectile_(*scenario.add_projectiles()) {
  const SheetCell name = *table.cell(row, ColumnRole::kName);
  launcher_.set_name(name.text());
  launcher_.set_projectile(name.text());
  projectile_.set_name(name.text());
  report_.field_offsets.emplace(fmt::format("launchers[{}]", index_), name.offset());
  report_.field_offsets.emplace(fmt::format("projectiles[{}]", index_), name.offset());
}

void WeaponWriter::note_source(const WeaponField& field, SheetCell cell, std::string_view below) {
  std::string path =
      fmt::format("{}[{}]", field.is_in_launcher() ? "launchers" : "projectiles", index_);
  for (const Field* step : field.steps) {
    (path += '.') += step->name();
    report_.field_offsets.emplace(path, cell.offset());
  }
  report_.field_offsets.emplace(path.append(below), cell.offset());
}

Message* WeaponWriter::owner_of(const WeaponField& field, SheetCell cell) {
  Message* owner = field.is_in_launcher() ? static_cast<Message*>(&launcher_) : &projectile_;
  for (const Field* step : field.steps) {
    const auto& reflection = *owner->GetReflection();
    const auto* kinds = step->real_containing_oneof();
    const Field* kind =
        kinds != nullptr ? reflection.GetOneofFieldDescriptor(*owner, kinds) : nullptr;
    if (kind != nullptr && kind != step) {
      table_.error(cell, fmt::format("is for {}, but another cell gives {}",
                                     std::string(step->name()), std::string(kind->name())));
      return nullptr;
    }
    if (step != field.steps.back()) {
      owner = reflection.MutableMessage(owner, step);
    }
  }
  const Field& last = *field.steps.back();
  if (!last.is_repeated() && last.message_type() == nullptr && is_set(*owner, last)) {
    table_.error(cell, fmt::format("is for {}, but another cell gives that too", field.path()));
    return nullptr;
  }
  note_source(field, cell);
  return owner;
}

void WeaponWriter::set_number(const WeaponField& field, double number, SheetCell cell) {
  Message* owner = owner_of(field, cell);
  if (owner == nullptr) {
    return;
  }
  const Field* last = field.steps.back();
  if (last->is_map()) {
    owner = owner->GetReflection()->AddMessage(owner, last);
    owner->GetReflection()->SetString(owner, last->message_type()->map_key(), field.key);
    last = last->message_type()->map_value();
  }
  if (last->cpp_type() == Field::CPPTYPE_UINT32) {
    owner->GetReflection()->SetUInt32(owner, last, static_cast<std::uint32_t>(number));
  } else {
    owner->GetReflection()->SetDouble(owner, last, number);
  }
}

void WeaponWriter::set_text(const WeaponField& field, SheetCell cell) {
  if (is_spreadsheet_error(cell.text())) {
    table_.error(cell, "is a formula's error");
    return;
  }
  Message* owner = owner_of(field, cell);
  if (owner == nullptr) {
    return;
  }
  const Field& last = *field.steps.back();
  const std::string value =
      field.key.empty()
          ? as_text_format(last, cell.text())
          : fmt::format("{{ key: {} value: {} }}", quote(field.key),
                        as_text_format(*last.message_type()->map_value(), cell.text()));
  const std::unique_ptr<Message> given(owner->New());
  if (const auto problem = parse_fragment(std::string(last.name()) + ": " + value, *given)) {
    table_.error(cell, "is not a valid value: " + problem->message, problem->hint);
  } else if (fields_set_in(*given).size() > (is_set(*given, last) ? 1U : 0U)) {
    table_.error(cell, "sets another field too", "give each field its own column");
  } else {
    owner->MergeFrom(*given);
  }
}

Message* WeaponWriter::add_message(const WeaponField& field, SheetCell cell) {
  Message* owner = owner_of(field, cell);
  if (owner == nullptr) {
    return nullptr;
  }
  const Field* last = field.steps.back();
  return last->is_repeated() ? owner->GetReflection()->AddMessage(owner, last)
                             : owner->GetReflection()->MutableMessage(owner, last);
}

void WeaponWriter::drop_inherited(const WeaponField& field) {
  const std::string path = field.path();
  const std::string within = path.substr(path.find('.') + 1);
  if (field.is_in_launcher() && launcher_.has_extends()) {
    launcher_.add_clear(within);
  } else if (!field.is_in_launcher() && projectile_.has_extends()) {
    projectile_.add_clear(within);
  }
}

}  // namespace projsim
