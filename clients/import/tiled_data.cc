#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clients/import/tiled.h"
#include "core/status.h"

namespace wayfarer::client::tiled {
namespace {

// These return how many bytes they wrote, which is `room` if there may be more.
absl::StatusOr<size_t> InflateZlib(const std::string& packed, char* out, size_t room) {
  z_stream stream = {.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                     .avail_in = static_cast<uInt>(packed.size()),
                     .next_out = reinterpret_cast<Bytef*>(out),
                     .avail_out = static_cast<uInt>(room)};
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) return absl::InternalError("zlib did not start");
  const bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END;
  const std::string cause = stream.msg != nullptr ? stream.msg : "it ends too soon";
  inflateEnd(&stream);
  if (ended || stream.avail_out == 0) return room - stream.avail_out;
  return Invalid("the compressed data is damaged: %s", cause);
}

absl::StatusOr<size_t> InflateZstd(const std::string& packed, char* out, size_t room) {
  const size_t size = ZSTD_decompress(out, room, packed.data(), packed.size());
  if (ZSTD_isError(size) == 0) return size;
  if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return room;
  return Invalid("the compressed data is damaged: %s", ZSTD_getErrorName(size));
}

absl::StatusOr<std::vector<Code>> DecodeBase64(const Chunk& chunk) {
  std::string bytes;
  if (!absl::Base64Unescape(absl::StripAsciiWhitespace(chunk.text), &bytes)) {
    return Invalid("the data is not valid base64");
  }
  if (!chunk.compression.empty()) {
    const bool zstd = chunk.compression == "zstd";
    if (!zstd && chunk.compression != "zlib" && chunk.compression != "gzip") {
      return Invalid("the compression %s is not zlib, gzip or zstd", Quoted(chunk.compression));
    }
    // Enough to count the tiles of a layer that is merely of the wrong size.
    const size_t room = sizeof(Code) * (chunk.width * chunk.height + (1 << 20));
    const auto inflated = std::make_unique_for_overwrite<char[]>(room);
    WAYFARER_ASSIGN(const size_t size,
                    (zstd ? InflateZstd : InflateZlib)(bytes, inflated.get(), room));
    if (size == room) {
      return Invalid("the data inflates to %d tiles or more, but %d x %d is %d",
                     room / sizeof(Code), chunk.width, chunk.height, chunk.width * chunk.height);
    }
    bytes.assign(inflated.get(), size);
  }
  if (bytes.size() % sizeof(Code) != 0) {
    return Invalid("the data has %d bytes, but %d x %d tiles take %d", bytes.size(), chunk.width,
                   chunk.height, sizeof(Code) * chunk.width * chunk.height);
  }
  std::vector<Code> ids(bytes.size() / sizeof(Code));
  for (size_t i = 0; i < bytes.size(); ++i) {
    ids[i / 4] |= Code{static_cast<uint8_t>(bytes[i])} << 8 * (i % 4);
  }
  return ids;
}

absl::StatusOr<std::vector<Code>> DecodeCsv(absl::string_view text) {
  std::vector<Code> ids;
  for (const absl::string_view field :
       absl::StrSplit(text, absl::ByAnyChar(",; \t\r\n"), absl::SkipEmpty())) {
    if (!absl::SimpleAtoi(field, &ids.emplace_back())) {
      return Invalid("%s is no tile", Quoted(field));
    }
  }
  return ids;
}

}  // namespace

absl::StatusOr<std::vector<Code>> Decode(Chunk chunk) {
  std::vector<Code> ids = std::move(chunk.numbers);
  if (chunk.encoding == "base64") {
    WAYFARER_ASSIGN(ids, DecodeBase64(chunk));
  } else if (chunk.encoding == "csv") {
    WAYFARER_ASSIGN(ids, DecodeCsv(chunk.text));
  } else if (!chunk.encoding.empty()) {
    return Invalid("the encoding %s is neither csv nor base64", Quoted(chunk.encoding));
  }
  if (std::ssize(ids) != chunk.width * chunk.height) {
    return Invalid("the data has %d tiles, but %d x %d is %d", ids.size(), chunk.width,
                   chunk.height, chunk.width * chunk.height);
  }
  for (Code& id : ids) id = WithoutFlags(id);
  return ids;
}

}  // namespace wayfarer::client::tiled
