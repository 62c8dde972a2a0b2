// The pictures of KWin. It gives them only to a program that a desktop file names.

#include <filesystem>

#include <nlohmann/json.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "imaging/picture.hpp"
#include "os/posix/system.hpp"
#include "platform/linux/wayland/client/socket.hpp"
#include "platform/linux/wayland/kwin/kwin.hpp"
#include "platform/linux/wayland/kwin/script.hpp"
#include "platform/linux/wayland/pixels.hpp"

namespace deskhand::wayland::kwin {
namespace {

constexpr const char* screenshot_interface = "org.kde.KWin.ScreenShot2";

Service screenshots(Compositor& compositor) {
  return service_at(compositor, "/org/kde/KWin/ScreenShot2", screenshot_interface);
}

/// KWin checks the permission first, so a request for a window that does not exist tests it.
bool is_allowed(Compositor& compositor, Deadline deadline) {
  const Pipe pipe = make_pipe();
  const Received reply =
      screenshots(compositor)
          .try_call("CaptureWindow", deadline, "sa{sv}h", "", 0, pipe.write_end.get());
  return sd_bus_message_is_method_error(reply.message(),
                                        "org.kde.KWin.ScreenShot2.Error.NoAuthorized") <= 0;
}

class KWinPixels : public PixelSource {
 public:
  explicit KWinPixels(Compositor& compositor) : compositor_(compositor) {}

  Image grab(const Display& monitor, Deadline deadline) override {
    return capture("CaptureScreen", monitor.name, deadline);
  }

  std::optional<Image> grab_window(const Window& window, Deadline deadline) override {
    const nlohmann::json id = nlohmann::json::parse(
        run_script(compositor_,
                   formatted("const w = withHandle({}); return w && String(w.internalId);",
                             window.window_handle),
                   deadline));
    if (!id.is_string() || !window.rect) return std::nullopt;
    Image image = capture("CaptureWindow", id, deadline);
    // Depending on KWin's version, the picture has the shadow that the window draws itself.
    const Rect& rect = *window.rect;
    for (const Rect& shown : {rect, window.outline->buffer}) {
      const double scale = 1.0 * image.width / shown.width;
      const bool fits =
          std::abs(image.height - (shown.height * scale)) <= 1 &&
          (image.width == shown.width || std::abs(scale - window.outline->scale) < 0.01);
      if (fits)
        return cropped(fitted(std::move(image), shown),
                       {rect.x - shown.x, rect.y - shown.y, rect.width, rect.height});
    }
    return std::nullopt;
  }

 private:
  Image capture(const char* member, const std::string& subject, Deadline deadline) {
    Pipe pipe = make_pipe();
    Received reply =
        screenshots(compositor_)
            .call(member, deadline, "sa{sv}h", subject.c_str(), 0, pipe.write_end.get());
    pipe.write_end = Descriptor();
    std::map<std::string, std::int32_t> facts;
    reply.entries([&](const std::string& key) { facts[key] = reply.integer(); });
    // These are QImage's numbers for RGB32 and ARGB32, and for RGBX8888 and RGBA8888.
    const std::int32_t format = facts["format"];
    const bool is_red_first = format >= 16 && format <= 18;
    if (!is_red_first && (format < 4 || format > 6))
      throw Error(Code::Unsupported, formatted("KWin's picture has the unknown format {}", format));
    const auto stride = static_cast<std::size_t>(facts["stride"]);
    const std::string bytes = read_up_to(
        pipe.read_end, stride * static_cast<std::size_t>(facts["height"]), "KWin", deadline);
    return image_from(bytes, facts["width"], facts["height"], stride,
                      is_red_first ? ChannelOrder::RedFirst : ChannelOrder::BlueFirst);
  }

  Compositor& compositor_;
};

/// Quotes a path for the `Exec` key, whose value is unescaped twice.
std::string exec_value(const std::string& path) {
  std::string quoted = "\"";
  for (const char byte : path) {
    if (byte == '\n') {
      quoted += "\\n";
      continue;
    }
    if (std::string_view("\"`$\\").find(byte) != std::string_view::npos) quoted += "\\\\";
    if (byte == '\\' || byte == '%') quoted += byte;
    quoted += byte;
  }
  return quoted + '"';
}

}  // namespace

std::optional<Error> screenshot_refusal(Compositor& compositor, Deadline deadline) {
  if (exists(screenshots(compositor), deadline)) return std::nullopt;
  return Error(Code::Unsupported,
               "KWin takes no pictures here: its screenshot effect is off, or it draws without a "
               "graphics card",
               "use `snapshot`, or a private desktop (`desktop start`)");
}

std::unique_ptr<PixelSource> make_pixel_source(Compositor& compositor, Deadline deadline) {
  if (is_allowed(compositor, deadline)) return std::make_unique<KWinPixels>(compositor);
  throw Error(Code::Unsupported, "KWin gives pictures only to a program that a desktop file names",
              "`deskhand doctor --fix` writes that file");
}

std::optional<Check> allow_screenshots(Compositor& compositor, Deadline deadline) {
  if (screenshot_refusal(compositor, deadline) || is_allowed(compositor, deadline))
    return std::nullopt;
  const std::string name = "desktop file";
  if (compositor.context.is_embedded) {
    return Check{name, Check::Outcome::Warning,
                 "it would give pictures to every use of the program that has loaded this library",
                 "take pictures with the deskhand program"};
  }
  const Environment& environment = compositor.context.environment;
  std::string data = variable(environment, "XDG_DATA_HOME");
  if (data.empty()) data = variable(environment, "HOME") + "/.local/share";
  std::error_code ignored;
  std::filesystem::create_directories(data + "/applications", ignored);
  const std::string path = data + "/applications/deskhand.desktop";
  replace_file(
      path,
      formatted("[Desktop Entry]\nType=Application\nName=deskhand\nNoDisplay=true\nExec={}\n"
                "X-KDE-DBUS-Restricted-Interfaces={}\n",
                exec_value(std::filesystem::read_symlink("/proc/self/exe", ignored)),
                screenshot_interface),
      Durability::SurvivesPowerLoss);
  // KWin looks for new desktop files only every few seconds.
  for (const Deadline patience = deadline.within(Duration{5000});
       !patience.passed() && !is_allowed(compositor, deadline);)
    patience.sleep(Duration{250});
  return Check{name, Check::Outcome::Ok,
               formatted("wrote {}, which lets deskhand take pictures", quote(path))};
}

}  // namespace deskhand::wayland::kwin
