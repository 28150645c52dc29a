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

Every field of a scenario, as `projsim schema --format markdown` prints it from the schema.
[Scenario files](scenario-files.md) and the pages beside it have the rules that span fields.

- Lengths are in any one unit, times in seconds and angles in degrees.
- Unless it says otherwise, a field that is left out is 0, false, empty or not in use.
- ◇ marks alternatives: a message has at most one of them. `{}` is a message with no fields.
- A range includes both ends, and holds for each part of a vector, list or map. A map's keys are text.
)";

std::string as_markdown(std::string_view comment) {
  std::string text;
  for (const char c : comment) {
    text += c == '|' || c == '*' || c == '<' ? std::string{'\\', c} : std::string{c};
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
      return "not zero";
    case FieldRule::Kind::kVelocity:
      return "length to " + limit_text(whole(limits::kSpeed));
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

/// A member of a oneof that has no comment takes its message's comment. It takes only the first
/// sentence if the message has a table of its own.
std::string meaning_cell(const Field& field) {
  std::string text = comment_on(field);
  const MessageType* type = field.message_type();
  if (text.empty() && type != nullptr && field.real_containing_oneof() != nullptr) {
    text = comment_on(*type);
    if (const std::size_t stop = text.find(". ");
        stop != std::string::npos && type->field_count() > 0) {
      text.resize(stop + 1);
    }
  }
  return as_markdown(text);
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
  std::string text = table_row({fmt::format("`{}`{}", std::string(field.name()),
                                            field.real_containing_oneof() != nullptr ? " ◇" : ""),
                                type_cell(field, rule), range_cell(rule), meaning_cell(field)});
  if (field.enum_type() != nullptr) {
    for (const std::string& name : choice_names(*field.enum_type())) {
      const auto* value = field.enum_type()->FindValueByName(name);
      const std::string meaning = comment_on(*value) + (value->number() == 0 ? " (Default.)" : "");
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
  if (const std::string comment = comment_on(type); !comment.empty()) {
    text += as_markdown(comment) + "\n\n";
  }
  text += "| Field | Type | Range | Meaning |\n|---|---|---|---|\n";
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
