#include "io/message/scalar_check.h"

#include <fmt/format.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/message.h>

#include <algorithm>
#include <memory>

#include "io/file/suggest.h"

namespace projsim {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

bool is_digits(std::string_view text) {
  constexpr std::size_t kAlwaysFits = 9;
  return !text.empty() && text.size() <= kAlwaysFits &&
         text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_whole(std::string_view text) {
  return is_digits(text) && (text.size() == 1 || text[0] != '0');
}

/// The usual spellings, for which asking the library would only be slow.
bool is_plainly_right(const Field& field, std::string_view value) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING:
      return value.starts_with('"') && value.find('\\') == std::string_view::npos;
    case Field::CPPTYPE_UINT32:
      return is_whole(value);
    case Field::CPPTYPE_DOUBLE: {
      value.remove_prefix(value.starts_with('-') ? 1 : 0);
      const std::size_t dot = std::min(value.find('.'), value.size());
      return is_whole(value.substr(0, dot)) &&
             (dot == value.size() ||
              (dot + 1 < value.size() &&
               value.find_first_not_of("0123456789", dot + 1) == std::string_view::npos));
    }
    default:
      return false;
  }
}

bool library_accepts(const Field& field, std::string_view value, Format format) {
  if (field.containing_type()->options().map_entry()) {
    return value.starts_with('"') || value.starts_with('\'');
  }
  const std::unique_ptr<pb::Message> message(
      pb::MessageFactory::generated_factory()->GetPrototype(field.containing_type())->New());
  const std::string_view name = field.name();
  const std::string written = field.is_repeated() ? fmt::format("[{}]", value) : std::string(value);
  return !parse(format == Format::kJson ? fmt::format("{{\"{}\": {}}}", name, written)
                                        : fmt::format("{}: {}", name, written),
                format, *message);
}

std::string_view expected_for(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_STRING:
      return "text in quotes";
    case Field::CPPTYPE_BOOL:
      return "true or false";
    case Field::CPPTYPE_UINT32:
      return "a whole number from 0 to 4294967295";
    case Field::CPPTYPE_UINT64:
      return "a whole number from 0 to 18446744073709551615";
    case Field::CPPTYPE_ENUM:
      return "one of its named values";
    default:
      return "a number";
  }
}

std::string hint_for(const Field& field, std::string_view value, Format format) {
  const bool quoted = value.starts_with('"') && value.size() >= 2;
  if (const pb::EnumDescriptor* type = field.enum_type()) {
    if (quoted && format == Format::kText) {
      return "write it without quotes";
    }
    std::vector<std::string> names;
    for (int i = 0; i < type->value_count(); ++i) {
      if (!std::string(type->value(i)->name()).ends_with("_UNSPECIFIED")) {
        names.emplace_back(type->value(i)->name());
      }
    }
    return suggest(quoted ? value.substr(1, value.size() - 2) : value, names);
  }
  const bool has_backslash = value.find('\\') != std::string_view::npos;
  return has_backslash ? "a backslash starts an escape: use / in a path, or write \\\\" : "";
}

}  // namespace

std::optional<TextFault> check_scalar(const Field& field, std::string_view value,
                                      std::size_t offset, Format format) {
  if (is_plainly_right(field, value) || library_accepts(field, value, format)) {
    return std::nullopt;
  }
  return TextFault{
      offset,
      fmt::format("{} takes {}, not {}", std::string(field.name()), expected_for(field), value),
      hint_for(field, value, format)};
}

}  // namespace projsim
