#include "io/log/recording.h"

#include <fmt/format.h>
#include <projsim/encoding.h>
#include <projsim/v1/recording.pb.h>
#include <projsim/v1/scenario.pb.h>

#include <algorithm>

#include "io/file/limits.h"
#include "io/message/document.h"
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

/// Gives a recorded event the members of an `Event`, so that the same code can handle both.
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

/// Reads a record's length, and adds the bytes that it took to `size`. Returns nothing at the end
/// of the file, and UINT64_MAX if it has over five bytes. Protobuf's own reader of delimited
/// messages reads ahead, and keeps none of the bytes that the checksum needs.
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

/// Sets the flags that a revision 1 recording's copies of the presets lack. In that behaviour
/// revision, some of a game's rules were the simulator's defaults, and so needed no flag.
std::string upgrade_revision_1_presets(const std::string& scenario) {
  v1::Scenario message;
  if (parse(scenario, Format::kBinary, message)) {
    return scenario;  // The loader says what is wrong with it.
  }
  for (v1::Projectile& shot : *message.mutable_projectiles()) {
    const bool is_minecraft = shot.name().starts_with("minecraft:");
    if (shot.name() == "hindsight:bullet") {
      shot.set_rewind_poses_only(true);
      shot.mutable_penetration()->set_mean_hardness(true);
    }
    if (is_minecraft && shot.has_cloud()) {
      shot.mutable_cloud()->set_through_solids(true);
    }
    if (is_minecraft && shot.has_pickup()) {
      shot.mutable_pickup()->set_through_solids(true);
    }
  }
  return serialize(message, Format::kBinary);
}

}  // namespace

RecordingWriter::RecordingWriter(Output& output, const Fingerprints& inputs,
                                 const std::string& scenario, std::optional<TickRange> state_ticks)
    : output_(output), state_ticks_(state_ticks) {
  output_.buffer() += kRecordingMagic;
  write(records_of_header(inputs, scenario, std::nullopt));
}

void RecordingWriter::write(const Records& records) {
  append_records(records, checksum_, output_.buffer());
  output_.flush_if_full();
}

void RecordingWriter::on_tick(const TickReport& report, const Simulation& simulation) {
  const bool wants_state =
      state_ticks_ && state_ticks_->first <= report.tick && report.tick <= state_ticks_->last;
  write(records_of_tick(report, simulation, wants_state ? TickDetail::kState : TickDetail::kNothing,
                        latest_));
}

void RecordingWriter::on_end(const Simulation& simulation) {
  write(records_of_end(simulation, std::max(latest_.tick, Tick{})));
}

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
    const Record::Window& window = header.header().live();
    has_commands_ = header.header().format_version() == kGameRecordingVersion;
    live_ = {{window.first()},
             window.is_open() ? std::nullopt : std::optional(Tick{window.last()})};
  }
  scenario_ = header_.revision == 1 ? upgrade_revision_1_presets(scenario.scenario())
                                    : std::move(*scenario.mutable_scenario());
}

std::optional<RecordedTick> RecordingReader::next_tick() {
  RecordedTick tick;
  for (Record record; read(record);) {
    if (record.has_event()) {
      tick.snapshot.events.push_back(entity_of_event(RecordedEvent(record.event())));
    } else if (record.has_state()) {
      tick.snapshot.state = entities_in(record.state());
    } else if (record.has_start()) {
      tick.start = std::move(*record.mutable_start());
    } else if (record.has_commands()) {
      tick.commands = std::move(*record.mutable_commands());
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

std::string RecordingReader::whole_scenario(std::optional<Tick> at) {
  if (!has_commands_) {
    return scenario_;
  }
  // Concatenating binary messages merges them.
  std::string joined = scenario_;
  Tick first = live_->first;
  Tick last = first;
  bool has_parts = false;
  while (const std::optional<RecordedTick> tick = next_tick()) {
    if (!tick->start.empty()) {
      const bool is_restart = tick->hashes.tick != first;
      has_parts = has_parts || is_restart;
      if (is_restart && at && *at < tick->hashes.tick) {
        break;
      }
      joined = scenario_ + tick->start;
      first = tick->hashes.tick;
    }
    joined += tick->commands;
    last = tick->hashes.tick;
    require_within(Limit::kFileSize, joined.size(),
                   "the size of the recording's scenario and commands", name_);
  }
  v1::Scenario played;
  if (parse(joined, Format::kBinary, played)) {
    fail("damaged");
  }
  played.clear_expect();  // Expectations are about a run without the game's commands.
  last = end_ ? end_->last_tick : last;
  played.set_max_ticks(static_cast<std::uint32_t>(last.count));
  if (has_parts) {
    note_on_parts_ = fmt::format(
        "this part of the recording has only ticks {} to {}, since the game restored a state from "
        "elsewhere; --part-at TICK takes another part of its recording",
        first.count, last.count);
  }
  return serialize(played, Format::kBinary);
}

std::string RecordingReader::to_text() {
  std::string text;
  LogHeader header = header_;
  for (Record record; read(record);) {
    if (record.has_start() || record.has_commands()) {
      // A game's commands and its start are inputs too.
      Hash& print = header.inputs[record.has_start() ? "start" : "timeline"];
      print = hash_bytes(Encoder().add(print, record.start(), record.commands()).bytes());
    } else if (record.has_event()) {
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
  std::string first_lines;
  append_header(first_lines, header);
  return text.insert(0, first_lines);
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
  if (record.has_header() && record.header().format_version() != kRunRecordingVersion &&
      record.header().format_version() != kGameRecordingVersion) {
    throw UnsupportedFormat(name_, record.header().format_version());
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
