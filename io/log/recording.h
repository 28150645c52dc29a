// The binary log, which projsim/v1/recording.proto describes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file/files.h"
#include "io/file/output.h"
#include "io/log/header.h"
#include "io/log/sink.h"
#include "io/log/snapshot.h"

namespace projsim {

namespace compiled {
class Record;
}

/// Both ends are in it.
struct TickRange {
  Tick first;
  Tick last;
};

/// Follows the records of a file, to give each its checksum.
class Checksum {
 public:
  /// The bytes of its field, with the tag.
  static constexpr std::size_t kSize = 5;

  /// The field that ends the next record, whose other bytes are `body`.
  std::string next(std::string_view body);

 private:
  std::uint32_t sum_ = 0;
};

/// Serialised, with no length or checksum yet.
using Records = std::vector<std::string>;

/// What is recorded of a tick in which nothing changes.
enum class TickDetail : std::uint8_t { kNothing, kHashes, kState };

/// `latest` are the hashes of the tick before, and become this one's.
Records records_of_tick(const TickReport& report, const Simulation& simulation, TickDetail least,
                        TickHashes& latest);
Records records_of_end(const Simulation& simulation, Tick last_tick);

class RecordingFile {
 public:
  /// `scenario` is in the binary form, and needs no other file. `live` are the ticks that it
  /// covers, if it is a part of a live game.
  RecordingFile(Output& output, const Fingerprints& inputs, const std::string& scenario,
                std::optional<TickRange> live = {});

  void write(const Records& records);

 private:
  Output& output_;
  Checksum checksum_;
};

class RecordingWriter : public Sink {
 public:
  /// The whole state is written for `state_ticks`.
  RecordingWriter(Output& output, const Fingerprints& inputs, const std::string& scenario,
                  std::optional<TickRange> state_ticks = {});

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

 private:
  RecordingFile file_;
  std::optional<TickRange> state_ticks_;
  TickHashes latest_;
};

/// A tick that changed something, or whose state was asked for.
struct RecordedTick {
  TickHashes hashes;
  Snapshot snapshot;
  std::optional<Hash> digest;  ///< Of the run so far.
};

/// Reads as it goes, so a recording of any length takes little memory. Each member throws
/// `FileError` if what it reads is damaged.
class RecordingReader {
 public:
  /// Reads as far as the scenario. If the file `name` is no recording, the error says what it is.
  RecordingReader(ByteSource source, std::string name);

  const LogHeader& header() const { return header_; }
  const std::string& scenario() const { return scenario_; }
  /// The ticks that it covers, if it is a part of a live game.
  const std::optional<TickRange>& live() const { return live_; }

  /// Nothing at the end of the run, or where the file is cut off.
  std::optional<RecordedTick> next_tick();
  /// Once there is no next tick: nothing if the file is cut off.
  const std::optional<RunEnd>& end() const { return end_; }

  /// In place of `next_tick`: the text log of the same run. Here a cut is an error too.
  std::string to_text();

 private:
  /// False at the end of the file, even in the middle of a record.
  bool read(compiled::Record& record);
  [[noreturn]] void fail(std::string_view what) const;

  ByteSource source_;
  std::string name_;
  std::uint64_t offset_ = 0;  ///< Of the record that is being read.
  Checksum checksum_;
  LogHeader header_;
  std::string scenario_;
  std::optional<TickRange> live_;
  std::optional<RunEnd> end_;
};

}  // namespace projsim
