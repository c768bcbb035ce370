// The squid game. Read game.h and game.cpp first, then picture.cpp, then this.
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>

#include "cli/demo/space_art.h"
#include "input_log.h"
#include "io/output_files.h"
#include "picture.h"
#include "studio/window.h"

namespace {

using namespace squid;

constexpr const char* usage =
    "Usage: squid [--record LOG.json]   play, and keep the seed and the keys\n"
    "       squid --watch LOG.json      show a recorded game, then play on from its end\n"
    "       squid --replay LOG.json     print its score, with no window\n";

Keys held_keys(GLFWwindow* window) {
  const auto held = [&](int key, int other) {
    return (glfwGetKey(window, key) | glfwGetKey(window, other)) != 0;
  };
  return {held(GLFW_KEY_LEFT, GLFW_KEY_A), held(GLFW_KEY_RIGHT, GLFW_KEY_D),
          held(GLFW_KEY_SPACE, GLFW_KEY_UP), held(GLFW_KEY_R, GLFW_KEY_ENTER)};
}

// Step 7. The game moves in whole ticks whatever the frame rate, which is what lets it be replayed.
// It takes its keys from the log while that lasts, and then adds the player's to it.
void play(Game& game, InputLog& log, const hariko::ImageView& star) {
  const hariko::studio::Window window("squid", static_cast<int>(arena.x), static_cast<int>(arena.y));
  glfwSetInputMode(window.handle(), GLFW_STICKY_KEYS, GLFW_TRUE);
  Picture picture(star);
  std::size_t tick = 0;
  double due = glfwGetTime();
  while (!glfwWindowShouldClose(window.handle()) && !glfwGetKey(window.handle(), GLFW_KEY_ESCAPE)) {
    glfwPollEvents();
    const double now = glfwGetTime();
    due = std::max(due, now - 0.1);
    while (due < now) {
      if (tick == log.keys.size()) {
        log.keys.push_back(held_keys(window.handle()));
      }
      game.tick(log.keys[tick++]);
      picture.follow(game);
      due += 1.0 / ticks_per_second;
    }
    picture.draw(game, window.size());
    glfwSwapBuffers(window.handle());
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string option = argc == 3 ? argv[1] : "";
  if (argc != 1 && option != "--record" && option != "--watch" && option != "--replay") {
    std::fputs(usage, stderr);
    return 2;
  }
  InputLog log =
      option == "--watch" || option == "--replay" ? read_log(argv[2]) : InputLog{std::random_device()()};
  if (option == "--record") {
    // Never committed: it finds out before the game, and not after it, that the log cannot be written.
    hariko::io::OutputFiles().add(argv[2], "");
  }
  const hariko::io::Image star = hariko::demo::star_sprite(256);
  Game game(star.view(), log.seed);
  if (option == "--replay") {
    for (const Keys keys : log.keys) {
      game.tick(keys);
    }
  } else {
    play(game, log, star.view());
  }
  if (option == "--record") {
    write_log(log, argv[2]);
  }
  std::printf("score %d%s\n", game.score(), game.is_over ? ", game over" : "");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "squid: %s\n", error.what());
  return 1;
}
