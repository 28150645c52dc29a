#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace projsim {

using Path = std::filesystem::path;

/// The first bytes of a text log, and of a recording.
inline constexpr std::string_view kLogMagic = "projsim-log";
inline constexpr std::string_view kRecordingMagic = "\x89projsim-recording\r\n\x1a\n";

/// The path "-" stands for standard input or output.
inline bool is_standard_stream(const Path& path) { return path == "-"; }

/// UTF-8 with forward slashes, on every platform.
std::string to_string(const Path& path);

/// A path as it is written inside a file: UTF-8, with either kind of slash.
Path written_path(std::string_view text);

/// What messages call a file that is read.
std::string input_name(const Path& path);

/// In lower case, with its dot.
std::string extension_of(const Path& path);

/// The same for every path that leads to one file, whether or not the file exists.
Path identity_of(const Path& path);

/// Gives the next `most` bytes of something, or fewer at its end.
using ByteSource = std::function<std::string(std::size_t most)>;

/// `bytes` must outlast the source.
ByteSource source_of(std::string_view bytes);

/// Throws `FileError`, as the source does.
ByteSource open_source(const Path& path);

/// Each throws `FileError`, also past the limit `file_size`, or `log_size` for a log or recording.
std::string read_rest(const ByteSource& source, const std::string& name);
std::string read_file(const Path& path);

/// `read_file`, or a stand-in for it.
using ReadFile = std::function<std::string(const Path&)>;

}  // namespace projsim
