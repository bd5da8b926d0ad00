// In a zip archive, each file follows a local header. A central directory lists all files, and an end record gives the
// directory's offset.
#include "io/tensors/zip.h"

#include <algorithm>
#include <array>

#include "io/codecs.h"
#include "io/tensors/stored.h"

namespace everygrad::io {
namespace {

constexpr std::string_view kLocal = "PK\3\4", kListed = "PK\1\2", kEnd = "PK\5\6", kEnd64 = "PK\6\6";
/// A field with this value has its real value in a Zip64 record.
constexpr uint64_t kSeeZip64 = 0xffffffff;
constexpr uint64_t kDeflated = 8;

/// Checks that the signature `mark` is at `offset`, and returns a cursor just after it.
Cursor record_at(std::span<const std::byte> archive, uint64_t offset, std::string_view mark) {
  Cursor cursor{archive};
  cursor.take(offset);
  check_format(as_text(cursor.take(mark.size())) == mark, "the zip archive is damaged at byte ", offset);
  return cursor;
}

ZipListing read_listing(std::span<const std::byte> archive, uint64_t& at) {
  Cursor entry = record_at(archive, at, kListed);
  entry.take(4);
  const bool is_encrypted = (entry.number(2) & 1) != 0;
  ZipListing listing{.method = entry.number(2)};
  entry.take(4);
  listing.crc = entry.number(4);
  uint64_t stored_size = entry.number(4);
  listing.size = entry.number(4);
  const uint64_t name_size = entry.number(2), extra_size = entry.number(2), comment_size = entry.number(2);
  entry.take(8);
  uint64_t offset = entry.number(4);
  listing.name = as_text(entry.take(name_size));
  for (Cursor extras{entry.take(extra_size)}; !extras.rest.empty();) {
    const bool is_zip64 = extras.number(2) == 1;
    Cursor extra{extras.take(extras.number(2))};
    for (uint64_t* field : {&listing.size, &stored_size, &offset}) {
      if (is_zip64 && *field == kSeeZip64) *field = extra.number(8);
    }
  }
  entry.take(comment_size);
  at = archive.size() - entry.rest.size();
  check_format(!is_encrypted && (listing.method == 0 || listing.method == kDeflated), listing.name,
               " is encrypted, or compressed in a way that cannot be read");

  Cursor local = record_at(archive, offset, kLocal);
  local.take(22);
  const uint64_t local_name_size = local.number(2);
  local.take(local_name_size + local.number(2));
  listing.data = local.take(stored_size);
  return listing;
}

}  // namespace

std::vector<ZipListing> list_zip(std::span<const std::byte> archive) {
  // Only a comment of at most 65,535 bytes can follow the end records, so search just the tail.
  const std::span<const std::byte> tail = archive.last(std::min<size_t>(archive.size(), size_t{1} << 17));
  const size_t end = as_text(tail).rfind(kEnd);
  check_format(end != std::string_view::npos, "it is not a zip archive, or it is cut short");
  Cursor last = record_at(tail, end, kEnd);
  last.take(6);
  uint64_t count = last.number(2);
  last.take(4);
  uint64_t at = last.number(4);
  if (at == kSeeZip64 || count == UINT16_MAX) {
    Cursor wide = record_at(tail, as_text(tail).rfind(kEnd64), kEnd64);
    wide.take(28);
    count = wide.number(8);
    wide.take(8);
    at = wide.number(8);
  }
  std::vector<ZipListing> listings;
  uint64_t total = 0;
  while (listings.size() < count) {
    total += listings.emplace_back(read_listing(archive, at)).data.size();
    check_format(total <= archive.size(), "the files of the zip archive overlap");
  }
  return listings;
}

uint32_t crc32(std::span<const std::byte> bytes) {
  std::array<uint32_t, 256> table{};
  for (uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i;
    for (int bit = 0; bit < 8; ++bit) table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xedb88320;
  }
  uint32_t crc = UINT32_MAX;
  for (const std::byte byte : bytes) crc = crc >> 8 ^ table[(crc ^ std::to_integer<uint32_t>(byte)) & 0xff];
  return ~crc;
}

Future<Bytes> unzip(const ZipListing& listing) {
  Bytes content;
  if (listing.method == kDeflated) {
    content = co_await inflate(listing.data, Compression::deflate, listing.size);
  } else {
    append(content, listing.data);
  }
  check_format(crc32(content) == listing.crc, listing.name, " is damaged: its checksum is wrong");
  co_return content;
}

Future<Bytes> unzip_start(const ZipListing& listing, size_t count) {
  if (listing.method == kDeflated) co_return co_await inflate_start(listing.data, Compression::deflate, count);
  Bytes start;
  append(start, listing.data.first(std::min(count, listing.data.size())));
  co_return start;
}

Bytes write_zip(const std::vector<ZipEntry>& entries) {
  constexpr uint64_t kVersion = 20, kUtf8Names = 0x800, kFirstDate = 0x21;
  Bytes archive, directory;
  const auto put = [](Bytes& to, size_t width, std::initializer_list<uint64_t> numbers) {
    for (const uint64_t number : numbers) append_number(to, number, width);
  };
  for (const auto& [name, content] : entries) {
    Bytes common;
    put(common, 2, {kVersion, kUtf8Names, 0, 0, kFirstDate});
    put(common, 4, {crc32(content), content.size(), content.size()});
    put(common, 2, {name.size(), 0});
    append(directory, bytes_of(kListed));
    put(directory, 2, {kVersion});
    append(directory, common);
    put(directory, 2, {0, 0, 0});
    put(directory, 4, {0, archive.size()});
    append(directory, bytes_of(name));
    for (const auto part : {bytes_of(kLocal), std::span<const std::byte>(common), bytes_of(name)})
      append(archive, part);
    append(archive, content);
  }
  check(entries.size() < UINT16_MAX, "an archive has room for fewer files than ", entries.size());
  const size_t start = archive.size();
  append(archive, directory);
  append(archive, bytes_of(kEnd));
  put(archive, 2, {0, 0, entries.size(), entries.size()});
  put(archive, 4, {directory.size(), start});
  put(archive, 2, {0});
  return archive;
}

}  // namespace everygrad::io
