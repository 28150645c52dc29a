#include <google/protobuf/io/coded_stream.h>

#include <projsim/v1/recording.pb.h>

#include <array>

#include "proto/log/recording.h"
#include "proto/read/format.h"

namespace projsim {
namespace {

using v1::Record;

void write(Output& output, const Record& record) {
  const std::string bytes = serialize(record, Format::kBinary);
  std::array<std::uint8_t, 10> length{};
  output.buffer().append(
      length.data(),
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(bytes.size(), length.data()));
  output.buffer() += bytes;
  output.flush_if_full();
}

void set_hash(Record::NamedHash& out, std::string_view name, Hash hash) {
  out.set_name(std::string(name));
  out.set_hash(hash);
}

void set_value(Record::Field& field, std::string_view text) { field.set_text(std::string(text)); }
void set_value(Record::Field& field, Fixed number) { field.set_number(number.raw); }

void set_value(Record::Field& field, const Vec3& v) {
  field.mutable_vector()->set_x(v.x.raw);
  field.mutable_vector()->set_y(v.y.raw);
  field.mutable_vector()->set_z(v.z.raw);
}

void set_value(Record::Field& field, const Extra& extra) {
  field.mutable_labels()->mutable_entries()->insert(extra.begin(), extra.end());
}

void write_event(Output& output, const Event& event) {
  Record record;
  Record::Event& out = *record.mutable_event();
  out.set_tick(event.tick.count);
  out.set_time(event.time.raw);
  out.set_name(std::string(event.name()));
  if (event.projectile) {
    out.mutable_projectile()->set_launcher(std::string(event.projectile->launcher));
    out.mutable_projectile()->set_fired(event.projectile->fired.count);
    out.mutable_projectile()->set_number(event.projectile->number);
  }
  event.fields([&](std::string_view name, const auto& value) {
    Record::Field& field = *out.add_fields();
    field.set_name(std::string(name));
    set_value(field, value);
  });
  write(output, record);
}

void write_span(Output& output, const std::optional<StateSpan>& span) {
  if (!span) {
    return;
  }
  Record record;
  record.mutable_span()->set_first(span->first.count);
  record.mutable_span()->set_last(span->last.count);
  for (const auto& [subsystem, hash] : span->hashes) {
    set_hash(*record.mutable_span()->add_hashes(), subsystem, hash);
  }
  write(output, record);
}

}  // namespace

RecordingWriter::RecordingWriter(Output& output, const Fingerprints& inputs,
                                 const std::string& scenario)
    : output_(output) {
  output_.buffer() += kRecordingMagic;
  Record record;
  record.mutable_header()->set_format_version(kLogFormatVersion);
  record.mutable_header()->set_behaviour_revision(kBehaviourRevision);
  for (const auto& [input, hash] : inputs) {
    set_hash(*record.mutable_header()->add_inputs(), input, hash);
  }
  write(output_, record);
  record.set_scenario(scenario);
  write(output_, record);
}

void RecordingWriter::on_tick(const TickReport& report, const Simulation& simulation) {
  write_span(output_, report.closed_span);
  for (const Event& event : report.events) {
    write_event(output_, event);
  }
  const std::vector<SubsystemHash> hashes = simulation.state_hashes();
  hashes_.resize(hashes.size());
  Record record;
  for (std::size_t i = 0; i < hashes.size(); ++i) {
    if (hashes[i].hash != hashes_[i].hash) {
      record.mutable_tick()->set_tick(report.tick.count);
      set_hash(*record.mutable_tick()->add_hashes(), hashes[i].subsystem, hashes[i].hash);
    }
  }
  if (record.has_tick()) {
    write(output_, record);
  }
  hashes_ = hashes;
}

void RecordingWriter::on_end(const Simulation& simulation) {
  write_span(output_, simulation.open_span());
  Record record;
  record.mutable_footer()->set_digest(simulation.digest());
  write(output_, record);
}

}  // namespace projsim
