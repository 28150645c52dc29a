// Looks up the comment, the range and the choices of a field of the schema.
#include <google/protobuf/descriptor.pb.h>

#include "cli/embedded.h"
#include "cli/schema/reference.h"
#include "io/file/text.h"
#include "io/message/numbers.h"

namespace projsim {
namespace {

/// The generated code has no comments, so the program carries descriptors that have them.
struct CommentedSchema {
  CommentedSchema() {
    google::protobuf::FileDescriptorSet files;
    parse(std::string(embedded::schema_descriptors()), Format::kBinary, files);
    for (const google::protobuf::FileDescriptorProto& file : files.file()) {
      pool.BuildFile(file);
    }
  }

  google::protobuf::DescriptorPool pool;
};

const google::protobuf::DescriptorPool& commented() {
  static const CommentedSchema kSchema;
  return kSchema.pool;
}

std::string comment_at(const auto* described) {
  google::protobuf::SourceLocation place;
  if (described == nullptr || !described->GetSourceLocation(&place)) {
    return {};
  }
  std::string text = place.leading_comments + place.trailing_comments;
  std::erase(text, '\n');  // Each line starts with a space.
  return std::string(trim(text));
}

}  // namespace

std::string comment_on(const google::protobuf::Descriptor& type) {
  return comment_at(commented().FindMessageTypeByName(type.full_name()));
}

std::string comment_on(const Field& field) {
  return comment_at(commented().FindFieldByName(field.full_name()));
}

std::string comment_on(const google::protobuf::EnumValueDescriptor& value) {
  return comment_at(commented().FindEnumValueByName(value.full_name()));
}

std::string short_name(const google::protobuf::Descriptor& type) {
  return std::string(type.full_name()).substr(type.file()->package().size() + 1);
}

std::optional<rules::Range> range_of(const Field& field) {
  const rules::Rule* rule = rules::rule_for(field);
  if (const auto* range = std::get_if<rules::Range>(rule)) {
    return *range;
  }
  if (const auto* zero_or = std::get_if<rules::ZeroOr>(rule)) {
    return rules::Range{0, zero_or->range.high};
  }
  return std::get_if<rules::Duration>(rule) != nullptr
             ? std::optional(rules::Range{0, whole(limits::kSeconds)})
             : std::nullopt;
}

std::vector<const google::protobuf::EnumValueDescriptor*> choices_of(
    const google::protobuf::EnumDescriptor& type) {
  std::vector<const google::protobuf::EnumValueDescriptor*> choices;
  for (int i = 0; i < type.value_count(); ++i) {
    if (!is_unspecified(*type.value(i))) {
      choices.push_back(type.value(i));
    }
  }
  return choices;
}

}  // namespace projsim
