// Looks up the comments in the .proto files.
#include <google/protobuf/descriptor.pb.h>

#include "cli/embedded.h"
#include "cli/schema/reference.h"
#include "io/file/text.h"
#include "io/message/format.h"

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

std::string comment_on(const MessageType& type) {
  return comment_at(commented().FindMessageTypeByName(type.full_name()));
}

std::string comment_on(const Field& field) {
  return comment_at(commented().FindFieldByName(field.full_name()));
}

std::string comment_on(const google::protobuf::EnumValueDescriptor& value) {
  return comment_at(commented().FindEnumValueByName(value.full_name()));
}

std::string short_name(const MessageType& type) {
  return std::string(type.full_name()).substr(type.file()->package().size() + 1);
}

}  // namespace projsim
