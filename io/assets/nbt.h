// Reads Java Edition's Named Binary Tag data, gzipped or plain, as a stream, so that no claimed
// size takes any memory.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/assets/require.h"

namespace projsim {

/// Each function throws `std::invalid_argument` if the data is damaged, or passes a limit.
class NbtReader {
 public:
  enum class Tag : std::uint8_t {
    kEnd,
    kByte,
    kShort,
    kInt,
    kLong,
    kFloat,
    kDouble,
    kBytes,
    kText,
    kList,
    kCompound,
    kInts,
    kLongs
  };

  /// Returns whether the bytes start as gzip does, or as plain NBT does.
  static bool may_hold_nbt(std::string_view bytes) {
    return bytes.starts_with(kGzipMagic) || bytes.starts_with(static_cast<char>(Tag::kCompound));
  }

  /// `bytes` must outlive the reader.
  explicit NbtReader(std::string_view bytes) {
    constexpr int kGzipOnly = 16;
    require(bytes.size() <= kMaxBytes, "the file is larger than the limit of 640 MiB");
    if (!bytes.starts_with(kGzipMagic)) {
      unread_ = bytes;
      has_ended_ = true;
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  NbtReader(const NbtReader&) = delete;
  NbtReader& operator=(const NbtReader&) = delete;
  ~NbtReader() { inflateEnd(&stream_); }

  /// A visitor must read or skip the member of a compound that it is called for.
  using Visit = std::function<void(const std::string& name, Tag tag)>;

  /// Visits each member of the root compound, and then verifies the checksum at the end.
  void root(const Visit& visit) {
    start_root();
    compound(Tag::kCompound, visit);
    while (!has_ended_) {
      unpack_block();
    }
  }

  /// Skips the members of the root compound until `stops_at` returns true for one. It reads nothing
  /// more, so it takes the place of `root`.
  void search_root(const std::function<bool(const std::string& name, Tag tag)>& stops_at) {
    start_root();
    for (Tag member = next_tag(); member != Tag::kEnd; member = next_tag()) {
      if (stops_at(text(), member)) {
        return;
      }
      skip(member);
    }
  }

  void compound(Tag tag, const Visit& visit) {
    require_type(tag == Tag::kCompound);
    descend();
    for (Tag member = next_tag(); member != Tag::kEnd; member = next_tag()) {
      visit(text(), member);
    }
    --depth_;
  }

  /// Calls `visit(tag)` for each item of a list or of an array of ints. It must read or skip it.
  void list(Tag tag, const std::function<void(Tag item)>& visit) {
    require_type(tag == Tag::kList || tag == Tag::kInts);
    const Tag item = tag == Tag::kList ? next_tag() : Tag::kInt;
    const std::uint64_t count = length();
    count_tags(count);
    descend();
    for (std::uint64_t i = 0; i < count; ++i) {
      visit(item);
    }
    --depth_;
  }

  std::string string(Tag tag) {
    require_type(tag == Tag::kText);
    return text();
  }

  std::int32_t int32(Tag tag) {
    require_type(tag == Tag::kInt);
    return static_cast<std::int32_t>(number(size_of(tag)));
  }

  /// Reads three ints from a list or an array. Any other value is skipped, and gives nothing.
  std::optional<std::array<std::int32_t, 3>> triple(Tag tag) {
    if (tag != Tag::kList && tag != Tag::kInts) {
      skip(tag);
      return std::nullopt;
    }
    std::array<std::int32_t, 3> values{};
    std::size_t count = 0;
    list(tag, [&](Tag item) {
      if (item == Tag::kInt) {
        values.at(count++ % values.size()) = int32(item);
      } else {
        skip(item);
      }
    });
    return count == values.size() ? std::optional(values) : std::nullopt;
  }

  /// A byte or a short is read as unsigned.
  std::int64_t integer(Tag tag) {
    require_type(Tag::kByte <= tag && tag <= Tag::kInt);
    return static_cast<std::int32_t>(number(size_of(tag)));
  }

  /// Reads the length of a byte array. The caller must then read that many bytes.
  std::uint64_t start_bytes(Tag tag) {
    require_type(tag == Tag::kBytes);
    return array_size(tag);
  }

  std::uint8_t byte() {
    fill();
    const auto first = static_cast<std::uint8_t>(unread_.front());
    unread_.remove_prefix(1);
    return first;
  }

  /// Reads the length of an array of longs. The caller must then read that many words.
  std::uint64_t start_words(Tag tag) {
    require_type(tag == Tag::kLongs);
    return array_size(tag) / size_of(tag);
  }

  std::uint64_t word() { return number(size_of(Tag::kLong)); }

  void skip(Tag tag) {
    if (tag == Tag::kCompound) {
      compound(tag, [&](const std::string& /*name*/, Tag member) { skip(member); });
    } else if (tag == Tag::kText) {
      text();
    } else if (tag == Tag::kList) {
      list(tag, [&](Tag item) { skip(item); });
    } else {
      skip_bytes(tag <= Tag::kDouble ? size_of(tag) : array_size(tag));
    }
  }

 private:
  static constexpr std::uint64_t kMaxBytes = std::uint64_t{640} << 20;
  static constexpr std::string_view kGzipMagic = "\x1f\x8b";

  /// The size in bytes of a number, or of each item of an array. It is 0 for other tags.
  static std::uint64_t size_of(Tag tag) {
    constexpr std::array<std::uint64_t, 13> kSizes{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
    return kSizes.at(static_cast<std::size_t>(tag));
  }

  static void require_type(bool holds) { require(holds, "the file has a value of the wrong type"); }

  void start_root() {
    require(byte() == static_cast<std::uint8_t>(Tag::kCompound), "the file holds no NBT data");
    text();  // This skips the root's name.
  }

  /// Makes sure that at least one byte is unread.
  void fill() {
    while (unread_.empty()) {
      require(!has_ended_, "the file is cut short");
      unpack_block();
    }
  }

  void skip_bytes(std::uint64_t size) {
    while (size > 0) {
      fill();
      const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(size, unread_.size()));
      unread_.remove_prefix(count);
      size -= count;
    }
  }

  void unpack_block() {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = static_cast<uInt>(buffer_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    require(status != Z_BUF_ERROR, "the file is cut short");
    require(status == Z_OK || status == Z_STREAM_END, "the file's compressed data is damaged");
    if (status == Z_STREAM_END) {
      // A gzip file is a series of members (RFC 1952, 2.2).
      const std::string_view rest(reinterpret_cast<const char*>(stream_.next_in), stream_.avail_in);
      has_ended_ = !rest.starts_with(kGzipMagic) || inflateReset(&stream_) != Z_OK;
    }
    unread_ = {buffer_.data(), buffer_.size() - stream_.avail_out};
    unpacked_ += unread_.size();
    require(unpacked_ <= kMaxBytes, "the file unpacks to more than the limit of 640 MiB");
  }

  /// Reads a big-endian number of up to eight bytes.
  std::uint64_t number(std::uint64_t size) {
    std::uint64_t value = 0;
    for (std::uint64_t i = 0; i < size; ++i) {
      value = value << 8 | byte();
    }
    return value;
  }

  std::uint64_t length() {
    const std::uint64_t count = number(4);
    require(count <= INT32_MAX, "the file has a length below 0");
    return count;
  }

  /// Reads the length of an array, and returns its size in bytes.
  std::uint64_t array_size(Tag tag) {
    const std::uint64_t size = length() * size_of(tag);
    require(size <= kMaxBytes, "the file claims to unpack to more than the limit of 640 MiB");
    return size;
  }

  std::string text() {
    std::string text(static_cast<std::size_t>(number(2)), '\0');
    for (char& c : text) {
      c = static_cast<char>(byte());
    }
    return text;
  }

  Tag next_tag() {
    const auto tag = static_cast<Tag>(byte());
    require(tag <= Tag::kLongs, "the file has a tag of an unknown type");
    count_tags(1);
    return tag;
  }

  void count_tags(std::uint64_t count) {
    tags_ += count;
    require(tags_ <= 20'000'000, "the file has more than the limit of 20,000,000 tags");
  }

  // Minecraft has the same limit.
  void descend() { require(++depth_ <= 512, "the file is nested deeper than the limit of 512"); }

  z_stream stream_{};
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  std::string_view unread_;  ///< What is left of `buffer_`, or of the whole of a plain file.
  std::uint64_t unpacked_ = 0;
  bool has_ended_ = false;
  std::uint64_t tags_ = 0;
  int depth_ = 0;
};

}  // namespace projsim
