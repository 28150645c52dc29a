#include <fmt/format.h>
#include <projsim/v1/recording.pb.h>

#include <algorithm>
#include <utility>

#include "io/file/limits.h"
#include "io/file/problem.h"
#include "io/log/preset_migration.h"
#include "io/log/recording.h"
#include "io/log/text_log.h"
#include "io/message/file_kind.h"
#include "io/message/format.h"

namespace projsim {
namespace {

using v1::Record;

void for_each_field(const auto& record, const auto& visit) {
  for (const Record::Field& field : record.fields()) {
    if (field.has_number()) {
      visit(field.name(), Fixed{field.number()});
    } else if (field.has_vector()) {
      visit(field.name(), Vec3{{field.vector().x()}, {field.vector().y()}, {field.vector().z()}});
    } else if (field.has_flag()) {
      visit(field.name(), Flag{});
    } else if (field.has_labels()) {
      visit(field.name(), Extra(field.labels().entries().begin(), field.labels().entries().end()));
    } else {
      visit(field.name(), std::string_view(field.text()));
    }
  }
}

/// A record with the members of an `Event`.
struct RecordedEvent {
  explicit RecordedEvent(const Record::Event& event)
      : record(event), tick{event.tick()}, time{event.time()} {
    if (event.has_projectile()) {
      const Record::ProjectileId& id = event.projectile();
      projectile = {id.launcher(), {id.fired()}, id.number()};
      for (int i = 0; i < std::min(id.lineage_size(), static_cast<int>(limits::kSpawnDepth)); ++i) {
        projectile->lineage[static_cast<std::size_t>(i)] =
            static_cast<std::uint16_t>(id.lineage(i));
      }
    }
  }

  std::string_view name() const { return record.name(); }

  void fields(const auto& visit) const { for_each_field(record, visit); }

  const Record::Event& record;
  Tick tick;
  Fixed time;
  std::optional<ProjectileId> projectile;
};

std::vector<Entity> entities_in(const Record::State& state) {
  std::vector<Entity> entities;
  for (const Record::Entity& record : state.entities()) {
    Entity& entity = entities.emplace_back(Entity{record.subsystem(), record.name()});
    for_each_field(record,
                   [&](std::string_view name, const auto& value) { entity.add(name, value); });
  }
  return entities;
}

/// Nothing at the end of the file. One too long to be a length comes out as the greatest number.
std::optional<std::uint64_t> read_varint(const ByteSource& source, std::uint64_t& size) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 35; shift += 7) {
    const std::string byte = source(1);
    if (byte.empty()) {
      return std::nullopt;
    }
    ++size;
    value |= std::uint64_t{static_cast<std::uint8_t>(byte[0]) & 0x7fU} << shift;
    if (static_cast<std::uint8_t>(byte[0]) < 0x80) {
      return value;
    }
  }
  return UINT64_MAX;
}

}  // namespace

RecordingReader::RecordingReader(ByteSource source, std::string name)
    : source_(std::move(source)), name_(std::move(name)), offset_(kRecordingMagic.size()) {
  if (const std::string start = source_(kRecordingMagic.size()); start != kRecordingMagic) {
    throw not_a_recording(name_, start + read_rest(source_, name_));
  }
  Record header;
  Record scenario;
  if (!read(header) || !read(scenario)) {
    throw FileError({.file = name_, .message = "the recording is cut off, before its run starts"});
  }
  if (!header.has_header() || !scenario.has_scenario()) {
    fail("damaged");
  }
  header_.revision = header.header().behaviour_revision();
  for (const Record::NamedHash& input : header.header().inputs()) {
    header_.inputs.emplace(input.name(), input.hash());
  }
  if (header.header().has_live()) {
    live_ = {{header.header().live().first()}, {header.header().live().last()}};
  }
  scenario_ = header_.revision == 1 ? with_games_own_rules(scenario.scenario())
                                    : std::move(*scenario.mutable_scenario());
}

std::optional<RecordedTick> RecordingReader::next_tick() {
  RecordedTick tick;
  for (Record record; read(record);) {
    if (record.has_event()) {
      tick.snapshot.events.push_back(entity_of_event(RecordedEvent(record.event())));
    } else if (record.has_state()) {
      tick.snapshot.state = entities_in(record.state());
    } else if (record.has_tick()) {
      tick.hashes = {{record.tick().tick()}, {record.tick().time()}};
      for (const Record::NamedHash& hash : record.tick().hashes()) {
        tick.hashes.set(hash.name(), hash.hash());
      }
      tick.digest =
          record.tick().has_digest() ? std::optional(record.tick().digest()) : std::nullopt;
      return tick;
    }
  }
  return std::nullopt;
}

std::string RecordingReader::to_text() {
  std::string text;
  append_header(text, header_);
  for (Record record; read(record);) {
    if (record.has_event()) {
      append_event_line(text, RecordedEvent(record.event()));
      text += '\n';
    } else if (record.has_span()) {
      StateSpan span{{record.span().first()}, {record.span().last()}, {}};
      for (const Record::NamedHash& hash : record.span().hashes()) {
        span.hashes.push_back({hash.name(), hash.hash()});
      }
      append_span(text, span);
    }
  }
  if (!end_) {
    fail("cut off");
  }
  append_digest(text, end_->digest);
  return text;
}

bool RecordingReader::read(Record& record) {
  std::uint64_t length_size = 0;
  const std::optional<std::uint64_t> size = read_varint(source_, length_size);
  if (end_ && length_size > 0) {
    fail("followed by something else");
  }
  if (!size) {
    return false;
  }
  if (*size < Checksum::kSize || *size > INT32_MAX) {
    fail("damaged");
  }
  require_within(Limit::kFileSize, *size, "the size of a record", name_);
  const std::string bytes = source_(static_cast<std::size_t>(*size));
  if (bytes.size() < *size) {
    return false;
  }
  const std::string_view body = std::string_view(bytes).substr(0, bytes.size() - Checksum::kSize);
  if (!bytes.ends_with(checksum_.next(body)) || parse(bytes, Format::kBinary, record)) {
    fail("damaged");
  }
  if (record.has_header() && record.header().format_version() != kLogFormatVersion) {
    throw LaterFormat(name_, record.header().format_version());
  }
  offset_ += length_size + *size;
  if (record.has_footer()) {
    end_ = {{record.footer().last_tick()}, record.footer().digest()};
  }
  return true;
}

void RecordingReader::fail(std::string_view what) const {
  throw FileError(
      {.file = name_, .message = fmt::format("the recording is {}, at byte {}", what, offset_)});
}

}  // namespace projsim
