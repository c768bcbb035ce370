#include "studio/desktop.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>

namespace hariko::testing {
namespace {

int start(const std::string& shell_text) {
  const int id = fork();
  if (id == 0) {
    // A test that is killed leaves nothing behind.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execl("/bin/sh", "sh", "-c", shell_text.c_str(), nullptr);
    _exit(127);
  }
  return id;
}

Window shown_window(Display* display) {
  Window root = 0;
  Window parent = 0;
  Window* children = nullptr;
  unsigned count = 0;
  XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
  Window found = 0;
  for (unsigned i = 0; i < count; ++i) {
    XWindowAttributes attributes;
    if (XGetWindowAttributes(display, children[i], &attributes) != 0 && attributes.map_state == IsViewable) {
      found = children[i];
    }
  }
  XFree(children);
  return found;
}

}  // namespace

Desktop::Child::~Child() {
  if (id > 0) {
    kill(id, SIGTERM);
    waitpid(id, nullptr, 0);
  }
}

Desktop::Desktop(const Workspace& work, const std::string& command) : work_(work) {
  work.write("../display", "");
  server_.id = start(fmt::format(
      "cd '{}' && exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1600x1200x24 >../display 2>../output",
      work.path("")));
  await("Xvfb", [&] { return work.read("../display").ends_with('\n'); });
  const std::string name = fmt::format(":{}", std::stoi(work.read("../display")));
  display_ = XOpenDisplay(name.c_str());
  if (display_ == nullptr) {
    throw std::runtime_error("cannot reach Xvfb");
  }
  // A window may go while it is being asked about.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
  program_.id =
      start(fmt::format("cd '{}' && DISPLAY={} exec {} >../output 2>&1", work.path(""), name, command));
  await("the window", [&] { return (window_ = shown_window(display_)) != 0; });
  XMoveWindow(display_, window_, 0, 0);
  XSetInputFocus(display_, window_, RevertToPointerRoot, CurrentTime);
  XAutoRepeatOff(display_);
  await("the first frame", [&] { return picture().at(2, 2) != Color{0, 0, 0}; });
}

Desktop::~Desktop() {
  XCloseDisplay(display_);
}

void Desktop::move(Point to) {
  XTestFakeMotionEvent(display_, 0, static_cast<int>(to.x), static_cast<int>(to.y), CurrentTime);
  XSync(display_, False);
}

void Desktop::click(Point at) {
  drag({at});
}

void Desktop::drag(const std::vector<Point>& path, unsigned button) {
  move(path.front());
  XTestFakeButtonEvent(display_, button, True, CurrentTime);
  for (const Point at : path) {
    move(at);
  }
  XTestFakeButtonEvent(display_, button, False, CurrentTime);
  XSync(display_, False);
}

void Desktop::turn_wheel(Point at, int notches) {
  for (int i = 0; i < std::abs(notches); ++i) {
    drag({at}, notches > 0 ? Button4 : Button5);
  }
}

void Desktop::hold(const char* key, bool is_down) {
  // GLFW takes two presses of a key in one millisecond for an input method's duplicate, and drops one.
  constexpr unsigned long delay_ms = 2;
  XTestFakeKeyEvent(display_, XKeysymToKeycode(display_, XStringToKeysym(key)), is_down, delay_ms);
  XSync(display_, False);
}

void Desktop::press(std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    hold(key, true);
  }
  std::for_each(std::rbegin(keys), std::rend(keys), [&](const char* key) { hold(key, false); });
}

void Desktop::enter(const std::string& text) {
  for (const char letter : text) {
    press({letter == '.' ? "period" : letter == '-' ? "minus" : std::string(1, letter).c_str()});
  }
  press({"Return"});
}

void Desktop::send(const char* message, std::initializer_list<long> data) {
  XEvent event{};
  event.xclient = {.type = ClientMessage,
                   .window = window_,
                   .message_type = XInternAtom(display_, message, False),
                   .format = 32};
  std::ranges::copy(data, event.xclient.data.l);
  XSendEvent(display_, window_, False, NoEventMask, &event);
  XSync(display_, False);
}

void Desktop::ask_to_close() {
  send("WM_PROTOCOLS", {static_cast<long>(XInternAtom(display_, "WM_DELETE_WINDOW", False))});
}

// The XDND protocol, version 5: offer a list of URIs, drop it, and hand it over when asked.
void Desktop::drop(const std::string& path) {
  const Window source = XCreateSimpleWindow(display_, DefaultRootWindow(display_), 0, 0, 1, 1, 0, 0, 0);
  const Atom uris = XInternAtom(display_, "text/uri-list", False);
  XSetSelectionOwner(display_, XInternAtom(display_, "XdndSelection", False), source, CurrentTime);
  send("XdndEnter", {static_cast<long>(source), 5L << 24, static_cast<long>(uris)});
  send("XdndDrop", {static_cast<long>(source), 0, CurrentTime});
  XEvent event;
  await("a request for the dropped file",
        [&] { return XCheckTypedEvent(display_, SelectionRequest, &event) != 0; });
  const XSelectionRequestEvent request = event.xselectionrequest;
  const std::string list = "file://" + path + "\r\n";
  XChangeProperty(display_, request.requestor, request.property, uris, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
  event.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = uris,
                      .property = request.property};
  XSendEvent(display_, request.requestor, False, NoEventMask, &event);
  XSync(display_, False);
}

std::string Desktop::title() const {
  XTextProperty property{};
  XGetWMName(display_, window_, &property);
  const std::string text = property.value != nullptr ? reinterpret_cast<char*>(property.value) : "";
  XFree(property.value);
  return text;
}

io::Image Desktop::picture() const {
  XWindowAttributes size;
  XImage* shot = XGetWindowAttributes(display_, window_, &size) == 0
                     ? nullptr
                     : XGetImage(display_, window_, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
  if (shot == nullptr) {
    throw std::runtime_error("the window has gone: " + output());
  }
  io::Image image(size.width, size.height);
  const auto* bgra = reinterpret_cast<const Color*>(shot->data);
  std::transform(bgra, bgra + image.pixels.size(), image.pixels.begin(),
                 [](Color c) { return Color{c.b, c.g, c.r}; });
  XDestroyImage(shot);
  return image;
}

std::optional<Box> Desktop::find(Color color, std::optional<Box> area) const {
  const io::Image image = picture();
  std::optional<Box> box;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (const Point at = {1.0 * x, 1.0 * y}; image.at(x, y) == color && (!area || area->contains(at))) {
        box = box.value_or(Box{at, at});
        box->include(at);
        box->include(at + Point{1, 1});
      }
    }
  }
  return box;
}

Box Desktop::await(Color color, std::optional<Box> area) const {
  std::optional<Box> box;
  await(fmt::format("the colour {}, {}, {}", color.r, color.g, color.b), [&] {
    const std::optional<Box> last = std::exchange(box, find(color, area));
    return box && box == last;
  });
  return *box;
}

void Desktop::await(const std::string& what, const std::function<bool()>& holds) const {
  // Only so that a failure ends, however busy the machine is.
  constexpr int most_tries = 1000;
  for (int tries = 0; !holds(); ++tries) {
    if (tries == most_tries) {
      throw std::runtime_error(fmt::format("waited in vain for {}; the output was: {}", what, output()));
    }
    usleep(60'000);
  }
}

void Desktop::await_title(const std::string& start) const {
  await("the title " + start, [&] { return title().starts_with(start); });
}

void Desktop::await_file(const std::string& name) const {
  await(name, [&] { return work_.has(name); });
}

int Desktop::await_exit() {
  int status = 0;
  await("the program's end", [&] { return waitpid(program_.id, &status, WNOHANG) != 0; });
  program_.id = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace hariko::testing
