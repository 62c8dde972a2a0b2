#include "platform/linux/atspi/program.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "platform/linux/atspi/sockets.hpp"
#include "platform/platform.hpp"

namespace deskhand::atspi {

Programs::~Programs() {
  for (auto& [name, program] : known_)
    leave_socket(program.direct_address, std::move(program.direct));
}

const Program& Programs::owning(const Object& object, Deadline deadline) {
  if (const auto found = known_.find(object.bus); found != known_.end()) return found->second;
  Program program{.bus_name = object.bus, .shared = shared_};
  const Object root{object.bus, root_path};
  std::string toolkit;
  std::string version;
  std::string name;
  CallBatch batch(program, deadline);
  batch.get(root, application, "ToolkitName", into(toolkit));
  batch.get(root, application, "Version", into(version));
  batch.get(root, accessible, "Name", into(name));
  batch.wait();
  toolkit = fold_case(toolkit);
  program.major_version = static_cast<int>(parse_integer(split(version, '.').front()).value_or(0));
  if (toolkit == "qt") program.toolkit = Toolkit::Qt;
  if (toolkit == "gtk" || toolkit == "gail") {
    program.toolkit = program.major_version >= 4 ? Toolkit::Gtk4 : Toolkit::Gtk3;
  }
  if (program.toolkit == Toolkit::Gtk3 && name == "soffice") program.toolkit = Toolkit::Office;
  if (toolkit == "chromium") program.toolkit = Toolkit::Chromium;
  if (toolkit == "gecko") program.toolkit = Toolkit::Gecko;
  if (toolkit == "j2se-access-bridge") program.toolkit = Toolkit::Java;
  if (is_gtk3(program.toolkit) || is_foreign(program.toolkit)) {
    batch.call(root, application, "GetApplicationBusAddress", into(program.direct_address));
    batch.wait();
    program.direct = take_spare_socket(context_, program.direct_address);
    // A sandboxed program names a socket that only it can see, and another user's turns us away.
    bool works = true;
    if (program.direct)
      batch.call(root, accessible, "GetRole", [&](Reply& reply) { works = !reply.failed(); });
    batch.wait();
    if (!works || !is_own_socket(program.direct_address)) {
      program.direct.reset();
      program.direct_address.clear();
    }
  }
  return known_.emplace(object.bus, std::move(program)).first->second;
}

void CallBatch::wait() {
  if (!pipeline_.wait(deadline_, unresponsive_after)) {
    throw Error(Code::Unresponsive, "the program is not responding",
                "try again once it has finished its work");
  }
}

void CallBatch::climb(std::vector<Object>& lineage) {
  constexpr std::size_t max_generations = 256;
  if (lineage.back().path == root_path || lineage.size() >= max_generations) return;
  get(lineage.back(), accessible, "Parent", [this, &lineage](Reply& reply) {
    Object parent = reply.object();
    if (parent.is_null() || std::ranges::find(lineage, parent) != lineage.end()) return;
    lineage.push_back(std::move(parent));
    climb(lineage);
  });
}

std::vector<std::vector<Object>> CallBatch::lineages(const std::vector<Object>& objects) {
  std::vector<std::vector<Object>> result;
  result.reserve(objects.size());
  for (const Object& object : objects) climb(result.emplace_back(1, object));
  wait();
  return result;
}

Object CallBatch::object_at(const Object& parent, Point point) {
  Object hit;
  call(parent, component, "GetAccessibleAtPoint", into(hit), "iiu", point.x, point.y,
       program.coordinates());
  wait();
  return hit == parent ? Object{} : hit;
}

Pipeline::Handler into(std::string& string) {
  return [&string](Reply& reply) { string = reply.text(); };
}

Pipeline::Handler into(std::int32_t& integer) {
  return [&integer](Reply& reply) {
    if (!reply.failed()) integer = reply.integer();
  };
}

Pipeline::Handler into(Object& object) {
  return [&object](Reply& reply) { object = reply.object(); };
}

Pipeline::Handler into(std::optional<Rect>& rect) {
  return [&rect](Reply& reply) { rect = reply.rect(); };
}

Pipeline::Handler into(AtspiRole& atspi_role) {
  return [&atspi_role](Reply& reply) { atspi_role = read_role(reply); };
}

Pipeline::Handler into(AtspiStates& atspi_states) {
  return [&atspi_states](Reply& reply) { atspi_states = read_states(reply); };
}

}  // namespace deskhand::atspi
