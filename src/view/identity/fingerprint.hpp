// Fingerprints, which identify a control by what a person sees and not by its native id.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/window.hpp"
#include "view/identity/text_digests.hpp"
#include "view/naming.hpp"

namespace deskhand {

/// Stored refs contain these digests. If the input of a digest changes, those refs become stale. A
/// digest is 0 where it does not apply.
struct Fingerprint {
  /// The content of the control's row. Programs reuse a row's controls for other records.
  TextDigests record;
  /// The native id of the control's dialog.
  Digest dialog = 0;
  /// The title and the question of the dialog. Programs reuse a dialog for other questions.
  TextDigests question;
  /// The name of a field or a button.
  TextDigests label;
  /// The number of the page or slide that a field is on.
  Digest page = 0;
  /// A field's value, and the selected rows and the window's title. If both digests have changed,
  /// the field shows another record.
  Digest value = 0;
  Digest subject = 0;
  /// The first field of the control's form, which usually names the form's record. The high half is
  /// a digest of the field's label and place, and the low half is a digest of its value.
  Digest form_key = 0;

  // A change of the next three digests may be a new status, or may mean another record.
  TextDigests beside;
  std::array<Digest, 2> headings{};
  Digest container = 0;

  /// A digest of the window's title and of the control's role, name, id, named ancestors, record
  /// and surroundings. The control's position is never included.
  Digest description = 0;
  /// No other node in the tree has the same description, and the description holds more than a
  /// role. For a field or a collection, the role is enough.
  bool unique = false;
  bool is_field = false;
  /// The record was inferred from repeated controls, and no node says that it is a row.
  bool is_plain_record = false;
  /// See fingerprint_v1.hpp.
  bool is_version_1 = false;

  bool operator==(const Fingerprint&) const = default;
};

/// Returns one fingerprint for each node of the tree.
std::vector<Fingerprint> fingerprint_nodes(const NamedTree& named, const Window& window);

/// The nodes from which the parts of one fingerprint were made.
struct IdentifyingNodes {
  std::vector<NodeIndex> record;
  std::vector<NodeIndex> question;
  /// The texts beside the control, its label, its headings and its page's number.
  std::vector<NodeIndex> surroundings;
};

/// Returns one entry for each of `controls`.
std::vector<IdentifyingNodes> identifying_nodes(const NamedTree& named, const Window& window,
                                                const std::vector<NodeIndex>& controls);

/// Returns whether the tree still has the texts that were the headings of `earlier`. A control's
/// headings also change when the page is scrolled, or when a message appears above them.
bool shows_headings_of(const Fingerprint& earlier, const NamedTree& named);

}  // namespace deskhand
