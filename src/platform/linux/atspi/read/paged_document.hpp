// The part of the walk that reads a text document whose children are only its parts on screen.
#pragma once

#include "platform/linux/atspi/read/walk.hpp"

namespace deskhand::atspi {

class PagedDocumentReader {
 public:
  static bool is_needed(const RawNode& raw, const Quirks& quirks);

  PagedDocumentReader(Walk& walk, RawNode& document) : walk_(walk), document_(document) {}

  /// Adds the paragraphs out of view that the request wants. The walk must have read the children.
  void read();

 private:
  void add_other_paragraphs();
  /// Visits objects as children of the document that are scrolled away.
  void visit_out_of_view(const std::vector<Object>& objects);

  Walk& walk_;
  RawNode& document_;
};

}  // namespace deskhand::atspi
