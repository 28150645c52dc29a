#include "cli/schema/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/file/text.h"
#include "io/message/numbers.h"

namespace projsim {
namespace {

using MessageType = google::protobuf::Descriptor;

constexpr std::string_view kReferenceIntroduction = R"(# Scenario reference

<!-- Do not edit. Change the .proto files' comments, and then run:
     build/projsim schema --format markdown >docs/reference.md -->

Every field of a scenario, as `projsim schema --format markdown` prints it from the schema.
[Scenarios](scenarios.md) has the rules that span fields.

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

/// By `NameKind`.
constexpr std::array kNameDescriptions{
    "a projectile",           "a launcher", "an actor", "a solid, actor or volume",
    "an actor or actor type", "a material"};

std::string range_cell(const Field& field) {
  const rules::Rule* rule = rules::rule_for(field);
  if (const auto* name = std::get_if<rules::Name>(rule)) {
    return kNameDescriptions.at(static_cast<std::size_t>(name->kind));
  }
  if (const auto* zero_or = std::get_if<rules::ZeroOr>(rule)) {
    return "0, or " + range_text(zero_or->range);
  }
  if (std::get_if<rules::Heading>(rule) != nullptr) {
    return "not zero";
  }
  if (std::get_if<rules::Velocity>(rule) != nullptr) {
    return "length to " + limit_text(whole(limits::kSpeed));
  }
  const std::optional<rules::Range> range = range_of(field);
  return range ? range_text(*range) : "";
}

std::string value_type(const Field& field) {
  const rules::Rule* rule = rules::rule_for(field);
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      return field.message_type()->field_count() == 0 ? "`{}`" : link_to(*field.message_type());
    case Field::CPPTYPE_ENUM:
      return "enum";
    case Field::CPPTYPE_STRING:
      if (field.type() == Field::TYPE_BYTES) {
        return "bytes";
      }
      return std::get_if<rules::Name>(rule) != nullptr ? "name" : "text";
    case Field::CPPTYPE_BOOL:
      return "bool";
    case Field::CPPTYPE_DOUBLE:
      return std::get_if<rules::Duration>(rule) != nullptr ? "seconds" : "number";
    default:
      return "integer";
  }
}

std::string type_cell(const Field& field) {
  if (field.is_map()) {
    return value_type(*field.message_type()->map_value()) + " map";
  }
  return value_type(field) + (field.is_repeated() ? " list" : "");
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
  std::string text = table_row({fmt::format("`{}`{}", std::string(field.name()),
                                            field.real_containing_oneof() != nullptr ? " ◇" : ""),
                                type_cell(field), range_cell(field), meaning_cell(field)});
  if (field.enum_type() != nullptr) {
    for (const auto* value : choices_of(*field.enum_type())) {
      const std::string meaning = comment_on(*value) + (value->number() == 0 ? " (Default.)" : "");
      text += table_row(
          {"", "", fmt::format("`{}`", std::string(value->name())), as_markdown(trim(meaning))});
    }
  }
  return text;
}

class ReferenceWriter {
 public:
  std::string run() {
    add(*v1::Scenario::descriptor(), 0);
    return text_;
  }

 private:
  /// Each message that a scenario holds directly gets a section, and any other a subsection.
  void add(const MessageType& type, int depth) {
    written_.push_back(&type);
    text_ += fmt::format("\n{} {}\n\n", depth <= 1 ? "##" : "###", short_name(type));
    if (const std::string comment = comment_on(type); !comment.empty()) {
      text_ += as_markdown(comment) + "\n\n";
    }
    text_ += "| Field | Type | Range | Meaning |\n|---|---|---|---|\n";
    for (int i = 0; i < type.field_count(); ++i) {
      text_ += rows_for(*type.field(i));
    }
    for (int i = 0; i < type.field_count(); ++i) {
      const MessageType* inner = type.field(i)->message_type();
      if (inner != nullptr && inner->field_count() > 0 && !type.field(i)->is_map() &&
          std::find(written_.begin(), written_.end(), inner) == written_.end()) {
        add(*inner, depth + 1);
      }
    }
  }

  std::string text_{kReferenceIntroduction};
  std::vector<const MessageType*> written_;
};

}  // namespace

std::string scenario_reference() { return ReferenceWriter().run(); }

}  // namespace projsim
