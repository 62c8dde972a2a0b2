#include "view/file_dialog.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "model/trait.hpp"

namespace deskhand {
namespace {

using DialogLayout = FileDialog::Layout;

// The captions of the standard buttons, in the languages of Java and the commonest languages of
// Windows. They are used only where the structure does not decide.
constexpr std::string_view open_captions =
    "open öffnen ouvrir abrir apri openen öppna åbn åpne avaa otwórz otevřít megnyitás aç открыть "
    "відкрити 開く 打开 開啟 열기";
constexpr std::string_view save_captions =
    "save speichern enregistrer guardar salvar salva opslaan spara gem lagre tallenna zapisz "
    "uložit "
    "mentés kaydet сохранить зберегти 保存 儲存 저장";
constexpr std::string_view cancel_captions =
    "cancel abbrechen annuler cancelar annulla annuleren avbryt annuller peruuta anuluj zrušit "
    "mégse iptal отмена отменить скасувати キャンセル 取消 취소";
constexpr std::string_view yes_captions =
    "yes ja oui sí sim sì kyllä tak ano igen evet да так はい 是 예";

/// East Asian captions end with their access key, as in "開く(O)".
bool is_caption_among(std::string_view caption, std::string_view captions) {
  const std::string word = fold_case(trim(caption.substr(0, caption.find('('))));
  return std::ranges::any_of(split(captions, ' '),
                             [&](std::string_view known) { return fold_case(known) == word; });
}

template <typename Test>
std::vector<NodeIndex> shown_nodes_where(const Tree& tree, NodeIndex root, Test test) {
  std::vector<NodeIndex> found;
  for (NodeIndex index = root, end = tree.subtree_end(root); index < end; ++index) {
    if (!tree[index].states.has(State::Offscreen) && test(index)) found.push_back(index);
  }
  return found;
}

/// The nodes inside a list or a combo box are left out.
std::vector<NodeIndex> dialog_parts(const Tree& tree, NodeIndex root, Roles roles) {
  return shown_nodes_where(tree, root, [&](NodeIndex index) {
    return index > 0 && roles.has(tree[index].role) &&
           tree.enclosing(tree[index].parent, collection_roles) == no_node &&
           tree.enclosing(tree[index].parent, {Role::ComboBox}) == no_node;
  });
}

NodeIndex first_or_none(const std::vector<NodeIndex>& nodes) {
  return nodes.empty() ? no_node : nodes.front();
}

NodeIndex first_with_trait(const Tree& tree, Trait trait) {
  return first_or_none(
      shown_nodes_where(tree, 0, [&](NodeIndex index) { return tree[index].traits.has(trait); }));
}

NodeIndex first_with_id(const Tree& tree, std::string_view id, Roles roles) {
  return first_or_none(shown_nodes_where(tree, 0, [&](NodeIndex index) {
    return tree[index].id == id && roles.has(tree[index].role);
  }));
}

/// A browser makes Cancel the default, so that a page cannot trick a person into pressing Enter.
NodeIndex accept_button_of(const NamedTree& named) {
  const std::vector<NodeIndex> buttons = dialog_parts(named.tree, 0, {Role::Button});
  const NodeIndex by_default = first_with_trait(named.tree, Trait::DefaultButton);
  if (by_default != no_node && !is_caption_among(named.names[by_default], cancel_captions))
    return by_default;
  // A button of the path bar is named after a folder, which may be called "Open" too.
  const auto is_accept = [&](NodeIndex button) {
    const std::vector<NodeIndex>& row = named.tree[named.tree[button].parent].children;
    return (is_caption_among(named.names[button], open_captions) ||
            is_caption_among(named.names[button], save_captions)) &&
           std::ranges::any_of(row, [&](NodeIndex other) {
             return is_caption_among(named.names[other], cancel_captions);
           });
  };
  const auto found = std::ranges::find_if(buttons, is_accept);
  return found == buttons.end() ? no_node : *found;
}

FileUse use_by_caption(const NamedTree& named, NodeIndex accept) {
  if (accept == no_node) return FileUse::Unknown;
  if (is_caption_among(named.names[accept], open_captions)) return FileUse::Reads;
  return is_caption_among(named.names[accept], save_captions) ? FileUse::Writes : FileUse::Unknown;
}

/// The first list holds the places, and the second list holds the files. A field after both lists
/// belongs to the program.
FileDialog with_location_bar(const NamedTree& named, NodeIndex chooser) {
  const Tree& tree = named.tree;
  FileDialog dialog{.layout = DialogLayout::LocationBar,
                    .use = FileUse::Reads,
                    .chooser = chooser,
                    .accept = accept_button_of(named)};
  const std::vector<NodeIndex> lists = dialog_parts(tree, chooser, collection_roles);
  if (lists.size() > 1) dialog.files = lists[1];
  const NodeIndex field = first_or_none(dialog_parts(tree, 0, {Role::Edit}));
  if (field < dialog.files) dialog.field = field;
  // A dialog that saves starts with its field. A location bar follows the places or the path bar.
  const NodeIndex first_button = first_or_none(dialog_parts(tree, chooser, {Role::Button}));
  if (dialog.field < std::min(first_or_none(lists), first_button)) dialog.use = FileUse::Writes;
  return dialog;
}

FileDialog with_name_field(const NamedTree& named, NodeIndex chooser) {
  FileDialog dialog{.chooser = chooser, .accept = accept_button_of(named)};
  dialog.use = use_by_caption(named, dialog.accept);
  const std::vector<NodeIndex> fields = dialog_parts(named.tree, chooser, {Role::Edit});
  if (!fields.empty()) dialog.field = fields.back();
  const std::vector<NodeIndex> lists = dialog_parts(named.tree, chooser, collection_roles);
  if (!lists.empty()) dialog.files = lists.back();
  if (named.tree[chooser].traits.has(Trait::FileChooserWithNameBox) && !lists.empty()) {
    // In KDE's dialog the field is a part of the first combo box below the files.
    dialog.field = first_or_none(shown_nodes_where(named.tree, chooser, [&](NodeIndex index) {
      return index >= named.tree.subtree_end(dialog.files) && named.tree[index].role == Role::Edit;
    }));
    // Its dialog for a folder has no second combo box for a filter.
    dialog.ignores_file_path = dialog_parts(named.tree, chooser, {Role::ComboBox}).size() == 1;
    // It offers to add an extension whenever it saves.
    const std::vector<NodeIndex> boxes = dialog_parts(named.tree, chooser, {Role::CheckBox});
    if (dialog.use == FileUse::Unknown && (boxes.empty() || boxes.back() < dialog.field))
      dialog.use = FileUse::Reads;
  }
  return dialog;
}

/// The ids are those of AppKit's panels. The last list holds the files.
FileDialog with_go_to_sheet(const NamedTree& named) {
  FileDialog dialog{.layout = DialogLayout::GoToSheet,
                    .field = first_with_id(named.tree, "saveAsNameTextField", {Role::Edit}),
                    .accept = first_with_id(named.tree, "OKButton", {Role::Button})};
  if (dialog.accept == no_node) dialog.accept = accept_button_of(named);
  dialog.use = dialog.field == no_node ? FileUse::Reads : FileUse::Writes;
  const std::vector<NodeIndex> lists = dialog_parts(named.tree, 0, collection_roles);
  if (!lists.empty()) dialog.files = lists.back();
  return dialog;
}

/// The numbers come from dlgs.h: 1136 is cmb1, 1137 is cmb2, 1148 is cmb13 and 1152 is edt1. The
/// common item dialog uses 1001 for its address bar, and for its field when it saves.
std::optional<FileDialog> with_common_ids(const NamedTree& named) {
  const Tree& tree = named.tree;
  const auto field_with_id = [&](std::string_view id) {
    // A combo box and the field inside it have the same id, and only one of them may take a text.
    return first_or_none(shown_nodes_where(tree, 0, [&](NodeIndex index) {
      return tree[index].id == id && tree[index].actions.has(Action::Fill) &&
             field_roles.has(tree[index].role);
    }));
  };
  const bool has_address_bar = first_with_id(tree, "1001", {Role::ToolBar}) != no_node;
  const bool has_types = first_with_id(tree, "1136", {Role::ComboBox}) != no_node;
  const bool has_look_in = first_with_id(tree, "1137", {Role::ComboBox}) != no_node;
  const NodeIndex host = field_with_id("FileNameControlHost");
  FileDialog dialog{.layout = DialogLayout::CommonIds,
                    .accept = first_with_id(tree, "1", {Role::Button, Role::SplitButton})};
  if (dialog.accept == no_node) return std::nullopt;

  // Many other dialogs have a field with the id 1001, because resource editors start at 1000.
  if (host != no_node || has_address_bar) dialog.field = field_with_id("1001");
  if (dialog.field == no_node) dialog.field = host;
  if (dialog.field != no_node) {
    dialog.use = FileUse::Writes;
    return dialog;
  }
  const bool has_list = !dialog_parts(tree, 0, collection_roles).empty();
  if (!has_address_bar && !has_look_in && !has_types && !has_list) return std::nullopt;
  dialog.field = field_with_id("1148");
  if (dialog.field == no_node) {
    dialog.field = field_with_id("1152");
    dialog.may_need_second_press = !has_types && !has_look_in;
  }
  if (dialog.field == no_node) return std::nullopt;
  dialog.use = has_address_bar ? FileUse::Reads : use_by_caption(named, dialog.accept);
  return dialog;
}

}  // namespace

std::optional<FileDialog> recognise_file_dialog(const NamedTree& named) {
  const Tree& tree = named.tree;
  if (tree.nodes.empty()) return std::nullopt;
  if (const NodeIndex chooser = first_with_trait(tree, Trait::FileChooserWithLocationBar);
      chooser != no_node)
    return with_location_bar(named, chooser);
  if (const NodeIndex chooser = first_with_trait(tree, Trait::FileChooserWithNameField);
      chooser != no_node)
    return with_name_field(named, chooser);
  if (tree[0].traits.has(Trait::FileChooserWithGoToSheet)) return with_go_to_sheet(named);
  return with_common_ids(named);
}

bool says_open(std::string_view text) {
  return std::ranges::any_of(split(text, ' '), [](std::string_view word) {
    return is_caption_among(word, open_captions);
  });
}

std::string message_in(const NamedTree& named) {
  const Tree& tree = named.tree;
  std::vector<std::string> texts;
  for (NodeIndex index = 1; index < tree.size(); ++index) {
    if (tree[index].role == Role::Text && tree.enclosing(index, button_roles) == no_node &&
        !named.names[index].empty())
      texts.push_back(named.names[index]);
  }
  return join(texts, " ");
}

NodeIndex replace_button(const NamedTree& question, DialogLayout layout) {
  const Tree& tree = question.tree;
  if (tree.nodes.empty()) return no_node;
  if (layout == DialogLayout::CommonIds) {
    // 6 is IDYES. A task dialog puts a prefix before the number.
    for (const char* id : {"6", "CommandButton_6"}) {
      if (const NodeIndex yes = first_with_id(tree, id, {Role::Button}); yes != no_node) return yes;
    }
  }
  std::vector<NodeIndex> buttons = dialog_parts(tree, 0, {Role::Button});
  std::erase_if(buttons, [&](NodeIndex button) {
    return tree.enclosing(button, {Role::TitleBar}) != no_node;
  });
  for (const NodeIndex button : buttons) {
    if (is_caption_among(question.names[button], yes_captions)) return button;
  }
  if (buttons.size() != 2) return no_node;
  if (layout == DialogLayout::GoToSheet) {
    if (is_caption_among(question.names[buttons[0]], cancel_captions)) return buttons[1];
    return is_caption_among(question.names[buttons[1]], cancel_captions) ? buttons[0] : no_node;
  }
  const bool is_first_default = tree[buttons[0]].traits.has(Trait::DefaultButton);
  const bool is_last_default = tree[buttons[1]].traits.has(Trait::DefaultButton);
  // A dialog with a location bar proposes to replace the file, and the others propose to keep it.
  if (layout == DialogLayout::LocationBar) return is_first_default ? buttons[0] : buttons[1];
  if (is_first_default == is_last_default) return no_node;
  return is_first_default ? buttons[1] : buttons[0];
}

}  // namespace deskhand
