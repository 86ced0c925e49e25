#include "server/rpc/parsed_size.h"

#include "google/protobuf/io/coded_stream.h"

namespace wayfarer::server {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

enum WireType { kVarint, kFixed64, kDelimited, kGroupStart, kGroupEnd, kFixed32 };

// The figures allow for arrays that double on an arena, which frees nothing.
class SizeTally {
 public:
  SizeTally(google::protobuf::io::ZeroCopyInputStream& wire, size_t enough)
      : in_(&wire), enough_(enough) {}

  size_t bytes() const { return bytes_; }

  // Returns false if the count is to stop.
  bool AddMessage(const Descriptor& type) {
    bytes_ += 48 + 16 * type.field_count();
    while (const uint32_t tag = in_.ReadTag()) {
      const FieldDescriptor* field = type.FindFieldByNumber(tag >> 3);
      bytes_ += field == nullptr || field->is_repeated() ? 32 : 8;
      if (bytes_ > enough_ || !AddField(field, tag & 7)) return false;
    }
    return true;
  }

 private:
  bool AddField(const FieldDescriptor* field, int wire_type) {
    uint64_t number = 0;
    int length = 0;
    switch (wire_type) {
      case kVarint:
        return in_.ReadVarint64(&number);
      case kFixed64:
        return in_.Skip(8);
      case kFixed32:
        return in_.Skip(4);
      case kDelimited:
        return in_.ReadVarintSizeAsInt(&length) && AddDelimited(field, length);
      case kGroupStart:  // No message of the API has a group, so its fields would all be unknown.
        bytes_ = enough_ + 1;
        return false;
      default:
        return false;
    }
  }

  bool AddDelimited(const FieldDescriptor* field, int length) {
    if (field == nullptr || field->message_type() == nullptr) {
      if (!in_.Skip(length)) return false;
      bytes_ += 64 + length * GrowthOf(field);
      return true;
    }
    const auto [limit, depth_left] = in_.IncrementRecursionDepthAndPushLimit(length);
    return depth_left >= 0 && AddMessage(*field->message_type()) &&
           in_.DecrementRecursionDepthAndPopLimit(limit);
  }

  static size_t GrowthOf(const FieldDescriptor* field) {
    if (field == nullptr || !field->is_packable()) return 1;
    const FieldDescriptor::Type type = field->type();
    return type == FieldDescriptor::TYPE_DOUBLE || type == FieldDescriptor::TYPE_FLOAT ? 3 : 16;
  }

  google::protobuf::io::CodedInputStream in_;
  const size_t enough_;
  size_t bytes_ = 0;
};

}  // namespace

size_t ParsedSize(google::protobuf::io::ZeroCopyInputStream& wire, const Descriptor& type,
                  size_t enough) {
  SizeTally tally(wire, enough);
  tally.AddMessage(type);
  return tally.bytes();
}

}  // namespace wayfarer::server
