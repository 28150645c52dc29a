#include "cli/trace/plain_file.h"

#include <zlib.h>

#include <algorithm>
#include <cstring>

#include "io/file/limits.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kCopyBlock = 1 << 16;
constexpr std::string_view kGzipMagic = "\x1f\x8b";

/// Unpacks gzip of any number of members. Returns false if the data stops in the middle of one.
bool gunzip(std::string block, const ByteSource& rest, const PlainFile::Write& write,
            const std::string& name) {
  z_stream stream{};
  constexpr int kWithGzipHeader = 16;
  if (inflateInit2(&stream, MAX_WBITS + kWithGzipHeader) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::string plain(kCopyBlock, '\0');
  bool has_ended = false;
  for (; !block.empty(); block = rest(kCopyBlock)) {
    stream.next_in = reinterpret_cast<Bytef*>(block.data());
    stream.avail_in = static_cast<uInt>(block.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(plain.data());
      stream.avail_out = static_cast<uInt>(plain.size());
      const int status = inflate(&stream, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
        throw FileError({.file = name, .message = "the file's gzip data is damaged"});
      }
      write(std::string_view(plain).substr(0, plain.size() - stream.avail_out));
      has_ended = status == Z_STREAM_END || (has_ended && status == Z_BUF_ERROR);
      if (status == Z_STREAM_END) {
        inflateReset(&stream);
      }
    } while (stream.avail_in > 0 || stream.avail_out == 0);
  }
  return has_ended;
}

}  // namespace

PlainFile::PlainFile(const Path& path, std::string name) : name_(std::move(name)) {
  const ByteSource source = open_source(path);
  if (std::error_code ignored;
      !is_standard_stream(path) && std::filesystem::is_regular_file(path, ignored)) {
    open(path);
  }
  if (!stream_.is_open() || head(kGzipMagic.size()) == kGzipMagic) {
    copy_from(source);
  }
  const std::string start = head(kCopyBlock);
  const bool is_utf16 = start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
  if (is_utf16 ||
      (start.find('\n') == std::string::npos && start.find('\r') != std::string::npos)) {
    rewrite([&](const Write& write) { write(with_line_feeds(decode_text(head()))); });
  }
  if (is_wide_text(head(kCopyBlock))) {
    throw FileError({.file = name_, .message = std::string(kWideText), .hint = "save it as UTF-8"});
  }
}

void PlainFile::open(const Path& path) {
  stream_ = std::ifstream(path, std::ios::binary | std::ios::ate);
  if (!stream_) {
    throw FileError({.file = name_, .message = "cannot read the file: " + last_system_error()});
  }
  size_ = static_cast<std::uint64_t>(stream_.tellg());
  require_within(Limit::kLogSize, size_, "the file's size", name_);
}

void PlainFile::copy_from(const ByteSource& source) {
  rewrite([&](const Write& write) {
    std::string block = source(kCopyBlock);
    if (block.starts_with(kGzipMagic)) {
      is_cut_short_ = !gunzip(block, source, write, name_);
      return;
    }
    for (; !block.empty(); block = source(kCopyBlock)) {
      write(block);
    }
  });
}

void PlainFile::read(std::uint64_t offset, char* bytes, std::size_t count) {
  stop_if_interrupted();
  if (!stream_.seekg(static_cast<std::streamoff>(offset))
           .read(bytes, static_cast<std::streamsize>(count))) {
    throw FileError(
        {.file = name_, .message = "cannot read the file to its end; it may have changed"});
  }
}

std::string PlainFile::head(std::uint64_t most) {
  std::string bytes(static_cast<std::size_t>(std::min(most, size_)), '\0');
  read(0, bytes.data(), bytes.size());
  return bytes;
}

void PlainFile::rewrite(const std::function<void(const Write&)>& produce) {
  auto folder = std::make_unique<ScratchFolder>();
  const Path path = folder->path() / "plain";
  std::ofstream out(path, std::ios::binary);
  const auto require_written = [&] {
    if (!out) {
      throw FileError(
          {.file = name_,
           .message = "cannot write a temporary copy of the file: " + last_system_error(),
           .hint = "set TMPDIR to a folder with more room"});
    }
  };
  std::uint64_t size = 0;
  produce([&](std::string_view bytes) {
    stop_if_interrupted();
    require_within(Limit::kLogSize, size += bytes.size(), "the file's size once unpacked", name_);
    out.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    require_written();
  });
  out.close();
  require_written();
  open(path);
  copy_ = std::move(folder);
}

std::optional<std::string_view> LineReader::next() {
  std::size_t length = rest_.find('\n');
  while (length == std::string_view::npos && read_to_ < end_) {
    const std::size_t kept = rest_.size();
    if (kept > limit_value(Limit::kFileSize)) {
      Problem problem = past_limit(Limit::kFileSize, "the length of this line", file_.name());
      problem.line = static_cast<std::size_t>(next_.line);
      throw FileError(problem);
    }
    // A long line doubles what is read, so that reading it takes linear time.
    const auto more = static_cast<std::size_t>(
        std::min<std::uint64_t>(std::max(block_size_, kept), end_ - read_to_));
    buffer_.erase(0, kept == 0 ? 0 : static_cast<std::size_t>(rest_.data() - buffer_.data()));
    buffer_.resize(kept + more + kPadding);
    file_.read(read_to_, &buffer_[kept], more);
    read_to_ += more;
    rest_ = {buffer_.data(), kept + more};
    length = rest_.find('\n', kept);
  }
  if (rest_.empty()) {
    return std::nullopt;
  }
  std::string_view line = rest_.substr(0, length);
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  last_ = next_;
  next_ = {last_.offset + line.size() + 1, last_.line + 1};
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  line.remove_prefix(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  return line;
}

}  // namespace projsim
