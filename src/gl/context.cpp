#include "gl/context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <fmt/core.h>

#include <array>

namespace hariko::gl {
namespace {

[[noreturn]] void no_driver(const char* cause) {
  throw Error(fmt::format(
      "cannot draw a picture: {} (on Debian, install libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri)",
      cause));
}

bool can_load(const char* library) {
  return dlopen(library, RTLD_LAZY | RTLD_LOCAL) != nullptr;
}

/// libepoxy aborts when a library that it wants is absent, so look for them first.
void require_libraries(Api api) {
  if (!epoxy_has_egl()) {
    no_driver("there is no EGL library");
  }
  const bool has_desktop = can_load("libOpenGL.so.0") || can_load("libGL.so.1");
  if (!has_desktop || (api == Api::es && !can_load("libGLESv2.so.2"))) {
    no_driver("there is no OpenGL library");
  }
}

EGLDisplay initialised(EGLenum platform, void* native) {
  EGLDisplay display = eglGetPlatformDisplayEXT(platform, native, nullptr);
  return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) ? display : EGL_NO_DISPLAY;
}

/// Mesa offers the surfaceless platform, and NVIDIA the device platform.
EGLDisplay open_display() {
  EGLDisplay display = EGL_NO_DISPLAY;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    display = initialised(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
  }
  if (display == EGL_NO_DISPLAY && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (eglQueryDevicesEXT(1, &device, &count) && count > 0) {
      display = initialised(EGL_PLATFORM_DEVICE_EXT, device);
    }
  }
  if (display == EGL_NO_DISPLAY) {
    no_driver("no OpenGL driver works without a display");
  }
  return display;
}

EGLContext create_context(EGLDisplay display, Api api) {
  constexpr std::array<EGLint, 7> desktop = {EGL_CONTEXT_MAJOR_VERSION,
                                             3,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             3,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
  constexpr std::array<EGLint, 3> es = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  eglBindAPI(api == Api::es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                          api == Api::es ? es.data() : desktop.data());
}

}  // namespace

HeadlessContext::HeadlessContext(Api api) {
  // Mesa would print its own warnings beside our one line.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  require_libraries(api);
  display_ = open_display();
  previous_ = eglGetCurrentContext();
  context_ = create_context(display_, api);
  if (context_ == EGL_NO_CONTEXT || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
    eglDestroyContext(display_, context_);
    no_driver(api == Api::es ? "the driver lacks OpenGL ES 3.0" : "the driver lacks OpenGL 3.3");
  }
}

HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, previous_);
  eglDestroyContext(display_, context_);
}

void require_context() {
  // Never destroyed: at exit the driver may have gone first.
  thread_local HeadlessContext* context = nullptr;
  if (context == nullptr && !(epoxy_has_egl() && eglGetCurrentContext() != EGL_NO_CONTEXT)) {
    context = new HeadlessContext();
  }
}

std::string driver_name() {
  return fmt::format("{}, OpenGL {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                     reinterpret_cast<const char*>(glGetString(GL_VERSION)));
}

}  // namespace hariko::gl
