#include "io/assets/nbt.h"

#include <algorithm>
#include <array>
#include <climits>
#include <stdexcept>

namespace projsim {
namespace {

using Tag = NbtReader::Tag;

void require(bool holds, const char* problem) {
  if (!holds) {
    throw std::invalid_argument(problem);
  }
}

/// The size in bytes of a number, or of each item of an array. It is 0 for other tags.
int size_of(Tag tag) {
  constexpr std::array kSizes{0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};
  return kSizes.at(static_cast<std::size_t>(tag));
}

constexpr int kMaxDepth = 512;  // Minecraft has the same limit.
constexpr std::uint64_t kMaxBytes = std::uint64_t{640} << 20;
constexpr std::uint64_t kMaxTags = 20'000'000;

constexpr std::string_view kGzipMagic = "\x1f\x8b";
constexpr const char* kCutShort = "it is cut short";
constexpr const char* kWrongType = "it has a value of the wrong type";

}  // namespace

NbtReader::NbtReader(std::string_view gzipped) {
  constexpr int kGzipOnly = 16;
  require(gzipped.starts_with(kGzipMagic), "it is not compressed with gzip");
  require(gzipped.size() <= kMaxBytes, "it is larger than the limit of 640 MiB");
  stream_.next_in = reinterpret_cast<const Bytef*>(gzipped.data());
  stream_.avail_in = static_cast<uInt>(gzipped.size());
  if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) {
    throw std::bad_alloc();
  }
}

NbtReader::~NbtReader() { inflateEnd(&stream_); }

void NbtReader::root(const Visit& visit) {
  require(next_tag() == Tag::kCompound, "it holds no NBT data");
  text();
  compound(Tag::kCompound, visit);
  while (!take_some(UINT64_MAX).empty()) {  // The checksum is at the end.
  }
}

void NbtReader::compound(Tag tag, const Visit& visit) {
  require(tag == Tag::kCompound, kWrongType);
  descend();
  for (Tag member = next_tag(); member != Tag::kEnd; member = next_tag()) {
    visit(text(), member);
  }
  --depth_;
}

std::int64_t NbtReader::integer(Tag tag) {
  require(Tag::kByte <= tag && tag <= Tag::kInt, kWrongType);
  return static_cast<std::int32_t>(number(size_of(tag)));
}

void NbtReader::bytes(Tag tag, const std::function<void(std::uint64_t)>& expect,
                      const std::function<void(std::string_view)>& take) {
  require(tag == Tag::kBytes, kWrongType);
  const std::uint64_t count = length();
  expect(count);
  take_all(count, take);
}

void NbtReader::skip(Tag tag) {
  if (tag == Tag::kCompound) {
    compound(tag, [&](const std::string& /*name*/, Tag member) { skip(member); });
  } else if (tag == Tag::kText) {
    text();
  } else if (tag == Tag::kList) {
    const Tag item = next_tag();
    const std::uint64_t count = length();
    tags_ += count;
    require(tags_ <= kMaxTags, "it has more than the limit of 20,000,000 tags");
    descend();
    for (std::uint64_t i = 0; i < count; ++i) {
      skip(item);
    }
    --depth_;
  } else {
    const std::uint64_t count = tag <= Tag::kDouble ? 1 : length();
    take_all(count * static_cast<std::uint64_t>(size_of(tag)), [](std::string_view) {});
  }
}

std::string_view NbtReader::take_some(std::uint64_t count) {
  while (unread_.empty() && !has_ended_) {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = static_cast<uInt>(buffer_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    require(status != Z_BUF_ERROR, kCutShort);
    require(status == Z_OK || status == Z_STREAM_END, "its compressed data is damaged");
    if (status == Z_STREAM_END) {
      // A gzip file is a series of members (RFC 1952, 2.2).
      const std::string_view rest(reinterpret_cast<const char*>(stream_.next_in), stream_.avail_in);
      has_ended_ = !rest.starts_with(kGzipMagic) || inflateReset(&stream_) != Z_OK;
    }
    unread_ = {buffer_.data(), buffer_.size() - stream_.avail_out};
    unpacked_ += unread_.size();
    require(unpacked_ <= kMaxBytes, "it unpacks to more than the limit of 640 MiB");
  }
  const std::string_view taken =
      unread_.substr(0, static_cast<std::size_t>(std::min<std::uint64_t>(count, unread_.size())));
  unread_.remove_prefix(taken.size());
  return taken;
}

void NbtReader::take_all(std::uint64_t count, const std::function<void(std::string_view)>& take) {
  require(count <= kMaxBytes, "it claims to unpack to more than the limit of 640 MiB");
  while (count > 0) {
    const std::string_view piece = take_some(count);
    require(!piece.empty(), kCutShort);
    take(piece);
    count -= piece.size();
  }
}

std::uint64_t NbtReader::number(int size) {
  std::uint64_t value = 0;
  for (int i = 0; i < size; ++i) {
    const std::string_view byte = take_some(1);
    require(!byte.empty(), kCutShort);
    value = value << CHAR_BIT | static_cast<unsigned char>(byte.front());
  }
  return value;
}

std::uint64_t NbtReader::length() {
  const std::uint64_t count = number(4);
  require(count <= INT32_MAX, "it has a length below 0");
  return count;
}

std::string NbtReader::text() {
  std::string text;
  take_all(number(2), [&](std::string_view piece) { text += piece; });
  return text;
}

NbtReader::Tag NbtReader::next_tag() {
  const std::uint64_t tag = number(1);
  require(tag <= static_cast<std::uint64_t>(Tag::kLongs), "it has a tag of an unknown type");
  require(++tags_ <= kMaxTags, "it has more than the limit of 20,000,000 tags");
  return static_cast<Tag>(tag);
}

void NbtReader::descend() {
  require(++depth_ <= kMaxDepth, "it is nested deeper than the limit of 512");
}

}  // namespace projsim
