#include "view/identity/fingerprint.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "model/trait.hpp"
#include "view/grid.hpp"
#include "view/identity/layout.hpp"
#include "view/identity/numbers_in_text.hpp"
#include "view/identity/plain_records.hpp"
#include "view/identity/question.hpp"
#include "view/identity/surroundings.hpp"

namespace deskhand {
namespace {

void add_masked(TextDigester& digester, std::string_view text, Masking steady) {
  if (text.empty()) return;
  digester.add(text, mask_numbers(text, steady), mask_numbers(text, Masking::Counts));
}

/// Editors mark the title of a modified document.
std::string without_modified_mark(std::string title) {
  std::erase(title, '*');
  for (const std::string_view mark : {"•", "●"}) {
    if (const std::size_t at = title.find(mark); at != std::string::npos)
      title.erase(at, mark.size());
  }
  return one_line(title);
}

Digest heading_digest(const Layout& layout, NodeIndex text) {
  const std::string& name = layout.named.names[text];
  return Hasher()
      .add(layout.depth_of(text))
      .add(page_number_in(name).value_or(""))
      .add(mask_numbers(name, has_question_mark(name) ? Masking::Countdowns : Masking::Counts))
      .digest();
}

/// Numbers are left out of a record only while the rest tells the record from the other records.
void keep_needed_numbers(const std::vector<TextDigests*>& records) {
  for (Digest TextDigests::* const masked : {&TextDigests::steady, &TextDigests::wording}) {
    // Maps a masked digest to its exact digest, or to 0 if several exact digests share it.
    std::unordered_map<Digest, Digest> exact_of;
    for (const TextDigests* record : records) {
      Digest& exact = exact_of.emplace(record->*masked, record->exact).first->second;
      if (exact != record->exact) exact = 0;
    }
    for (TextDigests* record : records) {
      if (exact_of[record->*masked] == 0) record->*masked = record->exact;
    }
  }
}

class Identifier {
 public:
  Identifier(const NamedTree& named, const Window& window)
      : named_(named),
        tree_(named.tree),
        window_(window),
        layout_(named),
        plain_lists_(find_plain_records(layout_)),
        surroundings_(layout_, std::ranges::any_of(plain_lists_, is_long_list)),
        rows_(tree_.size(), no_node),
        dialogs_(tree_.size(), no_node) {
    if (window.kind == WindowKind::Dialog) dialogs_[0] = 0;
    for (NodeIndex index = 0; index < tree_.size(); ++index) {
      const Node& node = tree_[index];
      if (index > 0) {
        rows_[index] = starts_record(index) ? index : rows_[node.parent];
        dialogs_[index] = node.role == Role::Window ? index : dialogs_[node.parent];
      }
      if (dialogs_[index] == index) questions_[index] = question_in(layout_, index);
    }
  }

  std::vector<Fingerprint> fingerprints() const {
    std::vector<Fingerprint> all(tree_.size());
    add_records(all);
    add_dialogs(all);
    Hasher subject;
    subject.add(mask_numbers(without_modified_mark(window_.title), Masking::Counts));
    for (const NodeIndex row : surroundings_.selected_rows()) subject.add(all[row].record.wording);
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      add_label(index, subject.digest(), all[index]);
      if (surroundings_.applies_to(index)) add_surroundings(index, all[index]);
    }
    add_descriptions(all);
    return all;
  }

  IdentifyingNodes nodes_of(NodeIndex control) const {
    IdentifyingNodes nodes;
    if (rows_[control] != no_node) nodes.record = nodes_in_row(rows_[control]);
    for (const std::vector<PlainRecord>& list : plain_lists_) {
      const auto record = std::ranges::lower_bound(list, control, {}, &PlainRecord::control);
      if (record != list.end() && record->control == control) nodes.record = record->nodes;
    }
    if (answers(control)) nodes.question = questions_.at(dialogs_[control]).texts;
    if (!nodes.record.empty() || !surroundings_.applies_to(control)) return nodes;
    nodes.surroundings = texts_beside(control);
    const Headings headings = headings_of(control);
    for (const NodeIndex text : {headings[0], headings[1], surroundings_.page_indicator()}) {
      if (text != no_node) nodes.surroundings.push_back(text);
    }
    for (NodeIndex text = 1; text < tree_.size(); ++text) {
      if (named_.owners[text] == control && !tree_.is_within(text, control))
        nodes.surroundings.push_back(text);
    }
    return nodes;
  }

 private:
  static bool is_long_list(const std::vector<PlainRecord>& list) { return list.size() > 2; }

  /// A row of a spreadsheet is identified by its number, and each cell by its own content.
  bool starts_record(NodeIndex index) const {
    return row_roles.has(tree_[index].role) && (!tree_[index].column || is_in_sheet(tree_, index));
  }

  bool answers(NodeIndex index) const {
    const Node& node = tree_[index];
    return dialogs_[index] != no_node &&
           (button_roles.has(node.role) || field_roles.has(node.role)) &&
           !Roles{Role::MenuItem, Role::TabItem, Role::HeaderItem}.has(node.role) &&
           !node.traits.has(Trait::InClosedMenu);
  }

  NodeList nodes_in_row(NodeIndex row) const {
    NodeList nodes;
    for (NodeIndex index = row; index < layout_.end_of(row);) {
      const Node& node = tree_[index];
      if (index != row && (starts_record(index) || node.role == Role::Menu ||
                           node.traits.has(Trait::InClosedMenu))) {
        index = layout_.end_of(index);
        continue;
      }
      if (!named_.names[index].empty() || !identifying_value(node).empty()) nodes.push_back(index);
      ++index;
    }
    return nodes;
  }

  /// The numbers in a field are data, so they are never left out.
  void add_nodes(TextDigester& digester, const NodeList& nodes, Masking masking) const {
    for (const NodeIndex index : nodes) {
      add_masked(digester, named_.names[index], masking);
      const std::string value = identifying_value(tree_[index]);
      if (value.empty() || value == named_.names[index]) continue;
      if (field_roles.has(tree_[index].role) && !tree_[index].states.has(State::ReadOnly)) {
        digester.add(value);
      } else {
        add_masked(digester, value, masking);
      }
    }
  }

  void add_records(std::vector<Fingerprint>& all) const {
    std::vector<TextDigests*> rows;
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      if (rows_[index] != index) continue;
      TextDigester digester;
      digester.add("row");
      add_nodes(digester, nodes_in_row(index), Masking::Quantities);
      TextDigests& record = all[index].record = digester.digests();
      if (is_in_sheet(tree_, index)) record.steady = record.wording = record.exact;
      rows.push_back(&record);
    }
    keep_needed_numbers(rows);
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      if (rows_[index] != no_node) all[index].record = all[rows_[index]].record;
    }
    for (const std::vector<PlainRecord>& list : plain_lists_) {
      std::vector<TextDigests*> records;
      for (const PlainRecord& record : list) {
        TextDigester digester;
        if (record.has_both_sides) digester.add("both sides");
        add_nodes(digester, record.nodes, Masking::Quantities);
        all[record.control].is_plain_record = true;
        records.push_back(&(all[record.control].record = digester.digests()));
      }
      keep_needed_numbers(records);
    }
  }

  TextDigests digests_of(NodeIndex dialog, const DialogQuestion& question) const {
    TextDigester digester;
    digester.add("question");
    const Masking masking = question.has_progress_bar ? Masking::Quantities : Masking::Countdowns;
    add_masked(digester, without_modified_mark(named_.names[dialog]), masking);
    for (const NodeIndex index : question.texts) {
      const std::string& name = named_.names[index];
      if (has_question_mark(name)) {
        const std::string steady = mask_numbers(name, Masking::Countdowns);
        digester.add(name, steady, steady);
      } else if (question.has_progress_bar && !question.has_question_mark && !name.empty()) {
        // "Copying a.txt" goes on to the next file by itself.
        const std::size_t space = name.find(' ');
        digester.add(name, mask_numbers(name, masking),
                     space == std::string::npos ? "" : mask_all_digits(name.substr(0, space)));
      } else {
        add_nodes(digester, {index}, masking);
      }
    }
    return digester.digests();
  }

  void add_dialogs(std::vector<Fingerprint>& all) const {
    for (const auto& [dialog, question] : questions_) {
      const Digest id = Hasher().add(tree_[dialog].native_id.key).digest();
      const TextDigests digests = digests_of(dialog, question);
      for (NodeIndex index = dialog; index < layout_.end_of(dialog); ++index) {
        all[index].dialog = id;
        all[index].question = answers(index) ? digests : TextDigests{};
      }
    }
  }

  void add_label(NodeIndex index, Digest subject, Fingerprint& fingerprint) const {
    const Node& node = tree_[index];
    const std::string& name = named_.names[index];
    fingerprint.is_field = field_roles.has(node.role) && layout_.is_free_control(index);
    if (!fingerprint.is_field && !button_roles.has(node.role)) return;
    // Some toolkits name a combo box after its value.
    const bool is_named_by_value = fingerprint.is_field && node.value == name &&
                                   (!name.empty() || node.role == Role::ComboBox);
    if (!is_named_by_value) {
      TextDigester digester;
      digester.add("label");
      add_masked(digester, name,
                 node.role == Role::Button ? Masking::Countdowns : Masking::Quantities);
      fingerprint.label = digester.digests();
    }
    if (!fingerprint.is_field || layout_.is_in_bar(index)) return;
    fingerprint.value = Hasher().add(identifying_value(node)).digest();
    fingerprint.subject = subject;
    if (const NodeIndex indicator = surroundings_.page_indicator(); indicator != no_node)
      fingerprint.page =
          Hasher().add(page_number_in(named_.names[indicator]).value_or("")).digest();
  }

  NodeList texts_beside(NodeIndex control) const {
    const bool is_answer = dialogs_[control] != no_node && tree_[control].role == Role::Button;
    NodeList texts = is_answer ? questions_.at(dialogs_[control]).details : NodeList{};
    for (const NodeIndex text : surroundings_.texts_beside(control)) {
      const bool is_in_question =
          answers(control) &&
          std::ranges::binary_search(questions_.at(dialogs_[control]).texts, text);
      if (!is_in_question && std::ranges::find(texts, text) == texts.end()) texts.push_back(text);
    }
    // A text or a picture that takes clicks is known by its own name.
    if (!button_roles.has(tree_[control].role) && !field_roles.has(tree_[control].role))
      layout_.add_shown_nodes(control, texts);
    return texts;
  }

  /// The question of a dialog takes the place of headings.
  Headings headings_of(NodeIndex control) const {
    Headings headings = surroundings_.headings_of(control);
    for (NodeIndex& heading : headings) {
      if (answers(control) &&
          std::ranges::binary_search(questions_.at(dialogs_[control]).texts, heading))
        heading = no_node;
    }
    return headings;
  }

  /// The buttons of a dialog answer its question, whatever its fields hold.
  NodeIndex key_field_of(NodeIndex control) const {
    const bool is_answer = answers(control) && !field_roles.has(tree_[control].role);
    return is_answer ? no_node : surroundings_.key_field_of(control);
  }

  Digest form_key_of(NodeIndex control) const {
    const NodeIndex field = key_field_of(control);
    std::string value = field == no_node ? "" : identifying_value(tree_[field]);
    if (value.empty()) return 0;
    // Some toolkits name a combo box after its value.
    const std::string label = named_.names[field] == value ? "" : named_.names[field];
    if (tree_[field].states.has(State::ReadOnly)) {
      // A read-only field may show a clock or a quantity that changes by itself.
      const bool may_be_clock = value.find(':') != std::string::npos;
      value = mask_numbers(value, may_be_clock ? Masking::Counts : Masking::Quantities);
    }
    const Digest place = Hasher().add(label).add(field < control ? "before" : "after").digest();
    return (place << 32U) | (Hasher().add(value).digest() >> 32U);
  }

  void add_surroundings(NodeIndex control, Fingerprint& fingerprint) const {
    TextDigester digester;
    add_nodes(digester, texts_beside(control), Masking::SmallCounts);
    fingerprint.beside = digester.digests();
    if (fingerprint.is_plain_record) return;
    fingerprint.form_key = form_key_of(control);
    std::ranges::transform(headings_of(control), fingerprint.headings.begin(), [&](NodeIndex text) {
      return text == no_node ? 0 : heading_digest(layout_, text);
    });
    const std::string container = without_modified_mark(surroundings_.container_of(control));
    if (!container.empty())
      fingerprint.container = Hasher().add(mask_numbers(container, Masking::Counts)).digest();
  }

  /// Adds what tells a control outside any record from other controls of the same name. Returns
  /// whether the control has a label beside it.
  bool describe_place(NodeIndex index, const Fingerprint& fingerprint, Hasher& hasher) const {
    // A field is known by its own label, whichever fields stand next to it.
    const bool has_own_label = fingerprint.is_field && !named_.names[index].empty();
    const std::string labels = has_own_label ? "" : neighbouring_labels(named_, index);
    hasher.add(tree_[index].id).add(mask_numbers(labels, Masking::SmallCounts));
    hasher.add(fingerprint.beside.steady).add(fingerprint.headings[0]).add(fingerprint.headings[1]);
    // Each slide of a presentation has its own fields, with the same names.
    if (tree_[index].actions.has(Action::Fill)) hasher.add(surroundings_.pages_in_bars());
    return !labels.empty();
  }

  void add_descriptions(std::vector<Fingerprint>& all) const {
    // For each node, the hash of what the node and its ancestors add to the descriptions of its
    // descendants.
    std::vector<Hasher> ancestry(tree_.size());
    ancestry[0].add(mask_numbers(window_.title, Masking::Quantities)).add(selected_tab(named_, 0));
    std::unordered_map<Digest, std::size_t> uses;
    // The digests of each node's ancestors, role and name, and the digests that plain records have.
    std::vector<Digest> kinds(tree_.size());
    std::unordered_set<Digest> repeated_kinds;
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      const Node& node = tree_[index];
      Fingerprint& fingerprint = all[index];
      const bool has_record = !fingerprint.record.empty();
      const std::string name = mask_numbers(
          named_.names[index],
          has_record && node.role != Role::Button ? Masking::Quantities : Masking::Countdowns);
      Hasher hasher = ancestry[node.parent];
      hasher.add(static_cast<std::uint64_t>(node.role)).add(name).add(fingerprint.page);
      kinds[index] = hasher.digest();
      if (fingerprint.is_plain_record) repeated_kinds.insert(kinds[index]);
      // The ids of a row's controls often tell the row's position.
      if (has_record) hasher.add(fingerprint.record.steady).add(name.empty() ? node.id : "");
      const bool has_labels = !has_record && describe_place(index, fingerprint, hasher);
      fingerprint.description = hasher.digest();
      fingerprint.unique = !name.empty() || !node.id.empty() || has_labels || has_record ||
                           field_roles.has(node.role) || collection_roles.has(node.role);
      ++uses[fingerprint.description];

      ancestry[index] = ancestry[node.parent];
      if (!name.empty()) ancestry[index].add(name);
      if (const std::string tab = selected_tab(named_, index); !tab.empty())
        ancestry[index].add(tab);
    }
    for (NodeIndex index = 1; index < tree_.size(); ++index) {
      Fingerprint& fingerprint = all[index];
      // The lack of a record does not tell a control from its twins that have records.
      const bool is_bare_twin = fingerprint.record.empty() && repeated_kinds.contains(kinds[index]);
      fingerprint.unique =
          fingerprint.unique && !is_bare_twin && uses[fingerprint.description] == 1;
    }
    for (const std::vector<PlainRecord>& list : plain_lists_) {
      for (const PlainRecord& record : list) {
        if (record.is_doubtful) all[record.control].unique = false;
      }
    }
  }

  const NamedTree& named_;
  const Tree& tree_;
  const Window& window_;
  Layout layout_;
  std::vector<std::vector<PlainRecord>> plain_lists_;
  Surroundings surroundings_;
  /// For each node, the row and the dialog that it lies in, or `no_node`.
  NodeList rows_;
  NodeList dialogs_;
  /// An outer dialog comes before the dialogs inside it.
  std::map<NodeIndex, DialogQuestion> questions_;
};

}  // namespace

std::vector<Fingerprint> fingerprint_nodes(const NamedTree& named, const Window& window) {
  if (named.tree.nodes.empty()) return {};
  return Identifier(named, window).fingerprints();
}

std::vector<IdentifyingNodes> identifying_nodes(const NamedTree& named, const Window& window,
                                                const std::vector<NodeIndex>& controls) {
  if (controls.empty()) return {};
  const Identifier identifier(named, window);
  std::vector<IdentifyingNodes> all;
  all.reserve(controls.size());
  for (const NodeIndex control : controls) all.push_back(identifier.nodes_of(control));
  return all;
}

bool shows_headings_of(const Fingerprint& earlier, const NamedTree& named) {
  const Layout layout(named);
  return std::ranges::all_of(earlier.headings, [&](Digest heading) {
    for (NodeIndex text = 1; heading != 0 && text < named.tree.size(); ++text) {
      if (layout.is_plain_text(text) && heading_digest(layout, text) == heading) return true;
    }
    return heading == 0;
  });
}

}  // namespace deskhand
