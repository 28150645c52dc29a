#include "io/message/format.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>
#include <google/protobuf/util/type_resolver.h>
#include <google/protobuf/util/type_resolver_util.h>

#include <memory>
#include <stdexcept>

#include "io/file/limits.h"
#include "io/file/text.h"

namespace projsim {
namespace {

namespace pb = google::protobuf;

std::string to_binary(const Message& message) {
  std::string bytes;
  {
    pb::io::StringOutputStream stream(&bytes);
    pb::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    if (!message.SerializeToCodedStream(&coded)) {
      throw std::runtime_error("the message is past protobuf's limit of 2 GiB");
    }
  }
  return bytes;
}

std::string to_text(const Message& message) {
  pb::TextFormat::Printer printer;
  printer.SetUseUtf8StringEscaping(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  if (!printer.PrintToString(message, &text)) {
    throw std::runtime_error("cannot write the message as text");
  }
  return text;
}

/// JSON is made from the binary form, because only that form can be written with its maps sorted.
std::string to_json(const Message& message) {
  const std::unique_ptr<pb::util::TypeResolver> resolver(
      pb::util::NewTypeResolverForDescriptorPool("type", pb::DescriptorPool::generated_pool()));
  pb::util::JsonPrintOptions options;
  options.add_whitespace = true;
  options.preserve_proto_field_names = true;
  std::string json;
  const auto status =
      pb::util::BinaryToJsonString(resolver.get(), "type/" + std::string(message.GetTypeName()),
                                   to_binary(message), &json, options);
  if (!status.ok()) {
    throw std::runtime_error("cannot write JSON: " + std::string(status.message()));
  }
  return json;
}

}  // namespace

std::optional<Format> format_named_by(const Path& path) {
  const std::string extension = extension_of(path);
  for (const NamedFormat& named : kNamedFormats) {
    if (named.extension == extension) {
      return named.format;
    }
  }
  return std::nullopt;
}

Format format_of(std::string_view content) {
  if (!looks_like_text(content)) {
    return Format::kBinary;
  }
  return trim(content).starts_with('{') ? Format::kJson : Format::kText;
}

std::optional<ParseFailure> parse(const std::string& content, Format format, Message& message,
                                  UnknownFields unknown) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  const pb::LogSilencer silencer;  // Protobuf would also print some errors to stderr.
#endif
  message.Clear();
  if (format == Format::kBinary) {
    return message.ParseFromString(content) ? std::nullopt : std::optional(ParseFailure{});
  }
  if (format == Format::kJson) {
    pb::util::JsonParseOptions options;
    options.ignore_unknown_fields = unknown == UnknownFields::kSkip;
    const auto status = pb::util::JsonStringToMessage(content, &message, options);
    return status.ok() ? std::nullopt : std::optional(ParseFailure{std::string(status.message())});
  }
  FirstError errors;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&errors);
  parser.AllowUnknownField(unknown == UnknownFields::kSkip);
  // Without a limit, deep nesting overflows the stack.
  parser.SetRecursionLimit(static_cast<int>(limit_value(Limit::kNesting)));
  return parser.ParseFromString(content, &message) ? std::nullopt : std::optional(errors.failure);
}

std::string serialize(const Message& message, Format format) {
  if (format == Format::kBinary) {
    return to_binary(message);
  }
  return format == Format::kText ? to_text(message) : to_json(message);
}

}  // namespace projsim
