# Thrust and libcu++ must not learn that this is CUDA. Each public header gets one in front of it,
# and so does each of CUB, to refuse it.
cccl := $(firstword $(wildcard toolkit/cccl) toolkit)
include/thrust: kit/include/shims/build.mk
	cd $(cccl) && find thrust/ cuda/ cub/ \( -name detail -o -name '__*' \) -prune -o -type f -print >"$$OLDPWD/wrapped.txt"
	sed 's|\(.*\)/.*|include/\1|' wrapped.txt | sort -u | xargs mkdir -p $@
	while read -r header; do \
	    case $$header in \
	    cub/*) printf '#include <cuemu/refuse_cub.h>\n#include_next <%s>\n' "$$header" ;; \
	    *) printf '#include <cuemu/hide_cuda.h>\n#include_next <%s>\n#include <cuemu/show_cuda.h>\n' "$$header" ;; \
	    esac >"include/$$header"; \
	done <wrapped.txt
	touch $@
