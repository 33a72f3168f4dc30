equals(TARGET, corners): NVCCFLAGS += --default-stream per-thread
