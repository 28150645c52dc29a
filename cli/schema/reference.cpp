#include "cli/schema/reference.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>

#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/scenario/field_rules.h"

namespace projsim {
namespace {

constexpr std::string_view kReferenceIntroduction = R"(# Scenario reference

<!-- Do not edit. Change the .proto files' comments, and then run:
     build/projsim schema --format markdown >docs/reference/fields.md -->

This page lists every field that a scenario file can have. There is one table for each message, which is a
group of fields between braces. To learn the format, start with the [tutorial](../tutorials/first-scenario.md).
[Scenario files](scenario-files.md) explains file formats, inheritance and imports.

The main messages are [Scenario](#scenario), [World](#world), [Solid](#solid), [Actor](#actor),
[Projectile](#projectile), [Launcher](#launcher), [Command](#command) and [Expectation](#expectation).

## How to read the tables

- **Units.** Lengths are in a unit of your choice, such as metres, which this page calls "units". Use the same
  unit throughout a scenario. Times are in seconds, and angles are in degrees.
- **Defaults.** A field that you leave out is 0, false, empty or switched off, unless its description gives
  another default.
- **Alternatives.** A message can have at most one of the fields that are marked ◇.
- **Types.** A `name` refers to something that the scenario defines. The values of an `enum` are listed in the
  rows below it. The type `{}` is a message with no fields, which you write as in `destroy {}`.
- **Lists and maps.** To write a list, repeat the field, or use brackets: `tags: ["red", "wood"]`. A map has text
  keys, and you repeat the field for each entry: `stats { key: "mana" value: 100 }`.
- **Allowed values.** A range includes both ends. For a vector, a list or a map, the range applies to each number
  in it. 1e6 means 1,000,000.

## Terms

| Term | Meaning |
|---|---|
| Tick | One frame of the simulation. There are 60 ticks per second by default. |
| Step | The movement from one tick to the next. |
| Body | A solid (level geometry), an actor (a character or a prop) or a volume (a region, such as water). |
| Shot | One firing of a launcher. A shot can have several projectiles, as a shotgun's does. |
| Owner | The actor that carries a launcher. |
| Item | A launcher that has actions, such as a bow or a sword. |
| Hit, impact, splash | The events that are logged when a projectile hits an actor, when a projectile hits a solid, and when an explosion or a cloud reaches an actor. |
| Golden | A saved log of a scenario, which `projsim check` compares later runs with. |
)";

/// Escapes a comment for Markdown. Within backticks, only a table's `|` needs an escape.
std::string as_markdown(std::string_view comment) {
  std::string text;
  bool is_code = false;
  for (const char c : comment) {
    is_code = is_code != (c == '`');
    if (c == '|' || (!is_code && (c == '*' || c == '<'))) {
      text += '\\';
    }
    text += c;
  }
  return text;
}

std::string link_to(const MessageType& type) {
  std::string anchor = lower_case(short_name(type));
  std::erase(anchor, '.');
  return fmt::format("[{}](#{})", std::string(type.name()), anchor);
}

/// Writes "1e9" and "1e-6" in place of long runs of zeros.
std::string limit_text(double limit) {
  const std::string digit = fmt::format("{:.0e}", limit);  // As in "1e+09".
  const std::size_t e = digit.find('e');
  const int exponent = std::stoi(digit.substr(e + 1));
  return std::abs(exponent) >= 5 && parse_double(digit) == limit
             ? fmt::format("{}e{}", digit.substr(0, e), exponent)
             : fmt::format("{}", limit);
}

std::string range_text(const rules::Range& range) {
  return range.low == -range.high ? "±" + limit_text(range.high)
                                  : limit_text(range.low) + " to " + limit_text(range.high);
}

/// What a name refers to, indexed by `NameKind`.
constexpr std::array kNameDescriptions{
    "a projectile",           "a launcher", "an actor", "a solid, actor or volume",
    "an actor or actor type", "a material"};

std::string range_cell(const FieldRule& rule) {
  const std::optional<rules::Range> range = rules::range_of(rule);
  switch (rule.kind) {
    case FieldRule::Kind::kName:
      return kNameDescriptions.at(static_cast<std::size_t>(rule.names));
    case FieldRule::Kind::kZeroOrRange:
      return "0, or " + range_text(*range);
    case FieldRule::Kind::kDirection:
      return "any non-zero vector";
    case FieldRule::Kind::kVelocity:
      return "a length of up to " + limit_text(whole(limits::kSpeed));
    default:
      return range ? range_text(*range) : "";
  }
}

std::string value_type(const Field& field, const FieldRule& rule) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return field.message_type()->field_count() == 0 ? "`{}`" : link_to(*field.message_type());
    case Field::CPPTYPE_ENUM:
      return "enum";
    case Field::CPPTYPE_STRING:
      if (field.type() == Field::TYPE_BYTES) {
        return "bytes";
      }
      return rule.kind == FieldRule::Kind::kName ? "name" : "text";
    case Field::CPPTYPE_BOOL:
      return "bool";
    case Field::CPPTYPE_DOUBLE:
      return rule.kind == FieldRule::Kind::kDuration ? "seconds" : "number";
    default:
      return "integer";
  }
}

std::string type_cell(const Field& field, const FieldRule& rule) {
  if (field.is_map()) {
    return value_type(*field.message_type()->map_value(), rule) + " map";
  }
  return value_type(field, rule) + (field.is_repeated() ? " list" : "");
}

/// Returns the comment on a message. An example at the end of the comment gets its own paragraph.
std::string paragraphs_for(const MessageType& type) {
  std::string text = as_markdown(comment_on(type));
  if (const std::size_t example = text.find(" Example: "); example != std::string::npos) {
    text.replace(example, 1, "\n\n");
  }
  return text.empty() ? text : text + "\n\n";
}

std::string table_row(std::initializer_list<std::string> cells) {
  std::string text = "|";
  for (const std::string& cell : cells) {
    text += cell.empty() ? " |" : " " + cell + " |";
  }
  return text + '\n';
}

/// Returns the row of a field, followed by a row for each value if it is an enum.
std::string rows_for(const Field& field) {
  const FieldRule& rule = *rules::rule_for(field);
  std::string text =
      table_row({fmt::format("`{}`{}", std::string(field.name()),
                             field.real_containing_oneof() != nullptr ? " ◇" : ""),
                 type_cell(field, rule), range_cell(rule), as_markdown(comment_on(field))});
  if (field.enum_type() != nullptr) {
    for (const std::string& name : choice_names(*field.enum_type())) {
      const auto* value = field.enum_type()->FindValueByName(name);
      const std::string meaning =
          comment_on(*value) + (value->number() == 0 ? " This is the default." : "");
      text += table_row({"", "", fmt::format("`{}`", name), as_markdown(trim(meaning))});
    }
  }
  return text;
}

/// Returns the section of a message, followed by those of the messages in it that are not yet
/// `written`. Each message that a scenario holds directly gets a section, and any other a
/// subsection.
std::string sections_for(const MessageType& type, int depth,
                         std::set<const MessageType*>& written) {
  std::string text = fmt::format("\n{} {}\n\n", depth <= 1 ? "##" : "###", short_name(type));
  text += paragraphs_for(type);
  text += "| Field | Type | Allowed values | Description |\n|---|---|---|---|\n";
  std::string below;
  for (int i = 0; i < type.field_count(); ++i) {
    text += rows_for(*type.field(i));
    const MessageType* inner = type.field(i)->message_type();
    if (inner != nullptr && inner->field_count() > 0 && !type.field(i)->is_map() &&
        written.insert(inner).second) {
      below += sections_for(*inner, depth + 1, written);
    }
  }
  return text + below;
}

}  // namespace

std::string scenario_reference() {
  std::set<const MessageType*> written;
  return std::string(kReferenceIntroduction) +
         sections_for(*v1::Scenario::descriptor(), 0, written);
}

}  // namespace projsim
