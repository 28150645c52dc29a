#include "io/message/file_kind.h"

#include "io/message/document.h"
#include "io/message/reflection.h"

namespace projsim {
namespace {

bool is_scenario(const std::string& name, const std::string& bytes) {
  try {
    const Document document(written_path(name), bytes);
    // Any text could pass for a scenario with faults, and most bytes for unknown fields.
    return !fields_set_in(document.scenario()).empty();
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace

FileError not_a_recording(const std::string& name, std::string bytes) {
  constexpr std::string_view kHowTo = "projsim run SCENARIO --format pb -o FILE writes a recording";
  const auto error = [&](std::string_view message, std::string_view hint) {
    return FileError({.file = name, .message = std::string(message), .hint = std::string(hint)});
  };
  if (kRecordingMagic.starts_with(bytes)) {
    return error(bytes.empty() ? "it is empty" : "the recording is cut off, before its scenario",
                 "");
  }
  const std::string text = decode_text(std::move(bytes));
  constexpr std::string_view kWord = kRecordingMagic.substr(1, kRecordingMagic.find('\r') - 1);
  if (text.substr(0, 2 * kRecordingMagic.size()).find(kWord) != std::string::npos) {
    return error("this recording was spoilt by being handled as text",
                 "write it with -o, and not >; copy it in binary mode; mark it -text for git");
  }
  if (text.starts_with(kLogMagic)) {
    return error("this is a text log, not a recording", kHowTo);
  }
  return error(
      is_scenario(name, text) ? "this is a scenario, not a recording" : "this is not a recording",
      kHowTo);
}

}  // namespace projsim
