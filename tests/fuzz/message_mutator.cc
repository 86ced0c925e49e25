#include "tests/fuzz/message_mutator.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "absl/strings/ascii.h"

namespace wayfarer::fuzz {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

// The message and all those inside it.
void Collect(Message& message, std::vector<Message*>& all) {
  all.push_back(&message);
  const Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      Collect(*reflection.MutableMessage(&message, field), all);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      Collect(*reflection.MutableRepeatedMessage(&message, field, i), all);
    }
  }
}

template <typename Number>
Number Changed(Number old, Dice& dice) {
  const double choices[] = {AwkwardNumber(dice), 1.0 * dice.Below(4), 1.0 * dice.Below(16),
                            dice.Below(64) / 4.0, old + dice.Below(3) * 1.0 - 1};
  const double number = dice.OneOf(choices);
  if constexpr (std::is_integral_v<Number>) {
    using Limits = std::numeric_limits<Number>;
    if (!(number < static_cast<double>(Limits::max()))) return Limits::max();
    if (number <= static_cast<double>(Limits::min())) return Limits::min();
  }
  return static_cast<Number>(number);
}

std::string Changed(std::string text, const FieldDescriptor& field, Dice& dice) {
  // The names in the seeds.
  constexpr const char* kNames[] = {"plain", "rich", "scratch", "forager", "guard", "hddl", "gate"};
  if (dice.OneIn(text.size() < 8 ? 2 : 20)) return dice.OneOf(kNames);
  MutateText(text, dice);
  if (field.type() == FieldDescriptor::TYPE_BYTES) return text;
  std::erase_if(text, [](char c) { return !absl::ascii_isascii(c); });
  return dice.OneIn(30) ? text.insert(dice.Below(text.size() + 1), "船") : text;
}

// Gives the field a value that is derived from the one it has. For a repeated field, that is its
// item `index`, and the value goes in its place or, if `append`, at the end. -1 stands for no item.
void Rewrite(Message& message, const FieldDescriptor* field, int index, bool append, Dice& dice) {
  const Reflection& r = *message.GetReflection();
#define WAYFARER_REWRITE(TYPE, Type, changed)                                      \
  case FieldDescriptor::CPPTYPE_##TYPE: {                                          \
    decltype(r.Get##Type(message, field)) old{};                                   \
    if (!field->is_repeated()) old = r.Get##Type(message, field);                  \
    if (index >= 0) old = r.GetRepeated##Type(message, field, index);              \
    if (!field->is_repeated()) return r.Set##Type(&message, field, changed);       \
    if (append) return r.Add##Type(&message, field, index >= 0 ? old : (changed)); \
    return r.SetRepeated##Type(&message, field, index, changed);                   \
  }
  switch (field->cpp_type()) {
    WAYFARER_REWRITE(INT32, Int32, Changed(old, dice))
    WAYFARER_REWRITE(INT64, Int64, Changed(old, dice))
    WAYFARER_REWRITE(UINT32, UInt32, Changed(old, dice))
    WAYFARER_REWRITE(UINT64, UInt64, Changed(old, dice))
    WAYFARER_REWRITE(DOUBLE, Double, Changed(old, dice))
    WAYFARER_REWRITE(BOOL, Bool, !old)
    WAYFARER_REWRITE(STRING, String, Changed(old, *field, dice))
    WAYFARER_REWRITE(ENUM, EnumValue,
                     dice.OneIn(8)
                         ? Changed(old, dice)
                         : static_cast<int>(dice.Below(field->enum_type()->value_count())))
    case FieldDescriptor::CPPTYPE_MESSAGE: {
      if (!field->is_repeated()) return MutateMessage(*r.MutableMessage(&message, field), dice);
      Message& added = *r.AddMessage(&message, field);
      if (index >= 0) added.CopyFrom(r.GetRepeatedMessage(message, field, index));
      return MutateMessage(added, dice);
    }
    case FieldDescriptor::CPPTYPE_FLOAT:
      return;  // No request has one.
  }
#undef WAYFARER_REWRITE
}

}  // namespace

void MutateMessage(Message& whole, Dice& dice) {
  std::vector<Message*> parts;
  Collect(whole, parts);
  Message& message = *dice.OneOf(parts);
  const int fields = message.GetDescriptor()->field_count();
  if (fields == 0) return;
  const FieldDescriptor* field = message.GetDescriptor()->field(dice.Below(fields));
  const Reflection& reflection = *message.GetReflection();
  const int size = field->is_repeated() ? reflection.FieldSize(message, field) : 0;
  const int index = size == 0 ? -1 : static_cast<int>(dice.Below(size));
  if (dice.OneIn(12)) {
    reflection.ClearField(&message, field);
  } else if (size > 0 && dice.OneIn(6)) {
    reflection.SwapElements(&message, field, index, size - 1);
    reflection.RemoveLast(&message, field);
  } else if (size > 0 && dice.OneIn(3)) {
    // Packed fields come in twos and fours.
    for (int copies = 1 << dice.Below(3); copies > 0; --copies) {
      Rewrite(message, field, dice.Below(size), true, dice);
    }
  } else {
    Rewrite(message, field, index, size == 0, dice);
  }
}

}  // namespace wayfarer::fuzz
