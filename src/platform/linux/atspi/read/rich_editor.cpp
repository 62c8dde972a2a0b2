#include "platform/linux/atspi/read/rich_editor.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "model/trait.hpp"
#include "platform/linux/atspi/read/details.hpp"
#include "platform/linux/atspi/read/hypertext.hpp"
#include "platform/linux/atspi/text/document.hpp"

namespace deskhand::atspi {
namespace {

bool has_embedded_objects(std::string_view content) { return split_at_objects(content).size() > 1; }

/// An editor can also be the whole document of a frame.
bool is_outermost_editor(const RawNode& raw) {
  return raw.kept && raw.in_document && raw.atspi_states.has(AtspiState::Editable) &&
         !raw.parent->atspi_states.has(AtspiState::Editable) &&
         (is_text_field(raw) || raw.atspi_role == AtspiRole::DocumentWeb) &&
         raw.atspi_role != AtspiRole::PasswordText;
}

/// Leaves only the links, pictures and controls inside an editor, whose value has all the text.
void dissolve_paragraphs(const RawNode& container) {
  for (RawNode* part : container.children) {
    const bool is_text =
        part->atspi_role == AtspiRole::Static || part->atspi_states.has(AtspiState::Editable);
    if (is_text && !is_pressable(part->atspi_role) &&
        !is_one_of(part->atspi_role, AtspiRole::Image, AtspiRole::Entry, AtspiRole::PasswordText,
                   AtspiRole::SpinButton, AtspiRole::ComboBox, AtspiRole::Menu)) {
      part->atspi_role = AtspiRole::Filler;
      part->name.clear();
      part->content.reset();
      part->content_length = 0;
      part->is_block = false;
    }
    if (is_text) dissolve_paragraphs(*part);
  }
}

bool is_text_area(CallBatch& batch, const RawNode& editor) {
  bool is_area = false;
  batch.call(editor.object, accessible, "GetAttributes",
             [&](Reply& reply) { is_area = read_attribute(reply, "tag") == "textarea"; });
  batch.wait();
  return is_area;
}

void set_editor_text(RawNode& editor, const std::string& whole) {
  std::u32string characters = decode_utf8(whole);
  editor.content_length = characters.size();
  if (characters.size() > max_node_value_length)
    characters.erase(max_node_value_length / 2, characters.size() - max_node_value_length);
  editor.content = encode_utf8(characters);
}

}  // namespace

void read_rich_editors(CallBatch& batch, std::deque<RawNode>& raw_nodes) {
  if (!batch.quirks.has_text_blocks) return;
  for (RawNode& raw : raw_nodes) {
    if (!is_outermost_editor(raw) || raw.atspi_role == AtspiRole::SpinButton) continue;
    const bool is_frame = raw.atspi_role == AtspiRole::DocumentWeb;
    if (is_frame) {
      raw.atspi_role = AtspiRole::Entry;
      raw.atspi_states.set(AtspiState::MultiLine);
    }
    const bool is_rich = raw.child_count > 0 || raw.atspi_role == AtspiRole::Section;
    raw.traits.set(Trait::Formatted, is_frame || raw.atspi_role == AtspiRole::Section ||
                                         has_embedded_objects(raw.content.value_or("")));
    if (is_frame || has_embedded_objects(raw.content.value_or("")) ||
        (is_rich && raw.content_length > max_node_value_length)) {
      set_editor_text(raw, read_field(batch, raw.object));
    } else if (raw.content == "\n" && !is_text_area(batch, raw)) {
      // A line break keeps an empty editor open, and is no text.
      set_editor_text(raw, "");
    }
    if (raw.atspi_role != AtspiRole::ComboBox) dissolve_paragraphs(raw);
  }
}

std::string read_field(CallBatch& batch, const Object& field) {
  std::string content = fetch_text(batch, field);
  if (batch.quirks.has_text_blocks && has_embedded_objects(content))
    return read_document(batch, field);
  return content;
}

}  // namespace deskhand::atspi
