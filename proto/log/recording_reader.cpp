#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <projsim/v1/recording.pb.h>

#include <algorithm>

#include "proto/io/problem.h"
#include "proto/log/recording.h"
#include "proto/log/text_log.h"
#include "proto/read/format.h"

namespace projsim {
namespace {

using v1::Record;

/// A record with the members of an `Event`.
struct RecordedEvent {
  explicit RecordedEvent(const Record::Event& event)
      : record(event), tick{event.tick()}, time{event.time()} {
    if (event.has_projectile()) {
      const Record::ProjectileId& id = event.projectile();
      projectile = {id.launcher(), {id.fired()}, id.number()};
    }
  }

  std::string_view name() const { return record.name(); }

  void fields(const auto& visit) const {
    for (const Record::Field& field : record.fields()) {
      if (field.has_number()) {
        visit(field.name(), Fixed{field.number()});
      } else if (field.has_vector()) {
        visit(field.name(), Vec3{{field.vector().x()}, {field.vector().y()}, {field.vector().z()}});
      } else if (field.has_labels()) {
        visit(field.name(),
              Extra(field.labels().entries().begin(), field.labels().entries().end()));
      } else {
        visit(field.name(), std::string_view(field.text()));
      }
    }
  }

  const Record::Event& record;
  Tick tick;
  Fixed time;
  std::optional<ProjectileId> projectile;
};

/// False if what is left does not start with a whole record.
bool take_record(std::string_view& rest, Record& record) {
  constexpr std::size_t kLongestVarint = 10;
  google::protobuf::io::CodedInputStream stream(
      reinterpret_cast<const std::uint8_t*>(rest.data()),
      static_cast<int>(std::min(rest.size(), kLongestVarint)));
  std::uint32_t size = 0;
  if (!stream.ReadVarint32(&size)) {
    return false;
  }
  const std::string_view body = rest.substr(static_cast<std::size_t>(stream.CurrentPosition()));
  if (size > body.size() || parse(std::string(body.substr(0, size)), Format::kBinary, record)) {
    return false;
  }
  rest = body.substr(size);
  return true;
}

void append_record(std::string& out, const Record& record) {
  if (record.has_header()) {
    LogHeader header{.revision = record.header().behaviour_revision()};
    for (const Record::NamedHash& input : record.header().inputs()) {
      header.inputs.emplace(input.name(), input.hash());
    }
    append_header(out, header);
  } else if (record.has_event()) {
    append_event_line(out, RecordedEvent(record.event()));
    out += '\n';
  } else if (record.has_span()) {
    StateSpan span{{record.span().first()}, {record.span().last()}, {}};
    for (const Record::NamedHash& hash : record.span().hashes()) {
      span.hashes.push_back({hash.name(), hash.hash()});
    }
    append_span(out, span);
  } else if (record.has_footer()) {
    append_digest(out, record.footer().digest());
  }
}

}  // namespace

std::string recording_to_text(std::string_view bytes, const std::string& name) {
  std::string_view rest = bytes.substr(kRecordingMagic.size());
  std::string text;
  Record record;
  while (!record.has_footer() || !rest.empty()) {
    if (!take_record(rest, record) || record.has_header() != text.empty()) {
      throw FileError({.file = name,
                       .message = fmt::format("the recording is damaged or cut short, at byte {}",
                                              bytes.size() - rest.size())});
    }
    if (record.has_header() && record.header().format_version() != kLogFormatVersion) {
      throw LaterFormat(name, record.header().format_version());
    }
    append_record(text, record);
  }
  return text;
}

}  // namespace projsim
