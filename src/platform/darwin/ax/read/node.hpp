// Turns the attributes of one element into a node.
#pragma once

#include <string>

#include "model/node.hpp"
#include "platform/darwin/ax/element.hpp"

namespace deskhand::mac {

/// What an element's meaning depends on, beside its own attributes.
struct Surroundings {
  /// See `role_for`.
  std::string owner_role;
  /// The list, table or outline that the element is an item of.
  AxElement container;
  bool in_page = false;
  /// The element lies in a row of a table or an outline that is not in a page.
  bool in_native_row = false;
  bool in_combo_box = false;
  bool in_notification = false;
  bool with_shortcuts = false;
};

/// Asks for the attributes that are cheap in every element. They tell whether the element is shown.
Attributes basic_attributes(const AxElement& element);

/// Asks for the attributes that are worth their cost in an element with these basic attributes.
/// They include "AXChildren", except in a table, an outline and a list.
Attributes further_attributes(const AxElement& element, const Attributes& basics,
                              const Surroundings& around);

/// Sets everything but the node's native id, its place in a grid and whether it is on screen.
Node node_from(const AxElement& element, const Attributes& about, const Surroundings& around);

/// These two give the texts that identify an element, from its attributes or by asking it again.
std::string identifying_text(const Attributes& about);
std::string identifying_text_now(const AxElement& element);

}  // namespace deskhand::mac
