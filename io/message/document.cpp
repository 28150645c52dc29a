#include "io/message/document.h"

#include <utility>

#include "io/file/limits.h"
#include "io/message/content_check.h"

namespace projsim {
namespace {

google::protobuf::ArenaOptions arena_options() {
  google::protobuf::ArenaOptions options;
  options.max_block_size = std::size_t{1} << 22;
  return options;
}

}  // namespace

Document::Document(Path path, std::string bytes, const Outline& so_far)
    : path_(std::move(path)),
      arena_(arena_options()),
      scenario_(v1::Scenario::default_instance().New(&arena_)) {
  // What it holds counts for more than what it is called, but a binary file may be all text.
  text_ = decode_text(std::move(bytes));
  const std::optional<Format> named = format_named_by(path_);
  format_ = format_of(text_);
  require_within_limits(text_, format_, so_far);
  if (named == Format::kBinary && format_ != Format::kBinary &&
      !parse(text_, Format::kBinary, *scenario_) &&
      v1::Scenario::GetReflection()->GetUnknownFields(*scenario_).empty()) {
    format_ = Format::kBinary;
  } else if (named == Format::kJson && format_ == Format::kText &&
             parse(text_, Format::kText, *scenario_)) {
    format_ = Format::kJson;
  }

  if (const bool is_log = text_.starts_with(kLogMagic);
      is_log || text_.starts_with(kRecordingMagic)) {
    throw FileError(
        {.file = input_name(path_),
         .message =
             is_log ? "this is a log, not a scenario" : "this is a recording, not a scenario",
         .hint = is_log
                     ? ""
                     : "projsim replay runs it again, and projsim convert takes its scenario out"});
  }
  if (format_ == Format::kBinary) {
    binary_ = std::exchange(text_, {});
    parse_binary();
  } else if (!trim(text_).empty()) {
    text_ = with_line_feeds(std::move(text_));
    parse_text();
  }

  check_content(*scenario_, binary_, [&](const std::string& field, const std::string& message) {
    problems_.push_back(place_of(field));
    problems_.back().message = message;
    stop_if_too_many(problems_);
  });
  if (problems_.empty() && fields_set_in(*scenario_).empty()) {
    throw FileError({.file = input_name(path_), .message = "the scenario is empty"});
  }
}

void Document::require_within_limits(std::string_view content, Format format,
                                     const Outline& so_far) {
  outline_ = outline_of(content, format);
  outline_.objects += so_far.objects;
  const std::string name = input_name(path_);
  if (outline_.depth > most(Limit::kNesting)) {
    // The walk ends where they are too deep, if not at an earlier fault.
    const std::vector<TextFault> faults =
        survey(content, format, *v1::Scenario::descriptor()).faults;
    const Problem place = faults.empty() ? Problem() : place_at(faults.back().offset);
    Problem problem = past_limit(Limit::kNesting, "the depth of its brackets", name);
    problem.line = place.line;
    problem.column = place.column;
    throw FileError(problem);
  }
  require_within(Limit::kObjects, outline_.objects, "the number of bodies and definitions", name);
  require_within(Limit::kCommands, outline_.commands, "the number of its commands", name);
}

void Document::parse_binary() {
  if (parse(binary_, Format::kBinary, *scenario_)) {
    const bool named_text = format_named_by(path_).value_or(Format::kBinary) != Format::kBinary;
    throw FileError(
        {.file = input_name(path_),
         .message = named_text ? "this is not text: it holds control characters"
                               : "this is not a binary scenario, or it is damaged or cut short",
         .hint = named_text ? "save it as UTF-8" : ""});
  }
}

void Document::parse_text() {
  std::optional<ParseFailure> failure = parse(text_, format_, *scenario_);
  // The JSON parser lets a field be given twice, and keeps the last.
  if (!failure && format_ != Format::kJson) {
    return;
  }
  Survey found = survey(text_, format_, *v1::Scenario::descriptor());
  for (const TextFault& fault : found.faults) {
    problems_.push_back(place_at(fault.offset));
    problems_.back().message = fault.message;
    problems_.back().hint = fault.hint;
    stop_if_too_many(problems_);
  }
  if (!found.faults.empty()) {
    sound_text_ = std::move(found.sound_text);
    if (sound_text_.empty()) {
      throw FileError(problems_);
    }
    failure = parse(sound_text_, format_, *scenario_);
  }
  if (failure) {
    const std::optional<std::size_t> invalid = find_invalid_utf8(text_);
    problems_.push_back(invalid ? place_at(*invalid)
                                : Problem{input_name(path_), failure->line, failure->column});
    std::string_view message = failure->message;
    problems_.back().message = invalid ? "this is not UTF-8 text" : take_line(message);
    throw FileError(problems_);
  }
}

std::size_t Document::content_hash() const {
  if (!content_hash_) {
    content_hash_ = std::hash<std::string>()(format_ == Format::kBinary ? binary_ : text_);
  }
  return *content_hash_;
}

Problem Document::place_at(std::size_t offset) const {
  if (!lines_) {
    lines_.emplace(text_);
  }
  const auto [line, column] = lines_->position_of(offset);
  return {.file = input_name(path_), .line = line, .column = column};
}

Problem Document::place_of(const std::string& field) const {
  if (format_ != Format::kBinary && !offsets_) {
    offsets_ = find_fields(sound_text_.empty() ? text_ : sound_text_, format_,
                           *v1::Scenario::descriptor());
  }
  for (std::string path = field; offsets_ && !path.empty();) {
    if (const auto entry = offsets_->find(path); entry != offsets_->end()) {
      Problem problem = place_at(entry->second);
      problem.field = field;
      return problem;
    }
    const std::size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  return {.file = input_name(path_), .field = field};
}

}  // namespace projsim
