#include "platform/windows/accessibility/witnesses.hpp"

#include <vector>

#include "model/refusals.hpp"
#include "platform/windows/accessibility/uia/nodes.hpp"
#include "platform/windows/accessibility/win32/reader.hpp"

namespace deskhand::win {
namespace {

bool has_same_text(IUIAutomationElement* element, IUIAutomationCacheRequest* request) {
  UiaElement fresh;
  const HRESULT result = element->BuildUpdatedCache(request, out(fresh));
  if (has_gone(result)) return false;
  check(result, "check the control");
  if (!fresh) return false;
  const CachedProperties before(element);
  const CachedProperties now(fresh.get());
  // The name of a cell may be only its position, and then its value is its text.
  return before.text(UIA_NamePropertyId) == now.text(UIA_NamePropertyId) &&
         (!grid_item_of(before) ||
          before.text(UIA_ValueValuePropertyId) == now.text(UIA_ValueValuePropertyId));
}

}  // namespace

void collect_message_texts(const RawNode& root, MessageTexts& texts) {
  if (root.message_text) texts.emplace(root.node.native_id.key, *root.message_text);
  for (const RawNode& inner : root.children) collect_message_texts(inner, texts);
}

void check_witnesses(std::span<const NativeId> witnesses, const MessageTexts& texts,
                     const std::shared_ptr<UiaTree>& uia,
                     const std::shared_ptr<Automation>& automation, Deadline deadline) {
  std::vector<IUIAutomationElement*> elements;
  for (const NativeId& witness : witnesses) {
    if (const auto known = texts.find(witness.key); known != texts.end()) {
      if (text_by_message(parse_key(witness.key), deadline) != known->second)
        throw changed_before_sending();
    } else if (is_from_uia(witness) && uia && uia->elements.contains(witness.key)) {
      elements.push_back(uia->elements.at(witness.key).get());
    }
  }
  if (elements.empty()) return;
  // The job holds the tree, which owns the elements.
  Job job([elements, uia, automation](Heartbeat& heartbeat) {
    for (IUIAutomationElement* element : elements) {
      heartbeat.allow(unresponsive_after);
      if (!has_same_text(element, automation->texts_alone.get())) throw changed_before_sending();
    }
  });
  if (!job.wait(deadline))
    throw Error(Code::Unresponsive, "the program is not responding", "nothing was sent; try again");
}

}  // namespace deskhand::win
