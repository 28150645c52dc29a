#include "io/message/document.h"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/unknown_field_set.h>
#include <google/protobuf/wire_format.h>
#include <projsim/baked.h>

#include <set>
#include <tuple>
#include <utility>

#include "io/file/limits.h"
#include "io/message/field_locator.h"

namespace projsim {
namespace {

google::protobuf::ArenaOptions arena_options() {
  google::protobuf::ArenaOptions options;
  options.max_block_size = std::size_t{1} << 22;
  return options;
}

/// Returns true only if `check_content` would find nothing in these bytes, which have parsed as a
/// `type`. Reading the bytes is several times quicker than asking each message what it has.
bool is_plainly_sound(std::string_view bytes, const MessageType& type) {
  using Wire = google::protobuf::internal::WireFormat;
  using WireLite = google::protobuf::internal::WireFormatLite;
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                            static_cast<int>(bytes.size()));
  for (std::uint32_t tag = in.ReadTag(); tag != 0; tag = in.ReadTag()) {
    const Field* field = type.FindFieldByNumber(WireLite::GetTagFieldNumber(tag));
    if (field == nullptr || field->is_map() || tag != Wire::MakeTag(field)) {
      return false;
    }
    std::uint32_t number = 0;  // A length, or the value of an enum.
    if (field->message_type() != nullptr || field->type() == Field::TYPE_STRING) {
      in.ReadVarint32(&number);
      const std::string_view inner =
          bytes.substr(static_cast<std::size_t>(in.CurrentPosition()), number);
      if (!in.Skip(static_cast<int>(number)) ||
          (field->message_type() != nullptr ? !is_plainly_sound(inner, *field->message_type())
                                            : find_invalid_utf8(inner).has_value())) {
        return false;
      }
    } else if (field->enum_type() != nullptr
                   ? field->is_packed() || !in.ReadVarint32(&number) ||
                         field->enum_type()->FindValueByNumber(static_cast<int>(number)) == nullptr
                   : !WireLite::SkipField(&in, tag)) {
      return false;
    }
  }
  return true;
}

/// `trail` leads from the outermost message to `message`.
void check_content_of(const Message& message, std::vector<const FieldValue*>& trail,
                      const ReportField& report) {
  const auto error = [&](const std::string& text) {
    std::string path;
    for (const FieldValue* value : trail) {
      path += (path.empty() ? "" : ".") + value->label();
    }
    report(path, text);
  };
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  for (int i = 0; i < unknown.field_count(); ++i) {
    error(fmt::format("unknown field number {} in {}", unknown.field(i).number(),
                      std::string(message.GetDescriptor()->name())));
  }
  std::set<std::string> keys;
  for_each_value(message, [&](const FieldValue& value) {
    trail.push_back(&value);
    if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE) {
      check_content_of(value.message(), trail, report);
    } else if (value.field.type() == Field::TYPE_STRING && find_invalid_utf8(value.text())) {
      error(value.label() + " is not UTF-8 text");
    }
    if (value.field.is_map() && !keys.insert(value.key()).second) {
      error(fmt::format("the key {} is given twice", quote(value.key())));
    }
    trail.pop_back();
  });
}

bool is_scenario(const std::string& name, const std::string& bytes) {
  try {
    // A known field must be set, since other content may also parse, with only unknown fields.
    return !fields_set_in(Document(path_from_text(name), bytes).scenario()).empty();
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace

Document::Document(Path path, std::string bytes, const Outline& so_far)
    : path_(std::move(path)),
      content_(decode_text(std::move(bytes))),
      format_(format_of(content_)),
      arena_(arena_options()),
      scenario_(v1::Scenario::default_instance().New(&arena_)) {
  const std::string name = input_name(path_);
  if (content_.starts_with(kLogMagic)) {
    throw FileError({.file = name, .message = "this is a log, not a scenario"});
  }
  if (content_.starts_with(kRecordingMagic)) {
    throw FileError(
        {.file = name,
         .message = "this is a recording, not a scenario",
         .hint = "projsim replay runs it again, and projsim convert takes its scenario out"});
  }
  if (content_.starts_with(kBakedMagic)) {
    throw FileError({.file = name,
                     .message = "this is a baked scenario, which is for a game to load",
                     .hint = "give the scenario that it was baked from"});
  }
  refuse_workbook(path_);
  if (is_sheet()) {
    content_ = with_line_feeds(std::move(content_));
    parse_sheet({});
    outline_.objects = so_far.objects + 2 * static_cast<std::uint64_t>(scenario_->launchers_size());
    require_within(Limit::kObjects, outline_.objects, "the number of bodies and definitions", name);
  } else {
    require_within_limits(so_far);
    parse_content();
  }
  if (format_ != Format::kBinary || !is_plainly_sound(content_, *v1::Scenario::descriptor())) {
    check_content(*scenario_, [&](const std::string& field, const std::string& message) {
      problems_.push_back(place_of(field));
      problems_.back().message = message;
      stop_if_too_many(problems_);
    });
  }
  if (problems_.empty() && fields_set_in(*scenario_).empty()) {
    throw FileError({.file = name, .message = "the scenario is empty"});
  }
}

void Document::require_within_limits(const Outline& so_far) {
  outline_ = outline_of(content_, format_);
  outline_.objects += so_far.objects;
  const std::string name = input_name(path_);
  if (outline_.too_deep_at) {
    Problem problem = past_limit(Limit::kNesting, "the nesting depth of the brackets", name);
    std::tie(problem.line, problem.column) = LineIndex(content_).position_of(*outline_.too_deep_at);
    throw FileError(problem);
  }
  require_within(Limit::kObjects, outline_.objects, "the number of bodies and definitions", name);
  require_within(Limit::kCommands, outline_.commands, "the number of commands", name);
}

void Document::parse_content() {
  const std::optional<Format> named = format_named_by(path_);
  // A small binary scenario that holds only names may have no control character.
  if (named == Format::kBinary && format_ != Format::kBinary &&
      !parse(content_, Format::kBinary, *scenario_) &&
      v1::Scenario::GetReflection()->GetUnknownFields(*scenario_).empty()) {
    format_ = Format::kBinary;
  } else if (format_ != Format::kBinary) {
    if (named == Format::kJson && trim(content_).starts_with('/')) {
      format_ = Format::kJson;  // It starts with a comment, which the error should blame on JSON.
    }
    content_ = with_line_feeds(std::move(content_));
    problems_ = parse_and_diagnose(content_, format_, input_name(path_), *scenario_);
  } else if (parse(content_, Format::kBinary, *scenario_)) {
    const bool named_text = named.value_or(Format::kBinary) != Format::kBinary;
    throw FileError(
        {.file = input_name(path_),
         .message = named_text ? "this file is not text: it holds control characters"
                               : "this is not a binary scenario, or it is damaged or cut short",
         .hint = named_text ? "save it as UTF-8" : ""});
  }
}

void Document::parse_sheet(const SheetWorld& world) {
  scenario_->Clear();
  SheetReport report = read_sheet(content_, input_name(path_), world, *scenario_);
  problems_ = std::move(report.errors);
  warnings_ = std::move(report.warnings);
  field_offsets_ = std::move(report.field_offsets);
  lines_.emplace(content_);
}

void Document::fit_sheet_to(const SheetWorld& world) {
  if (world != SheetWorld()) {
    parse_sheet(world);
  }
}

std::size_t Document::content_hash() const {
  if (!content_hash_) {
    content_hash_ = std::hash<std::string>()(content_);
  }
  return *content_hash_;
}

Problem Document::place_of(const std::string& field) const {
  if (format_ != Format::kBinary && !lines_) {
    lines_.emplace(content_);
    locate_fields(
        content_, format_, *v1::Scenario::descriptor(), content_.size(),
        [&](const WrittenField& written) {
          if (written.field == nullptr || written.value.empty() || written.value == "[" ||
              written.value == "null") {
            return;
          }
          // A message is located at its name, unless it is an item of a list. A scalar is at its
          // value.
          const bool is_at_name = written.field->message_type() != nullptr && !written.is_list_item;
          const auto offset = static_cast<std::size_t>(
              (is_at_name ? written.name : written.value).data() - content_.data());
          field_offsets_.emplace(written.owner_path + std::string(written.field->name()), offset);
          field_offsets_.emplace(written.owner_path + path_step(*written.field, written.index),
                                 offset);
        });
  }
  Problem problem{.file = input_name(path_), .field = field};
  for (std::string path = field; !path.empty();) {
    if (const auto found = field_offsets_.find(path); found != field_offsets_.end()) {
      std::tie(problem.line, problem.column) = lines_->position_of(found->second);
      break;
    }
    const std::size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return problem;
}

void check_content(const Message& message, const ReportField& report) {
  std::vector<const FieldValue*> trail;
  check_content_of(message, trail, report);
}

FileError not_a_recording(const std::string& name, std::string bytes) {
  const auto error = [&](const char* message, const char* hint) {
    return FileError({.file = name, .message = message, .hint = hint});
  };
  if (kRecordingMagic.starts_with(bytes)) {
    return error(
        bytes.empty() ? "the file is empty" : "the recording is cut off, before its scenario", "");
  }
  const std::string text = decode_text(std::move(bytes));
  if (text.substr(0, 2 * kRecordingMagic.size()).find("projsim-recording") != std::string::npos) {
    return error("this recording was corrupted by being handled as text",
                 "write it with -o, and not >; copy it in binary mode; mark it -text for git");
  }
  return error(text.starts_with(kLogMagic) ? "this is a text log, not a recording"
               : is_scenario(name, text)   ? "this is a scenario, not a recording"
                                           : "this is not a recording",
               "projsim run SCENARIO --format pb -o FILE writes a recording");
}

}  // namespace projsim
