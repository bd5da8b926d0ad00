// Walks through the tags of an XML document, without building a tree. It is all that a workbook's parts need. Web
// Workers have no XML parser, and a tree of a million rows would take gigabytes.
#pragma once

#include <string>
#include <string_view>

namespace everygrad::io {

/// Names are given and compared without their namespace prefixes.
class XmlCursor {
 public:
  explicit XmlCursor(std::string_view document) : rest_(document) {}

  /// Moves to the next tag. Returns false at the end of the document.
  bool next();
  bool opens(std::string_view name) const { return !is_closing_ && name_ == name; }
  /// It is also true for a tag such as `<a/>`, which both opens and closes.
  bool closes(std::string_view name) const { return (is_closing_ || is_empty_) && name_ == name; }
  /// The value of one of this tag's attributes, or "".
  std::string attribute(std::string_view name) const;
  /// The text from this tag to the next.
  std::string text() const;

 private:
  std::string_view rest_, name_, attributes_;
  bool is_closing_ = false, is_empty_ = false;
};

}  // namespace everygrad::io
