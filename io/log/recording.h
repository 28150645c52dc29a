// Writes and reads recordings, the binary logs that projsim/v1/recording.proto describes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/log/sinks.h"
#include "io/log/snapshot.h"

namespace projsim {

namespace compiled {
class Record;
}

/// A range of ticks that includes both ends.
struct TickRange {
  Tick first;
  Tick last;
};

/// The running checksum that ends each record of a file.
class Checksum {
 public:
  /// The size of the checksum's field in bytes, including its tag.
  static constexpr std::size_t kSize = 5;

  /// Returns the field that ends the next record, given all the other bytes of that record.
  std::string next(std::string_view body);

 private:
  std::uint32_t sum_ = 0;
};

/// Serialised records, which have no length or checksum yet.
using Records = std::vector<std::string>;

/// What is recorded of a tick even if nothing changes in it.
enum class TickDetail : std::uint8_t { kNothing, kHashes, kState };

/// Serialises one tick. `latest` holds the previous tick's hashes, and is updated to this tick's.
Records records_of_tick(const TickReport& report, const Simulation& simulation, TickDetail detail,
                        TickHashes& latest);
Records records_of_end(const Simulation& simulation, Tick last_tick);

class RecordingWriter : public Sink {
 public:
  /// Writes the header. `scenario` is in binary form, with its imports inlined. Each tick in
  /// `state_ticks` is recorded with its whole state. `live` gives the ticks that the recording
  /// covers, if it is taken from a live game.
  RecordingWriter(Output& output, const Fingerprints& inputs, const std::string& scenario,
                  std::optional<TickRange> state_ticks = {}, std::optional<TickRange> live = {});

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

  /// Writes records with their lengths and checksums.
  void write(const Records& records);

 private:
  Output& output_;
  Checksum checksum_;
  std::optional<TickRange> state_ticks_;
  TickHashes latest_;
};

/// A tick that changed something, or whose state was asked for.
struct RecordedTick {
  TickHashes hashes;
  Snapshot snapshot;
  std::optional<Hash> digest;  ///< The digest of the run up to this tick.
};

/// Reads one record at a time, so a recording of any length takes little memory. Each member
/// throws `FileError` if what it reads is damaged.
class RecordingReader {
 public:
  /// Reads the header and the scenario. If the file is not a recording, the error says what it is.
  RecordingReader(ByteSource source, std::string name);

  const LogHeader& header() const { return header_; }
  const std::string& scenario() const { return scenario_; }
  /// Returns the ticks that the recording covers, if it was taken from a live game.
  const std::optional<TickRange>& live() const { return live_; }

  /// Returns nothing at the end of the run, or where the file is cut off.
  std::optional<RecordedTick> next_tick();
  /// After the last tick, returns how the run ended, or nothing if the file is cut off.
  const std::optional<RunEnd>& end() const { return end_; }

  /// Reads all the ticks, and returns them as a text log. Also throws if the file is cut off.
  std::string to_text();

 private:
  /// Returns false at the end of the file, even if that is in the middle of a record.
  bool read(compiled::Record& record);
  [[noreturn]] void fail(std::string_view what) const;

  ByteSource source_;
  std::string name_;
  std::uint64_t offset_ = 0;  ///< Where the record that is being read starts.
  Checksum checksum_;
  LogHeader header_;
  std::string scenario_;
  std::optional<TickRange> live_;
  std::optional<RunEnd> end_;
};

}  // namespace projsim
