#include <google/protobuf/io/coded_stream.h>
#include <projsim/v1/recording.pb.h>

#include <algorithm>
#include <array>

#include "io/log/recording.h"
#include "io/message/format.h"

namespace projsim {
namespace {

using v1::Record;

void set_hash(Record::NamedHash& out, std::string_view name, Hash hash) {
  out.set_name(std::string(name));
  out.set_hash(hash);
}

void set_value(Record::Field& field, std::string_view text) { field.set_text(std::string(text)); }
void set_value(Record::Field& field, Fixed number) { field.set_number(number.raw); }

void set_value(Record::Field& field, Flag /*flag*/) { field.set_flag(true); }

void set_value(Record::Field& field, const Vec3& v) {
  field.mutable_vector()->set_x(v.x.raw);
  field.mutable_vector()->set_y(v.y.raw);
  field.mutable_vector()->set_z(v.z.raw);
}

void set_value(Record::Field& field, const Extra& extra) {
  field.mutable_labels()->mutable_entries()->insert(extra.begin(), extra.end());
}

void add_field(auto& owner, std::string_view name, const auto& value) {
  Record::Field& field = *owner.add_fields();
  field.set_name(std::string(name));
  set_value(field, value);
}

Record record_of(const Event& event) {
  Record record;
  Record::Event& out = *record.mutable_event();
  out.set_tick(event.tick.count);
  out.set_time(event.time.raw);
  out.set_name(std::string(event.name()));
  if (event.projectile) {
    out.mutable_projectile()->set_launcher(std::string(event.projectile->launcher));
    out.mutable_projectile()->set_fired(event.projectile->fired.count);
    out.mutable_projectile()->set_number(event.projectile->number);
    const auto& lineage = event.projectile->lineage;
    out.mutable_projectile()->mutable_lineage()->Add(lineage.begin(),
                                                     std::find(lineage.begin(), lineage.end(), 0));
  }
  event.fields([&](std::string_view name, const auto& value) { add_field(out, name, value); });
  return record;
}

Record record_of(const std::vector<EntityState>& entities) {
  Record record;
  Record::State& state = *record.mutable_state();
  for (const EntityState& entity : entities) {
    Record::Entity& out = *state.add_entities();
    out.set_subsystem(std::string(entity.subsystem));
    out.set_name(entity.name);
    for (const StateField& field : entity.fields) {
      std::visit([&](const auto& value) { add_field(out, field.name, value); }, field.value);
    }
  }
  return record;
}

Record record_of(const TickHashes& hashes) {
  Record record;
  Record::TickHashes& out = *record.mutable_tick();
  out.set_tick(hashes.tick.count);
  out.set_time(hashes.time.raw);
  for (const auto& [subsystem, hash] : hashes.all()) {
    set_hash(*out.add_hashes(), subsystem, hash);
  }
  return record;
}

void add_record(Records& records, const Record& record) {
  records.push_back(serialize(record, Format::kBinary));
}

void add_span(Records& records, const std::optional<StateSpan>& span) {
  if (!span) {
    return;
  }
  Record record;
  record.mutable_span()->set_first(span->first.count);
  record.mutable_span()->set_last(span->last.count);
  for (const auto& [subsystem, hash] : span->hashes) {
    set_hash(*record.mutable_span()->add_hashes(), subsystem, hash);
  }
  add_record(records, record);
}

}  // namespace

Records records_of_tick(const TickReport& report, const Simulation& simulation, TickDetail least,
                        TickHashes& latest) {
  Records records;
  add_span(records, report.closed_span);
  for (const Event& event : report.events) {
    add_record(records, record_of(event));
  }
  if (least == TickDetail::kState) {
    add_record(records, record_of(simulation.entities()));
  }
  TickHashes hashes = hashes_at(report.tick, report.events, simulation);
  if (least != TickDetail::kNothing || hashes.is_news_after(latest)) {
    Record record = record_of(hashes);
    record.mutable_tick()->set_digest(simulation.digest());
    add_record(records, record);
  }
  latest = std::move(hashes);
  return records;
}

Records records_of_end(const Simulation& simulation, Tick last_tick) {
  Records records;
  add_span(records, simulation.open_span());
  Record record;
  record.mutable_footer()->set_digest(simulation.digest());
  record.mutable_footer()->set_last_tick(last_tick.count);
  add_record(records, record);
  return records;
}

RecordingFile::RecordingFile(Output& output, const Fingerprints& inputs,
                             const std::string& scenario, std::optional<TickRange> live)
    : output_(output) {
  output_.buffer() += kRecordingMagic;
  Record record;
  Record::Header& header = *record.mutable_header();
  header.set_format_version(kLogFormatVersion);
  header.set_behaviour_revision(kBehaviourRevision);
  for (const auto& [input, hash] : inputs) {
    set_hash(*header.add_inputs(), input, hash);
  }
  if (live) {
    header.mutable_live()->set_first(live->first.count);
    header.mutable_live()->set_last(live->last.count);
  }
  Records records;
  add_record(records, record);
  record.set_scenario(scenario);
  add_record(records, record);
  write(records);
}

void RecordingFile::write(const Records& records) {
  for (const std::string& body : records) {
    std::array<std::uint8_t, 10> length{};
    std::string& out = output_.buffer();
    out.append(length.data(), google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(
                                  body.size() + Checksum::kSize, length.data()));
    out += body;
    out += checksum_.next(body);
    output_.flush_if_full();
  }
}

RecordingWriter::RecordingWriter(Output& output, const Fingerprints& inputs,
                                 const std::string& scenario, std::optional<TickRange> state_ticks)
    : file_(output, inputs, scenario), state_ticks_(state_ticks) {}

void RecordingWriter::on_tick(const TickReport& report, const Simulation& simulation) {
  const bool wants_state =
      state_ticks_ && state_ticks_->first <= report.tick && report.tick <= state_ticks_->last;
  file_.write(records_of_tick(report, simulation,
                              wants_state ? TickDetail::kState : TickDetail::kNothing, latest_));
}

void RecordingWriter::on_end(const Simulation& simulation) {
  file_.write(records_of_end(simulation, std::max(latest_.tick, Tick{})));
}

}  // namespace projsim
