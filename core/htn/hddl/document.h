#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace wayfarer::htn::hddl {

class Document;

// A word or a parenthesized list in a Document, or nothing: what lies past the end of a list.
class Form {
 public:
  Form() = default;

  explicit operator bool() const { return index_ < limit_; }
  bool is_list() const;
  // Empty for a list and for nothing.
  std::string_view word() const;
  // Whether this is the given lower-case word, in any case.
  bool Is(std::string_view keyword) const;
  // The form on one line, without comments.
  std::string Text() const;

  // The first element of a list, and the element after this one.
  Form first() const;
  Form next() const;
  // How many elements there are from this one on.
  size_t CountOnward() const;
  // How many words and lists there are from this element on, at any depth.
  size_t CountAllOnward() const { return limit_ - index_; }

 private:
  friend class Document;
  Form(const Document* document, uint32_t index, uint32_t limit)
      : document_(document), index_(index), limit_(limit) {}

  void AppendTo(std::string& text) const;

  const Document* document_ = nullptr;
  uint32_t index_ = 0;
  uint32_t limit_ = 0;
};

// A text parsed into forms, and the first mistake found in it. Readers report a mistake and carry
// on with a harmless value, so only their outermost caller looks at the status.
class Document {
 public:
  // The text must outlive the document.
  explicit Document(std::string_view text);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  // The sections of `(define (KIND name) section...)`.
  Form Sections(std::string_view kind);

  void Fail(Form place, std::string_view message);
  // Reports that there are more than `limit` of the `things`.
  void FailPastLimit(Form place, size_t limit, std::string_view things);
  // Reports that `what` should be at the place.
  void Expected(Form place, std::string_view what);
  bool ok() const { return status_.ok(); }
  const absl::Status& status() const { return status_; }

 private:
  friend class Form;

  // In the order of the text, so that a list's elements follow it.
  struct Node {
    uint32_t offset;
    uint32_t length;  // Zero for a list.
    uint32_t end;     // The index past this node and all inside it.
  };

  void Parse();
  void FailAt(size_t offset, std::string_view message);

  std::string_view text_;
  std::vector<Node> nodes_;
  absl::Status status_;
};

inline bool Form::is_list() const { return *this && document_->nodes_[index_].length == 0; }

inline std::string_view Form::word() const {
  if (!*this) return {};
  const Document::Node& node = document_->nodes_[index_];
  return {document_->text_.data() + node.offset, node.length};
}

inline Form Form::first() const {
  return is_list() ? Form(document_, index_ + 1, document_->nodes_[index_].end)
                   : Form(document_, index_, index_);
}

inline Form Form::next() const {
  return *this ? Form(document_, document_->nodes_[index_].end, limit_) : *this;
}

}  // namespace wayfarer::htn::hddl
