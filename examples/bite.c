// Takes a bite out of a disc, through the C interface, and prints what an engine would upload.
#include <hariko/hariko.h>
#include <stdio.h>

int main(void) {
  hariko_shape disc;
  hariko_shape bite;
  hariko_shape_circle(&disc, 0, 0, 50);
  hariko_shape_circle(&bite, 40, 25, 12);

  hariko_destructible_options options;
  hariko_destructible_options_defaults(&options);
  options.fringe = 1;

  hariko_destructible* planet = NULL;
  const hariko_page* pages = NULL;
  size_t page_count = 0;
  hariko_status status;
  if (hariko_destructible_from_shape(&disc, &options, NULL, &planet, &status) ||
      hariko_destructible_subtract(planet, &bite, NULL, NULL, &status) ||
      hariko_destructible_pages(planet, HARIKO_PAGE_SET_CHANGED, &pages, &page_count, &status)) {
    fprintf(stderr, "%s\n", status.message);
  }
  for (size_t i = 0; i < page_count; ++i) {
    printf("upload page %u: %zu vertices\n", (unsigned)pages[i].id, pages[i].vertex_count);
  }
  hariko_destructible_destroy(planet);
  return page_count > 0 ? 0 : 1;
}
