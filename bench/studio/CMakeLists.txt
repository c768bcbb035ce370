if(HARIKO_STUDIO)
  hariko_bench(studio SOURCES studio_bench.cpp LINK hariko_studio squid_rules)
endif()
