// The stand-in for the Objective-C runtime and for Vision. It reads no pixels: its result is the
// lines in the Mac's file "recognized", each with a text and a box.
#include <bit>
#include <fstream>

#include "macos/frameworks/objects.hpp"
#include "os/darwin/frameworks/core_graphics.hpp"
#include "os/darwin/frameworks/system.hpp"

namespace deskhand::mac::exported {
namespace {

/// The pool owns the objects that were autoreleased on this thread.
thread_local Object* current_pool = nullptr;

CFTypeRef autoreleased(CFTypeRef object) {
  require(current_pool != nullptr, "a thread that sends messages needs an autorelease pool");
  return current_pool->parts.emplace_back(object);
}

CFTypeRef array_of_instances(const Json& contents) {
  Object* array = make(Kind::Array);
  for (const Json& content : contents) array->parts.push_back(make(Kind::Instance, content));
  return autoreleased(array);
}

/// Every character of a line is equally wide.
CFTypeRef part_of_line(Json line, std::size_t begin, std::size_t length) {
  const double width =
      line["box"][2].get<double>() / static_cast<double>(line["text"].get<std::string>().size());
  line["box"][0] = line["box"][0].get<double>() + (width * static_cast<double>(begin));
  line["box"][2] = width * static_cast<double>(length);
  return autoreleased(make(Kind::Instance, line));
}

}  // namespace

extern "C" {

extern const CFTypeRef VNErrorDomain;
const CFTypeRef VNErrorDomain = object_from("com.apple.Vision");

CFTypeRef objc_getClass(const char* name) { return autoreleased(make(Kind::Instance, name)); }
const void* sel_registerName(const char* name) { return name; }
void* objc_autoreleasePoolPush() { return current_pool = make(Kind::Array); }

void objc_autoreleasePoolPop(void* pool) {
  CFRelease(pool);
  current_pool = nullptr;
}

// Each caller casts this function to a method's type, so the sanitizer must not compare the types.
__attribute__((no_sanitize("function"))) CFTypeRef objc_msgSend(CFTypeRef receiver,
                                                                const char* name, void* first,
                                                                std::size_t second) {
  const std::string_view selector = name;
  if (receiver == nullptr) return nullptr;
  const Json& data = checked(receiver, Kind::Instance).data;
  if (selector == "new" || selector == "alloc") return make(Kind::Instance, data);
  if (selector == "dictionary") return autoreleased(make(Kind::Dictionary));
  if (selector == "initWithData:options:") {
    require(checked(first, Kind::Data).bytes.starts_with("\x89PNG"), "Vision needs a picture");
    return receiver;
  }
  if (selector == "performRequests:error:") return std::bit_cast<CFTypeRef>(CFArrayGetCount(first));
  if (selector == "results")
    return array_of_instances(Json::parse(std::ifstream(path_on_mac("recognized"))));
  if (selector == "topCandidates:") return array_of_instances(Json::array({data}));
  if (selector == "string") return autoreleased(object_from(data["text"]));
  if (selector == "boundingBoxForRange:error:")
    return part_of_line(data, reinterpret_cast<std::size_t>(first), second);
  if (selector == "valueForKey:") return autoreleased(make(Kind::Instance, data["box"]));
  if (selector == "getValue:size:")
    *static_cast<CGRect*>(first) = {{data[0], data[1]}, {data[2], data[3]}};
  require(selector == "getValue:size:" || selector.starts_with("set"),
          "the selector must be known");
  return nullptr;
}

}  // extern "C"

}  // namespace deskhand::mac::exported
