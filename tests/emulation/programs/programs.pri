NVCCFLAGS += --extended-lambda
